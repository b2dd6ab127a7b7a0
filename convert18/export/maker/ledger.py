"""What the parts of one game file share: its colours, and the list of what it cannot hold."""

from collections import defaultdict
from dataclasses import MISSING, fields
from typing import Any

from convert18.render.palette import tile_color

Json = dict[str, Any]

_THEME_COLORS = {"white": "plain", "red": "offboard", "blue": "water"}
_THEME_COLORS |= {name: name for name in ("yellow", "green", "brown", "gray")}


class Ledger:
    def __init__(self) -> None:
        self.colors: dict[str, str] = {}
        self._places: dict[str, dict[str, None]] = defaultdict(dict)

    def color(self, css: str) -> str:
        """18xx Maker takes only names, of its theme or of the game's `colors`."""
        name = f"css-{css.removeprefix('#')}"
        self.colors[name] = css
        return name

    def tile_color(self, name: str) -> str:
        return _THEME_COLORS.get(name) or self.color(tile_color(name))

    def leave_out(self, what: str, *where: str) -> None:
        self._places[what].update(dict.fromkeys(where))

    def leave_out_rest(self, entry: Any, held: str, kind: str, where: str) -> None:
        """List each field of an entry that is not at its default, but for those named in `held`."""
        for field in fields(entry):
            value = getattr(entry, field.name)
            is_stated = bool(value) if field.default is MISSING else value != field.default
            if is_stated and field.name not in held.split():
                for name in value if field.name == "extra" else [field.name]:
                    self.leave_out(f"`{name}` of {kind}", where)

    def left_out(self) -> list[str]:
        return [f"{what}: {', '.join(places)}" if places else what for what, places in self._places.items()]


def stated(**values: Any) -> Json:
    """Without what is empty, which the schema often refuses. 0 is a value."""
    return {key: value for key, value in values.items() if value or type(value) is int}
