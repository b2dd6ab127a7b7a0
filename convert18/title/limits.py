"""How large a title may be. Each limit is far above any real title's, and keeps every command to seconds."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

Fault = tuple[list[str | int], str]
"""The path to a value, and what is wrong with it."""

MAX_VALUES = 1_000_000
MAX_NESTING = 40
MAX_NUMBER = 10**12
MAX_TEXT = 100_000
MAX_NAME = 200
MAX_TRAINS = 5_000
MAX_CELLS = 5_000
MAX_SETUPS_CHECKED = 400
MAX_LENGTHS = {
    **{"trains": 200, "phases": 100, "companies": 500, "corporations": 300, "minors": 300, "hexes": 20_000},
    **{"tiles": 2_000, "location_names": 20_000, "optional_rules": 100, "differences": 10_000, "refusals": 2_000},
    **{"gaps": 2_000, "variants": 50, "events": 100, "distance": 20, "tokens": 200, "shares": 200, "abilities": 100},
    **{"coordinates": 200, "parts": 100, "steps": 100, "rows": 200, "TILE_LAYS": 100},
}
"""The most entries in each list."""
MAX_COUNTS = {"count": 1_000, "when": 1_000, "slots": 50, "slot": 50, "operating_rounds": 500, "rows": 50}
"""The highest value of each number that says how many there are of something."""
_NAMES = frozenset({"sym", "id", "type", "subtype", "color"})
_FREE_FORM = frozenset({"constants", "extra", "meta", "options", "choices"})
_HOLDERS = (dict, list)
_SUMMED = ("rows", "trains")
_FEW = min(*MAX_LENGTHS.values(), *MAX_COUNTS.values())


class _Excess(Exception):
    def __init__(self, cause: str, steps_told: int | None = None) -> None:
        super().__init__(cause)
        self.path: list[str | int] = []
        self.steps_told = steps_told


def excess(document: Any) -> Fault | None:
    """The first limit that a document, or the sections of a set-up, passes. It need not fit the schema."""
    room = MAX_VALUES

    def within(holder: Any, name: str | None, depth: int) -> None:
        nonlocal room
        room -= (size := len(holder))
        if room < 0:
            raise _Excess(f"a title holds at most {MAX_VALUES:,} values", steps_told=0)
        if depth > MAX_NESTING:
            raise _Excess(f"values are nested more than {MAX_NESTING} deep", steps_told=3)
        if name and (size > _FEW or name in _SUMMED) and (cause := too_many(name, holder)):
            raise _Excess(cause)
        for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
            kind = type(value)
            if (kind is str and len(value) <= MAX_NAME) or (kind is int and 0 <= value <= _FEW):
                continue  # As nearly all are.
            try:
                if kind is dict or isinstance(value, _HOLDERS):
                    within(value, _name_within(name, key), depth + 1)
                else:
                    _check_value(value, None if name is None else key)
            except _Excess as fault:
                fault.path.insert(0, key)
                raise

    try:
        if isinstance(document, _HOLDERS):
            within(document, "", 0)
    except _Excess as fault:
        return fault.path[: fault.steps_told], str(fault)
    return None


def _check_value(value: Any, key: str | int | None) -> None:
    if isinstance(value, str):
        if len(value) > (most := MAX_NAME if key in _NAMES else MAX_TEXT):
            raise _Excess(f"the text is longer than the limit of {most:,} characters")
    elif isinstance(value, (int, float)):
        if value > (most := MAX_COUNTS.get(str(key), MAX_NUMBER)):
            raise _Excess(f"the number is above the limit of {most:,}")
        if value < -MAX_NUMBER:
            raise _Excess(f"the number is below the limit of {-MAX_NUMBER:,}")


@lru_cache(maxsize=4096)
def _name_within(name: str | None, key: str | int) -> str | None:
    """What the format calls a list or object: empty for an entry, and None wherever a title has keys of its own."""
    if name is None or key in _FREE_FORM:
        return None
    return "" if isinstance(key, int) else name if key in ("put", "replace") else key


def too_many(name: str, holder: Mapping[str, Any] | list[Any]) -> str | None:
    if len(holder) > MAX_LENGTHS.get(name, MAX_VALUES):
        return f"its {len(holder):,} entries are more than the limit of {MAX_LENGTHS[name]:,}"
    if name == "rows" and sum(len(row) for row in holder if isinstance(row, list)) > MAX_CELLS:
        return f"the market has more than the limit of {MAX_CELLS:,} cells"
    if name == "trains" and sum(_copies(holder)) > MAX_TRAINS:
        return f"there are more than the limit of {MAX_TRAINS:,} trains"
    return None


def _copies(trains: Any) -> Iterator[int]:
    counts = (train.get("count") for train in trains if isinstance(train, dict))
    return (min(count, MAX_COUNTS["count"]) for count in counts if isinstance(count, int))
