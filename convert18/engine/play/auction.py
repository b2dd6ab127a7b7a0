"""Bidding, and the waterfall auction with which the standard game opens."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from typing_extensions import override

from convert18.engine import events, money, turns
from convert18.engine.actions import Bid, Par, Pass
from convert18.engine.entities import Company, Corporation, Entity, Minor
from convert18.engine.hooks import rule
from convert18.engine.play import schedule
from convert18.engine.privates import companies
from convert18.engine.state import State
from convert18.engine.step import Offers, Step, refuse_if
from convert18.engine.stock import certificates, company_sales, gifts, market, operators, trading
from convert18.engine.stock.certificates import Bundle
from convert18.engine.variables import RoundVar
from convert18.errors import IllegalAction

__all__ = [
    "BIDS",
    "LOTS",
    "PRICE_CUT",
    "bids_on",
    "highest_bid",
    "lot_to_mark_down",
    "mark_down",
    "opening_lots",
    "withdraw_bid",
]

PRICE_CUT = 5  # Off the cheapest company, each time that everyone passes.


class StandingBid(NamedTuple):
    """A bid that has been made and not withdrawn."""

    bidder: Entity
    lot: Entity
    price: int


BIDS = RoundVar[tuple[StandingBid, ...]](())  # All that stand, oldest first.
LOTS = RoundVar[tuple[Company, ...]](())  # The companies that are still for sale.
_CHEAPEST = RoundVar[Company | None](None)


@rule
def opening_lots(game: State) -> Sequence[Company]:
    """The companies in the opening auction."""
    return game.companies


@rule
def lot_to_mark_down(game: State) -> Company | None:
    """The company whose price falls when everyone passes in a waterfall. With none, the companies pay their owners."""
    cheapest = _CHEAPEST[game]
    return cheapest if cheapest in LOTS[game] else None


def mark_down(game: State, company: Company, amount: int = PRICE_CUT) -> None:
    """Lower the least bid for a company."""
    companies.amend(game, company, discount=game.terms[company].discount + amount)
    game.tell(events.PriceCut(company, game.terms[company].min_bid))


def bids_on(game: State, lot: Entity) -> list[StandingBid]:
    """The bids that stand on a lot, oldest first."""
    return [bid for bid in BIDS[game] if bid.lot is lot]


def highest_bid(game: State, lot: Entity) -> StandingBid | None:
    """The bid that is winning a lot, if there is one."""
    return max(bids_on(game, lot), key=lambda bid: bid.price, default=None)


def withdraw_bid(game: State, bidder: Entity, lot: Entity) -> None:
    """Take back a bidder's bid on a lot, if there is one."""
    BIDS[game] = tuple(bid for bid in BIDS[game] if bid[:2] != (bidder, lot))


class Bidding(Step):
    """What all auctions share. A subclass may change the least and the most that may be bid."""

    task = "bid"

    def opening_bid(self, game: State, lot: Entity) -> int:
        assert isinstance(lot, Company)
        return game.terms[lot].min_bid

    def min_bid(self, game: State, lot: Entity) -> int:
        best = highest_bid(game, lot)
        return best.price + game.settings.min_bid_increment if best else self.opening_bid(game, lot)

    def max_bid(self, game: State, bidder: Entity, lot: Entity) -> int:
        return game.cash[bidder]

    def bid_step(self, game: State) -> int:
        return game.settings.min_bid_increment if game.settings.must_bid_increment_multiple else 1

    def bid_objection(self, game: State, bid: Bid) -> str | None:
        least, most, step = self.min_bid(game, bid.lot), self.max_bid(game, bid.entity, bid.lot), self.bid_step(game)
        if bid.price < least:
            return f"the least bid for {bid.lot} is {money.as_text(game, least)}"
        if (bid.price - least) % step:
            return f"bids go up in steps of {money.as_text(game, step)}"
        if bid.price > most:
            return f"{bid.entity} can bid no more than {money.as_text(game, most)}"
        return None

    def place_bid(self, game: State, bid: Bid) -> None:
        refuse_if(self.bid_objection(game, bid))
        withdraw_bid(game, bid.entity, bid.lot)
        BIDS[game] += (StandingBid(bid.entity, bid.lot, bid.price),)
        game.tell(events.BidPlaced(bid.entity, bid.lot, bid.price))

    def bid_range(self, game: State, bidder: Entity, lot: Entity) -> Iterator[Bid]:
        """The one action that stands for all of a bidder's bids on a lot, if there are any."""
        least, most, step = self.min_bid(game, lot), self.max_bid(game, bidder, lot), self.bid_step(game)
        if least <= most:
            company = lot if isinstance(lot, Company) else None
            corporation = lot if isinstance(lot, Corporation) else None
            minor = lot if isinstance(lot, Minor) else None
            yield Bid(
                bidder, least, company, corporation, minor, max_price=most - (most - least) % step, price_step=step
            )


class WaterfallAuctionStep(Bidding):
    """Buy the cheapest company, or bid on another. When the cheapest goes, the bids on the next are settled."""

    @override
    def begin_round(self, game: State) -> None:
        LOTS[game] = lots = tuple(sorted(opening_lots(game), key=lambda company: game.terms[company].value))
        _CHEAPEST[game] = lots[0] if lots else None

    def contested(self, game: State) -> list[StandingBid]:
        """The bids on the next company, while its bidders are settling it among themselves."""
        lots = LOTS[game]
        return bids_on(game, lots[0]) if lots else []

    @override
    def actor(self, game: State) -> Entity | None:
        bids = self.contested(game)
        return min(bids, key=lambda bid: bid.price).bidder if bids else super().actor(game)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Bid, Pass) if LOTS[game] and entity is self.actor(game) else ()

    def may_buy(self, game: State, lot: Entity) -> bool:
        return lot is LOTS[game][0] and not self.contested(game)

    @override
    def min_bid(self, game: State, lot: Entity) -> int:
        assert isinstance(lot, Company)
        if self.may_buy(game, lot):
            return game.terms[lot].min_bid
        best = highest_bid(game, lot)
        return (best.price if best else game.terms[lot].min_bid) + game.settings.min_bid_increment

    @override
    def max_bid(self, game: State, bidder: Entity, lot: Entity) -> int:
        own = [bid for bid in BIDS[game] if bid.bidder is bidder]
        committed = own
        if game.settings.only_highest_bid_committed:
            committed = [bid for bid in own if bid == highest_bid(game, bid.lot)]
        return game.cash[bidder] - sum(bid.price for bid in committed) + sum(bid.price for bid in own if bid.lot is lot)

    def list_bid(self, game: State, bidder: Entity) -> Iterator[Bid]:
        for lot in LOTS[game][:1] if self.contested(game) else LOTS[game]:
            for bid in self.bid_range(game, bidder, lot):
                yield from self.workable(game, [bid.at_price(bid.price)]) if self.may_buy(game, lot) else [bid]

    def list_pass(self, game: State, player: Entity) -> Iterator[Pass]:
        """Where only the highest bids tie up cash, a pass can hand a company to a bidder who cannot pay for it."""
        return self.workable(game, [Pass(player)])

    def on_bid(self, game: State, bid: Bid) -> None:
        lot, contested = bid.lot, bool(self.contested(game))
        if not isinstance(lot, Company) or lot not in LOTS[game]:
            raise IllegalAction(f"{lot} is not for sale")
        if contested and lot is not LOTS[game][0] and not game.trusting:
            raise IllegalAction(f"the bidding on {LOTS[game][0]} must be settled first")
        game.passed -= {bid.entity}
        if self.may_buy(game, lot):
            if bid.price < self.min_bid(game, lot) and not game.trusting:
                raise IllegalAction(f"{lot} costs {money.as_text(game, self.min_bid(game, lot))}")
            self.award(game, bid.entity, lot, bid.price)
            self.settle(game)
        else:
            self.place_bid(game, bid)
        if not contested:
            turns.advance(game)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        if self.contested(game):
            game.tell(events.DroppedOut(action.entity, LOTS[game][0]))
            withdraw_bid(game, action.entity, LOTS[game][0])
            self.settle(game)
            return
        game.tell(events.Passed(action.entity))
        game.passed |= {action.entity}
        if game.passed.issuperset(game.order):
            self.all_passed(game)
            game.passed = frozenset()
        turns.advance(game)

    def all_passed(self, game: State) -> None:
        if lot := lot_to_mark_down(game):
            self.cut_price(game, lot, PRICE_CUT)
        else:
            companies.pay_revenues(game)
            schedule.after_operating_set(game)

    def cut_price(self, game: State, company: Company, amount: int) -> None:
        """The next player must take a company whose price falls to nothing."""
        mark_down(game, company, amount)
        if game.terms[company].min_bid <= 0:
            turns.advance(game)
            self.award(game, game.order[game.position], company, 0)
            self.settle(game)

    def settle(self, game: State) -> None:
        """Hand out each next company that has just one bid."""
        while len(bids := self.contested(game)) == 1:
            self.award(game, bids[0].bidder, LOTS[game][0], bids[0].price)

    def award(self, game: State, player: Entity, company: Company, price: int) -> None:
        BIDS[game] = tuple(bid for bid in BIDS[game] if bid.lot is not company)
        if price > (free := self.max_bid(game, player, company)):
            raise IllegalAction(f"{player} has only {money.as_text(game, free)} free to pay for {company}")
        LOTS[game] = tuple(lot for lot in LOTS[game] if lot is not company)
        company_sales.sell_to_player(game, company, player, price)


class PendingParStep(Step):
    """The buyer of a company that comes with a presidency sets the par price."""

    task = "set a par price"

    @override
    def is_active(self, game: State) -> bool:
        return bool(company_sales.AWAITING_PAR[game])

    @override
    def actor(self, game: State) -> Entity | None:
        return game.owner[company_sales.AWAITING_PAR[game][0]]

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Par,) if entity is self.actor(game) else ()

    def list_par(self, game: State, player: Entity) -> Iterator[Par]:
        for gift in gifts.gift_shares(game, company_sales.AWAITING_PAR[game][0]):
            if gift.presidents_cert and gift.corporation not in game.started:
                yield from (Par(player, gift.corporation, cell) for cell in operators.par_cells(game, gift.corporation))

    def on_par(self, game: State, action: Par) -> None:
        corporation = action.corporation
        if corporation in game.started or not (game.trusting or action in self.list_par(game, action.entity)):
            raise IllegalAction(
                f"the presidency that came with {company_sales.AWAITING_PAR[game][0]} must be given a par price"
            )
        market.set_par(game, corporation, action.share_price)
        office = Bundle.of(certificates.ipo_holder(game, corporation), certificates.in_ipo(game, corporation)[0])
        trading.buy(game, action.entity, office, 0)
        operators.after_par(game, corporation)
        company_sales.AWAITING_PAR[game] = company_sales.AWAITING_PAR[game][1:]
