"""What must hold in every game of every title. The author of a rules module can run this on it."""

from __future__ import annotations

import pickle
from collections import Counter, deque
from collections.abc import Callable, Iterable, Mapping

from convert18.corpus import Title
from convert18.engine import secrecy, trains, turns
from convert18.engine.actions import Action
from convert18.engine.entities import DEPOT, Entity, Operator
from convert18.engine.quirks.faults import SITE_FAULT
from convert18.engine.state import State
from convert18.engine.track import reach
from convert18.engine.trains import depot
from convert18.errors import IllegalAction
from convert18.game import Game
from convert18.simulation import BuiltInPlayer, HeuristicPlayer, deal, seat_checks

__all__ = ["Nonconformance", "check_game"]

_RARER = 4  # Whole positions are compared this much less often than listed actions are tried.
_FIRST_SECRETS = 3  # So many decisions under a secret are checked in any case.
_PICKLES = 3
_PLAYED_OUT = 150  # A playout begins this many decisions before the end.


class Nonconformance(AssertionError):
    """A rules module, or the engine, breaks one of the invariants."""


def check_game(
    title: Title, seed: int, players: int | None = None, optional_rules: Iterable[str] | None = None, every: int = 25
) -> Game:
    """Simulate a game and check it: what is cheap at each decision, and all listed actions at `every` nth."""
    choose, decisions, secret_decisions = BuiltInPlayer(seed), 0, 0
    cash: list[Mapping[Entity, int]] = []
    recent: deque[Game] = deque(maxlen=_PLAYED_OUT)

    def watch(game: Game) -> Action | None:
        nonlocal decisions, secret_decisions
        if game.state.journal and game.state.journal.number == 0:  # A game may be dealt again.
            cash.clear()
        cash.append(game.state.cash)
        recent.append(game.copy())
        total, at_first = sum(cash[-1].values()), sum(cash[0].values())
        _require(total == at_first, game, f"cash adds up to {total}, not {at_first}")
        _refuse(game, lost_piece(game.state) or stale_answer(game.state))
        listed = game.legal_actions()
        _require(bool(listed), game, "no action is listed")
        _refuse(game, seat_checks.wrong_decider(game, listed))
        if decisions % every == 0:
            _try_each_listed_action(game)
            _try_heuristic_choice(game, seed)
        if decisions % (every * _RARER) == every:
            _refuse(game, seat_checks.wrong_position(game, listed))
        if secrecy.in_force(game.state):
            if secret_decisions < _FIRST_SECRETS or decisions % (every * _RARER) == 0:
                _refuse(game, seat_checks.leaked_secret(game, listed))
            secret_decisions += 1
        decisions += 1
        return choose.choose(game.state, listed)

    game, discards, _ = deal(title, seed, players, optional_rules, watch)
    for discard in discards:
        if not discard.is_known:
            raise Nonconformance(f"{title.name}, seed {discard.seed}: {discard.cause}")
    _require(not SITE_FAULT[game.state], game, f"18xx.games fails in every deal: {SITE_FAULT[game.state]}")
    _require(game.end_reason != "manually_ended", game, "the game does not end")
    _refuse(game, seat_checks.untold_payment(game, [*cash, game.state.cash]))
    again = _replayed_through_pickles(game)
    _require((again.position(), again.log) == (game.position(), game.log), game, "it replays differently")
    if recent:
        _try_playout(recent[0], seed)
    return game


def _try_playout(game: Game, seed: int) -> None:
    """A playout takes short cuts, and must come to the same as applying its actions would."""
    played, again = game.playout(seed), game.copy()
    try:
        for action in played.record()["actions"][len(game.record()["actions"]) :]:
            again.apply(action)
    except IllegalAction as refusal:
        _refuse(again, f"an action of a playout is refused: {refusal}")
    _require(again.position() == played.position(), game, "a playout from here replays differently")


def _try_heuristic_choice(game: Game, seed: int) -> None:
    choice = HeuristicPlayer(seed)(game)
    if choice is None:
        raise Nonconformance(f"{game}: the heuristic player finds no action")
    try:
        game.copy().apply(choice)
    except IllegalAction as refusal:
        _refuse(game, f"the heuristic player's choice is refused: {refusal}")


def _replayed_through_pickles(game: Game) -> Game:
    """Play it again, going on from a pickle now and then: a position must carry all that its future needs."""
    record = game.record()
    again = game.title.new_game(len(game.players), game.state.rules.setup.optional_rules, record["settings"]["seed"])
    for number, action in enumerate(record["actions"]):
        if number % (len(record["actions"]) // _PICKLES + 1) == 0:
            again = pickle.loads(pickle.dumps(again))
        try:
            again.apply(action)
        except IllegalAction as refusal:
            raise Nonconformance(f"{_where(again)}: it replays differently from a pickle: {refusal}") from None
    return again


def lost_piece(game: State) -> str | None:
    """A certificate, train or tile that is missing or in two places, if there is one."""
    for corporation in game.corporations:
        certs = [cert for held in game.certs[corporation].values() for cert in held]
        if len({cert.number for cert in certs}) < len(certs):
            return f"a certificate of {corporation} is held twice"
        as_printed = sum(game.rules.printed.percent.get(corporation, {}).values())  # A few charters have over 100%.
        percent, has_all = sum(cert.percent for cert in certs), all(cert.number < len(certs) for cert in certs)
        is_growing = 0 < as_printed < 100 and percent >= as_printed and has_all  # Its shares are printed one by one.
        is_growing |= has_all and 100 < percent <= game.charter[corporation].max_ownership_percent  # Or added later.
        is_rounded = bool(certs) and all(cert.percent == 100 // len(certs) for cert in certs)  # As thirds are.
        if percent != max(100, as_printed) and not is_growing and not is_rounded:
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


def _refuse(game: Game, fault: str | None) -> None:
    _require(fault is None, game, str(fault))


def _require(holds: bool, game: Game, fault: str) -> None:
    if not holds:
        raise Nonconformance(f"{_where(game)}: {fault}")


def _where(game: Game) -> str:
    record = game.record()
    return f"{game.title.name}, seed {record['settings']['seed']}, after action {len(record['actions'])}"
