"""Corporations that have no train, and run one that they lease from the bank."""

from collections.abc import Sequence

from convert18.kit import (
    DEPOT,
    Entity,
    GameTable,
    Operator,
    Rulebook,
    State,
    Train,
    depot,
    ownership,
    payouts,
    reach,
    trains,
)
from convert18.mechanics import receivership

__all__ = [
    "can_afford_a_train",
    "insolvent_corporations_lease",
    "is_insolvent",
    "is_leased",
    "is_self_run",
    "review_receiver",
    "set_insolvent",
]

_INSOLVENT = GameTable[Entity, bool](False)


def insolvent_corporations_lease(book: Rulebook) -> None:
    """An insolvent corporation runs the depot's cheapest train, and withholds. The title says when it is one."""

    def runnable(game: State, operator: Operator, own: list[Train]) -> list[Train]:
        if not is_insolvent(game, operator):
            return own
        return [leased] if (leased := depot.cheapest(game)) else []

    def kinds(game: State, operator: Operator, usual: Sequence[str]) -> Sequence[str]:
        return ("withhold",) if is_insolvent(game, operator) else usual

    book.adjust(trains.runnable, runnable)
    book.adjust(payouts.dividend_kinds, kinds)
    receivership.show_status(book, "insolvent", is_insolvent)


def is_insolvent(game: State, entity: Entity) -> bool:
    """Whether an operator leases its train."""
    return _INSOLVENT[game, entity]


def is_self_run(game: State, entity: Entity) -> bool:
    """Whether an operator is neither insolvent nor in receivership."""
    return not (is_insolvent(game, entity) or ownership.in_receivership(game, entity))


def is_leased(game: State, train: Train) -> bool:
    """Whether a train that runs is the depot's."""
    return game.train_owner.get(train) is DEPOT


def set_insolvent(game: State, operator: Operator, insolvent: bool) -> None:
    """Begin or end an insolvency, and tell of it if that is a change."""
    if _INSOLVENT[game, operator] != insolvent:
        _INSOLVENT[game, operator] = insolvent
        game.note("{} is insolvent" if insolvent else "{} is solvent again", operator)


def can_afford_a_train(game: State, operator: Operator) -> bool:
    """Whether the treasury would pay for the depot's cheapest."""
    return 0 < depot.min_price(game) <= game.cash[operator]


def review_receiver(game: State, operator: Operator) -> None:
    """A corporation in receivership that has a route, but no train nor the price of one, is insolvent at once."""
    if ownership.in_receivership(game, operator) and not game.trains[operator]:
        if not can_afford_a_train(game, operator) and reach.can_run(game, operator):
            set_insolvent(game, operator, True)
