"""Bidding in the stock round: a turn is spent either on shares or on bids, and the lots are sold when the round ends.

A title replaces `lots`, plays `BidBoxStep`, and hands over what `leading_bids` gives at the end of the round.
"""

from collections.abc import Iterator, Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    Bid,
    Bundle,
    BuyShares,
    Company,
    Entity,
    Offers,
    Par,
    Purpose,
    RoundVar,
    Rulebook,
    SellShares,
    StandingBid,
    State,
    StockTurnStep,
    TurnVar,
    certificates,
    events,
    money,
    override,
    refuse_if,
    rule,
    stock_turn,
    trading,
)
from convert18.mechanics.figures import Figures, show_figures

__all__ = [
    "BIDS_THIS_TURN",
    "BidBoxStep",
    "bid_with_cubes",
    "committed_cash",
    "cube_count",
    "leading_bids",
    "lots",
    "turn_limit",
]

BIDS = RoundVar[tuple[StandingBid, ...]](())  # Each player's latest bid on each lot, oldest first.
BIDS_THIS_TURN = TurnVar(0)  # How many bids the player has made in this turn.


def bid_with_cubes(book: Rulebook, cubes: int, bids_a_turn: int) -> None:
    """Each lot that a player bids on takes a cube. A leading bid ties up its cash, and counts as a certificate."""

    def uncommitted(game: State, player: Entity, purpose: Purpose, usual: int) -> int:
        return usual - committed_cash(game, player) if purpose == "shares" else usual

    def within_limit(game: State, buyer: Entity, bundle: Bundle, by_exchange: bool, usual: str | None) -> str | None:
        cell = game.price.get(bundle.corporation)
        if usual or by_exchange or (cell and not cell.counts_for_limit) or _has_room(game, buyer):
            return usual
        return "that would pass the certificate limit, with the bids that lead"

    book.replace(cube_count, lambda game: cubes)
    book.replace(turn_limit, lambda game: bids_a_turn)
    book.adjust(money.funds, uncommitted)
    book.adjust(trading.gain_objection, within_limit)
    show_figures(book, _show_boxes)


def _show_boxes(game: State) -> Figures:
    leading = {lot: f" at {money.as_text(game, bid.price)} ({bid.bidder})" for lot, bid in leading_bids(game).items()}
    if boxes := ", ".join(lot.id + leading.get(lot, "") for lot in lots(game)):
        yield BANK, "Bid boxes", boxes


@rule
def lots(game: State) -> Sequence[Company]:
    """What lies in the bid boxes, in their order."""
    return ()


@rule
def cube_count(game: State) -> int:
    """On how many lots a player may bid in one round."""
    return 0


@rule
def turn_limit(game: State) -> int:
    """How many bids a player may make in one turn."""
    return 1


def leading_bids(game: State) -> dict[Entity, StandingBid]:
    """The highest bid for each lot that has one."""
    return {bid.lot: bid for bid in BIDS[game]}


def committed_cash(game: State, player: Entity) -> int:
    """What a player's leading bids come to."""
    return sum([bid.price for bid in leading_bids(game).values() if bid.bidder is player])


def _has_room(game: State, player: Entity) -> bool:
    leading = sum([bid.bidder is player for bid in leading_bids(game).values()])
    return certificates.certificate_count(game, player) + leading < certificates.certificate_limit(game, player)


def _least_bid(game: State, lot: Company) -> int:
    leader = leading_bids(game).get(lot)
    return leader.price + game.settings.min_bid_increment if leader else game.terms[lot].min_bid


def _bidder_objection(game: State, player: Entity, lot: Company) -> str | None:
    if (leader := leading_bids(game).get(lot)) and leader.bidder is player:
        return f"{player} already has the highest bid for {lot}"
    marked = [bid.lot for bid in BIDS[game] if bid.bidder is player]
    if lot not in marked and len(marked) >= cube_count(game):
        return f"{player} has no bidding cube left"
    return None if _has_room(game, player) else "that would pass the certificate limit"


class BidBoxStep(StockTurnStep):
    """A player may sell, and then either bid or make one purchase. One who owes money can only sell."""

    task = "bid, or buy or sell shares"

    @override
    def open_kinds(self, game: State, player: Entity) -> Offers:
        if not money.DEBT[game, player]:
            yield Bid
            if not BIDS_THIS_TURN[game]:
                if self.can_buy_any(game, player):
                    yield BuyShares
                if self.can_start_any(game, player):
                    yield Par
        if next(self.list_sell_shares(game, player), None):
            yield SellShares

    @override
    def must_sell(self, game: State, player: Entity) -> bool:
        is_over = certificates.certificate_count(game, player) > certificates.certificate_limit(game, player)
        return is_over and next(self.list_sell_shares(game, player), None) is not None

    @override
    def on_buy_shares(self, game: State, action: BuyShares) -> None:
        super().on_buy_shares(game, action)
        self.finish(game)

    @override
    def on_par(self, game: State, action: Par) -> None:
        super().on_par(game, action)
        self.finish(game)

    def list_bid(self, game: State, player: Entity) -> Iterator[Bid]:
        most, step = self.funds(game, player), game.settings.min_bid_increment
        for lot in lots(game):
            least = _least_bid(game, lot)
            if least <= most and not _bidder_objection(game, player, lot):
                yield Bid(player, least, lot, max_price=most - (most - least) % step, price_step=step)

    def on_bid(self, game: State, bid: Bid) -> None:
        player, lot = bid.entity, bid.company
        if lot is None or lot not in lots(game):
            raise IllegalAction(f"{bid.lot} is in no bid box")
        if not game.trusting:
            refuse_if(_bidder_objection(game, player, lot))
        least, most, step = _least_bid(game, lot), self.funds(game, player), game.settings.min_bid_increment
        if bid.price > most:
            raise IllegalAction(f"{player} has only {money.as_text(game, most)} that is not in other bids")
        if bid.price < least or (bid.price - least) % step:
            raise IllegalAction(f"bids for {lot} start at {money.as_text(game, least)}, and go up in steps of {step}")
        others = [each for each in BIDS[game] if each.bidder is not player or each.lot is not lot]
        BIDS[game] = (*others, StandingBid(player, lot, bid.price))
        game.tell(events.BidPlaced(player, lot, bid.price))
        stock_turn.TRADES[game] += (bid,)
        BIDS_THIS_TURN[game] += 1
        if BIDS_THIS_TURN[game] >= turn_limit(game):
            self.finish(game)
