"""The opening auction. Five of its lots are each one of three companies, drawn by lot or chosen by the winner."""

from collections.abc import Iterator, Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    Bid,
    Company,
    Entity,
    Offers,
    Pass,
    RoundTable,
    RoundVar,
    Rulebook,
    StandingBid,
    State,
    WaterfallAuctionStep,
    auction,
    chance,
    companies,
    opening,
    override,
    turns,
)
from convert18.rules.g_1868_wy.cards import AMES, DURANT, HAHNS_PEAK, HELL_ON_WHEELS, card

PRICE_CUT = 10

DECLINED = RoundTable[Entity, str | None](None)  # How each player has turned the cheapest lot down: "pass" or "bid".
WON = RoundVar[Company | None](None)  # The lot whose winner is to choose a company.


def unwanted_companies_are_removed(book: Rulebook) -> None:
    book.use_steps(WaterfallAuction=AuctionStep)
    if book.has_option("p2_p6_choice"):
        book.adjust(auction.opening_lots, _without_choices)
    else:
        book.after(opening.prepare, _draw_companies)


def _choices(game: State, lot: Company) -> list[Company]:
    return [card(game, symbol) for symbol in game.rules.constants["COMPANY_CHOICES"].get(lot.id, ())]


def _without_choices(game: State, lots: Sequence[Company]) -> list[Company]:
    chosen_later = {company for lot in lots for company in _choices(game, lot)}
    return [lot for lot in lots if lot not in chosen_later]


def _draw_companies(game: State) -> None:
    for lot in game.companies:
        if choices := _choices(game, lot):
            for company in (lot, *chance.shuffled(game, choices)[:-1]):
                companies.remove_from_game(game, company)


class AuctionStep(WaterfallAuctionStep):
    """A waterfall in which the cheapest lot leaves the game once every player has turned it down."""

    @override
    def contested(self, game: State) -> list[StandingBid]:
        return [] if WON[game] else super().contested(game)

    @override
    def actor(self, game: State) -> Entity | None:
        return game.owner[lot] if (lot := WON[game]) else super().actor(game)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Bid,) if WON[game] and entity is self.actor(game) else super().offers(game, entity)

    @override
    def list_bid(self, game: State, bidder: Entity) -> Iterator[Bid]:
        if lot := WON[game]:
            return (Bid(bidder, 0, company) for company in _choices(game, lot))
        return super().list_bid(game, bidder)

    @override
    def on_bid(self, game: State, bid: Bid) -> None:
        if lot := WON[game]:
            self._choose(game, lot, bid)
        else:
            if bid.lot is auction.LOTS[game][0]:
                DECLINED.clear(game)
            elif not self.contested(game):
                DECLINED[game, bid.entity] = "bid"
            super().on_bid(game, bid)
        self._check_interest(game)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        if not self.contested(game):
            DECLINED[game, action.entity] = "pass"
        super().on_pass(game, action)
        self._check_interest(game)

    @override
    def award(self, game: State, player: Entity, company: Company, price: int) -> None:
        super().award(game, player, company, price)
        DECLINED.clear(game)
        if _choices(game, company):
            WON[game] = company
        if company.id == HAHNS_PEAK:
            companies.amend(game, company, revenue=0)  # It pays only in the green phases.

    @override
    def all_passed(self, game: State) -> None:
        lot = auction.LOTS[game][0]
        if lot.id == HELL_ON_WHEELS and any(how == "bid" for _, how in DECLINED.items(game)):
            return
        DECLINED.clear(game)
        if lot.id == DURANT:  # Someone must start the Union Pacific.
            if not auction.bids_on(game, card(game, AMES)):
                self.cut_price(game, card(game, AMES), PRICE_CUT)
            self.cut_price(game, lot, PRICE_CUT)
            return
        game.note("{} is removed, since nobody wants it", lot)
        for company in (lot, *_choices(game, lot)):
            companies.close(game, company)
        auction.LOTS[game] = auction.LOTS[game][1:]
        self.settle(game)

    def _check_interest(self, game: State) -> None:
        if not WON[game] and not self.contested(game) and len(DECLINED.items(game)) == len(game.order):
            self.all_passed(game)
            turns.clear_passes(game)

    def _choose(self, game: State, lot: Company, bid: Bid) -> None:
        choices = _choices(game, lot)
        if bid.company is None or bid.company not in choices:
            raise IllegalAction(f"the winner of {lot} takes one of {', '.join(each.id for each in choices)}")
        game.note("{} chooses {}", bid.entity, bid.company)
        companies.give(game, bid.company, bid.entity)
        for company in (lot, *choices):
            if company is not bid.company:
                companies.close(game, company)
        WON[game] = None
        turns.withdraw_pass(game, bid.entity)
        self.settle(game)
