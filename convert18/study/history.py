"""Tables of what happened in a game: its events, its payments, and how each seat fared."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from convert18.engine import events
from convert18.engine.narration import party
from convert18.game import Game

_WHEN = ("game", "title", "event_index", "action", "round", "phase", "kind")
# A kind that only one title has is left to its text, so that games of any titles make one table.
_FIELDS = {name for kind in events.KINDS if kind.__module__ == events.__name__ for name in kind.__annotations__}

EVENT_COLUMNS = (*_WHEN, "text", *sorted(_FIELDS.difference(_WHEN)))
PAYMENT_COLUMNS = (*_WHEN, "from", "to", "amount")
SEAT_COLUMNS = ("game", "title", "players", "finished", "seat", "player", "name", "score", "rank", "first_corporation")


def event_rows(game: Game, label: str = "") -> Iterator[dict[str, Any]]:
    """A row for each of `game.events`, with a column for each field that any kind of event has."""
    for event in _dated_events(game, label):
        cells = ((column, event.get(column)) for column in EVENT_COLUMNS)
        yield {column: ", ".join(map(str, cell)) if isinstance(cell, list) else cell for column, cell in cells}


def payment_rows(game: Game, label: str = "") -> Iterator[dict[str, Any]]:
    """A row for each movement of money, with the kind of event that caused it."""
    for event in _dated_events(game, label):
        yield from ({column: event[column] for column in _WHEN} | payment for payment in event["payments"])


def _dated_events(game: Game, label: str) -> Iterator[dict[str, Any]]:
    phase = game.state.rules.phases[0].name
    for index, event in enumerate(game.events, 1):
        phase = event["phase"] if event["kind"] == "phase_began" else phase
        yield event | {"game": label, "title": game.title.name, "event_index": index, "phase": phase}


def seat_rows(game: Game, label: str = "") -> Iterator[dict[str, Any]]:
    """A row for each player, in the order of the seats. Equal scores share the better rank."""
    scores, first_presidencies = game.result(), dict[str, str]()
    for event in game.events:
        if event["kind"] in ("started", "president_changed"):
            first_presidencies.setdefault(event.get("founder") or event["president"], event["corporation"])
    for seat, player in enumerate(game.players, 1):
        score = scores.get(player.id)
        yield {
            "game": label,
            "title": game.title.name,
            "players": len(game.players),
            "finished": game.finished,
            "seat": seat,
            "player": player.id,
            "name": player.name,
            "score": score,
            "rank": None if score is None else 1 + sum(other > score for other in scores.values()),
            "first_corporation": first_presidencies.get(party(player)),
        }
