"""The train supply, and moving trains into, between and out of operators."""

from __future__ import annotations

from convert18.engine import money
from convert18.engine.entities import DEPOT, Operator
from convert18.engine.hooks import rule
from convert18.engine.privates import companies
from convert18.engine.state import State
from convert18.engine.trains import fleet, phases
from convert18.engine.trains.fleet import Train

__all__ = [
    "add",
    "cheapest",
    "discard",
    "give",
    "hand_over_all",
    "held_by_others",
    "max_price",
    "min_price",
    "on_offer",
    "one_of_each",
    "remove",
    "rust",
    "sell",
    "sides",
]


@rule
def on_offer(game: State) -> tuple[Train, ...]:
    """The next new train, those that the phase has released, and the discarded ones: one of each name."""
    if game.trains_on_offer is None:
        released = [train for train in game.upcoming if train.available_on and phases.has_released(game, train)]
        game.trains_on_offer = (
            *one_of_each(game, [*game.upcoming[:1], *released]),
            *one_of_each(game, [*game.discarded]),
        )
    return game.trains_on_offer


def one_of_each(game: State, among: list[Train]) -> list[Train]:
    """The first train of each name, to stand for its twins."""
    firsts: dict[str, Train] = {}
    for train in among:
        firsts.setdefault(fleet.model(game, train).name, train)
    return list(firsts.values())


@rule
def cheapest(game: State) -> Train | None:
    """The cheapest train that the depot offers."""
    return min(on_offer(game), key=lambda train: fleet.model(game, train).price, default=None)


@rule
def min_price(game: State) -> int:
    """The least that a train from the depot costs."""
    train = cheapest(game)
    return min(model.price for model in sides(game, train)) if train else 0


def max_price(game: State) -> int:
    """The most that a train from the depot costs."""
    train = max(on_offer(game), key=lambda train: fleet.model(game, train).price, default=None)
    return max(model.price for model in sides(game, train)) if train else 0


@rule
def sides(game: State, train: Train) -> list[fleet.TrainModel]:
    """The models as which the depot sells a train."""
    return list(train.models.values())


@rule
def held_by_others(game: State, buyer: Operator) -> list[Train]:
    """The trains of other operators that may be sold."""
    settings = game.settings
    if not settings.allow_train_buy_from_others:
        return []
    return [
        train
        for seller, owned in game.trains.items()
        if owned and seller is not buyer
        if settings.allow_train_buy_from_other_players or game.owner[seller] is game.owner[buyer]
        for train in owned
        if train not in game.unbuyable and (settings.allow_obsolete_train_buy or train not in game.obsolete)
    ]


def add(game: State, train: Train, position: int | None = None) -> None:
    """Put a train in the supply: last, unless a position is given."""
    position = len(game.upcoming) if position is None else position
    game.upcoming = (*game.upcoming[:position], train, *game.upcoming[position:])
    game.train_owner[train] = DEPOT
    game.trains_on_offer = None


@rule
def remove(game: State, train: Train) -> None:
    """Take a train from wherever it is. It is out of the game unless it is then given to someone."""
    holder = game.train_owner.pop(train, None)
    if isinstance(holder, Operator):
        game.trains[holder] = tuple([other for other in game.trains[holder] if other is not train])
        if game.over_train_limit:
            game.over_train_limit = None
        return
    game.trains_on_offer = None
    if train in game.discarded:
        game.discarded = tuple(other for other in game.discarded if other is not train)
    elif holder:
        position = game.upcoming.index(train)
        game.upcoming = game.upcoming[:position] + game.upcoming[position + 1 :]
        if train.unlimited and all(other.symbol != train.symbol for other in game.upcoming[position : position + 1]):
            add(game, train.successor, position)
    game.over_train_limit = None


def give(game: State, train: Train, operator: Operator) -> None:
    """Hand a train to an operator, with no payment and no change of phase."""
    remove(game, train)
    game.train_owner[train] = operator
    game.trains[operator] += (train,)
    if game.over_train_limit != () or fleet.must_discard(game, operator):
        game.over_train_limit = None


def hand_over_all(game: State, giver: Operator, taker: Operator) -> None:
    """Pass all trains on, as in a merger. None counts as bought or removed."""
    game.train_owner |= dict.fromkeys(game.trains[giver], taker)
    game.trains[taker] += game.trains[giver]
    game.trains[giver] = ()
    game.over_train_limit = None


@rule
def sell(game: State, train: Train, buyer: Operator, price: int) -> None:
    """Pay for a train and hand it over."""
    money.pay(game, buyer, price, game.train_owner.get(train, DEPOT))
    give(game, train, buyer)
    companies.close_on(game, buyer, "bought_train")


@rule
def discard(game: State, train: Train) -> None:
    """Return a train to the depot, or take it out of the game."""
    remove(game, train)
    game.over_train_limit = None
    if game.settings.discarded_trains == "discard" and train not in game.obsolete:
        game.discarded += (train,)
        game.train_owner[train] = DEPOT
        game.trains_on_offer = None


@rule
def rust(game: State, train: Train) -> None:
    """Take an outdated train out of the game."""
    remove(game, train)
    game.over_train_limit = None
