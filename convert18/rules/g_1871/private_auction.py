"""Each player in turn offers a company from their own pile to the next two. If neither bids, the third must buy it."""

from collections.abc import Iterator

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    Bid,
    Bidding,
    Company,
    Entity,
    Offers,
    Pass,
    Round,
    RoundTable,
    RoundVar,
    Rulebook,
    State,
    auction,
    chance,
    companies,
    company_sales,
    events,
    override,
    turns,
)
from convert18.mechanics import moves, priority
from convert18.mechanics.figures import Figures, show_figures
from convert18.mechanics.moves.companies import OfferAtAuction

_PILES = RoundTable[Entity, tuple[Company, ...]](())
_ON_OFFER = RoundVar[Company | None](None)
_BIDDERS = RoundVar[tuple[Entity, ...]](())  # The one whose turn it is comes first.


def offers_from_piles(book: Rulebook) -> None:
    moves.use(book, OfferAtAuction)
    book.use_rounds(Auction=Round)
    book.use_steps(Auction=_OfferStep)
    priority.order_after_auction(book, "least_cash")
    show_figures(book, _show_piles)


def _show_piles(game: State) -> Figures:
    for player, pile in _PILES.items(game):
        yield player, "To offer", ", ".join(company.id for company in pile)


def _seat(game: State, places_on: int) -> Entity:
    """Counted from the player who offers."""
    return game.order[(game.position + places_on) % len(game.order)]


class _OfferStep(Bidding):
    task = "offer a company, or bid"

    @override
    def begin_round(self, game: State) -> None:
        lots = chance.shuffled(game, auction.opening_lots(game))
        size = len(lots) // len(game.order)
        for seat, player in enumerate(game.order):
            _PILES[game, player] = pile = tuple(lots[seat * size : (seat + 1) * size])
            game.note("{} is to offer {}", player, ", ".join(company.name for company in pile))

    @override
    def actor(self, game: State) -> Entity | None:
        return _BIDDERS[game][0] if _ON_OFFER[game] else super().actor(game)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is not self.actor(game):
            return ()
        return (Bid, Pass) if _ON_OFFER[game] else (OfferAtAuction,) if _PILES[game, entity] else ()

    @override
    def opening_bid(self, game: State, lot: Entity) -> int:
        return super().opening_bid(game, lot) + game.settings.min_bid_increment

    def lot(self, game: State) -> Company:
        lot = _ON_OFFER[game]
        assert lot
        return lot

    def list_offer(self, game: State, player: Entity) -> list[OfferAtAuction]:
        return [OfferAtAuction(player, company) for company in _PILES[game, player]]

    def on_offer(self, game: State, offer: OfferAtAuction) -> None:
        player = offer.entity
        if offer.company not in _PILES[game, player]:
            raise IllegalAction(f"{offer.company or offer.corporation} is not in the pile of {player}")
        game.note("{} offers {}", player, offer.company)
        _PILES[game, player] = tuple(each for each in _PILES[game, player] if each is not offer.company)
        _ON_OFFER[game] = offer.company
        turns.clear_passes(game)
        self._ask(game, _seat(game, 1), _seat(game, 2))

    def _ask(self, game: State, bidder: Entity, rival: Entity) -> None:
        _BIDDERS[game] = bidder, rival
        if game.cash[bidder] < self.min_bid(game, self.lot(game)):
            self.on_pass(game, Pass(bidder))

    def list_bid(self, game: State, bidder: Entity) -> Iterator[Bid]:
        return self.bid_range(game, bidder, self.lot(game))

    def on_bid(self, game: State, bid: Bid) -> None:
        if bid.lot is not self.lot(game):
            raise IllegalAction(f"the auction is for {self.lot(game)}")
        self.place_bid(game, bid)
        self._ask(game, *reversed(_BIDDERS[game]))

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        lot = self.lot(game)
        game.tell(events.DroppedOut(action.entity, lot))
        turns.note_pass(game, action.entity)
        if best := auction.highest_bid(game, lot):
            self._sell(game, best.bidder, best.price)
        elif game.passed.issuperset(_BIDDERS[game]):
            self._sell(game, self._forced_buyer(game, game.terms[lot].value), game.terms[lot].value)
        else:
            self._ask(game, *reversed(_BIDDERS[game]))

    def _forced_buyer(self, game: State, price: int) -> Entity:
        """If the third player cannot pay, the richest does, once the companies have paid out often enough."""
        if game.cash[_seat(game, 3)] >= price:
            return _seat(game, 3)
        while game.cash[richest := max(game.order, key=game.cash.__getitem__)] < price:
            before = game.cash[BANK]
            companies.pay_revenues(game)
            if game.cash[BANK] == before:
                raise IllegalAction(f"nobody could ever pay for {self.lot(game)}")
        return richest

    def _sell(self, game: State, buyer: Entity, price: int) -> None:
        company_sales.sell_to_player(game, self.lot(game), buyer, price)
        _ON_OFFER[game], _BIDDERS[game], auction.BIDS[game] = None, (), ()
        turns.advance(game)
        if len(last := self.list_offer(game, turns.current(game))) == 1:
            self.on_offer(game, last[0])
