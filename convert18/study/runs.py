"""The runs of a recorded game, each beside the best that was possible."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

from convert18.engine.routes.running import LATEST_TAKINGS
from convert18.game import Game
from convert18.solver import best_routes
from convert18.study import standings

RUN_COLUMNS = (
    *("game", "title", "action_id", "round", "phase", "operator", "player", "name"),
    *("trains", "taken", "best", "missed", "proven"),
)


def run_rows(positions: Iterable[Game], label: str = "", seconds_a_run: float = 2) -> Iterator[dict[str, Any]]:
    """A row for each run in what `Corpus.replay` yields. The search for each best run stops after `seconds_a_run`."""
    for before, after in pairwise(game.copy() for game in positions):
        state, takings = before.state, LATEST_TAKINGS[after.state]
        operator, player = state.operator, before.decider
        if takings is LATEST_TAKINGS[state] or not (operator and player):
            continue
        if any(route.operator is not operator for route in takings.routes):
            continue  # Automatic actions led up to it, so the position before it was never seen.
        best = best_routes(state, operator, seconds_a_run)
        yield {
            "game": label,
            "title": before.title.name,
            "action_id": (after.last_action or {}).get("id"),
            "round": standings.round_name(state),
            "phase": state.phase.name,
            "operator": operator.id,
            "player": player.id,
            "name": player.name,
            "trains": ", ".join(route.model.name for route in takings.routes),
            "taken": takings.revenue,
            "best": best.paid,
            "missed": max(best.paid - takings.revenue, 0),
            "proven": best.optimal,
        }
