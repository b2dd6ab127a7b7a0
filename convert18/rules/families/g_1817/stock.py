"""The stock round: a player trades, shorts and bids, or else acts for one corporation."""

from collections.abc import Iterable, Iterator

from convert18.kit import (
    POOL,
    Action,
    Bid,
    Bundle,
    BuyShares,
    Corporation,
    Entity,
    Offers,
    Pass,
    Rulebook,
    SellShares,
    Short,
    State,
    StockTurnStep,
    TakeLoan,
    TurnVar,
    certificates,
    companies,
    issues,
    market,
    override,
    refuse_if,
    rule,
    stock_round,
    stock_turn,
    trading,
    turns,
)
from convert18.mechanics import loans, short_selling
from convert18.mechanics.auctions import ON_THE_BLOCK, next_bidder
from convert18.rules.families.g_1817 import charters, founding
from convert18.rules.families.g_1817.interest import LoanHandling
from convert18.rules.families.g_1817.zones import liquidate, trade_objection, zone

CORPORATE_ACTION = TurnVar[Action | None](None)  # The latest that the player has taken for a corporation.
_FEWER_SHORTS = 5


def stock_rules(book: Rulebook) -> None:
    book.set(sell_buy_order="sell_buy")
    short_selling.allow_shorts(book)
    book.adjust(trading.gain_objection, _none_in_the_zones)
    book.replace(stock_turn.sale_objection, lambda game, seller, bundle: trade_objection(game, bundle))
    book.round("stock").on_begin(_cover_market_shorts)
    book.replace(stock_round.is_sold_out, _is_sold_out)
    book.after(stock_round.end_stock_round, _check_tokens)
    if book.has_option("short_squeeze"):
        book.after(stock_round.reward_sold_out, _squeeze)
    if book.has_option("five_shorts"):
        book.replace(most_shorts, lambda game, corporation: _FEWER_SHORTS)


def _none_in_the_zones(game: State, buyer: Entity, bundle: Bundle, by_exchange: bool, usual: str | None) -> str | None:
    return trade_objection(game, bundle) or usual


def _long_positions(game: State, corporation: Corporation) -> int:
    return sum([stake for stake in certificates.player_stakes(game, corporation).values() if stake > 0])


def _is_sold_out(game: State, corporation: Corporation) -> bool:
    return charters.size(game, corporation) > 2 and _long_positions(game, corporation) >= 100


def _squeeze(game: State, corporation: Corporation) -> None:
    if _long_positions(game, corporation) > 100:
        market.move(game, corporation, "up")


def _check_tokens(game: State) -> None:
    """New corporations must have their tokens by now, so the train station has done its work."""
    for corporation in game.corporations:
        if corporation in game.floated and charters.tokens_lacking(game, corporation) > 0:
            liquidate(game, corporation, "has not bought its tokens")
    station = game.rules.companies.get(game.rules.constants["TRAIN_STATION_PRIVATE_NAME"])
    if station and isinstance(game.owner[station], Corporation):
        companies.close(game, station)


@rule
def is_open_to_shorts(game: State, corporation: Corporation) -> bool:
    """Whether a corporation has come far enough to be sold short."""
    if corporation not in game.last_run or "no_new_shorts" in game.phase.status:
        return False
    return charters.size(game, corporation) > 2


@rule
def most_shorts(game: State, corporation: Corporation) -> int:
    """How many shorts a corporation may have."""
    return charters.size(game, corporation)


def _cover_market_shorts(game: State) -> None:
    for corporation in game.corporations:
        if not zone(game, corporation):
            short_selling.cover_from_treasury(game, corporation)


class StockStep(StockTurnStep, LoanHandling):
    task = "buy or sell shares, or bid"
    bidding = founding.FoundingAuction()

    @override
    def actor(self, game: State) -> Entity | None:
        return next_bidder(game) or super().actor(game)

    @override
    def candidates(self, game: State) -> Iterable[Entity]:
        player = self.actor(game)
        return (player, *charters.run_by(game, player)) if player else ()

    @override
    def waits(self, game: State) -> bool:
        """As the offers would say, but whether a sale is forced makes no difference here."""
        if ON_THE_BLOCK[game]:
            return True
        player = turns.current(game)
        if not CORPORATE_ACTION[game] and next(iter(self.open_kinds(game, player)), None):
            return True
        return self.can_act_for_any(game, player)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        player = self.actor(game)
        if isinstance(entity, Corporation):
            bidding = ON_THE_BLOCK[game] and not game.trusting
            if player and game.owner[entity] is player and not bidding and not self.must_sell(game, player):
                return self.corporate_kinds(game, entity)
        if entity is not player:
            return ()
        if CORPORATE_ACTION[game]:
            return (Pass,) if self.can_act_for_any(game, entity) else ()
        return (Bid, Pass) if ON_THE_BLOCK[game] else self.turn_kinds(game, entity)

    def turn_kinds(self, game: State, player: Entity) -> Offers:
        if self.must_sell(game, player):
            yield from (kind for kind in self.open_kinds(game, player) if kind not in (BuyShares, Pass))
            return
        for kind in self.open_kinds(game, player):
            yield kind
            yield Pass
        if self.can_act_for_any(game, player):
            yield Pass

    @override
    def open_kinds(self, game: State, player: Entity) -> Offers:
        if self.has_bought(game):
            return
        if founding.bidding_power(game, player, None) >= founding.LEAST_BID:
            yield Bid  # The site waits for a player who could bid, even with nothing left to start.
        if self.can_buy_any(game, player):
            yield BuyShares
        elif stock_turn.holds_turn_open(game, player):
            yield Pass
        if next(self.list_sell_shares(game, player), None):
            yield SellShares
        if next(self.list_short(game, player), None):
            yield Short

    @override
    def finish(self, game: State) -> None:
        if action := CORPORATE_ACTION[game]:
            stock_turn.TRADES[game] += (action,)
        super().finish(game)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        if ON_THE_BLOCK[game]:
            self.bidding.drop_out(game, action.entity)
        else:
            self.finish(game)

    # A player's own trades

    def list_bid(self, game: State, bidder: Entity) -> Iterator[Bid]:
        return self.bidding.list_bid(game, bidder)

    def on_bid(self, game: State, bid: Bid) -> None:
        self.bidding.on_bid(game, bid)

    @override
    def list_buy_shares(self, game: State, buyer: Entity) -> Iterator[BuyShares]:
        if isinstance(buyer, Corporation):
            return (BuyShares(buyer, bundle) for bundle in self.redeemable(game, buyer))
        return super().list_buy_shares(game, buyer)

    @override
    def on_buy_shares(self, game: State, action: BuyShares) -> None:
        if isinstance(action.entity, Corporation):
            self.redeem(game, action.entity, action)
        else:
            super().on_buy_shares(game, action)
            charters.buy_first_tokens(game, action.shares.corporation)

    def short_objection(self, game: State, seller: Entity, corporation: Corporation) -> str | None:
        if corporation not in game.floated or zone(game, corporation) or not is_open_to_shorts(game, corporation):
            return "that corporation cannot be sold short now"
        if certificates.percent_held(game, seller, corporation) > 0:
            return "a shareholder cannot sell short"
        if any(isinstance(trade, Short) for trade in stock_turn.TRADES[game]):
            return "only one short sale is allowed in a turn"
        if short_selling.outstanding(game, corporation) >= most_shorts(game, corporation):
            return "that corporation has all the shorts that it may have"
        return None

    def list_short(self, game: State, seller: Entity) -> Iterator[Short]:
        return (Short(seller, each) for each in game.corporations if not self.short_objection(game, seller, each))

    def on_short(self, game: State, action: Short) -> None:
        refuse_if(self.short_objection(game, action.entity, action.corporation))
        short_selling.sell_short(game, action.entity, action.corporation)
        stock_turn.SOLD[game, action.entity] |= {action.corporation}
        stock_turn.TRADES[game] += (action,)

    # Acting for a corporation

    def can_act_for_any(self, game: State, player: Entity) -> bool:
        if stock_turn.TRADES[game]:
            return False
        return any(next(iter(self.corporate_kinds(game, each)), None) for each in charters.run_by(game, player))

    def corporate_kinds(self, game: State, corporation: Corporation) -> Offers:
        latest = CORPORATE_ACTION[game]
        if stock_turn.TRADES[game] or (latest and latest.entity is not corporation):
            return ()
        return self.corporate_choices(game, corporation)

    def corporate_choices(self, game: State, corporation: Corporation) -> Offers:
        """What a corporation could do, if its president has not yet done anything else."""
        if loans.can_take(game, corporation) and not isinstance(CORPORATE_ACTION[game], BuyShares):
            yield TakeLoan
        if self.redeemable(game, corporation):
            yield BuyShares

    @override
    def on_take_loan(self, game: State, action: TakeLoan) -> None:
        super().on_take_loan(game, action)
        charters.buy_first_tokens(game, self.borrower(game, action))
        CORPORATE_ACTION[game] = action

    def redeemable(self, game: State, corporation: Corporation) -> list[Bundle]:
        bundles = [] if zone(game, corporation) else certificates.bundles(game, POOL, corporation)
        return [bundle for bundle in bundles if certificates.price_of(game, bundle) <= game.cash[corporation]]

    def redeem(self, game: State, corporation: Corporation, action: BuyShares) -> None:
        bundle = issues.one_of(game, action.shares, self.redeemable(game, corporation))
        refuse_if(trade_objection(game, bundle))
        trading.buy(game, corporation, bundle, certificates.price_of(game, bundle))
        CORPORATE_ACTION[game] = action
