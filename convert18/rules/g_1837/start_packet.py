"""The minors and mountain railways are auctioned, and what is left must be sold before any share is."""

from collections.abc import Sequence

from convert18.kit import (
    BANK,
    Bid,
    Bundle,
    Company,
    Corporation,
    Entity,
    Hex,
    HomeTokenStep,
    Offers,
    Operator,
    Player,
    RoundVar,
    Rulebook,
    StandingBid,
    State,
    Stop,
    Token,
    abilities,
    auction,
    certificates,
    companies,
    company_sales,
    faults,
    gifts,
    operators,
    override,
    presidency,
    stations,
    stock_turn,
    tokens,
    turns,
)
from convert18.mechanics import auctions, nationals
from convert18.rules.families.g_1837.railways import is_coal, is_minor, is_mountain_railway

_COAL_CAPITAL, _USUAL_CAPITAL = 100, 90
_LARGER_CAPITAL = {"KK2": 140, "UG1": 180, "UG3": 180}

_AUCTION_OVER = RoundVar(False)  # Everyone has passed in a row.


def auction_and_sale(book: Rulebook) -> None:
    book.use_steps(SelectionAuction=PacketAuction, HomeToken=HomeTokenStep)
    book.replace(auction.opening_lots, _start_packet)
    book.replace(company_sales.hand_out_gifts, _hand_out)
    book.adjust(stock_turn.purchase_objection, _packet_comes_first)
    book.adjust(stock_turn.sale_objection, _packet_comes_first)
    book.round("operating").on_begin(_ask_for_homes)
    book.replace(stations.home_choices, _printed_homes)
    book.after(tokens.after_placing, _free_other_homes)
    book.on_event("close_mountain_railways", _close_mountain_railways)


class PacketAuction(auctions.SelectionAuctionStep):
    """Players choose what to put up, starting after the last winner, until all pass."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return () if _AUCTION_OVER[game] else super().offers(game, entity)

    @override
    def offer_next(self, game: State) -> None:
        pass

    @override
    def open_with(self, game: State, bid: Bid) -> None:
        super().open_with(game, bid)
        if auctions.ON_THE_BLOCK[game]:
            least = self.min_bid(game, bid.lot)
            if all(player in game.passed or game.cash[player] < least for player in game.players):
                faults.SITE_FAULT[game] = "it looks without end for a bidder who has not passed"

    @override
    def hand_over(self, game: State, company: Company, winner: StandingBid) -> None:
        super().hand_over(game, company, winner)
        auctions.OPENER[game] = winner.bidder

    @override
    def all_passed(self, game: State) -> None:
        _AUCTION_OVER[game] = True
        turns.clear_passes(game)
        self.next_selector(game)


def _start_packet(game: State) -> list[Company]:
    return [game.rules.companies[card.sym] for card in game.rules.setup.companies if card.meta.get("start_packet")]


def _packet_comes_first(game: State, player: Entity, bundle: Bundle, objection: str | None) -> str | None:
    return "shares are not traded until the bank has sold all its companies" if game.privates[BANK] else objection


def _hand_out(game: State, company: Company, player: Entity) -> None:
    """A minor's card stands for one of its certificates, and may bring a mountain railway."""
    for bundle in gifts.gift_shares(game, company):
        certificates.hand_over(game, bundle.certs, bundle.holder, player)
        if bundle.presidents_cert:
            _found(game, bundle.corporation, player)
    for ability in abilities.usable(game, company, "acquire_company"):
        company_sales.sell_to_player(game, game.rules.companies[ability.company or ""], player, 0)
    if not is_mountain_railway(game, company):
        companies.close(game, company)


def _found(game: State, minor: Corporation, owner: Entity) -> None:
    if sum(len(certs) for holder, certs in game.certs[minor].items() if isinstance(holder, Player)) > 1:
        faults.SITE_FAULT[game] = f"it cannot sell the presidency of {minor} once the other share is sold"
    presidency.appoint(game, minor, owner)
    capital = _COAL_CAPITAL if is_coal(game, minor) else _LARGER_CAPITAL.get(minor.id, _USUAL_CAPITAL)
    nationals.float_with(game, minor, capital)
    charter = game.charter[minor]
    if len(charter.homes) > 1:
        if game.round.kind != "stock":
            return  # Only a winner at auction chooses between homes.
        operators.amend(game, minor, homes=charter.homes[:1], home_cities=charter.home_cities[:1])
    stations.place_home_token(game, minor)
    _release_homes(game, minor)


def _ask_for_homes(game: State) -> None:
    for operator in game.order:
        if isinstance(operator, Operator) and is_minor(game, operator):
            stations.place_home_token(game, operator)


def _printed_homes(game: State, operator: Operator) -> Sequence[Hex] | None:
    return [game.rules.hexes[home] for home in game.charter[operator].homes]


def _free_other_homes(game: State, operator: Operator, token: Token, city: Stop) -> None:
    if is_minor(game, operator):
        _release_homes(game, operator)


def _release_homes(game: State, minor: Operator) -> None:
    for place in list(game.reserved):
        if isinstance(place, Stop):
            stations.release_reservation(game, place, minor)


def _close_mountain_railways(game: State) -> None:
    for company in game.companies:
        if is_mountain_railway(game, company):
            companies.close(game, company)
