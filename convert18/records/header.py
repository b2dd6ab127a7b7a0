"""What a game file says before its actions: the title, the players, the options and the seed."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from convert18.errors import RecordError
from convert18.records.age import seed_in_id, was_seeded_from_id
from convert18.records.limits import MOST_OPTIONAL_RULES, MOST_PLAYERS, check_record

DATA_NOTE = "title_data"
"""Our own field of a game file: a digest of each section of the set-up that the game was begun on."""
CARRIED_TITLE = "title_file"
"""Our own field too: the whole title, where the game was begun on one that is in no corpus."""

# These describe the position at which the file was saved, so they do not carry over to a later one.
_OUTDATED = (
    "actions",
    "acting",
    "finished_at",
    "game_end_reason",
    "manually_ended",
    "result",
    "round",
    "status",
    "turn",
)
_LARGEST_EXACT = 2**53 - 1  # JavaScript rounds a larger number.
_DISTINCT_SEEDS = 2**31  # The generator uses only the remainder.


class Seat(NamedTuple):
    id: int | str
    name: str


@dataclass(frozen=True)
class Header:
    title: str
    seats: tuple[Seat, ...]
    optional_rules: tuple[str, ...]
    seed: int | float
    rest: Mapping[str, Any] = field(default_factory=dict)
    """The file's other fields, which are written back as they were."""
    has_unused_seed: bool = field(default=False, compare=False)
    """Whether the file gives a seed that the site did not use when the game was played."""

    @classmethod
    def of(cls, record: Any) -> Header:
        games = record.get("games") if isinstance(record, Mapping) and "title" not in record else record
        if isinstance(games, list) and games and isinstance(games[0], Mapping) and "players" in games[0]:
            amount = "several games" if len(games) > 1 else "one game"
            raise RecordError(f"the file holds a list of {amount}; give each game a file of its own, with no list")
        if not isinstance(record, Mapping):
            raise RecordError("this is not an 18xx.games game file: it should hold one JSON object")
        if missing := [key for key in ("title", "players") if key not in record]:
            raise RecordError(f"this is not an 18xx.games game file: it has no {' and no '.join(missing)}")
        check_record(record)
        if not isinstance(record["title"], str):
            raise RecordError(f"the title should be text, not {record['title']!r:.60}")
        settings = record.get("settings") or {}
        if not isinstance(settings, Mapping):
            raise RecordError("settings should be an object")
        rules = settings.get("optional_rules") or settings.get("optional_rules_selected") or []  # As in 2020.
        if not isinstance(rules, list) or not all(isinstance(rule, str) for rule in rules):
            raise RecordError("settings.optional_rules should be a list of names")
        if len(rules) > MOST_OPTIONAL_RULES:
            raise RecordError(f"the game has more than the limit of {MOST_OPTIONAL_RULES} optional rules")
        rest = {key: value for key, value in record.items() if key not in _OUTDATED}
        given, in_id = _seed(settings.get("seed")), seed_in_id(record)
        is_unused = given is not None and given != in_id and was_seeded_from_id(record, given)
        seed = in_id if given is None or is_unused else given
        if type(settings.get("seed")) is int and abs(seed) > _LARGEST_EXACT and record.get("id") != f"hs_{seed}":
            seed = float(seed)  # As a browser reads it. Release 0.1.0 wrote such seeds, under that id, and meant them.
        return cls(record["title"], read_seats(record["players"]), tuple(rules), seed, rest, is_unused)

    def to_dict(self) -> dict[str, Any]:
        seed = int(self.seed) if abs(self.seed) <= _LARGEST_EXACT else int(self.seed) % _DISTINCT_SEEDS
        settings = {**(self.rest.get("settings") or {}), "seed": seed, "optional_rules": list(self.optional_rules)}
        players = [seat._asdict() for seat in self.seats]
        return {
            "id": f"hs_{seed}",
            "description": "",
            **self.rest,
            "title": self.title,
            "players": players,
            "settings": settings,
        }


def read_seats(players: Any) -> tuple[Seat, ...]:
    if isinstance(players, Mapping):
        players = [{"id": id, "name": name} for id, name in players.items()]
    if not isinstance(players, Sequence) or isinstance(players, str):
        raise RecordError("players should be a list")
    if len(players) > MOST_PLAYERS:
        raise RecordError(f"the game has more than the limit of {MOST_PLAYERS} players")
    seats: list[Seat] = []
    for index, player in enumerate(players):
        id, name = (player.get("id"), player.get("name")) if isinstance(player, Mapping) else (None, None)
        id = name if id is None else id
        if type(id) not in (int, str):
            raise RecordError(f"players[{index}] should have a name, or an id that is a number or text")
        assert id is not None
        if any(str(seat.id) == str(id) for seat in seats):
            raise RecordError(f"players[{index}] has the same id as an earlier player: {id!r:.60}")
        seats.append(Seat(id, str(id if name is None else name)))
    return tuple(seats)


def _seed(seed: Any) -> int | float | None:
    if seed in (None, ""):
        return None
    if type(seed) is int or (isinstance(seed, str) and re.fullmatch(r"-?[0-9]{1,100}", seed)):
        return int(seed)
    if type(seed) is float and seed.is_integer():
        return seed  # the site's older games have seeds of 128 bits, which a browser exports as floats
    raise RecordError(f"settings.seed should be a whole number, not {seed!r:.60}")
