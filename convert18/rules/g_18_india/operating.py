"""Trains never rust, and may be sold back. A guaranty pays the shareholders whenever their corporation does not."""

from collections.abc import Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    BuyTrain,
    BuyTrainStep,
    Corporation,
    Direction,
    Entity,
    Offers,
    Operator,
    Pass,
    Phase,
    Rulebook,
    State,
    as_operator,
    buying,
    companies,
    depot,
    events,
    market,
    money,
    operating_round,
    override,
    payouts,
    phases,
    routes,
    trains,
)
from convert18.mechanics import moves
from convert18.mechanics.moves.trains import SellTrain
from convert18.rules.g_18_india import cards

_GUARANTY_PERCENT = 5  # Of the share price, for each share.
_LONGEST_JUMP = 4


def trains_and_dividends(book: Rulebook) -> None:
    moves.use(book, SellTrain)
    book.use_steps(SellBuyTrain=TrainTradeStep)
    book.forbid(BuyTrain, _one_late_train)
    book.keep_standard("Dividend")
    book.before(payouts.share_out, _pay_guaranty)
    book.replace(payouts.price_moves, _price_moves)
    book.after(operating_round.end_operating, _drop_if_trainless)
    book.after(phases.begin, _expire_warrants)


def _guaranty(game: State, operator: Operator) -> int:
    has_warrant = any(map(cards.is_warrant, game.privates[operator]))
    return game.price[operator].price * _GUARANTY_PERCENT // 100 if has_warrant else 0


def _pay_guaranty(game: State, operator: Operator, kind: str, takings: routes.Takings, kept: int) -> None:
    if kept == takings.revenue and (per_share := _guaranty(game, operator)):
        assert isinstance(operator, Corporation)
        game.tell(events.ShareholdersPaid(operator, per_share))
        payouts.pay_shareholders(game, operator, per_share * game.charter[operator].total_shares)


def _price_moves(game: State, operator: Operator, paid_out: int) -> Sequence[tuple[Direction, int]]:
    price = game.price[operator].price
    if paid_out > price / 2:
        return [("right", min(max(paid_out // max(price, 1), 1), _LONGEST_JUMP))]
    return [] if paid_out or _guaranty(game, operator) else [("left", 1)]


def _drop_if_trainless(game: State, operator: Operator) -> None:
    if operator in game.price and not game.trains[operator]:
        market.move(game, operator, "left")


def _expire_warrants(game: State, phase: Phase) -> None:
    if "warrants_expire" in phase.status:
        for warrant in filter(cards.is_warrant, game.companies):
            companies.close(game, warrant)


def _one_late_train(game: State, action: BuyTrain) -> str | None:
    owns_one = any(train.available_on for train in game.trains[as_operator(action.entity)])
    return "a corporation may own only one train of the last phase" if owns_one and action.train.available_on else None


class TrainTradeStep(BuyTrainStep):
    task = "buy or sell trains"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        operator = self.operator(game)
        if entity is operator:
            if self.can_buy(game, operator):
                yield from (BuyTrain, Pass)
            if self.list_sell_train(game, operator):
                yield from (SellTrain, Pass)

    @override
    def is_spent(self, game: State, buyer: Operator) -> bool:
        return False

    def list_sell_train(self, game: State, operator: Operator) -> list[SellTrain]:
        older = (train for train in game.trains[operator] if train not in buying.FROM_DEPOT[game])
        return [SellTrain(operator, price, train) for train in older if (price := train.front.extras["salvage"])]

    def on_sell_train(self, game: State, action: SellTrain) -> None:
        operator = self.operator(game)
        if action not in self.list_sell_train(game, operator):
            raise IllegalAction(f"{operator} cannot sell train {action.train} for {money.as_text(game, action.price)}")
        money.pay(game, BANK, action.price, operator)
        game.note(
            "{} sells a {} train to the bank for {:$}", operator, trains.model(game, action.train).name, action.price
        )
        depot.discard(game, action.train)
