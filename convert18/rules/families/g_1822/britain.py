"""1822 itself and its regional scenarios: their private companies, London, South Wales and the Channel."""

from collections.abc import Sequence

from convert18.kit import (
    Company,
    Entity,
    Hex,
    LaidTile,
    Operator,
    Route,
    Rulebook,
    State,
    Stop,
    Tile,
    TileLay,
    abilities,
    as_operator,
    board,
    companies,
    company_track,
    construction,
    opening,
    routes,
    stations,
    upgrades,
)
from convert18.mechanics import attached_trains
from convert18.rules.families.g_1822 import (
    boxes,
    company_lays,
    exchange_tokens,
    family_rules,
    fleet,
    powers,
    privates,
    revenue,
    station_rules,
    track,
)
from convert18.rules.families.g_1822.company_lays import LayTerms
from convert18.rules.families.g_1822.tax_haven import tax_haven

_COMPANY_TRAINS = {"P1": "5P-0", "P3": "2P-0", "P4": "2P-1", "P13": "P+-0", "P14": "P+-1", "P19": "LP-0"}
_MERTHYR_TO_PONTYPOOL = {1, 2}  # The edges of its two tracks.


def british_rules(book: Rulebook, first_minor: str | None) -> None:
    """`first_minor` is the card that starts in the first bid box."""
    constants = book.setup.constants
    family_rules(book, _COMPANY_TRAINS)
    boxes.three_stacks(book)
    book.after(opening.set_up, lambda game: boxes.shuffle_stacks(game, [first_minor, *boxes.starting_cards(game)[1:]]))
    attached_trains.offer(book, fleet.pullman())

    swansea_tile, rotations = constants["UPGRADEABLE_S_YELLOW_CITY_TILE"], constants["UPGRADEABLE_S_YELLOW_ROTATIONS"]
    track.town_gives_way(book, [swansea_tile], rotations)
    book.adjust(upgrades.restriction_objection, _but_cardiff_and_the_channel)
    book.adjust(routes.run_objection, _one_track_to_pontypool)
    if constants["ENGLISH_CHANNEL_HEX"]:
        book.adjust(routes.route_objection, lambda game, route, other: other or _channel_objection(game, route))
        book.adjust(revenue.express_stops, _france_for_the_channel)
        _channel_company(book, constants["COMPANY_LCDR"])

    privates.phase_revenue(book, {constants["COMPANY_10X_REVENUE"]: 10, constants["COMPANY_5X_REVENUE"]: 5})
    privates.double_cash(book, constants["COMPANY_DOUBLE_CASH"])
    privates.station_swap(book, constants["COMPANY_CHPR"])
    tax_haven(book, constants["COMPANY_OSTH"])
    company_lays.grant(book, [constants["COMPANY_MTONR"]], company_lays.REMOVE_TOWN)
    company_lays.grant(book, [constants["COMPANY_BER"]], company_lays.EARLY_UPGRADE)
    company_lays.grant(book, [constants["COMPANY_LSR"]], company_lays.EXTRA_TILES)
    _hill_company(book, constants["COMPANY_EGR"])
    _estuary_company(book, constants["COMPANY_GSWR"])
    _humber_bridge(book, constants["COMPANY_HSBC"])
    privates.card_mover(book, constants["COMPANY_LUR"])


def _but_cardiff_and_the_channel(game: State, laid: LaidTile, tile: Tile, _: Operator, usual: str | None) -> str | None:
    constants = game.rules.constants
    return None if laid.hex.id in (constants["CARDIFF_HEX"], constants["ENGLISH_CHANNEL_HEX"]) else usual


def _one_track_to_pontypool(game: State, run: Sequence[Route], other: str | None) -> str | None:
    hex = game.rules.hexes.get(game.rules.constants["MERTHYR_TYDFIL_PONTYPOOL_HEX"])
    ends = (leg for route in run for link in route.links for leg in (link.legs[0], link.legs[-1]) if leg.hex is hex)
    if hex and {edge for leg in ends for edge in leg.path.edges} >= _MERTHYR_TO_PONTYPOOL:
        return f"only one of the two tracks west from {hex} may be used"
    return other


def _channel_objection(game: State, route: Route) -> str | None:
    """The Channel and France are one stop together."""
    crossing = (game.rules.constants["ENGLISH_CHANNEL_HEX"], game.rules.constants["FRANCE_HEX"])
    visits = sum([stop.hex.id in crossing for stop in route.stops])
    if visits and fleet.is_local(game, route.model):
        return "a local train may not cross the Channel"
    if visits == 1:
        return "a route that enters the Channel must go on to France"
    return "the Channel and France count as one stop" if visits == len(route.stops) else None


def _channel(game: State) -> LaidTile:
    return board.tile_on(game, game.rules.constants["ENGLISH_CHANNEL_HEX"])


def _france_for_the_channel(game: State, operator: Operator, own: Sequence[Stop]) -> Sequence[Stop]:
    if _channel(game).cities[0] not in own:
        return own
    return [*own, *board.tile_on(game, game.rules.constants["FRANCE_HEX"]).stops]


def _channel_company(book: Rulebook, company_id: str) -> None:
    """It puts an exchange token in the Channel, upgrading that if it is full; or it frees one for use elsewhere."""

    def has_token(game: State, company: Company) -> bool:
        return exchange_tokens.LEFT[game, as_operator(game.owner[company])] > 0

    def must_upgrade(game: State, company: Company) -> bool:
        return has_token(game, company) and not stations.open_slots(game, _channel(game).cities[0])

    def upright(
        game: State, company: Entity, laid: LaidTile, tile: Tile, _: str | None, other: str | None
    ) -> str | None:
        if company.id != company_id:
            return other
        return "the Channel's tiles lie only one way" if tile.rotation else None

    def release(game: State, company: Company, choice: str) -> None:
        exchange_tokens.release(game, as_operator(game.owner[company]))
        companies.close(game, company)

    power = powers.Power(
        ("token",),
        lambda game, company: ["exchange"] if has_token(game, company) else [],
        release,
        lambda game, owner, window: window == "token" and exchange_tokens.LEFT[game, owner] > 0,
    )
    powers.grant(book, company_id, power)
    company_lays.grant(book, [company_id], LayTerms(is_usable=must_upgrade))
    book.adjust(company_track.rotation_objection, upright)
    station_rules.station_from_the_exchange(book, company_id)


def _hill_company(book: Rulebook, company_id: str) -> None:
    """Its new owner chooses between one free hill and a discount on all of them."""
    given_up = {"token": "tile_discount", "discount": "tile_lay"}

    def options(game: State, company: Company) -> list[str]:
        return list(given_up) if all(abilities.has(game, company, kind) for kind in given_up.values()) else []

    def choose(game: State, company: Company, choice: str) -> None:
        game.note("{} takes {} as a {}", game.owner[company], company, choice)
        for ability in game.abilities[company]:
            if ability.kind == given_up[choice]:
                abilities.remove(game, ability)

    powers.grant(book, company_id, powers.Power((powers.ON_ACQUISITION,), options, choose))
    hills = LayTerms(suits=lambda game, laid: not {"hill", "mountain"}.isdisjoint(laid.tile.terrain))
    company_lays.grant(book, [company_id], hills)


def _unless_it_crosses(game: State, hex: Hex, tile: Tile) -> str | None:
    return None if construction.borders_crossed(game, hex, tile) else "the tile must lead onto an estuary"


def _estuary_company(book: Rulebook, company_id: str) -> None:
    terms = LayTerms(
        suits=lambda game, laid: any(border.type == "water" for border in game.borders.get(laid.hex, ())),
        objection=_unless_it_crosses,
        discount=book.setup.constants["COMPANY_GSWR_DISCOUNT"],
    )
    company_lays.grant(book, [company_id], terms)


def _humber_bridge(book: Rulebook, company_id: str) -> None:
    """From a station on either bank it builds both banks free, in place of the turn's lays."""
    own_lays, banks = track.lays_from(book, "COMPANY_HSBC_TILE_LAYS"), book.setup.constants["COMPANY_HSBC_TILES"]

    def is_usable(game: State, company: Company) -> bool:
        if construction.LAYS_USED[game] and abilities.LAYING_TOGETHER[game] is not company:
            return False
        return any(city.hex.id in banks for city in stations.cities_of(game, as_operator(game.owner[company])))

    def lays(game: State, entity: Entity, usual: Sequence[TileLay]) -> Sequence[TileLay]:
        crew = company_lays.CREW[game]
        return own_lays if crew and crew[0].id == company_id else usual

    company_lays.grant(book, [company_id], LayTerms(is_usable, objection=_unless_it_crosses, any_colour=True))
    book.adjust(construction.tile_lays, lays)
