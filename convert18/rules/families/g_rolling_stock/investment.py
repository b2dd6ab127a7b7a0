"""The investment round. A turn is one purchase of a share, one sale, or one auction of a company."""

from collections.abc import Iterator, Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    POOL,
    Bid,
    Bundle,
    BuyShares,
    Company,
    Entity,
    Offers,
    Pass,
    Player,
    SellShares,
    StandingBid,
    State,
    StockRound,
    certificates,
    events,
    override,
    presidency,
    refuse_if,
    trading,
    turns,
)
from convert18.mechanics.auctions import ON_THE_BLOCK, OpenAuction
from convert18.rules.families.g_rolling_stock import cards, prices


class InvestmentRound(StockRound):
    title = label = "Investment"


class InvestStep(OpenAuction):
    task = "buy or sell a share, or bid for a company"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is not self.actor(game):
            return ()
        if ON_THE_BLOCK[game]:
            return (Bid, Pass)
        kinds = [kind for kind in (Bid, BuyShares, SellShares) if any(self.choices(game, entity, kind))]
        return (*kinds, Pass) if kinds else ()

    def list_buy_shares(self, game: State, player: Entity) -> Iterator[BuyShares]:
        shares = (prices.quoted(game, share, +1) for share in prices.in_market(game))
        return (BuyShares(player, share) for share in shares if certificates.price_of(game, share) <= game.cash[player])

    def on_buy_shares(self, game: State, action: BuyShares) -> None:
        share = action.shares
        if share.holder is not POOL:
            raise IllegalAction("shares are bought only from the market")
        prices.check_trade(game, share, +1)
        trading.buy(game, action.entity, share, certificates.price_of(game, share))
        prices.move(game, share.corporation, +1)
        self._end_turn(game)

    def list_sell_shares(self, game: State, player: Entity) -> Iterator[SellShares]:
        for corporation in game.corporations:
            for share in certificates.bundles(game, player, corporation)[:1]:
                if not self.sale_objection(game, player, share):
                    yield SellShares(player, prices.quoted(game, share, -1))

    @override
    def sale_objection(self, game: State, seller: Entity, bundle: Bundle) -> str | None:
        if bundle.holder is not seller:
            return f"{seller} does not hold that share"
        if bundle.presidents_cert and certificates.percent_held(game, seller, bundle.corporation) > bundle.percent:
            return "the president's share is the last to be sold"
        if not game.settings.president_sales_to_market and not presidency.can_dump(game, bundle):
            return "no other player could take the presidency"
        return None

    def on_sell_shares(self, game: State, action: SellShares) -> None:
        share = action.shares
        refuse_if(self.sale_objection(game, action.entity, share))
        prices.check_trade(game, share, -1)
        prices.sell(game, share, -1)
        self._end_turn(game)

    @override
    def auctionable(self, game: State, player: Entity) -> Sequence[Entity]:
        return cards.for_sale(game)

    @override
    def award(self, game: State, lot: Entity, winner: StandingBid | None) -> None:
        assert winner and isinstance(winner.bidder, Player) and isinstance(lot, Company)
        game.tell(events.AuctionWon(winner.bidder, lot, winner.price))
        cards.sell(game, lot, winner.bidder, winner.price)
        self._end_turn(game)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        if ON_THE_BLOCK[game]:
            self.drop_out(game, action.entity)
        else:
            self.skip(game)

    @override
    def skip(self, game: State) -> None:
        game.tell(events.Passed(turns.current(game)))
        turns.note_pass(game, turns.current(game))
        self.finish(game)

    def _end_turn(self, game: State) -> None:
        turns.withdraw_pass(game, turns.current(game))
        self.finish(game)
