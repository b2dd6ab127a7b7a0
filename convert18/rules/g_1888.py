"""1888: destinations, a mine, companies that lay tiles of their own, and an exchange for Beijing's corporations."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from convert18.kit import (
    Action,
    Bonus,
    Bundle,
    BuyShares,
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
    TrackStep,
    Train,
    board,
    flow,
    opening,
    operators,
    override,
    routes,
    running,
    stations,
    stock_turn,
    tiles,
    upgrades,
)
from convert18.mechanics import company_prices
from convert18.mechanics.named_upgrades import upgrade_only_to
from convert18.mechanics.train_export import export_after_each_set

FINGERPRINT = "a661792760958792"

_FERRY, _ARMY = "YRF", "TA"
_PROTOTYPE_FLOAT_PERCENT = 50


def rules(book: Rulebook) -> None:
    exchange = _ExchangeAsPurchaseStep if book.has_option("north") else _ExchangeStep
    book.use_steps(Exchange=exchange, SpecialTrack=_CompanyTrackStep, Track=_TrackStep, Dividend=DividendStep)
    company_prices.within_half_of_face_value(book)
    export_after_each_set(book, ("2", "3", "4"))
    book.replace(routes.route_subsidy, _mine_subsidy)
    if book.has_option("east"):
        _pay_destinations(book, "EAST")
        book.after(flow.after_action, _rename_town_as_mine)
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


def _rename_town_as_mine(game: State, action: Action) -> None:
    """The east map has a town where the north has its mine. The site pays for it, and then calls its tile the mine."""
    constants = game.rules.constants
    if isinstance(action, RunRoutes) and running.LATEST_TAKINGS[game].subsidy:
        laid = board.tile_on(game, constants["MINE_HEX"])
        mine = tiles.tile_at(replace(laid.tile.design, name=constants["MINE_TILE"]), laid.tile.rotation)
        spare_copy = len(game.supply[mine.name])  # The real mine never leaves the supply on this map.
        board.replace_tile(game, laid.hex.with_tile(mine, spare_copy))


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


class _CompanyTrackStep(CompanyTrackStep):
    @override
    def rotation_objection(self, game: State, layer: Entity, laid: LaidTile, tile: Tile, open_edges: int) -> str | None:
        if layer.id == _FERRY:
            return "the ferry must cross the strait" if tile.rotation else None
        return super().rotation_objection(game, layer, laid, tile, open_edges)


class _TrackStep(TrackStep):
    """Only its company lays the mine."""

    @override
    def candidate_tiles(self, game: State, layer: Entity, laid: LaidTile) -> Iterable[Tile]:
        mine = game.rules.constants["MINE_TILE"]
        return [tile for tile in super().candidate_tiles(game, layer, laid) if tile.name != mine]


class _ExchangeStep(ExchangeStep):
    """The share must be of a corporation with a station in Beijing."""

    @override
    def on_offer(self, game: State, company: Entity) -> Iterator[Bundle]:
        beijing = game.rules.constants["BEIJING_HEX"]
        for bundle in super().on_offer(game, company):
            if any(city.hex.id == beijing for city in stations.cities_of(game, bundle.corporation)):
                yield bundle


class _ExchangeAsPurchaseStep(_ExchangeStep):
    """The exchange is the whole of a player's turn."""

    @override
    def on_offer(self, game: State, company: Entity) -> Iterator[Bundle]:
        if not any(isinstance(trade, SellShares) for trade in stock_turn.TRADES[game]):
            yield from super().on_offer(game, company)

    @override
    def on_buy_shares(self, game: State, action: BuyShares) -> None:
        super().on_buy_shares(game, action)
        stock_turn.TRADES[game] += (action,)
