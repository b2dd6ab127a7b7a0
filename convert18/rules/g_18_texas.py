"""18Texas: all companies are auctioned at once, tokens are paid for on floating, and shares are issued at market."""

from collections.abc import Iterator, Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    POOL,
    Bid,
    Bidding,
    Bundle,
    Company,
    CompanyTokenStep,
    CompanyTrackStep,
    Corporation,
    DiscardTrainStep,
    DividendStep,
    Entity,
    Hex,
    IssueStep,
    LaidTile,
    Offers,
    Operator,
    PendingParStep,
    Rulebook,
    SellShares,
    State,
    Tile,
    TileLay,
    abilities,
    auction,
    board,
    certificates,
    company_sales,
    construction,
    gifts,
    issues,
    market,
    money,
    opening,
    operators,
    override,
    presumed_routes,
    stations,
    trading,
    turns,
)
from convert18.mechanics import dividends
from convert18.mechanics.extra_lays import EXTRA_YELLOW

FINGERPRINT = "6402c695cde0f2c3"


def rules(book: Rulebook) -> None:
    book.use_steps(
        SimultaneousAuction=_SimultaneousAuctionStep,
        CompanyPendingPar=PendingParStep,
        SpecialTrack=_CompanyTrackStep,
        SpecialToken=_PresidentsTokenStep,
        Dividend=DividendStep,
        DiscardTrain=DiscardTrainStep,
        IssueShares=_IssueStep,
    )
    book.after(gifts.draw_gift_shares, _match_gifts_to_the_presidency)
    book.after(opening.set_up, _keep_track_rights_for_green)
    book.replace(operators.float_corporation, _rise_and_buy_tokens)
    book.adjust(construction.tile_lays, _add_second_yellow)
    book.replace(construction.is_upgrade, lambda game, laid, tile: tile.color != "yellow")
    book.before(board.lay, _remember_route_between_twin_cities)
    dividends.half_pay(book)
    dividends.price_follows_dividend(book, dividends.multiples_of_price(1))
    book.replace(trading.issuable, _issuable)
    book.replace(trading.redeemable, _redeemable)


def _match_gifts_to_the_presidency(game: State) -> None:
    corporation = gifts.gift_shares(game, game.rules.companies["JG"])[0].corporation
    ordinary = iter(certificates.held(game, corporation, corporation)[1:])
    for company in game.companies:
        for ability in abilities.usable(game, company, "shares"):
            if "match_share" in ability.shares:
                abilities.amend(game, ability, shares=(next(ordinary).id,))


def _keep_track_rights_for_green(game: State) -> None:
    for company in game.companies:
        for ability in game.abilities[company]:
            if ability.kind in ("teleport", "tile_lay"):
                abilities.amend(game, ability, after_phase=game.phase.name)


def _rise_and_buy_tokens(game: State, corporation: Corporation) -> None:
    fee = game.rules.constants["TOKEN_FEE"][corporation.id]
    game.note("{} floats, and pays {:$} for its tokens", corporation, fee)
    money.pay(game, corporation, fee)
    market.move(game, corporation, "up")


def _add_second_yellow(game: State, entity: Entity, lays: Sequence[TileLay]) -> Sequence[TileLay]:
    return (*lays, EXTRA_YELLOW)


def _remember_route_between_twin_cities(game: State, hex: Hex, tile: Tile, copy: int) -> None:
    """Fort Worth to Dallas is a route until they merge. The site goes on believing in it, if it ever looked."""
    if len(cities := game.laid[hex].cities) > 1:
        for owner in (token.owner for city in cities for token in stations.tokens_in(game, city)):
            if owner in game.last_run or (owner is game.operator and not game.trusting):
                presumed_routes.PRESUMED_ROUTE[game] |= {owner}


def _issuable(game: State, corporation: Corporation) -> list[Bundle]:
    run = game.last_run.get(corporation)
    if run is None or run.ordinal == 1:
        return []
    unsold = certificates.bundles(game, corporation, corporation)
    return [bundle for bundle in unsold if certificates.fits_in_pool(game, bundle)]


def _redeemable(game: State, corporation: Corporation) -> list[Bundle]:
    room = game.rules.constants["TREASURY_SHARE_LIMIT"] - certificates.percent_held(game, corporation, corporation)
    return [
        bundle
        for bundle in certificates.bundles(game, POOL, corporation)
        if bundle.percent <= room and certificates.price_of(game, bundle) <= game.cash[corporation]
    ]


class _SimultaneousAuctionStep(Bidding):
    """There is a company for each player. Whoever is outbid bids again, until everyone leads on one."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Bid,) if entity is self.actor(game) else ()

    @override
    def opening_bid(self, game: State, lot: Entity) -> int:
        assert isinstance(lot, Company)
        return game.terms[lot].value

    def list_bid(self, game: State, bidder: Entity) -> Iterator[Bid]:
        for company in game.companies:
            yield from self.bid_range(game, bidder, company)

    def on_bid(self, game: State, bid: Bid) -> None:
        if bid.lot not in game.companies:
            raise IllegalAction(f"{bid.lot} is not for sale")
        self.place_bid(game, bid)
        auction.BIDS[game] = leading = tuple({each.lot: each for each in auction.BIDS[game]}.values())
        leaders = {each.bidder for each in leading}
        turns.advance(game)
        if leaders.issuperset(game.order):
            for bidder, lot, price in leading:
                assert isinstance(lot, Company)
                company_sales.sell_to_player(game, lot, bidder, price)
            self.finish(game)
            return
        while self.actor(game) in leaders:
            turns.advance(game)


class _CompanyTrackStep(CompanyTrackStep):
    @override
    def may_replace(self, game: State, layer: Entity, laid: LaidTile, tile: Tile, special: bool) -> bool:
        """The New Orleans Pacific's green tile needs no yellow one under it."""
        if layer.id == "NOPR" and laid.tile.color == "white":
            return True
        return super().may_replace(game, layer, laid, tile, special)


class _PresidentsTokenStep(CompanyTokenStep):
    """Companies stay with players, who use them for the corporation that is operating."""

    @override
    def beneficiary(self, game: State, company: Entity) -> Operator | None:
        return game.operator


class _IssueStep(IssueStep):
    """An issue lowers the share price like any sale."""

    @override
    def on_sell_shares(self, game: State, action: SellShares) -> None:
        assert isinstance(action.entity, Corporation)
        trading.sell_and_drop_price(game, issues.one_of(game, action.shares, trading.issuable(game, action.entity)))
        self.finish(game)
