"""Building: a home tile on floating, up to two tiles a turn, and upgrades only within a train's range."""

from collections import Counter
from collections.abc import Mapping

from convert18.kit import (
    Corporation,
    Entity,
    Hex,
    LaidTile,
    LayTile,
    Leg,
    Offers,
    Operator,
    Pass,
    RoundVar,
    Rulebook,
    State,
    Stop,
    Tile,
    TileLay,
    TrackStep,
    as_operator,
    board,
    construction,
    laying,
    operators,
    override,
    reach,
    standard,
    stations,
    upgrades,
)
from convert18.mechanics import distances, insolvency, receivership
from convert18.rules.g_1860.nationalisation import building_has_ended
from convert18.rules.g_1860.running import must_call_at_towns, printed_range

_NEEDS_HOME_TILE = RoundVar[tuple[Corporation, ...]](())


def add_to(book: Rulebook) -> None:
    book.use_steps(HomeTrack=_HomeTileStep, Track=TrackStep)
    book.keep_standard("Token")
    book.after(operators.float_corporation, _ask_for_home_tile)
    book.replace(stations.place_home_token, _place_home_token)
    operating = book.round("operating")
    operating.only_if("Track", lambda game, own: receivership.has_president(game, own) and not building_has_ended(game))
    operating.only_if("Token", lambda game, own: insolvency.is_self_run(game, own) and not building_has_ended(game))

    book.adjust(construction.next_lay, _none_after_a_city)
    book.adjust(laying.allowance_objection, _allowance_objection)
    book.adjust(upgrades.rotation_objection, _rotation_objection)
    book.replace(upgrades.restriction_objection, _range_objection)


def _home(game: State, operator: Operator) -> LaidTile:
    return board.tile_on(game, game.charter[operator].homes[0])


def _ask_for_home_tile(game: State, corporation: Corporation) -> None:
    if _home(game, corporation).tile.color == "white" and not building_has_ended(game):
        _NEEDS_HOME_TILE[game] += (corporation,)


def _place_home_token(game: State, operator: Operator) -> None:
    if not building_has_ended(game):
        standard(stations.place_home_token)(game, operator)


def _none_after_a_city(game: State, entity: Entity, usual: TileLay | None) -> TileLay | None:
    has_laid_city = construction.LAYS_USED[game] and game.laid[construction.LAID_HEXES[game][0]].cities
    return None if has_laid_city else usual


def _allowance_objection(game: State, payer: Entity, laid: LaidTile, tile: Tile, usual: str | None) -> str | None:
    if tile.cities and construction.LAYS_USED[game]:
        return "a city can only be a turn's one tile"
    if laid.tile.cost and insolvency.is_insolvent(game, payer):
        return f"{payer} is insolvent, and cannot pay for terrain"
    return usual


def _rotation_objection(game: State, laid: LaidTile, tile: Tile, layer: Entity, usual: str | None) -> str | None:
    is_turned = tile.rotation and tile.name in game.rules.constants["NO_ROTATION_TILES"]
    return "it lies only as it is printed" if is_turned else usual


def _in_range(game: State, operator: Operator, hex: Hex) -> tuple[list[Stop], list[Leg], bool]:
    """The stops and track of a hex that the longest train gets to, and whether the hex as a whole counts as reached."""
    most_cities, most_towns = max(printed_range(train) for train in game.trains[operator])
    cities = distances.stops_before(game, operator, lambda stop: stop.is_city)
    towns = distances.stops_before(game, operator, lambda stop: stop.kind == "town") if must_call_at_towns(game) else {}

    def fits(place: Stop | Leg, kind: str | None) -> bool:
        spare = most_cities - cities[place] - (kind in ("city", "offboard"))
        return spare >= 0 and towns.get(place, 0) + (kind == "town") <= most_towns + spare

    laid = game.laid[hex]
    stops = [stop for stop in laid.stops if stop in cities and fits(stop, stop.kind)]
    legs = [leg for leg in laid.legs if leg in cities and fits(leg, None)]
    return stops, [leg for leg in legs if towns.get(leg, 0) <= most_towns], bool(stops if laid.stops else legs)


def _range_objection(game: State, laid: LaidTile, tile: Tile, operator: Operator) -> str | None:
    """An upgrade must give a train new track, or change what the stops that it gets to are worth."""
    if laid.tile.color == "white":
        return None
    if not game.trains[operator]:
        return f"{operator} cannot upgrade without a train"
    trial = game.copy()
    board.replace_tile(trial, laid.hex.with_tile(tile, 0))
    stops, legs, is_reached = _in_range(trial, operator, laid.hex)
    if not is_reached:
        return f"no train of {operator} gets as far as {laid.hex.id}"
    if any(leg.number in tile.novelties(laid.tile, False) for leg in legs):
        return None
    before, _, _ = _in_range(game, operator, laid.hex)
    if Counter(stop.revenue for stop in stops) != Counter(stop.revenue for stop in before):
        return None
    return f"a train of {operator} must be able to use the new track, or a stop whose value changes"


class _HomeTileStep(TrackStep):
    task = "lay its home tile"

    @override
    def is_active(self, game: State) -> bool:
        return bool(_NEEDS_HOME_TILE[game])

    @override
    def actor(self, game: State) -> Entity | None:
        return _NEEDS_HOME_TILE[game][0]

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is not self.actor(game):
            return ()
        return (LayTile,) if any(self.list_lay_tile(game, as_operator(entity))) else (Pass,)

    @override
    def open_edges(self, game: State, layer: Entity) -> Mapping[Hex, int]:
        return {_home(game, as_operator(layer)).hex: reach.ALL_EDGES}

    @override
    def on_lay_tile(self, game: State, action: LayTile) -> None:
        self.lay(game, action, action.entity)
        self.finish(game)

    @override
    def finish(self, game: State) -> None:
        _NEEDS_HOME_TILE[game] = _NEEDS_HOME_TILE[game][1:]
