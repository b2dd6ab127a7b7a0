"""Trains: what each is, who has it, and the limit on owning them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from typing_extensions import override

from convert18.caching import interned_property
from convert18.engine.amending import keywords_of
from convert18.engine.entities import Operator
from convert18.engine.hooks import rule
from convert18.engine.privates import abilities
from convert18.engine.state import State


class Allowance(NamedTuple):
    """How many stops of some kinds a train may visit, and how many of those pay."""

    kinds: tuple[str, ...]
    pay: int
    visit: int
    multiplier: int | None = None


@dataclass(frozen=True, slots=True, eq=False)
class TrainModel:
    """One side of a train card."""

    name: str = ""
    price: int = 0
    distance: int | tuple[Allowance, ...] = 0
    rusts_on: tuple[str | int, ...] = ()
    obsolete_on: tuple[str | int, ...] = ()
    trade_ins: Mapping[str, int] = field(default_factory=dict)  # The discount for each train handed in.
    multiplier: int = 1
    gauge: str = "broad"
    requires_token: bool = True
    no_local: bool = False
    extras: Mapping[str, Any] = field(default_factory=dict)

    @property
    def is_local(self) -> bool:
        """Whether it may run to one stop alone. A longer train may if its extras say `local`."""
        if isinstance(self.distance, int):
            return (self.distance == 1 or "local" in self.extras) and not self.no_local
        cities = next((allowance.visit for allowance in self.distance if "city" in allowance.kinds), None)
        return cities == 1 and not self.no_local


@dataclass(frozen=True, eq=False)
class Train:
    """One train card. `symbol` is the name on its front, whichever side is up."""

    symbol: str
    number: int
    models: Mapping[str, TrainModel]
    available_on: str | None = None
    events: tuple[str, ...] = ()
    unlimited: bool = False

    @cached_property
    def id(self) -> str:
        return f"{self.symbol}-{self.number}"

    @cached_property
    def front(self) -> TrainModel:
        return self.models[self.symbol]

    @interned_property
    def successor(self) -> Train:
        """The next copy of an unlimited train."""
        return replace(self, number=self.number + 1, events=())

    @override
    def __str__(self) -> str:
        return self.id


def model(game: State, train: Train) -> TrainModel:
    """The side that is up."""
    return game.train_models.get(train) or train.front


@keywords_of(TrainModel)
def amend(game: State, train: Train, **changes: Any) -> None:
    """Change figures on the side of a train that is up."""
    game.train_models[train] = replace(model(game, train), **changes)
    game.trains_on_offer = None


@rule
def limit(game: State, operator: Operator) -> int:
    """How many trains an operator may own."""
    printed = game.phase.train_limit
    base = printed if isinstance(printed, int) else printed.get(game.charter[operator].type or "", 0)
    for ability in abilities.usable(game, operator, "train_limit"):
        base += ability.increase
    return base


@rule
def counted(game: State, operator: Operator) -> int:
    """How many of its trains count towards the limit."""
    owned = game.trains[operator]
    if game.settings.obsolete_trains_count_for_limit or game.obsolete.isdisjoint(owned):
        return len(owned)
    return sum(train not in game.obsolete for train in owned)


@rule
def has_room(game: State, operator: Operator) -> bool:
    """Whether an operator is under the train limit."""
    return counted(game, operator) < limit(game, operator)


@rule
def must_discard(game: State, operator: Operator) -> bool:
    """Whether an operator has more trains than it may keep."""
    return counted(game, operator) > limit(game, operator)


def recount(game: State) -> None:
    """Have `crowded` worked out again, because something of a title's own that `must_discard` reads has changed."""
    game.over_train_limit = None


def crowded(game: State) -> tuple[Operator, ...]:
    """The operators that must discard a train."""
    if game.over_train_limit is None:
        owners = (each for each in (*game.minors, *game.corporations) if game.trains[each])
        game.over_train_limit = tuple(each for each in owners if must_discard(game, each))
    return game.over_train_limit


@rule
def runnable(game: State, operator: Operator) -> list[Train]:
    """The trains that an operator can run now."""
    return [train for train in game.trains[operator] if train not in game.has_run]
