"""A corporation is taken over by one that becomes its president, or wins it at auction once its price is ruined."""

from collections.abc import Iterator, Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    Bid,
    Bidding,
    Corporation,
    Entity,
    Offers,
    Pass,
    Round,
    RoundVar,
    Rulebook,
    State,
    auction,
    closing,
    companies,
    events,
    market,
    money,
    operators,
    override,
    turns,
)
from convert18.mechanics import takeovers
from convert18.rules.g_18_co.private_auction import SILVERTON_BRANCH, narrow_gauge

_STATIONS_KEPT = 2
_FOR_SALE = RoundVar[tuple[Corporation, ...]](())  # The first is being auctioned.


def takeovers_and_auctions(book: Rulebook) -> None:
    book.use_steps(Takeover=takeovers.ReplaceStationsStep)
    book.after(turns.before_skipping, lambda game, action: takeovers.by_presidents(game))
    book.replace(takeovers.most_stations, lambda game, target: _STATIONS_KEPT)
    book.before(takeovers.take_assets, _let_trains_run_again)
    book.after(takeovers.dissolve, _close_silverton_branch)
    steps = [takeovers.ReplaceStationsStep(), _AuctionStep()]
    book.add_round("acquisition", _AcquisitionRound(steps), after="operating", when=_is_due)


def _let_trains_run_again(game: State, target: Corporation, buyer: Corporation) -> None:
    game.has_run = game.has_run.difference(game.trains[target])


def _close_silverton_branch(game: State, target: Corporation) -> None:
    if target is narrow_gauge(game):
        companies.close(game, game.rules.companies[SILVERTON_BRANCH])


def _ruined(game: State) -> list[Corporation]:
    """Cheapest first."""
    ruined = (each for each in game.corporations if each in game.price and game.price[each].type == "acquisition")
    return market.by_share_price(game, ruined)[::-1]


def _is_due(game: State) -> bool:
    return game.round_number == game.set_length and bool(_ruined(game))


class _AcquisitionRound(Round):
    title = "Acquisition round"

    @override
    def participants(self, game: State) -> Sequence[Entity]:
        ruined = _ruined(game)
        return [each for each in operators.operating_order(game) if each not in ruined]


class _AuctionStep(Bidding):
    """Each other corporation may bid once.

    As on the site, the round ends as soon as the turn comes to one that cannot bid, and what is unsold stays open.
    """

    @override
    def begin_round(self, game: State) -> None:
        _FOR_SALE[game] = tuple(_ruined(game))
        self._settle(game)

    @override
    def min_bid(self, game: State, lot: Entity) -> int:
        best = auction.highest_bid(game, lot)
        return best.price + 1 if best else 1

    @override
    def bid_step(self, game: State) -> int:
        return 1

    def _can_bid(self, game: State, bidder: Entity) -> bool:
        lot = _FOR_SALE[game][0]
        has_bid = any(bid.bidder is bidder for bid in auction.BIDS[game])
        return not has_bid and game.owner[bidder] is not game.owner[lot] and self.min_bid(game, lot) < game.cash[bidder]

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Bid, Pass) if _FOR_SALE[game] and entity is self.actor(game) and self._can_bid(game, entity) else ()

    def list_bid(self, game: State, bidder: Entity) -> Iterator[Bid]:
        return self.bid_range(game, bidder, _FOR_SALE[game][0])

    def on_bid(self, game: State, bid: Bid) -> None:
        if bid.lot is not _FOR_SALE[game][0]:
            raise IllegalAction(f"the auction is for {_FOR_SALE[game][0]}")
        self.place_bid(game, bid)
        self._next_bidder(game)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        game.tell(events.DroppedOut(action.entity, _FOR_SALE[game][0]))
        self._next_bidder(game)

    def _next_bidder(self, game: State) -> None:
        turns.note_pass(game, turns.current(game))
        turns.advance(game)
        self._settle(game)

    def _settle(self, game: State) -> None:
        if any(bidder not in game.passed and self._can_bid(game, bidder) for bidder in game.order):
            return
        lot = _FOR_SALE[game][0]
        best = auction.highest_bid(game, lot)
        _FOR_SALE[game], auction.BIDS[game] = _FOR_SALE[game][1:], ()
        turns.clear_passes(game)
        turns.give_turn_to(game, None)
        if best and isinstance(best.bidder, Corporation):
            game.tell(events.AuctionWon(*best))
            money.pay(game, best.bidder, best.price)
            takeovers.take_over(game, lot, best.bidder)
        else:
            game.note("Nobody bids for {}", lot)
            closing.close(game, lot)
