"""The scores that a game file claims, which are compared and never taken."""

from collections.abc import Mapping
from typing import Any

from convert18.records.header import Seat, read_seats


def result_fault(record: Mapping[str, Any], computed: Mapping[str, int]) -> str | None:
    """How the scores written in a file, by id or by name, differ from those of its game, if they do."""
    recorded = record.get("result")
    if not recorded:
        return None
    if not isinstance(recorded, Mapping):
        return f"the file's result should give each player's score, not {recorded!r:.60}"
    seats = read_seats(record["players"])
    by_id, by_name = {str(seat.id): seat for seat in seats}, {seat.name: seat for seat in seats}
    by_id |= {id: Seat(id, id) for id in computed if id not in by_id}  # The rules may add a player, such as a robot.
    known = by_name | by_id if all(str(key) in by_id for key in recorded) else by_id | by_name
    for key, claimed in recorded.items():
        seat = known.get(str(key))
        if seat is None:
            return f"the file gives a score of {claimed!s:.60} to {key!r:.60}, who is not a player in this game"
        score = computed.get(str(seat.id), claimed)
        if claimed not in (score, str(score)):
            return f"the file gives {seat.name:.60} a score of {claimed!s:.60}, but the game gives {score}"
    return None
