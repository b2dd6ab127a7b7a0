"""The concessions and minor nationals are auctioned one by one.

A player who has not bid on a lot may leave its auction by buying a stock turn token or starting a corporation.
"""

from collections.abc import Iterable, Iterator

from convert18.errors import IllegalAction
from convert18.kit import (
    POOL,
    Bid,
    Bidding,
    Bundle,
    ChooseAbility,
    Company,
    Entity,
    Offers,
    Par,
    Pass,
    Rulebook,
    StandingBid,
    State,
    auction,
    certificates,
    companies,
    events,
    faults,
    market,
    money,
    override,
    trading,
    turns,
)
from convert18.mechanics import auctions
from convert18.mechanics.auctions import BIDDERS, ON_THE_BLOCK, OPENER
from convert18.rules.g_1866 import regions, turn_tokens


def add_to(book: Rulebook) -> None:
    book.use_steps(SingleItemAuction=LotStep)


class LotStep(Bidding):
    task = "bid, buy a stock turn token or start a corporation"

    @override
    def begin_round(self, game: State) -> None:
        auction.LOTS[game] = tuple(each for each in game.companies if not turn_tokens.is_card(game, each))
        self.put_up_next(game)

    @override
    def opening_bid(self, game: State, lot: Entity) -> int:
        return int(game.rules.constants["COMPANY_STARTING_BID"][lot.id])

    @override
    def actor(self, game: State) -> Entity | None:
        return auctions.next_bidder(game) if auction.BIDS[game] else turns.current(game)

    @override
    def candidates(self, game: State) -> Iterable[Entity]:
        player = self.actor(game)
        return (player, turn_tokens.card_of(game, player)) if player else ()

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        player, lot = self.actor(game), ON_THE_BLOCK[game]
        if player is None or lot is None:
            return
        if entity is player:
            yield Pass
            if self.min_bid(game, lot) <= game.cash[player]:
                yield Bid
            if any(self.list_par(game, player)):
                yield Par
        elif entity is turn_tokens.card_of(game, player) and self.list_choose_ability(game, entity):
            yield ChooseAbility

    def list_bid(self, game: State, player: Entity) -> Iterator[Bid]:
        return self.bid_range(game, player, auction.LOTS[game][0])

    def list_par(self, game: State, player: Entity) -> Iterator[Par]:
        cells = [] if _has_bid(game, player) else turn_tokens.par_cells(game)
        for corporation in game.corporations:
            if corporation not in game.started and regions.is_public(game, corporation):
                shares = certificates.as_shares(game, corporation, game.charter[corporation].president_percent)
                yield from (
                    Par(player, corporation, cell) for cell in cells if cell.price * shares <= game.cash[player]
                )

    def list_choose_ability(self, game: State, card: Entity) -> list[ChooseAbility]:
        player = game.owner[card]
        assert player
        return [] if _has_bid(game, player) else [ChooseAbility(card, at) for at in turn_tokens.on_sale(game, player)]

    def on_bid(self, game: State, bid: Bid) -> None:
        if bid.lot is not ON_THE_BLOCK[game]:
            raise IllegalAction(f"the auction is for {ON_THE_BLOCK[game]}")
        self.place_bid(game, bid)
        self.drop_the_idle(game)
        self.close_if_decided(game)

    def on_par(self, game: State, action: Par) -> None:
        corporation = action.corporation
        if action not in self.list_par(game, action.entity):
            raise IllegalAction(f"{action.entity} cannot start {corporation} at {action.share_price.id}")
        market.set_par(game, corporation, action.share_price)
        office = Bundle.of(corporation, certificates.in_ipo(game, corporation)[0])
        trading.buy(game, action.entity, office, certificates.price_of(game, office))
        self.drop_the_idle(game)
        self.leave(game, action.entity)

    def on_choose_ability(self, game: State, action: ChooseAbility) -> None:
        player = game.owner[action.entity]
        assert player
        cells = turn_tokens.on_sale(game, player)
        if str(action.choice) not in cells:
            raise IllegalAction(f"a stock turn token can be bought at {', '.join(cells)}")
        turn_tokens.buy(game, player, cells[action.choice])
        self.drop_the_idle(game)
        self.leave(game, player)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        game.tell(events.DroppedOut(action.entity, auction.LOTS[game][0]))
        self.leave(game, action.entity)

    def leave(self, game: State, player: Entity) -> None:
        lot, is_contested = ON_THE_BLOCK[game], bool(auction.BIDS[game])
        self.strike(game, player)
        if lot and lot is ON_THE_BLOCK[game] and not is_contested:
            turns.note_pass(game, player)
            _ask_next(game)

    def strike(self, game: State, player: Entity) -> None:
        BIDDERS[game] = tuple(other for other in BIDDERS[game] if other is not player)
        auction.BIDS[game] = tuple(bid for bid in auction.BIDS[game] if bid.bidder is not player)
        self.close_if_decided(game)

    def idle(self, game: State, lot: Entity) -> list[Entity]:
        """Those in the auction who could only pass."""
        best = auction.highest_bid(game, lot)
        return [
            player
            for player in BIDDERS[game]
            if game.cash[player] < self.min_bid(game, lot) and not (best and best.bidder is player)
            if not self.list_choose_ability(game, turn_tokens.card_of(game, player))
            if not any(self.list_par(game, player))
        ]

    def drop_the_idle(self, game: State) -> None:
        """If that closes the auction, the site counts the last of them as having passed on the next lot."""
        lot = auction.LOTS[game][0]
        for player in self.idle(game, lot):
            game.note("{} can afford nothing, and is out of the auction for {}", player, lot)
            self.strike(game, player)
            turns.note_pass(game, player)

    def put_up_next(self, game: State) -> None:
        if not auction.LOTS[game]:
            return
        lot = ON_THE_BLOCK[game] = auction.LOTS[game][0]
        game.note("{} is up for auction", lot)
        OPENER[game], BIDDERS[game] = turns.current(game), game.order
        for player in self.idle(game, lot):
            turns.note_pass(game, player)
        BIDDERS[game] = tuple(player for player in game.order if player not in game.passed)
        if BIDDERS[game] and OPENER[game] in game.passed:
            _ask_next(game)
        self.close_if_decided(game)

    def close_if_decided(self, game: State) -> None:
        bids = auction.BIDS[game]
        if ON_THE_BLOCK[game] is None or len(BIDDERS[game]) > bool(bids):
            return
        lot, auction.LOTS[game] = auction.LOTS[game][0], auction.LOTS[game][1:]
        auctions.call_off(game)
        if bids:
            _award(game, lot, bids[0])
        else:
            game.note("Nobody buys {}", lot)
        turns.clear_passes(game)
        turns.give_turn_to(game, OPENER[game])
        turns.advance(game)
        self.put_up_next(game)


def _has_bid(game: State, player: Entity) -> bool:
    return any(bid.bidder is player for bid in auction.BIDS[game])


def _ask_next(game: State) -> None:
    if turns.everyone_passed(game):
        faults.SITE_FAULT[game] = "it finds nobody to ask for a bid"
        for bidder in BIDDERS[game]:
            turns.withdraw_pass(game, bidder)
    turns.advance_to_unpassed(game)


def _award(game: State, lot: Company, bid: StandingBid) -> None:
    constants = game.rules.constants
    money.pay(game, bid.bidder, bid.price)
    game.tell(events.AuctionWon(bid.bidder, lot, bid.price))
    if lot.id not in constants["MINOR_COMPANY_CORPORATION"]:
        companies.give(game, lot, bid.bidder)
        return
    minor = game.rules.corporations[constants["MINOR_COMPANY_CORPORATION"][lot.id]]
    cell = game.rules.market.at(*constants["MINOR_NATIONAL_PAR_ROWS"][minor.id])
    assert cell
    market.set_par(game, minor, cell)
    certs = certificates.in_ipo(game, minor)
    certificates.hand_over(game, certs, minor, POOL)
    trading.buy(game, bid.bidder, Bundle.of(POOL, certs[0]), 0)
