"""One difference between two titles, and the set-ups in which it holds."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from typing_extensions import override

from convert18.title import Condition


@dataclass(frozen=True, slots=True)
class Change:
    section: str
    """A section of a set-up, or `title`, `optional_rules`, `rule_code` or `engine`."""
    path: tuple[str, ...]
    """Within the section: the entry's name, and then its field."""
    old: Any
    new: Any
    """As a title file has them. None where there is no such thing."""
    words: str
    when: tuple[Condition, ...] = ()
    """It holds where any of these does. With none, it always does."""

    def to_dict(self) -> dict[str, Any]:
        where = {"section": self.section, "path": list(self.path), "when": [each.to_json() for each in self.when]}
        return {"text": str(self), **where, "old": self.old, "new": self.new}

    @override
    def __str__(self) -> str:
        return ", ".join(filter(None, [self.words, ", or ".join(map(_circumstances, self.when))]))


def listed(items: Iterable[object], last: str = "and") -> str:
    *others, final = [*map(str, items)] or ["nothing"]
    return f"{', '.join(others)} {last} {final}" if others else final


def _circumstances(when: Condition) -> str:
    counts = sorted(when.players or ())
    is_run = len(counts) > 2 and counts[-1] - counts[0] == len(counts) - 1
    players = f"{counts[0]} to {counts[-1]}" if is_run else listed(counts, "or")
    parts = [
        counts and f"for {players} player{'' if counts == [1] else 's'}",
        when.on and f"with {listed(sorted(when.on))}",
        when.off and f"without {listed(sorted(when.off), 'or')}",
    ]
    return " ".join(part for part in parts if isinstance(part, str))
