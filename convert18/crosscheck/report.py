"""What a cross-check found."""

import json
from dataclasses import asdict, dataclass
from enum import StrEnum
from itertools import zip_longest
from typing import Any

from typing_extensions import override

ABSENT = "<absent>"
_VALUE_WIDTH = 200


class Verdict(StrEnum):
    AGREE = "agree"
    DIFFER = "differ"
    UNVERIFIED = "unverified"
    """Ruby crashed, hung or raised an error of its own, with no difference up to there."""
    INVALID = "invalid"
    """The engines agree that the game file is wrong."""


@dataclass(frozen=True)
class Difference:
    field: str
    ours: Any
    ruby: Any

    @override
    def __str__(self) -> str:
        return f"{self.field}: we have {_shown(self.ours)}, Ruby has {_shown(self.ruby)}"


@dataclass(frozen=True)
class Report:
    verdict: Verdict
    detail: str
    """What was compared where the engines agree, and otherwise what went wrong."""
    place: str | None = None
    """The action, set-up or constant where it did."""
    action: dict[str, Any] | None = None
    difference: Difference | None = None
    notes: tuple[str, ...] = ()
    """What was left out of the comparison, and why."""

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    @override
    def __str__(self) -> str:
        summary = ": ".join(filter(None, [_HEADINGS[self.verdict], self.place, self.detail]))
        return "\n  ".join([summary, *self.notes])


_HEADINGS = {
    Verdict.AGREE: "agrees",
    Verdict.DIFFER: "we differ",
    Verdict.UNVERIFIED: "Ruby could not verify this",
    Verdict.INVALID: "the game file is wrong",
}


def first_difference(ours: Any, ruby: Any, field: str = "") -> Difference | None:
    """The first place where two JSON values differ."""
    if ours == ruby:
        return None
    if isinstance(ours, dict) and isinstance(ruby, dict):
        parts = [(f"{field}.{key}", ours.get(key, ABSENT), ruby.get(key, ABSENT)) for key in ruby | ours]
    elif isinstance(ours, list) and isinstance(ruby, list) and _has_parts([*ours, *ruby]):
        parts = [(f"{field}[{index}]", *pair) for index, pair in enumerate(zip_longest(ours, ruby, fillvalue=ABSENT))]
    elif isinstance(ours, tuple):
        return first_difference(list(ours), ruby, field)
    else:
        return Difference(field.removeprefix("."), ours, ruby)
    return next(filter(None, (first_difference(mine, theirs, name) for name, mine, theirs in parts)), None)


def _has_parts(items: list[Any]) -> bool:
    """A list of plain values reads better whole."""
    return any(isinstance(item, dict | list) for item in items)


def _shown(value: Any) -> str:
    text = "nothing" if value == ABSENT else json.dumps(value, ensure_ascii=False)
    return text if len(text) <= _VALUE_WIDTH else f"{text[:_VALUE_WIDTH]}..."
