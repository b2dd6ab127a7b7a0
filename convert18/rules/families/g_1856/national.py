"""The national. Until it has owned a permanent train it withholds, keeps its price, and may borrow a train."""

from collections.abc import Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    DEPOT,
    POOL,
    BuyShares,
    BuyTrainStep,
    Cell,
    Corporation,
    Direction,
    Entity,
    GameVar,
    Offers,
    Operator,
    Pass,
    Rulebook,
    State,
    Step,
    Train,
    buying,
    certificates,
    depot,
    faults,
    market,
    operating_round,
    operators,
    override,
    payouts,
    standard,
    trains,
)
from convert18.mechanics import moves
from convert18.mechanics.moves.trains import BorrowTrain

HAS_OWNED_A_PERMANENT_TRAIN = GameVar(False)
BORROWED_TRAIN = GameVar[Train | None](None)
_MUST_BUY_ABOVE, _MUST_TRADE_IN_ABOVE = 1100, 750


def national_rules(book: Rulebook) -> None:
    moves.use(book, BorrowTrain)
    book.use_steps(BorrowTrain=BorrowTrainStep)
    book.adjust(operators.can_start, lambda game, corporation, founder, can: can and corporation is not national(game))
    book.forbid(BuyShares, _market_first)
    book.replace(market.move_to, _move_price)
    book.before(market.next_cell, _check_for_site_fault)
    book.adjust(payouts.dividend_kinds, _withholds_at_first)
    book.adjust(buying.may_buy, _only_permanent_trains)
    book.adjust(buying.must_buy_train, _must_buy_when_rich)
    book.after(depot.sell, lambda game, train, buyer, price: note_train(game, train, buyer))
    book.after(operating_round.settle_move, _return_train)


def national(game: State) -> Corporation:
    """The last corporation that the title lists."""
    return next(reversed(game.rules.corporations.values()))


def is_permanent(game: State, train: Train) -> bool:
    return not trains.model(game, train).rusts_on


def note_train(game: State, train: Train, owner: Operator) -> None:
    if _is_provisional(game, owner) and is_permanent(game, train):
        HAS_OWNED_A_PERMANENT_TRAIN[game] = True
        game.note("{} has a permanent train, so it may pay dividends and its price may move", owner)


def _is_provisional(game: State, operator: Entity) -> bool:
    return operator is national(game) and not HAS_OWNED_A_PERMANENT_TRAIN[game]


def _market_first(game: State, action: BuyShares) -> str | None:
    """Only the national's formation can put more than the limit in the market."""
    corporation = action.shares.corporation
    in_market = certificates.percent_held(game, POOL, corporation)
    if action.shares.holder is corporation and not certificates.may_hold(game, POOL, corporation, in_market + 10):
        return "the market holds more than its limit, and its shares must be bought first"
    return None


def _move_price(game: State, corporation: Operator, cell: Cell) -> None:
    """The national never closes."""
    if corporation is not national(game) or (HAS_OWNED_A_PERMANENT_TRAIN[game] and cell.type != "close"):
        standard(market.move_to)(game, corporation, cell)


def _check_for_site_fault(game: State, corporation: Operator, cell: Cell, direction: Direction) -> None:
    if direction == "down" and corporation is national(game) and HAS_OWNED_A_PERMANENT_TRAIN[game]:
        cells = game.rules.market
        if cell.row + 1 < len(cells.rows) and not cells.at(cell.row + 1, cell.column):
            faults.SITE_FAULT[game] = f"it crashes when {corporation} is sold at the foot of a column"


def _withholds_at_first(game: State, operator: Operator, kinds: Sequence[str]) -> Sequence[str]:
    return ("withhold",) if _is_provisional(game, operator) else kinds


def _only_permanent_trains(game: State, buyer: Operator, train: Train, usual: bool) -> bool:
    return usual and (buyer is not national(game) or is_permanent(game, train))


def _must_buy_when_rich(game: State, operator: Operator, usual: bool) -> bool:
    if not _is_provisional(game, operator):
        return usual
    can_trade_in = not all(is_permanent(game, train) for train in game.trains[operator])
    return game.cash[operator] > (_MUST_TRADE_IN_ABOVE if can_trade_in else _MUST_BUY_ABOVE)


def _return_train(game: State) -> None:
    if (train := BORROWED_TRAIN[game]) and game.round.step(BuyTrainStep) in game.done:
        game.note("{} returns the {} train that it borrowed", national(game), train.symbol)
        BORROWED_TRAIN[game] = None
        depot.discard(game, train)


class BorrowTrainStep(Step):
    """With no train, the national may run one of the depot's last kind, which sets nothing off."""

    task = "borrow a train"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (BorrowTrain, Pass) if entity is self.actor(game) and self.list_borrow_train(game, entity) else ()

    def list_borrow_train(self, game: State, borrower: Entity) -> list[BorrowTrain]:
        if not _is_provisional(game, borrower) or game.trains[national(game)]:
            return []
        (lent,) = (each.extras["train_types"] for each in game.abilities[borrower] if each.kind == "borrow_train")
        return [BorrowTrain(borrower, train) for train in depot.on_offer(game) if train.symbol in lent][:1]

    def on_borrow_train(self, game: State, action: BorrowTrain) -> None:
        train, (listed,) = action.train, self.list_borrow_train(game, action.entity)
        if train.symbol != listed.train.symbol or game.train_owner.get(train) is not DEPOT:
            raise IllegalAction(f"only one of the depot's {listed.train.symbol} trains can be borrowed")
        depot.give(game, train, national(game))
        game.has_run -= {train}
        BORROWED_TRAIN[game] = train
        game.note("{} borrows a {} train", action.entity, train.symbol)
        self.finish(game)
