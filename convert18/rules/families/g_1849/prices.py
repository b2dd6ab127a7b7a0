"""The top of the market opens late, and ends the game. Corporations that are sold down together keep their order."""

from collections.abc import Iterator
from contextlib import contextmanager

from convert18.kit import (
    BuyTrainStep,
    Cell,
    Corporation,
    Direction,
    GameVar,
    Operator,
    Rulebook,
    SellShares,
    State,
    ending,
    market,
    operating_round,
    override,
    payouts,
)
from convert18.mechanics import dividends

SOLD_DOWN = GameVar[frozenset[Corporation]](frozenset())  # By players, since a stock turn last ended.
_ORDER_BEFORE_SALES = GameVar[tuple[Corporation, ...]](())
_TOPPED = GameVar[frozenset[Operator]](frozenset())


def add_to(book: Rulebook) -> None:
    book.keep_standard("Dividend")
    dividends.price_follows_dividend(book, dividends.multiples_of_price(1))
    book.adjust(market.next_cell, _outside_blue_zone)

    book.use_steps(BuyTrain=TrainStep)
    book.after(payouts.settle, lambda game, operator, kind: note_order(game))

    book.after(market.move_to, _note_if_topped)
    book.after(operating_round.end_operating, _end_if_topped)
    book.adjust(ending.is_due, lambda game, due, usual: usual and due.reason != "stock_market")


def _outside_blue_zone(game: State, corporation: Operator, cell: Cell, direction: Direction, usual: Cell) -> Cell:
    if usual.type != "phase_limited" or "blue_zone" in game.phase.status:
        return usual
    return market.next_cell(game, corporation, cell, "up") if direction == "right" else cell


def _note_if_topped(game: State, corporation: Operator, cell: Cell) -> None:
    if cell.type == "endgame":
        _TOPPED[game] |= {corporation}


def _end_if_topped(game: State, operator: Operator) -> None:
    if operator in _TOPPED[game]:
        ending.end_game(game, "stock_market")


def note_order(game: State) -> None:
    _ORDER_BEFORE_SALES[game] = tuple(market.by_share_price(game, game.corporations))


def restack(game: State) -> None:
    """Those that have been sold down go under the others in their cells, in the order that they had before."""
    if len(SOLD_DOWN[game]) > 1:
        for corporation in _ORDER_BEFORE_SALES[game]:
            if corporation in SOLD_DOWN[game] and corporation in game.price:
                market.put_marker(game, corporation, game.price[corporation])


@contextmanager
def keeping_order(game: State, corporation: Corporation) -> Iterator[None]:
    """Around a player's sale."""
    before = game.price.get(corporation)
    yield
    if game.price.get(corporation) is not before:
        SOLD_DOWN[game] |= {corporation}
        restack(game)


class TrainStep(BuyTrainStep):
    @override
    def on_sell_shares(self, game: State, action: SellShares) -> None:
        with keeping_order(game, action.shares.corporation):
            super().on_sell_shares(game, action)
