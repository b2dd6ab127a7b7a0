"""The end: once the Southern Railway has formed and every corporation has a train, the poorest stop running in turn."""

from collections.abc import Sequence

from convert18.kit import (
    Action,
    GameVar,
    Operator,
    Round,
    Rulebook,
    State,
    flow,
    operators,
    ownership,
    payouts,
    schedule,
)
from convert18.mechanics import insolvency, receivership

_SOUTHERN_FORMED = GameVar(False)
_BUILDING_ENDED = GameVar(False)
_BEGUN = GameVar(False)
_NATIONALISED = GameVar[frozenset[Operator]](frozenset())


def add_to(book: Rulebook) -> None:
    book.on_event("southern_forms", _form_southern)
    book.round("stock").on_begin(_end_building)
    book.before(schedule.begin_usual_round, _begin_if_all_have_trains)
    book.adjust(payouts.dividend_kinds, _all_is_paid_out)
    book.after(flow.after_action, _nationalise_poorest)
    book.adjust(
        operators.operating_order, lambda game, usual: [each for each in usual if each not in _NATIONALISED[game]]
    )
    book.end_when("nationalization", lambda game: _BEGUN[game] and _NATIONALISED[game] >= game.floated)
    receivership.show_status(book, "nationalised", lambda game, corporation: corporation in _NATIONALISED[game])


def has_begun(game: State) -> bool:
    return _BEGUN[game]


def building_has_ended(game: State) -> bool:
    return _BUILDING_ENDED[game]


def _form_southern(game: State) -> None:
    _SOUTHERN_FORMED[game] = True


def _end_building(game: State) -> None:
    if _SOUTHERN_FORMED[game] and not _BUILDING_ENDED[game]:
        _BUILDING_ENDED[game] = True
        game.note("No more track or stations are built, and trains no longer call at halts")


def _begin_if_all_have_trains(game: State, last: Round) -> None:
    """From then on there are only operating rounds."""
    presided = (
        each for each in game.corporations if each in game.started and not ownership.in_receivership(game, each)
    )
    if _SOUTHERN_FORMED[game] and not _BEGUN[game] and all(game.trains[each] for each in presided):
        _BEGUN[game] = True
        game.note("Every corporation with a president has a train, so nationalisation begins")
    if _BEGUN[game]:
        game.set_length = max(game.set_length, game.round_number + 1)


def _all_is_paid_out(game: State, operator: Operator, usual: Sequence[str]) -> Sequence[str]:
    return ("payout",) if _BEGUN[game] and insolvency.is_self_run(game, operator) else usual


def _nationalise_poorest(game: State, action: Action) -> None:
    """After each round, those that paid least go, and the next poorest too if that was only one."""
    if not (_BEGUN[game] and game.round.is_over(game)):
        return
    runs = {each: game.last_run[each] for each in operators.operating_order(game)}
    paid = {each: run.takings.revenue if run.dividend == "payout" else 0 for each, run in runs.items()}
    for most in sorted(paid.values())[:2][-1:]:
        for corporation in (each for each in paid if paid[each] <= most):
            _NATIONALISED[game] |= {corporation}
            game.note("{} is nationalised, and runs no more", corporation)
