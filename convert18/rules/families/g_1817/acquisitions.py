"""The acquisition round: from the cheapest up, corporations are auctioned to the presidents of others."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    POOL,
    Action,
    Assign,
    Bid,
    Corporation,
    Entity,
    GameVar,
    Merge,
    Offers,
    Pass,
    PayoffLoan,
    Player,
    Round,
    RoundVar,
    StandingBid,
    State,
    TakeLoan,
    auction,
    certificates,
    closing,
    events,
    market,
    money,
    override,
    rule,
    stations,
    turns,
)
from convert18.mechanics import loans
from convert18.mechanics.auctions import BIDDERS, ON_THE_BLOCK, OpenAuction, call_off
from convert18.rules.families.g_1817 import cash_crisis, charters, interest, operating
from convert18.rules.families.g_1817.cash_crisis import last_president
from convert18.rules.families.g_1817.zones import LIQUIDATION, zone

_BID_STEP = 10


class Sale(NamedTuple):
    """A sale goes through stages: its president's offer, the auction, the choice of a buyer, and the buyer's loans."""

    corporation: Corporation
    zone: str | None  # None for a friendly sale.
    seized_cash: int = 0  # What the bank took over from a corporation in liquidation.
    seized_loans: int = 0
    winner: StandingBid | None = None
    buyer: Corporation | None = None
    inherited_loans: int = 0  # Each that is not repaid costs the buyer a step of its share price.
    may_borrow: bool = True
    may_repay: bool = True


SALE = RoundVar[Sale | None](None)
_QUEUE = RoundVar[tuple[Corporation, ...]](())
_ZONED = GameVar[frozenset[tuple[Corporation, str | None]]](frozenset())


def note_zones(game: State) -> None:
    """A corporation that falls into a zone after this is not sold until the next acquisition round."""
    _ZONED[game] = frozenset((corporation, zone(game, corporation)) for corporation in game.corporations)


def _has_just_fallen(game: State, corporation: Corporation) -> bool:
    name = zone(game, corporation)
    return name is not None and (corporation, name) not in _ZONED[game]


def current_sale(game: State) -> Sale:
    sale = SALE[game]
    assert sale
    return sale


@rule
def change_hands(game: State, corporation: Corporation, buyer: Corporation | None) -> None:
    """A corporation's assets go to its buyer or, with none, out of the game."""
    if buyer:
        closing.announce_merger(game, buyer, corporation)
        charters.take_assets(game, buyer, corporation)
        return
    game.note("The bank winds {} up", corporation)
    operating.scrap_trains(game, corporation)
    for token in game.tokens[corporation]:
        stations.lift(game, token)


@rule
def means(game: State, buyer: Corporation, corporation: Corporation) -> int:
    """The most that a buyer could pay, with the treasury that it would gain and within its limit on loans."""
    inherited = loans.HELD[game, corporation]
    room = min(loans.limit(game, buyer) - loans.HELD[game, buyer] - inherited, loans.in_bank(game))
    return game.cash[buyer] + game.cash[corporation] + _treasury_value(game) + room * interest.LOAN_VALUE


def _treasury_value(game: State) -> int:
    """What the bank pays for the treasury shares in a friendly sale."""
    sale = current_sale(game)
    shares = certificates.shares_held(game, sale.corporation, sale.corporation)
    return 0 if sale.zone else shares * game.price[sale.corporation].price


def _buyers(game: State, corporation: Corporation, price: int) -> Iterator[Corporation]:
    """The corporations that could pay a price for another."""
    for buyer in game.corporations:
        if buyer in game.floated and buyer is not corporation and not zone(game, buyer):
            if means(game, buyer, corporation) >= price:
                yield buyer


class AcquisitionRound(Round):
    title = "Acquisition round"

    @override
    def participants(self, game: State) -> Sequence[Entity]:
        presidents = {game.owner[corporation] for corporation in game.corporations}
        return [player for player in game.players if player in presidents]

    @override
    def after_action(self, game: State, action: Action) -> None:
        step = turns.waiting_step(game)
        if game.bankrupt and isinstance(step, SaleStep):
            step.allow_for_bankruptcies(game)
            turns.reconsider(game)


class SaleStep(OpenAuction):
    """A sale up to the payment of the winning bid."""

    task = "sell or acquire a corporation"

    @override
    def begin_round(self, game: State) -> None:
        _QUEUE[game] = tuple(market.by_share_price(game, filter(game.floated.__contains__, game.corporations))[::-1])
        self.next_sale(game)

    @override
    def is_active(self, game: State) -> bool:
        return SALE[game] is not None

    @override
    def actor(self, game: State) -> Entity | None:
        sale = current_sale(game)
        if ON_THE_BLOCK[game]:
            return super().actor(game)
        return sale.winner.bidder if sale.winner else last_president(game, sale.corporation)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        sale = current_sale(game)
        if entity is not self.actor(game):
            if sale.winner or not isinstance(entity, Player):
                return ()
            if not game.trusting:  # It is never listed, but real games have passes out of turn, which the site counts.
                return () if ON_THE_BLOCK[game] and entity not in BIDDERS[game] else (Pass,)
        if ON_THE_BLOCK[game]:
            return (Bid, Pass)
        return (Merge,) if sale.winner else (Assign, Pass)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        sale = current_sale(game)
        if ON_THE_BLOCK[game]:
            self.drop_out(game, action.entity)
        else:
            game.note("{} is not offered for sale", sale.corporation)
            self.next_sale(game)

    # Putting a corporation up

    def next_sale(self, game: State) -> None:
        SALE[game] = None
        while _QUEUE[game]:
            corporation, _QUEUE[game] = _QUEUE[game][0], _QUEUE[game][1:]
            if _has_just_fallen(game, corporation):
                continue
            sale = SALE[game] = Sale(corporation, zone(game, corporation))
            if sale.zone == LIQUIDATION:
                seized = loans.write_off(game, corporation)
                SALE[game] = sale._replace(seized_cash=game.cash[corporation], seized_loans=seized)
                if game.cash[corporation]:
                    game.note("The bank seizes the {:$} that {} has", game.cash[corporation], corporation)
                money.surrender_cash(game, corporation)
            if sale.zone:
                game.note("{} is in the {} zone and is auctioned", corporation, sale.zone)
                self.open_auction(game, corporation)
                return
            if any(_buyers(game, corporation, self.opening_bid(game, corporation))):
                return
            SALE[game] = None

    def list_assign(self, game: State, president: Entity) -> list[Assign]:
        return [Assign(president, current_sale(game).corporation)]

    def on_assign(self, game: State, action: Assign) -> None:
        corporation = current_sale(game).corporation
        if action.target is not corporation:
            raise IllegalAction(f"only {corporation} can be offered now")
        game.note("{} is offered for sale", corporation)
        self.open_auction(game, corporation)

    def allow_for_bankruptcies(self, game: State) -> None:
        """The next sale is set up before the last one's debts are settled, so a bankruptcy can overtake it."""
        while (sale := SALE[game]) and not sale.buyer:
            if _has_just_fallen(game, sale.corporation):
                call_off(game)
                self.next_sale(game)
            elif ON_THE_BLOCK[game] and (bidder := self.actor(game)) and bidder in game.bankrupt:
                self.drop_out(game, bidder)
            else:
                return

    # The auction

    @override
    def seating(self, game: State) -> Sequence[Entity]:
        president, *others = turns.clockwise_from(game, last_president(game, current_sale(game).corporation))
        return [player for player in (*others, president) if player in game.order]

    @override
    def bid_step(self, game: State) -> int:
        return _BID_STEP

    @override
    def opening_bid(self, game: State, lot: Entity) -> int:
        """A friendly sale starts at the corporation's market value."""
        sale = current_sale(game)
        value = charters.size(game, sale.corporation) * game.price[sale.corporation].price
        return _BID_STEP if sale.zone else -(-value // _BID_STEP) * _BID_STEP

    @override
    def min_bid(self, game: State, lot: Entity) -> int:
        best = auction.highest_bid(game, lot)
        return best.price + _BID_STEP if best else self.opening_bid(game, lot)

    @override
    def max_bid(self, game: State, bidder: Entity, lot: Entity) -> int:
        """A president may bid only the least for their own corporation."""
        corporation = current_sale(game).corporation
        own = (each for each in charters.run_by(game, bidder) if each is not corporation and not zone(game, each))
        most = max((means(game, buyer, corporation) for buyer in own), default=0)
        return min(most, self.min_bid(game, lot)) if game.owner[corporation] is bidder else most

    @override
    def list_bid(self, game: State, bidder: Entity) -> Iterator[Bid]:
        return self.bid_range(game, bidder, current_sale(game).corporation)

    @override
    def on_bid(self, game: State, bid: Bid) -> None:
        self.raise_bid(game, bid)

    @override
    def award(self, game: State, lot: Entity, winner: StandingBid | None) -> None:
        sale = SALE[game] = current_sale(game)._replace(winner=winner)
        if winner:
            game.tell(events.AuctionWon(winner.bidder, lot, winner.price))
            choices = self.list_merge(game, winner.bidder)
            if len(choices) == 1:
                self.on_merge(game, choices[0])
        elif sale.zone == LIQUIDATION:
            change_hands(game, sale.corporation, None)
            _close(game)
        else:
            game.note("Nobody bids for {}", lot)
            self.next_sale(game)

    # Paying

    def list_merge(self, game: State, president: Entity) -> list[Merge]:
        sale = current_sale(game)
        assert sale.winner
        buyers = _buyers(game, sale.corporation, sale.winner.price)
        return [Merge(president, buyer) for buyer in buyers if game.owner[buyer] is president]

    def on_merge(self, game: State, action: Merge) -> None:
        sale, buyer = current_sale(game), action.corporation
        assert sale.winner
        if buyer is None or Merge(action.entity, buyer) not in self.list_merge(game, action.entity):
            raise IllegalAction(f"{sale.corporation} must go to a corporation of the winner's that can pay the bid")
        if value := _treasury_value(game):
            game.note("{} receives {:$} for its treasury shares", sale.corporation, value)
            money.pay(game, BANK, value, sale.corporation)
        SALE[game] = sale._replace(buyer=buyer, inherited_loans=loans.HELD[game, sale.corporation])
        change_hands(game, sale.corporation, buyer)
        loans.borrow_up_to(game, buyer, sale.winner.price)
        game.note("{} pays {:$} for {}", buyer, sale.winner.price, sale.corporation)
        money.pay(game, buyer, sale.winner.price)
        close_if_financed(game, buyer)


class FinancingStep(interest.LoanHandling):
    """The buyer may borrow, must then come down to its limit, and may then repay more of what it inherited."""

    task = "take or repay loans"

    @override
    def is_active(self, game: State) -> bool:
        sale = SALE[game]
        return sale is not None and sale.buyer is not None

    @override
    def actor(self, game: State) -> Entity | None:
        return current_sale(game).buyer

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is not self.actor(game):
            return ()
        if _can_borrow(game, entity):
            return (TakeLoan, Pass)
        return (PayoffLoan, Pass) if _can_repay(game, entity) else (Pass,)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        sale, buyer = current_sale(game), action.entity
        assert isinstance(buyer, Corporation)
        SALE[game] = sale._replace(may_borrow=False) if _can_borrow(game, buyer) else sale._replace(may_repay=False)
        close_if_financed(game, buyer)

    @override
    def on_take_loan(self, game: State, action: TakeLoan) -> None:
        super().on_take_loan(game, action)
        close_if_financed(game, self.borrower(game, action))

    def on_payoff_loan(self, game: State, action: PayoffLoan) -> None:
        buyer = self.borrower(game, action)
        _repay(game, buyer)
        SALE[game] = current_sale(game)._replace(may_borrow=False)
        close_if_financed(game, buyer)


def _can_borrow(game: State, buyer: Entity) -> bool:
    return current_sale(game).may_borrow and loans.can_take(game, buyer)


def _can_repay(game: State, buyer: Entity) -> bool:
    sale = current_sale(game)
    return sale.may_repay and sale.inherited_loans > 0 and loans.can_repay(game, buyer)


def _repay(game: State, buyer: Corporation) -> None:
    loans.pay_back(game, buyer)
    sale = current_sale(game)
    SALE[game] = sale._replace(inherited_loans=sale.inherited_loans - 1)


@rule
def close_if_financed(game: State, buyer: Corporation) -> None:
    """Close the sale, unless its buyer has a choice left about loans."""
    if _can_borrow(game, buyer):
        return
    while loans.HELD[game, buyer] > loans.limit(game, buyer):
        _repay(game, buyer)
    if not _can_repay(game, buyer):
        interest.move_price(game, buyer, "left", current_sale(game).inherited_loans)
        _close(game)


def _close(game: State) -> None:
    """Share out the proceeds, which those who are short pay. What the loans exceed them by, the president pays."""
    sale = current_sale(game)
    corporation, president = sale.corporation, last_president(game, sale.corporation)
    price = sale.winner.price if sale.winner else 0
    proceeds = price + sale.seized_cash - sale.seized_loans * interest.LOAN_VALUE
    loans.restock(game, sale.seized_loans)
    if proceeds > 0:
        per_share = proceeds // charters.size(game, corporation)
        game.tell(events.ShareholdersPaid(corporation, per_share))
        for player in game.players:
            money.force_payment(game, BANK, per_share * certificates.shares_held(game, player, corporation), player)
    elif proceeds < 0 and game.owner[corporation] is not POOL:
        game.note("{} pays {:$} of the debts of {}", president, -proceeds, corporation)
        money.force_payment(game, president, -proceeds)
    cash_crisis.FIRST_TO_SETTLE[game] = president
    charters.retire(game, corporation)
    game.round.step(SaleStep).next_sale(game)
