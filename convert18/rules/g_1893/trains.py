"""Minors buy trains too, and one that has none may have its owner's help. One train may be traded in each turn."""

from convert18.kit import (
    DEPOT,
    Entity,
    Minor,
    Operator,
    Purpose,
    Rulebook,
    State,
    Train,
    buying,
    money,
)
from convert18.mechanics import train_trading


def train_rules(book: Rulebook) -> None:
    book.keep_standard("BuyTrain")
    book.replace(buying.buys_trains, lambda game, operator: True)
    book.adjust(buying.must_buy_train, lambda game, operator, usual: usual and not isinstance(operator, Minor))
    book.adjust(buying.may_buy, _second_hand)
    book.adjust(money.funds, _with_owners_help)
    train_trading.one_trade_in_a_turn(book)


def _second_hand(game: State, buyer: Operator, train: Train, allowed: bool) -> bool:
    """Once the phase allows it. A minor's trains go only to minors."""
    seller = game.train_owner[train]
    if seller is DEPOT:
        return allowed
    return "can_buy_trains" in game.phase.status and (isinstance(buyer, Minor) or not isinstance(seller, Minor))


def _with_owners_help(game: State, entity: Entity, purpose: Purpose, funds: int) -> int:
    if purpose == "train" and isinstance(entity, Minor) and not game.trains[entity] and (owner := game.owner[entity]):
        return funds + game.cash[owner]
    return funds
