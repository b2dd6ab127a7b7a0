"""What shows that a game was played on an earlier version of the site."""

import re
from collections.abc import Mapping
from datetime import UTC, date, datetime
from typing import Any

from convert18.records.history import written_actions
from convert18.resources import UPSTREAM_YEAR

# The site seeded a set-up from the game's id until some day between these two, whatever `settings.seed` said.
_SEED_CHANGE = (date(2023, 5, 27), date(2024, 1, 1))
_LONG_SEED = 2**64  # It drew seeds of 128 bits until 2020.
_RETIRED_ACTIONS = ("buy_share", "sell_share", "buy_tokens", "move_token", "start_merge")
_YEAR_2100 = 4_102_444_800


def last_played(record: Mapping[str, Any]) -> date | None:
    """The day of the last action that has a time or, if none has, the latest day that the file gives."""
    for action in reversed(written_actions(record)):
        if day := _day(action.get("created_at")):
            return day
    return max(filter(None, (_day(record.get(key)) for key in ("created_at", "updated_at"))), default=None)


def finish_time(record: Mapping[str, Any]) -> int:
    """For `finished_at`, by which the site sorts its games. No clock is read, so that a seed always gives one file."""
    times = [action.get("created_at") for action in written_actions(record)] + [record.get("updated_at")]
    known = (time for time in times if type(time) is int and _day(time))
    return max(known, default=int(datetime(UPSTREAM_YEAR, 1, 1, tzinfo=UTC).timestamp()))


def _day(time: Any) -> date | None:
    if type(time) is int and 1_500_000_000 < time < _YEAR_2100:
        return datetime.fromtimestamp(time, UTC).date()
    try:
        return date.fromisoformat(time[:10]) if isinstance(time, str) else None
    except ValueError:
        return None


def seed_in_id(record: Mapping[str, Any]) -> int:
    digits = re.search(r"[0-9]{1,100}", str(record.get("id") or ""))
    return int(digits[0]) if digits else 0


def was_seeded_from_id(record: Mapping[str, Any], seed: int | float) -> bool:
    """Whether the file is certainly from before the site used its `settings.seed` for the set-up."""
    if not record.get("id"):
        return False
    if type(record["id"]) is int and type(seed) is int and seed >= _LONG_SEED:
        return True  # No browser has had this file, or the seed would be rounded: it is from the server of 2020.
    return (last_played(record) or date.max) < _SEED_CHANGE[0]


def pin_note(record: Mapping[str, Any]) -> str | None:
    pin = (record.get("settings") or {}).get("pin")
    return f"the site pinned this game to older rules (settings.pin is {pin!r:.60})" if pin else None


def age_note(record: Mapping[str, Any], seed: int | float, is_respelled: bool) -> str | None:
    """Why today's rules may refuse a game that the site took, if the file shows a reason."""
    day, actions = last_played(record), written_actions(record)
    if pinned := pin_note(record):
        note = f"{pinned}, which convert18 does not have"
    elif day and day.year < UPSTREAM_YEAR:
        note = f"this game is from {day.year}, so it may have been played under older rules"
    elif is_respelled or abs(seed) >= _LONG_SEED or any(action["type"] in _RETIRED_ACTIONS for action in actions):
        note = "this file is in an older format, so its game may have been played under older rules"
    else:
        return None
    if seed != seed_in_id(record) and (day < _SEED_CHANGE[1] if day else abs(seed) >= _LONG_SEED):
        return f"{note}. The site then seeded the set-up from the game's id: try it without settings.seed"
    return note
