"""How large a game file may be. Real ones have a few thousand actions, nested under ten deep."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from convert18.errors import IllegalAction, RecordError
from convert18.files import MOST_BYTES

MOST_PLAYERS = 64
MOST_OPTIONAL_RULES = 100
MOST_ACTIONS = 100_000
_MOST_FIELDS = 1_000
_DEEPEST = 32
_BATCH = 100


class _Allowance(NamedTuple):
    values: int
    characters: int
    digits: int


_FILE = _Allowance(values=2_000_000, characters=MOST_BYTES, digits=100)  # A seed may have 128 bits.
_ACTION = _Allowance(values=20_000, characters=200_000, digits=15)  # The site's arithmetic is exact to 15 digits.


class _Excess(Exception):
    """Which limit is passed, as the rest of a sentence."""


def check_record(record: Mapping[str, Any]) -> None:
    """Refuse a parsed game file that is past a limit, before anything else walks through it."""
    actions = record.get("actions")
    actions = actions if isinstance(actions, list) else []
    if len(actions) > MOST_ACTIONS or len(actions) + _automatic_count(actions) > MOST_ACTIONS:
        raise RecordError(f"the game has more than the limit of {MOST_ACTIONS:,} actions")
    if len(record) > _MOST_FIELDS:
        raise RecordError(f"the game has more than the limit of {_MOST_FIELDS:,} fields")
    values = characters = 0
    for size in _sizes(record, actions):
        values, characters = values + size[0], characters + size[1]
        if total := _excess(values, characters, _FILE):
            raise RecordError(f"the game {total}")


def _sizes(record: Mapping[str, Any], actions: list[Any]) -> Iterator[tuple[int, int]]:
    settings = record.get("settings")
    if isinstance(settings, Mapping):
        yield _size("settings.seed", settings.get("seed"), _FILE)
    yield from (_size(str(key), value, _FILE) for key, value in record.items() if value is not actions)
    for start in range(0, len(actions), _BATCH):
        batch = actions[start : start + _BATCH]
        try:
            yield _measure(batch, _ACTION)  # Real actions are so small that many fit the allowance of one.
        except _Excess:
            yield from (_size(index, action, _ACTION) for index, action in enumerate(batch, start))


def _size(key: str | int, part: Any, allowance: _Allowance) -> tuple[int, int]:
    try:
        return _measure(part, allowance)
    except _Excess as excess:
        raise RecordError(f"{_place(key, part)} {excess}") from None


def check_action(action: Any) -> None:
    try:
        _measure(action, _ACTION)
    except _Excess as excess:
        raise IllegalAction(f"the action {excess}") from None


def _automatic_count(actions: list[Any]) -> int:
    carried = [action["auto_actions"] for action in actions if isinstance(action, dict) and "auto_actions" in action]
    return sum([len(automatic) for automatic in carried if isinstance(automatic, list)])


def _place(key: str | int, part: Any) -> str:
    if isinstance(key, str):
        return f"{key:.60}"
    id = part.get("id") if isinstance(part, dict) else None
    return f"action {id}" if type(id) is int and 0 <= id < 10**_ACTION.digits else f"actions[{key}]"


def _measure(whole: Any, allowance: _Allowance) -> tuple[int, int]:
    """Its values and characters. What it holds twice counts twice, so one that holds itself is past a limit."""
    values, characters, too_large = 1, 0, 10**allowance.digits
    level = [whole]
    for _ in range(_DEEPEST):
        below: list[Any] = []
        for value in level:
            if isinstance(value, str):
                characters += len(value)
            elif isinstance(value, (int, float)):
                if abs(value) >= too_large:
                    raise _Excess(f"has a number of more than the limit of {allowance.digits} digits")
            elif isinstance(value, (dict, list, tuple, set, Mapping)):
                values += len(value)
                if values > allowance.values:
                    break
                below += value
                if type(value) is not list and isinstance(value, (dict, Mapping)):
                    below += value.values()
        if excess := _excess(values, characters, allowance):
            raise _Excess(excess)
        if not below:
            return values, characters
        level = below
    raise _Excess(f"is nested deeper than the limit of {_DEEPEST} levels")


def _excess(values: int, characters: int, allowance: _Allowance) -> str | None:
    if values > allowance.values:
        return f"has more than the limit of {allowance.values:,} values"
    if characters > allowance.characters:
        return f"has more than the limit of {allowance.characters:,} characters"
    return None
