"""What a game file says before its actions: the title, the players, the options and the seed."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from convert18.errors import RecordError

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

    @classmethod
    def of(cls, record: Any) -> Header:
        if not isinstance(record, Mapping):
            raise RecordError("this is not an 18xx.games game file: it should hold one JSON object")
        if missing := [key for key in ("title", "players") if key not in record]:
            raise RecordError(f"this is not an 18xx.games game file: it has no {' and no '.join(missing)}")
        if not isinstance(record["title"], str):
            raise RecordError(f"the title should be text, not {record['title']!r:.60}")
        settings = record.get("settings") or {}
        if not isinstance(settings, Mapping):
            raise RecordError("settings should be an object")
        rules = settings.get("optional_rules") or []
        if not isinstance(rules, list) or not all(isinstance(rule, str) for rule in rules):
            raise RecordError("settings.optional_rules should be a list of names")
        rest = {key: value for key, value in record.items() if key not in _OUTDATED}
        return cls(
            record["title"],
            _seats(record["players"]),
            tuple(rules),
            _seed(settings.get("seed"), record.get("id")),
            rest,
        )

    def to_dict(self) -> dict[str, Any]:
        settings = {**(self.rest.get("settings") or {}), "seed": self.seed, "optional_rules": list(self.optional_rules)}
        players = [seat._asdict() for seat in self.seats]
        return {
            "id": f"hs_{self.seed}",
            "description": "",
            **self.rest,
            "title": self.title,
            "players": players,
            "settings": settings,
        }


def _seats(players: Any) -> tuple[Seat, ...]:
    if isinstance(players, Mapping):
        players = [{"id": id, "name": name} for id, name in players.items()]
    if not isinstance(players, Sequence) or isinstance(players, str):
        raise RecordError("players should be a list")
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


def _seed(seed: Any, game_id: Any) -> int | float:
    if seed in (None, ""):
        digits = re.search(r"[0-9]{1,100}", str(game_id or ""))
        return int(digits[0]) if digits else 0
    if type(seed) is int or (isinstance(seed, str) and re.fullmatch(r"-?[0-9]{1,100}", seed)):
        return int(seed)
    if type(seed) is float and seed.is_integer():
        return seed  # the site's older games have seeds of 128 bits, which a browser exports as floats
    raise RecordError(f"settings.seed should be a whole number, not {seed!r:.60}")
