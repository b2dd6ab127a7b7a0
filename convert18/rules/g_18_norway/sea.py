"""Ships and harbours. Sea lanes are narrow track, and a harbour is a city off the coast with room for everyone."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from convert18.kit import (
    Leg,
    Operator,
    Route,
    Rulebook,
    State,
    Stop,
    Token,
    Train,
    TrainModel,
    abilities,
    board,
    opening,
    reach,
    routes,
    stations,
    tokens,
    trains,
)
from convert18.rules.g_18_norway.nationalisation import STATE_RAILWAY
from convert18.rules.g_18_norway.privileges import full_cities_passed, has_switcher
from convert18.title import tile as printed

_SEA = "narrow"


def add_to(book: Rulebook) -> None:
    _join_ferry_lines_to_all_track(book)
    book.after(opening.set_up, _open_harbours)
    book.replace(reach.closed_track, _sea_lanes)
    book.adjust(tokens.token_reach, _with_harbours)
    book.after(tokens.after_placing, _renew_harbour_right)
    book.replace(tokens.waits_for_station, lambda game, operator, usual: True)

    book.adjust(reach.can_run, _or_is_on_the_coast)
    book.replace(routes.may_use_link, lambda game, link, model: all(_is_open_to(model, leg) for leg in link.legs))
    book.adjust(routes.route_stations, lambda game, operator, usual: [*usual, *_ports_held(game, operator)])
    book.adjust(
        routes.is_dead_end, lambda game, operator, stop, usual: usual and stop not in _ports_held(game, operator)
    )
    book.adjust(routes.route_objection, _harbours_serve_only_ships)
    book.replace(routes.site_finds, _unless_one_hop_from_a_harbour)


def is_ship(game: State, train: Train) -> bool:
    return trains.model(game, train).gauge == _SEA


def _join_ferry_lines_to_all_track(book: Rulebook) -> None:
    """They are printed as thin track, which by itself would join nothing."""

    def joined(tile: printed.Tile) -> printed.Tile:
        parts = (
            replace(part, track="dual") if isinstance(part, printed.Path) and part.track == "thin" else part
            for part in tile.parts
        )
        return replace(tile, parts=tuple(parts))

    book.setup = replace(
        book.setup,
        hexes=tuple(replace(hex, tile=joined(hex.tile)) for hex in book.setup.hexes),
        tiles={name: replace(supply, tile=joined(supply.tile)) for name, supply in book.setup.tiles.items()},
    )


def _harbours(game: State) -> list[tuple[Stop, Stop]]:
    """Each port city, with its harbour."""
    pairs = game.rules.constants["CITY_HARBOR_MAP"].items()
    return [(board.tile_on(game, port).cities[0], board.tile_on(game, harbour).cities[0]) for port, harbour in pairs]


def _open_harbours(game: State) -> None:
    state = game.rules.corporations[STATE_RAILWAY]
    for _, harbour in _harbours(game):
        stations.put(game, stations.add_token(game, state), harbour)
    stations.delete_reservations(game, state)
    for corporation in game.corporations:
        _grant_harbour_right(game, corporation)


def _grant_harbour_right(game: State, operator: Operator) -> None:
    hexes = tuple(game.rules.constants["HARBOR_HEXES"])
    abilities.grant(game, abilities.new(operator, "token", hexes=hexes, extra_slot=True, from_owner=True))


def _renew_harbour_right(game: State, operator: Operator, token: Token, city: Stop) -> None:
    if city.hex.id in game.rules.constants["HARBOR_HEXES"]:
        _grant_harbour_right(game, operator)


def _ports_held(game: State, operator: Operator) -> list[Stop]:
    """The cities in whose harbours an operator has a station."""
    own = stations.cities_of(game, operator)
    return [port for port, harbour in _harbours(game) if harbour in own]


def _sea_lanes(game: State, operator: Operator) -> Collection[Leg]:
    return reach.track_of_gauge(game, _SEA)


def _with_harbours(game: State, operator: Operator, cities: Sequence[Stop]) -> Sequence[Stop]:
    """A harbour is open to an operator that gets to its city by land or by sea."""
    if not abilities.has(game, operator, "token"):
        return cities
    starts = routes.route_stations(game, operator)
    reached = (
        *reach.of(game, operator).hexes,
        *reach.traced(game, operator, starts=starts, skip_gauge="broad", avoid=()).hexes,
    )
    return [*cities, *(harbour for port, harbour in _harbours(game) if port.hex in reached)]


def _or_is_on_the_coast(game: State, operator: Operator, usual: bool) -> bool:
    return usual or any(leg.path.track == _SEA for stop in routes.route_stations(game, operator) for leg in stop.legs)


def _is_open_to(model: TrainModel, leg: Leg) -> bool:
    """Ships keep to the sea lanes, and trains keep off them."""
    return (leg.path.track == _SEA) == (model.gauge == _SEA)


def _harbours_serve_only_ships(game: State, route: Route, usual: str | None) -> str | None:
    """A ship may start from, or run through, the city of one of its corporation's harbours."""
    operator, by_sea = route.operator, is_ship(game, route.train)
    if not by_sea and set(route.stops).isdisjoint(stations.cities_of(game, operator)):
        return f"a train's route must include a station of {operator}"
    passed = full_cities_passed(game, route)
    if len(passed) > has_switcher(game, route.train) and not (
        by_sea and set(passed) <= set(_ports_held(game, operator))
    ):
        return f"{operator} may not run through {passed[-1].hex.id}"
    return usual


def _unless_one_hop_from_a_harbour(game: State, route: Route) -> bool:
    """The site finds a route of two stops in a game file only by a station in one of them."""
    return len(route.stops) > 2 or not set(route.stops).isdisjoint(stations.cities_of(game, route.operator))
