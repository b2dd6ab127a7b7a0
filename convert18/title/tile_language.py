"""The tile language (`city=revenue:20;path=a:0,b:_0`), read into the parts of a title file and written back.

Text is read as the Ruby engine reads it. A mistake that it passes over is passed over here too, and told to `report`;
text on which it would crash raises TileSyntaxError.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

from convert18.errors import TitleError, did_you_mean

MAX_LANES = 10  # `a_lane:<width>.<index>` has one digit for the index.


class TileSyntaxError(TitleError):
    """The text describes no tile."""


@dataclass(frozen=True, slots=True)
class Mistake:
    """Something in a tile's text that cannot mean what its author meant."""

    kind: str
    """`missing_semicolon`, `unknown_key`, `repeated_key`, `bad_value`, or `pages_only` (Ruby would crash on it)."""
    message: str
    harmless: bool = False
    """The tile most likely plays as it was meant to."""


_STOP_KEYS = ("revenue", "groups", "hide", "visit_cost", "route", "format")
KEYS: Mapping[str, tuple[str, ...]] = {
    "city": (*_STOP_KEYS, "slots", "boom", "outline", "loc"),
    "pass": (*_STOP_KEYS, "slots", "boom", "loc", "color", "size"),
    "town": (*_STOP_KEYS, "loc", "boom", "style", "to_city"),
    "halt": ("symbol", *_STOP_KEYS, "loc"),
    "offboard": (*_STOP_KEYS, "rows"),
    "junction": (),
    "path": ("a", "b", "lanes", "a_lane", "b_lane", "track", "terminal", "ignore"),
    "label": (),
    "future_label": ("label", "color"),
    "upgrade": ("cost", "terrain", "size", "loc"),
    "border": ("edge", "type", "cost", "color"),
    "icon": ("image", "name", "sticky", "blocks_lay", "large", "loc"),
    "stub": ("edge",),
    "partition": ("a", "b", "type", "restrict", "length"),
    "frame": ("color", "color2"),
    "stripes": ("color",),
}
NODE_KINDS = frozenset({"city", "pass", "town", "halt", "offboard", "junction"})
_REQUIRED = {
    **dict.fromkeys(("city", "pass", "town", "offboard"), ("revenue",)),
    **dict.fromkeys(("path", "partition"), ("a", "b")),
    "icon": ("image",),
}
_FLAGS = frozenset({"hide", "boom", "to_city", "sticky", "blocks_lay", "large", "ignore"})
_NUMBERS = frozenset({"slots", "visit_cost", "rows", "size", "cost", "edge"})
_LISTS = frozenset({"groups", "terrain"})
_SHIFTS = {"-": -1, "+": 1}
_INTEGER = re.compile(r"\s*([-+]?\d+(?:_\d+)*)", re.ASCII)
_DECIMAL = re.compile(r"\s*([-+]?(?:\d{1,9}(?:\.\d+)?|\.\d+))", re.ASCII)


def parse_tile(code: str, report: Callable[[Mistake], object] | None = None) -> list[dict[str, Any]]:
    """The parts of a tile, in order, as a title file holds them. `lanes:n` gives n paths."""
    parts: list[dict[str, Any]] = []
    nodes = 0
    for text in _split(code, ";"):
        parts += _PartReader(text, nodes, report).read()
        nodes += parts[-1]["kind"] in NODE_KINDS
    return parts


@lru_cache(maxsize=20_000)
def shared_parts(code: str) -> list[dict[str, Any]]:
    """As `parse_tile`, but remembered, so that the result and its parts are shared and must not be changed."""
    parts: list[dict[str, Any]] = []
    nodes = 0
    for text in _split(code, ";"):
        parts += _shared_part(text, nodes if text.startswith("path") else 0)
        nodes += parts[-1]["kind"] in NODE_KINDS
    return parts


@lru_cache(maxsize=20_000)
def _shared_part(text: str, nodes_before: int) -> list[dict[str, Any]]:
    return _PartReader(text, nodes_before, None).read()


def format_tile(parts: Iterable[Mapping[str, Any]]) -> str:
    """Text that `parse_tile` reads as the same parts."""
    return ";".join(map(_format_part, parts))


def _split(text: str, separator: str) -> list[str]:
    """Ruby's `split`, which drops empty pieces from the end."""
    text = text.rstrip(separator)
    return text.split(separator) if text else []


@dataclass(slots=True)
class _PartReader:
    text: str
    nodes_before: int
    report: Callable[[Mistake], object] | None

    def read(self) -> list[dict[str, Any]]:
        kind, arguments, *lost = [*_split(self.text, "="), "", ""]
        if kind not in KEYS:
            raise self._error(f"{kind!r} is not a kind of part.{did_you_mean(kind, KEYS)}")
        if any(lost):
            self._note("missing_semicolon", "a ';' is missing, so all from the second '=' on is lost")
        if kind == "label":
            return [{"kind": kind, "text": arguments}]
        values = self._values(kind, arguments)
        if kind == "path":
            return self._paths(values)
        part: dict[str, Any] = {"kind": kind}
        if kind in ("border", "stub") and "edge" not in values:
            self._note("bad_value", "no edge is given, which reads as edge 0")
            part["edge"] = 0
        for key in KEYS[kind]:
            if key in values:
                part |= self._corner(key, values[key]) if key in ("a", "b") else {key: self._value(key, values[key])}
        return [part]

    def _values(self, kind: str, arguments: str) -> dict[str, str]:
        values: dict[str, str] = {}
        key = ""
        if arguments and ":" not in arguments:
            # Ruby looks each key up in the text itself, which gives the key back wherever it occurs there.
            values = {key: key for key in KEYS[kind] if key in arguments and kind != "path"}
            effect = f"reads as {','.join(f'{key}:{key}' for key in values)}" if values else "is ignored"
            self._note("bad_value", f"{arguments!r} is not key:value, and {effect}")
        for argument in _split(arguments, ",") if ":" in arguments else ():
            pair = _split(argument, ":")
            if len(pair) == 1 and key == "groups":
                self._note("pages_only", "the Ruby engine separates groups with '|', not ','", harmless=True)
                values[key] += f"|{pair[0]}"
                continue
            if len(pair) != 2:
                raise self._error(f"{argument!r} is not key:value")
            key = pair[0]
            if key in values:
                self._note("repeated_key", f"{key!r} is given twice, and the last one counts")
            elif key not in KEYS[kind]:
                is_slip = bool(get_close_matches(key, KEYS[kind], cutoff=0.7))
                hint = did_you_mean(key, KEYS[kind]) if is_slip else ""
                self._note("unknown_key", f"{kind} ignores the key {key!r}.{hint}", harmless=not is_slip)
            values[key] = pair[1]
        for required in _REQUIRED.get(kind, ()):
            if required not in values:
                raise self._error(f"{kind} needs {required!r}")
        return values

    def _value(self, key: str, text: str) -> Any:
        if key in _FLAGS:
            return self._flag(key, text)
        if key in _NUMBERS:
            return self._integer(key, text)
        if key in _LISTS:
            return _split(text, "|")
        if key == "revenue":
            return self._revenue(text)
        return _decimal(text) if key == "length" else text

    def _flag(self, key: str, text: str) -> bool:
        if text in ("0", "false"):
            self._note("bad_value", f"{key}:{text} switches {key} on, as any value does", harmless=True)
        return True

    def _integer(self, key: str, text: str) -> int:
        match = _INTEGER.match(text)
        if match and len(match[1]) > 18:
            raise self._error(f"{key} is too large")
        number = int(match[1]) if match else 0
        if not match or text[match.end() :].strip():
            self._note("bad_value", f"{key} {text!r} is not a whole number, and reads as {number}")
        return number

    def _revenue(self, text: str) -> int | dict[str, int]:
        if "|" not in text:
            # Text such as `yellow_0` reads as 0, which is what it means.
            return 0 if re.fullmatch("[a-z]+_0", text) else self._integer("revenue", text)
        by_phase = {}
        for entry in _split(text, "|"):
            if not entry.strip("_"):
                raise self._error(f"revenue {text!r} has an empty entry")
            phase, amount, *_ = [*entry.split("_"), ""]
            by_phase[phase] = self._integer(f"the {phase} revenue", amount)
        return by_phase

    def _corner(self, key: str, text: str) -> dict[str, int]:
        corner = {key: self._integer(key, text[0])}
        if text[1:2] in _SHIFTS:
            corner[f"{key}_shift"] = _SHIFTS[text[1]]
        return corner

    def _paths(self, values: Mapping[str, str]) -> list[dict[str, Any]]:
        a, b = self._end(values["a"]), self._end(values["b"])
        rest: dict[str, Any] = {}
        if values.get("track", "broad") != "broad":
            rest["track"] = values["track"]
        if "terminal" in values:
            rest["terminal"] = 2 if values["terminal"] == "2" else 1
        if "ignore" in values:
            rest["ignore"] = self._flag("ignore", values["ignore"])
        if "lanes" in values:
            width = self._width(self._integer("lanes", values["lanes"]))
            crosses = isinstance(a, int) and isinstance(b, int)  # Lane 0 is the most clockwise at every edge.
            lanes = [([width, lane], [width, width - 1 - lane if crosses else lane]) for lane in range(width)]
        else:
            lanes = [(self._lane(values.get("a_lane", "1")), self._lane(values.get("b_lane", "1")))]
        return [
            {"kind": "path", "a": a, "b": b}
            | {key: lane for key, lane in zip(("a_lane", "b_lane"), pair, strict=True) if lane != [1, 0]}
            | rest
            for pair in lanes
        ]

    def _end(self, text: str) -> int | str:
        if text.startswith("_"):
            node = self._integer("the node", text[1:])
            if not 0 <= node < self.nodes_before:
                raise self._error(f"there is no node _{node} before this path")
            return f"_{node}"
        edge = self._integer("the edge", text)
        if not 0 <= edge < 6:
            self._note("bad_value", f"there is no edge {edge}; it reads as edge {edge % 6}", harmless=edge == 6)
        return edge % 6

    def _lane(self, text: str) -> list[int]:
        number = _decimal(text)
        width, lane = self._width(int(number)), int(number % 1 * 10 + 0.5)
        if lane >= MAX_LANES:
            raise self._error(f"lane {text!r} is not <width>.<index>")
        if lane >= width:
            self._note("bad_value", f"lane {lane} lies outside a width of {width}; lanes count from 0")
        return [width, lane]

    def _width(self, lanes: int) -> int:
        if not 1 <= lanes <= MAX_LANES:
            raise self._error(f"a path has 1 to {MAX_LANES} lanes, not {lanes}")
        return lanes

    def _note(self, kind: str, message: str, *, harmless: bool = False) -> None:
        if self.report:
            self.report(Mistake(kind, f"in {' '.join(self.text.split())!r}: {message}", harmless))

    def _error(self, message: str) -> TileSyntaxError:
        return TileSyntaxError(f"in {self.text[:200]!r}: {message}")


def _decimal(text: str) -> float:
    match = _DECIMAL.match(text)
    return float(match[1]) if match else 0.0


def _format_part(part: Mapping[str, Any]) -> str:
    kind: str = part["kind"]
    if kind == "label":
        return f"label={part['text']}"
    arguments = ",".join(f"{key}:{_format_value(part, key)}" for key in KEYS[kind] if part.get(key, False) is not False)
    return f"{kind}={arguments}" if arguments else kind


def _format_value(part: Mapping[str, Any], key: str) -> str:
    value = part[key]
    if key in ("a_lane", "b_lane"):
        return f"{value[0]}.{value[1]}"
    if isinstance(value, Mapping):
        # Without a '|' the text would be read as one number.
        return "|".join(f"{phase}_{amount}" for phase, amount in value.items()) + "|" * (len(value) < 2)
    if isinstance(value, list):
        return "|".join(value) or "|"
    if isinstance(value, float):
        return f"{value:f}".rstrip("0") + "0" * value.is_integer()
    shift = {-1: "-", 1: "+"}.get(part.get(f"{key}_shift", 0), "")
    return "1" if value is True else f"{value}{shift}"
