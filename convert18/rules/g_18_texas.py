"""18Texas: all companies are auctioned at once, tokens are paid for on floating, and shares are issued at market."""

from collections.abc import Iterator

from convert18.errors import IllegalAction
from convert18.kit import (
    Bid,
    Bidding,
    Bundle,
    Company,
    CompanyTrackStep,
    Corporation,
    DiscardTrainStep,
    DividendStep,
    Entity,
    Hex,
    IssueStep,
    LaidTile,
    Offers,
    PendingParStep,
    Rulebook,
    State,
    Tile,
    abilities,
    auction,
    board,
    certificates,
    company_sales,
    company_track,
    construction,
    gifts,
    market,
    money,
    opening,
    operators,
    override,
    presumed_routes,
    stations,
    tokens,
    trading,
    turns,
)
from convert18.mechanics import dividends, extra_lays, treasury_shares

FINGERPRINT = "6402c695cde0f2c3"


def rules(book: Rulebook) -> None:
    book.use_steps(
        SimultaneousAuction=_SimultaneousAuctionStep,
        CompanyPendingPar=PendingParStep,
        SpecialTrack=CompanyTrackStep,
        Dividend=DividendStep,
        DiscardTrain=DiscardTrainStep,
        IssueShares=IssueStep,
    )
    book.after(gifts.draw_gift_shares, _match_gifts_to_the_presidency)
    book.after(opening.set_up, _keep_track_rights_for_green)
    book.replace(operators.float_corporation, _rise_and_buy_tokens)
    extra_lays.extra_yellow(book)
    book.adjust(company_track.may_replace, _green_needs_no_yellow)
    book.replace(tokens.beneficiary, lambda game, company: game.operator)  # Companies stay with the players.
    book.replace(construction.is_upgrade, lambda game, laid, tile: tile.color != "yellow")
    book.before(board.lay, _remember_route_between_twin_cities)
    dividends.half_pay(book)
    dividends.price_follows_dividend(book, dividends.multiples_of_price(1))
    book.replace(trading.issuable, treasury_shares.issuable_after_second_run)
    book.replace(trading.redeemable, _redeemable)
    treasury_shares.issues_lower_the_price(book)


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
    game.note("{} pays {:$} for its tokens", corporation, fee)
    money.pay(game, corporation, fee)
    market.move(game, corporation, "up")


def _green_needs_no_yellow(
    game: State, company: Entity, laid: LaidTile, tile: Tile, special: bool, usual: bool
) -> bool:
    """For the New Orleans Pacific's tile."""
    return usual or (company.id == "NOPR" and laid.tile.color == "white")


def _remember_route_between_twin_cities(game: State, hex: Hex, tile: Tile, copy: int) -> None:
    """Fort Worth to Dallas is a route until they merge. The site goes on believing in it, if it ever looked."""
    if len(cities := game.laid[hex].cities) > 1:
        for owner in (token.owner for city in cities for token in stations.tokens_in(game, city)):
            if owner in game.last_run:
                presumed_routes.PRESUMED_ROUTE[game] |= {owner}
            elif owner is game.operator:
                presumed_routes.glimpse(game, owner)


def _redeemable(game: State, corporation: Corporation) -> list[Bundle]:
    room = game.rules.constants["TREASURY_SHARE_LIMIT"] - certificates.percent_held(game, corporation, corporation)
    return [bundle for bundle in treasury_shares.affordable_in_market(game, corporation) if bundle.percent <= room]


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
