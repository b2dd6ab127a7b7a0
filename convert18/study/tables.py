"""The table of rounds: one row for each round and player or corporation."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from convert18.engine.state import State
from convert18.game import Game
from convert18.study import standings

COLUMNS = (
    *("game", "title", "round_index", "round", "round_kind", "phase", "entity_type", "entity", "name", "president"),
    *("cash", "worth", "shares", "holdings", "price", "trains", "revenue", "dividend"),
)


def round_ends(positions: Iterable[Game]) -> Iterator[tuple[Game, State]]:
    """The state at the end of each round of a replay, the last round being as far as the game got."""
    game = None
    for game in positions:
        yield from ((game, state) for state in game.state.rounds_just_ended or ())
    if game:
        yield game, game.state


def round_rows(positions: Iterable[Game], label: str = "") -> Iterator[dict[str, Any]]:
    """The rows for what `Corpus.replay` yields. `label` fills the column `game`."""
    for index, (game, state) in enumerate(round_ends(positions), 1):
        common = dict.fromkeys(COLUMNS) | {
            "game": label,
            "title": game.title.name,
            "round_index": index,
            "round": standings.round_name(state),
            "round_kind": state.round.kind,
            "phase": state.phase.name,
        }
        for each in standings.players(state):
            who = {"entity_type": "player", "entity": each.player.id, "name": each.player.name}
            holdings = standings.holdings_text(each.holdings)
            yield common | who | {"cash": each.cash, "worth": each.worth, "shares": each.shares, "holdings": holdings}
        yield from (common | _operator_row(state, each) for each in standings.operators(state))


def _operator_row(state: State, standing: standings.OperatorStanding) -> dict[str, Any]:
    operator, run = standing.operator, state.last_run.get(standing.operator)
    if state.round.kind != "operating" or (run and run[:2] != (state.turn, state.round_number)):
        run = None
    return {
        "entity_type": operator.entity_type,
        "entity": operator.id,
        "name": operator.name,
        "president": standing.president,
        "cash": standing.cash,
        "shares": standing.shares,
        "price": standing.price,
        "trains": ", ".join(standing.trains),
        "revenue": run.takings.revenue if run else None,
        "dividend": run.dividend if run else None,
    }
