"""All companies are auctioned at once. A bid ties up its cash until the end, but may move to another company."""

from collections.abc import Iterator

from convert18.errors import IllegalAction
from convert18.kit import (
    Bid,
    Bidding,
    Company,
    Corporation,
    Entity,
    Offers,
    Operator,
    Pass,
    Rulebook,
    StandingBid,
    State,
    abilities,
    auction,
    closing,
    companies,
    company_sales,
    events,
    money,
    override,
    refuse_if,
    turns,
)
from convert18.mechanics import moves
from convert18.mechanics.moves.companies import MoveBid

SILVERTON_BRANCH = "DRGR"  # It comes with the presidency of the narrow gauge.


def bids_move(book: Rulebook) -> None:
    moves.use(book, MoveBid)
    book.use_steps(MovingBidAuction=_MovingBidStep)
    book.keep_standard("CompanyPendingPar")
    book.replace(companies.for_sale, _unsold_ones_too)


def narrow_gauge(game: State) -> Corporation:
    card = game.rules.printed.abilities[game.rules.companies[SILVERTON_BRANCH]]
    return game.rules.corporations[next(ability.corporation for ability in card if ability.corporation)]


def _unsold_ones_too(game: State, buyer: Entity) -> list[Company]:
    return [
        company
        for company in game.companies
        if company not in game.closed and not isinstance(game.owner[company], Operator)
        if game.owner[company] is not buyer and not abilities.has(game, company, "no_buy")
    ]


def _free_cash(game: State, player: Entity) -> int:
    return game.cash[player] - sum([bid.price for bid in auction.BIDS[game] if bid.bidder is player])


def _own_best(game: State, player: Entity, lot: Entity) -> StandingBid | None:
    own = (bid for bid in auction.bids_on(game, lot) if bid.bidder is player)
    return max(own, key=lambda bid: bid.price, default=None)


def _hand_out(game: State) -> None:
    """Corporations may later buy an unsold company for its lowest price."""
    for company in game.companies:
        if best := auction.highest_bid(game, company):
            company_sales.sell_to_player(game, company, best.bidder, best.price)
        else:
            companies.amend(game, company, max_price=game.terms[company].min_price)
    auction.BIDS[game] = auction.LOTS[game] = ()
    branch = game.rules.companies[SILVERTON_BRANCH]
    if game.owner[branch] is None:
        game.note("Nobody has bought {}", branch)
        companies.close(game, branch)
        closing.close(game, narrow_gauge(game))


class _MovingBidStep(Bidding):
    """A pass stands until that player bids again, and the auction ends when everyone's stands."""

    @override
    def begin_round(self, game: State) -> None:
        auction.LOTS[game] = game.companies

    @override
    def is_active(self, game: State) -> bool:
        return bool(auction.LOTS[game])

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Bid, MoveBid, Pass) if entity is self.actor(game) and _free_cash(game, entity) > 0 else ()

    @override
    def max_bid(self, game: State, bidder: Entity, lot: Entity) -> int:
        raised = _own_best(game, bidder, lot)
        return _free_cash(game, bidder) + (raised.price if raised else 0)

    def list_bid(self, game: State, player: Entity) -> Iterator[Bid]:
        return (bid for lot in auction.LOTS[game] for bid in self.bid_range(game, player, lot))

    def list_move_bid(self, game: State, player: Entity) -> Iterator[MoveBid]:
        step, free = self.bid_step(game), _free_cash(game, player)
        for bidder, source, price in auction.BIDS[game]:
            if bidder is player and isinstance(source, Company):
                for lot in auction.LOTS[game]:
                    least, most = max(self.min_bid(game, lot), price + step), free + price
                    if lot is not source and least <= most:
                        most -= (most - least) % step
                        yield MoveBid(player, least, source, price, lot, max_price=most, price_step=step)

    def on_bid(self, game: State, bid: Bid) -> None:
        if bid.lot not in auction.LOTS[game]:
            raise IllegalAction(f"{bid.lot} is not for sale")
        refuse_if(self.bid_objection(game, bid))
        self._replace(game, _own_best(game, bid.entity, bid.lot), StandingBid(bid.entity, bid.lot, bid.price))

    def on_move_bid(self, game: State, move: MoveBid) -> None:
        player, old = move.entity, StandingBid(move.entity, move.from_company, move.from_price)
        if old not in auction.BIDS[game]:
            raise IllegalAction(f"{player} has no bid of {money.as_text(game, old.price)} on {old.lot}")
        listed = next((each for each in self.list_move_bid(game, player) if each.at_price(move.price) == move), None)
        if listed is None or move.company is None:
            raise IllegalAction("a bid moves to another company, on which its bidder can afford to lead")
        if move.price not in (prices := listed.prices):
            least, most, step = (money.as_text(game, each) for each in (prices[0], prices[-1], prices.step))
            raise IllegalAction(f"that bid must become from {least} to {most}, in steps of {step}")
        game.note("{} takes a bid of {:$} off {}", player, old.price, old.lot)
        self._replace(game, old, StandingBid(player, move.company, move.price))

    def _replace(self, game: State, old: StandingBid | None, new: StandingBid) -> None:
        auction.BIDS[game] = (*(bid for bid in auction.BIDS[game] if bid != old), new)
        game.tell(events.BidPlaced(*new))
        turns.withdraw_pass(game, new.bidder)
        turns.PASS_ORDER[game] = tuple(player for player in turns.PASS_ORDER[game] if player is not new.bidder)
        turns.advance(game)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        player = action.entity
        game.tell(events.Passed(player))
        turns.note_pass(game, player)
        if player not in turns.PASS_ORDER[game]:
            turns.PASS_ORDER[game] += (player,)
        if turns.everyone_passed(game):
            _hand_out(game)
        turns.advance(game)

    @override
    def skip(self, game: State) -> None:
        while self.is_active(game) and _free_cash(game, turns.current(game)) <= 0:
            self.on_pass(game, Pass(turns.current(game)))
