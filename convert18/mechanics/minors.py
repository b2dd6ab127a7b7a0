"""How minors start and operate differently from majors, whether they are `Minor`s or corporations of that type."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from convert18.kit import (
    BANK,
    Cell,
    Corporation,
    Entity,
    Operator,
    Par,
    Rulebook,
    StandingBid,
    State,
    StockTurnStep,
    TileLay,
    construction,
    events,
    money,
    operators,
)
from convert18.mechanics.dividends import is_minor

__all__ = [
    "minors_lay",
    "minors_operate_first",
    "par_for_bid",
    "par_objection",
    "read_lays",
    "start_with_bid",
    "unstarted",
]


def minors_operate_first(book: Rulebook) -> None:
    """Each group keeps its order."""

    def order(game: State, usual: list[Operator]) -> list[Operator]:
        return sorted(usual, key=lambda operator: not is_minor(game, operator))

    book.adjust(operators.operating_order, order)


def read_lays(constant: Iterable[Mapping[str, Any]]) -> tuple[TileLay, ...]:
    """A turn's tile lays, from a title's constant in the form of `TILE_LAYS`."""
    return tuple(TileLay(**lay) for lay in constant)


def minors_lay(book: Rulebook, lays: Sequence[TileLay]) -> None:
    """A minor has these tile lays in place of the usual ones."""

    def own_lays(game: State, entity: Entity, usual: Sequence[TileLay]) -> Sequence[TileLay]:
        return lays if isinstance(entity, Operator) and is_minor(game, entity) else usual

    book.adjust(construction.tile_lays, own_lays)


def par_for_bid(game: State, minor: Corporation, bid: int) -> Cell:
    """The highest par price at which a bid pays for the president's two shares."""
    return next(cell for cell in operators.par_cells(game, minor) if 2 * cell.price <= bid)


def start_with_bid(game: State, step: StockTurnStep, winner: StandingBid, *, bank_lends: bool = False) -> None:
    """The whole of a winning bid becomes the minor's capital. It counts as the purchase of the step's turn.

    If the `bank_lends` the certificate's price for a moment, as it does on the site, that may break it.
    """
    bidder, minor, bid = winner
    assert isinstance(minor, Corporation)
    cell = par_for_bid(game, minor, bid)
    if bank_lends and 2 * cell.price > game.cash[BANK]:
        money.break_bank(game)
    game.tell(events.AuctionWon(bidder, minor, bid))
    step.start(game, Par(bidder, minor, cell))
    if rest := bid - 2 * cell.price:
        money.pay(game, bidder, rest, minor)
        game.note("{} puts the other {:$} of the bid into {}", bidder, rest, minor)


def par_objection(game: State, corporation: Corporation, has_home: bool) -> str | None:
    """Why a corporation cannot be started at a par price, where minors are auctioned and majors choose a home."""
    if is_minor(game, corporation):
        return "a minor is started by auction"
    return None if has_home else f"no city is free to be the home of {corporation}"


def unstarted(game: State) -> list[Corporation]:
    """The corporations of the minor type that nobody has started."""
    return [each for each in game.corporations if each not in game.started and is_minor(game, each)]
