"""The stock round: minors are auctioned, and a president may spend a turn on issuing or redeeming shares."""

from collections.abc import Iterable, Iterator, Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    POOL,
    Bundle,
    BuyShares,
    Cell,
    Corporation,
    Entity,
    Offers,
    Par,
    Pass,
    PendingParStep,
    Player,
    Rulebook,
    SellShares,
    StandingBid,
    State,
    certificates,
    faults,
    gifts,
    issues,
    operators,
    override,
    sale_timing,
    stock_turn,
    trading,
)
from convert18.mechanics import auctions, minors, treasury_shares
from convert18.mechanics.dividends import is_minor
from convert18.rules.families.g_18_ny import central


def stock_rules(book: Rulebook) -> None:
    book.use_steps(CompanyPendingPar=PendingParStep, BuySellParShares=TradingStep)
    book.replace(operators.par_cells, _par_cells)
    book.adjust(operators.can_start, _no_majors_at_first)
    book.replace(certificates.fits_in_pool, _market_holds_no_more_than_players)
    book.adjust(trading.gain_objection, _any_amount_from_the_market)
    book.replace(stock_turn.may_keep_excess, lambda game, player: True)
    book.replace(stock_turn.holds_turn_open, lambda game, player: any(_trading_majors(game, player)))
    book.replace(trading.issuable, _issuable)
    book.replace(trading.redeemable, lambda game, major: treasury_shares.affordable_in_market(game, major)[:1])


def _par_cells(game: State, corporation: Corporation) -> list[Cell]:
    return game.rules.market.of_type("par_1" if is_minor(game, corporation) else "par")


def _no_majors_at_first(game: State, corporation: Corporation, founder: Entity, usual: bool) -> bool:
    """But for the one whose presidency comes with a private company."""
    if not usual or game.turn > 1 or is_minor(game, corporation):
        return usual
    return any(gift.corporation is corporation for each in game.companies for gift in gifts.gift_shares(game, each))


def _market_holds_no_more_than_players(game: State, bundle: Bundle) -> bool:
    with_players = sum(certificates.player_stakes(game, bundle.corporation).values())
    with_players -= bundle.percent if isinstance(bundle.holder, Player) else 0
    return certificates.percent_held(game, POOL, bundle.corporation) + bundle.percent <= with_players


def _any_amount_from_the_market(
    game: State, buyer: Entity, bundle: Bundle, by_exchange: bool, usual: str | None
) -> str | None:
    if usual and bundle.holder is POOL and certificates.certificate_count(game, buyer) < game.cert_limit:
        return None
    return usual


def _issuable(game: State, major: Corporation) -> list[Bundle]:
    return treasury_shares.fitting_in_market(game, major)


def _trading_majors(game: State, player: Entity) -> Iterator[Corporation]:
    """Those on whose shares a president could spend this turn."""
    for major in () if stock_turn.TRADES[game] or auctions.ON_THE_BLOCK[game] else game.corporations:
        if game.owner[major] is player and not is_minor(game, major):
            if sale_timing.is_time_to_sell(game, major, Bundle(major, major, (), 0)):
                if trading.issuable(game, major) or trading.redeemable(game, major):
                    yield major


class TradingStep(auctions.StockTurnWithBids):
    @override
    def candidates(self, game: State) -> Iterable[Entity]:
        player = self.actor(game)
        return (player, *_trading_majors(game, player)) if player else ()

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        player = self.actor(game)
        if isinstance(entity, Corporation):
            return (BuyShares, SellShares) if player and entity in _trading_majors(game, player) else ()
        if entity is player and central.owes_second_share(game, entity):
            can_go_on = any(self.list_buy_shares(game, entity)) or any(self.list_sell_shares(game, entity))
            return (BuyShares, SellShares) if can_go_on else (Pass,)
        return super().offers(game, entity)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        if central.owes_second_share(game, action.entity):
            faults.SITE_FAULT[game] = f"it waits for a share of {central.railway(game)} that cannot be bought"
        super().on_pass(game, action)

    # A major's own shares

    @override
    def list_buy_shares(self, game: State, buyer: Entity) -> Iterator[BuyShares]:
        if not isinstance(buyer, Corporation):
            return super().list_buy_shares(game, buyer)
        shares = (each for each in trading.redeemable(game, buyer) if not self.purchase_objection(game, buyer, each))
        return (BuyShares(buyer, share) for share in shares)

    @override
    def list_sell_shares(self, game: State, seller: Entity) -> Iterator[SellShares]:
        if not isinstance(seller, Corporation):
            return super().list_sell_shares(game, seller)
        return (SellShares(seller, bundle) for bundle in trading.issuable(game, seller))

    @override
    def on_buy_shares(self, game: State, action: BuyShares) -> None:
        if isinstance(action.entity, Corporation):
            issues.one_of(game, action.shares, trading.redeemable(game, action.entity))
        super().on_buy_shares(game, action)
        if isinstance(action.entity, Corporation):
            self.finish(game)

    @override
    def on_sell_shares(self, game: State, action: SellShares) -> None:
        super().on_sell_shares(game, action)
        if isinstance(action.entity, Corporation):
            self.finish(game)

    # Starting corporations

    @override
    def auctionable(self, game: State, player: Entity) -> Sequence[Entity]:
        return minors.unstarted(game)

    @override
    def opening_bid(self, game: State, lot: Entity) -> int:
        assert isinstance(lot, Corporation)
        return 2 * _par_cells(game, lot)[-1].price

    @override
    def can_bid_any(self, game: State, player: Entity) -> bool:
        """The site waits even for a player who is at the certificate limit."""
        return any(self.opening_bid(game, minor) <= game.cash[player] for minor in self.auctionable(game, player)[:1])

    @override
    def award(self, game: State, lot: Entity, winner: StandingBid | None) -> None:
        assert winner
        minors.start_with_bid(game, self, winner)

    @override
    def list_par(self, game: State, player: Entity) -> Iterator[Par]:
        return (par for par in super().list_par(game, player) if not is_minor(game, par.corporation))

    @override
    def on_par(self, game: State, action: Par) -> None:
        if is_minor(game, action.corporation):
            raise IllegalAction("a minor is started by auction")
        super().on_par(game, action)
