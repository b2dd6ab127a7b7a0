"""Whether a corporation can be afforded, and whether it should save or spend."""

from __future__ import annotations

from convert18.engine import trains, turns
from convert18.engine.actions import Par
from convert18.engine.entities import Corporation, Operator
from convert18.engine.state import State
from convert18.engine.trains.buying import BuyTrainStep

_CONSOLIDATIONS = ("capitalization_round", "minor_exchange")  # Events of titles in which few buyers are left.


def founding_appeal(game: State, action: Par) -> float:
    """A corporation is worth starting if none is waiting to float, and the table can afford to float it."""
    if any(
        each in game.started and each not in game.floated and game.charter[each].floatable for each in game.corporations
    ):
        return 0.05
    charter = game.charter[action.corporation]
    needed = action.share_price.price * max(charter.float_percent // charter.share_percent, 4)
    return 12.0 if game.cash[action.entity] * 1.5 >= needed else 0.5


def needs_savings(game: State, operator: Operator) -> bool:
    """Whether its trains will rust while the treasury could not replace them."""
    models = [trains.model(game, train) for train in game.trains[operator]]
    lasts = any(not model.rusts_on and not model.obsolete_on for model in models)
    return isinstance(operator, Corporation) and is_poor(game, operator) and not lasts


def is_poor(game: State, operator: Operator) -> bool:
    return bool(game.upcoming) and game.cash[operator] < game.upcoming[0].front.price


def wants_a_train(game: State) -> bool:
    """Whether the operator is at its last chance to get a train, and lacks the money for one."""
    operator = game.operator
    if operator is None or game.trains.get(operator, True):
        return False
    return isinstance(turns.waiting_step(game), BuyTrainStep) and is_poor(game, operator)


def is_race_for_trains(game: State) -> bool:
    """Whether a national is yet to form, or loans to be called in. Thin treasuries would break the bank before that."""
    if any(event.endswith("_formation") for train in game.upcoming for event in train.events):
        return True
    if not game.rules.event_names.isdisjoint(_CONSOLIDATIONS):
        return game.phase is not game.rules.phases[-1]
    return any("no_loans" in phase.status for phase in game.rules.phases[game.phase.index + 1 :])
