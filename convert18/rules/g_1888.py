"""1888: destinations, a mine, companies that lay tiles of their own, and an exchange for Beijing's corporations."""

from collections.abc import Iterable, Sequence

from convert18.kit import (
    Bonus,
    Bundle,
    Company,
    CompanyTrackStep,
    DividendStep,
    Entity,
    ExchangeStep,
    Hex,
    LaidTile,
    Operator,
    Route,
    Rulebook,
    RunRoutes,
    SellShares,
    State,
    Tile,
    Train,
    company_track,
    exchanges,
    faults,
    laying,
    opening,
    operators,
    routes,
    running,
    stations,
    stock_turn,
    upgrades,
)
from convert18.mechanics import company_powers, company_prices
from convert18.mechanics.named_upgrades import upgrade_only_to
from convert18.mechanics.train_export import export_after_each_set

FINGERPRINT = "a661792760958792"

_FERRY, _ARMY = "YRF", "TA"
_PROTOTYPE_FLOAT_PERCENT = 50


def rules(book: Rulebook) -> None:
    book.use_steps(Exchange=ExchangeStep, SpecialTrack=CompanyTrackStep, Dividend=DividendStep)
    book.replace(company_track.rotation_objection, _ferry_crosses_the_strait)
    book.adjust(laying.layable_tiles, _only_its_company_lays_the_mine)
    book.adjust(exchanges.exchangeable, _with_a_station_in_beijing)
    if book.has_option("north"):
        company_powers.exchange_is_a_purchase(book)
        book.adjust(exchanges.exchangeable, _not_after_a_sale)
    company_prices.within_half_of_face_value(book)
    export_after_each_set(book, ("2", "3", "4"))
    book.replace(routes.route_subsidy, _mine_subsidy)
    if book.has_option("east"):
        _pay_destinations(book, "EAST")
        book.after_taking(RunRoutes, _warn_of_renamed_town)
    else:
        _pay_destinations(book, "NORTH")
        _allow_landmark_tiles(book)
    if not book.setup.optional_rules:
        book.after(opening.set_up, _float_earlier)


def _float_earlier(game: State) -> None:
    for corporation in game.corporations:
        operators.amend(game, corporation, float_percent=_PROTOTYPE_FLOAT_PERCENT)


def _pay_destinations(book: Rulebook, region: str) -> None:
    """A route from a corporation's home earns a bonus for each of its destinations."""
    destinations, bonuses = (book.setup.constants[f"DESTINATION_{table}_{region}"] for table in ("HEX", "BONUS"))

    def add(game: State, operator: Operator, train: Train, others: Sequence[Bonus]) -> Sequence[Bonus]:
        homes = game.charter[operator].homes
        return [*others, *(Bonus(bonuses[operator.id], *homes, hex) for hex in destinations[operator.id])]

    book.adjust(routes.route_bonuses, add)


def _mine_subsidy(game: State, route: Route) -> int:
    constants = game.rules.constants
    return constants["MINE_SUBSIDY"] if any(stop.hex.id == constants["MINE_HEX"] for stop in route.paid) else 0


def _warn_of_renamed_town(game: State, action: RunRoutes) -> None:
    """The east map has a town where the north has its mine, and the site pays for that too."""
    if running.LATEST_TAKINGS[game].subsidy:
        faults.SITE_FAULT[game] = "it takes a town's tile for the mine, until it loads the game again"


def _allow_landmark_tiles(book: Rulebook) -> None:
    """The ferry and the Terracotta Army cover hexes that take no other tile, in any phase."""
    constants = book.setup.constants
    landmarks = {
        (constants["DALIAN_HEX"], "blue"): constants["DALIAN_FERRY_TILE"],
        (constants["YANTAI_HEX"], "blue"): constants["YANTAI_FERRY_TILE"],
        (constants["XIAN_HEX"], "red"): constants["TERRACOTTA_TILE"],
    }
    upgrade_only_to(book, landmarks)
    book.adjust(upgrades.phase_allows, _landmarks_in_any_phase)


def _landmarks_in_any_phase(game: State, tile: Tile, hex: Hex, layer: Entity, allowed: bool) -> bool:
    return allowed or (isinstance(layer, Company) and layer.id in (_FERRY, _ARMY))


def _ferry_crosses_the_strait(
    game: State, company: Entity, laid: LaidTile, tile: Tile, usual: str | None
) -> str | None:
    if company.id == _FERRY:
        return "the ferry must cross the strait" if tile.rotation else None
    return usual


def _only_its_company_lays_the_mine(
    game: State, layer: Entity, laid: LaidTile, usual: Sequence[Tile]
) -> Sequence[Tile]:
    return [tile for tile in usual if tile.name != game.rules.constants["MINE_TILE"]]


def _with_a_station_in_beijing(game: State, company: Entity, bundles: Iterable[Bundle]) -> Iterable[Bundle]:
    beijing = game.rules.constants["BEIJING_HEX"]
    for bundle in bundles:
        if any(city.hex.id == beijing for city in stations.cities_of(game, bundle.corporation)):
            yield bundle


def _not_after_a_sale(game: State, company: Entity, bundles: Iterable[Bundle]) -> Iterable[Bundle]:
    return () if any(isinstance(trade, SellShares) for trade in stock_turn.TRADES[game]) else bundles
