"""What must hold in every game of every title. The author of a rules module can run this on it."""

from __future__ import annotations

import pickle
from collections import Counter
from collections.abc import Callable, Iterable

from convert18.corpus import Title
from convert18.engine import trains, turns
from convert18.engine.actions import Action
from convert18.engine.entities import DEPOT, Operator
from convert18.engine.state import State
from convert18.engine.track import reach
from convert18.engine.trains import depot
from convert18.errors import IllegalAction
from convert18.game import Game
from convert18.simulation import BuiltInPlayer, simulate

__all__ = ["Nonconformance", "check_game"]


class Nonconformance(AssertionError):
    """A rules module, or the engine, breaks one of the invariants."""


def check_game(
    title: Title, seed: int, players: int | None = None, optional_rules: Iterable[str] | None = None, every: int = 25
) -> Game:
    """Simulate a game and check it: conservation and caches at each decision, and all listed actions at `every` nth."""
    choose, decisions, total_cash = BuiltInPlayer(seed), 0, None

    def watch(game: Game) -> Action | None:
        nonlocal decisions, total_cash
        cash = sum(game.state.cash.values())
        total_cash = cash if total_cash is None else total_cash
        _require(cash == total_cash, game, f"cash adds up to {cash}, not {total_cash}")
        _require(not (fault := lost_piece(game.state) or stale_answer(game.state)), game, str(fault))
        if decisions % every == 0:
            _try_each_listed_action(game)
        decisions += 1
        action = choose(game)
        _require(action is not None, game, "no action is listed")
        return action

    game = simulate(title, seed, players, optional_rules, watch)
    _require(game.end_reason != "manually_ended", game, "the game does not end")
    restored = pickle.loads(pickle.dumps(game))
    _require((restored.snapshot(), restored.log) == (game.snapshot(), game.log), game, "it replays differently")
    return game


def lost_piece(game: State) -> str | None:
    """A certificate, train or tile that is missing or in two places, if there is one."""
    for corporation in game.corporations:
        certs = [cert for held in game.certs[corporation].values() for cert in held]
        if len({cert.number for cert in certs}) < len(certs):
            return f"a certificate of {corporation} is held twice"
        if (percent := sum(cert.percent for cert in certs)) != 100:
            return f"the certificates of {corporation} come to {percent}%"
    places = [(train, DEPOT) for train in (*game.upcoming, *game.discarded)]
    places += [(train, operator) for operator, owned in game.trains.items() for train in owned]
    if len(places) != len(dict(places)) or any(game.train_owner.get(train) is not holder for train, holder in places):
        return "a train is in two places, or not with its owner"
    pieces = Counter((name, copy) for name, copies in game.supply.items() for copy in copies)
    pieces.update((laid.tile.name, laid.copy) for laid in game.laid.values() if not laid.preprinted)
    return next((f"tile {name}-{copy} is in two places" for (name, copy), count in pieces.items() if count > 1), None)


def stale_answer(game: State) -> str | None:
    """An answer that the state remembers and that would now come out otherwise, if there is one."""
    fresh = game.copy()
    fresh.waiting = fresh.offered = fresh.trains_on_offer = fresh.over_train_limit = fresh.reaches = None
    answers: dict[str, tuple[object, Callable[[], object]]] = {
        "trains on offer": (game.trains_on_offer, lambda: depot.on_offer(fresh)),
        "list of operators over the train limit": (game.over_train_limit, lambda: trains.crowded(fresh)),
        "waiting step": (game.waiting, lambda: turns.waiting_step(fresh)),
    }
    for name, (remembered, ask) in answers.items():
        if remembered is not None and remembered != ask():
            return f"the remembered {name} is stale"
    for key, known in (game.reaches or {}).items():
        if isinstance(key, Operator) and known.legs.keys() != reach.of(fresh, key).legs.keys():
            return f"the remembered reach of {key} is stale"
        if isinstance(key, reach.Tracing) and known.legs.keys() != key.on(fresh).legs.keys():
            return "a remembered reach is stale"
    return None


def _try_each_listed_action(game: Game) -> None:
    before = game.snapshot()
    for action in game.legal_actions():
        try:
            game.copy().apply(action)
        except IllegalAction as refusal:
            raise Nonconformance(f"{_where(game)}: a listed action is refused: {refusal}") from None
    _require(game.snapshot() == before, game, "listing, or acting on a copy, changed the game")


def _require(holds: bool, game: Game, fault: str) -> None:
    if not holds:
        raise Nonconformance(f"{_where(game)}: {fault}")


def _where(game: Game) -> str:
    record = game.record()
    return f"{game.title.name}, seed {record['settings']['seed']}, after action {len(record['actions'])}"
