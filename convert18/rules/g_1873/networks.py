"""Where a railway's routes may go, how they must hang together, and what they earn."""

from collections.abc import Collection, Hashable, Sequence

from convert18.kit import Operator, Route, State, Stop, Train, reach, routes, stations
from convert18.rules.g_1873 import concessions, equipment, mines
from convert18.rules.g_1873.charters import CLOSED, card
from convert18.rules.g_1873.equipment import DIESEL, SECTIONS
from convert18.rules.g_1873.track import STATE_GAUGE


def is_diesel(train: Train) -> bool:
    return train.symbol == DIESEL


def factory_revenue(game: State, stop: Stop) -> int:
    factory = game.rules.constants["FACTORY_INFO"].get(stop.hex.id)
    return int(factory["revenue"]) if factory else 0


def mine_rates(game: State) -> dict[str, int]:
    """By hex, what each open mine pays for each size of the largest train that calls."""
    working = (mine for mine in game.minors if mine not in CLOSED[game])
    return {mines.hex_of(game, mine).id: card(game, mine)["multiplier"] for mine in working}


def termini(game: State, railway: Operator, by_diesel: bool) -> list[Stop]:
    """A diesel runs between stations. Other trains may also end at a factory or an open mine."""
    own = stations.cities_of(game, railway)
    if by_diesel:
        return own
    works = (*mine_rates(game), *game.rules.constants["FACTORY_INFO"])
    stops = (stop for name in works for stop in game.laid[game.rules.hexes[name]].stops)
    return list(dict.fromkeys((*own, *(stop for stop in stops if not stations.blocks(game, stop, railway)))))


def stops_in_reach(game: State, railway: Operator, by_diesel: bool) -> Collection[Stop]:
    """A diesel keeps to what the railway's own track joins to its homes and its stations on the concession route."""
    granted = (stop for hex in concessions.hexes_to_build(game, railway) for stop in game.laid[hex].stops)
    if not by_diesel:
        return {*granted, *(stop for hex in reach.of(game, railway).hexes for stop in game.laid[hex].stops)}
    homes, exits = game.charter[railway].homes, game.rules.constants["CONCESSION_ROUTE_EXITS"]
    on_route = {name for route in concessions.routes_of(game, railway) for name in route}
    starts = [
        city
        for city in stations.cities_of(game, railway)
        if city.hex.id in homes
        or (city.hex.id in on_route and city.laid.tile.exits_of(city.printed.node).issuperset(exits[city.hex.id]))
    ]
    return {*granted, *reach.traced(game, railway, starts=starts, skip_gauge=STATE_GAUGE).stops}


def follows(route: Route, concession: Sequence[str]) -> bool:
    return {hex.id for hex in route.hexes} == set(concession)


def route_objection(game: State, route: Route) -> str | None:
    railway, stops, by_diesel = route.operator, route.stops, is_diesel(route.train)
    if not route.links:
        return "a route needs two stops"
    if not {stops[0], stops[-1]}.issubset(termini(game, railway, by_diesel)):
        return f"a route must begin and end at a station{'' if by_diesel else ', a factory or an open mine'}"
    if not by_diesel and len({stop.hex for stop in stops}) < len(stops):
        return "only a diesel may stop twice on a hex"
    if any(follows(route, each) for each in concessions.routes_of(game, railway)):
        return None
    in_reach = stops_in_reach(game, railway, by_diesel)
    for stop in stops:
        if stations.blocks(game, stop, railway):
            return f"{railway} may not run through {stop.hex.id}"
        if stop not in in_reach:
            return f"{stop.hex.id} is not joined to the {'concession route' if by_diesel else 'track'} of {railway}"
    return None


def run_objection(game: State, run: Sequence[Route]) -> str | None:
    if not run:
        return None
    railway = run[0].operator
    whole = {section: train for train in game.trains[railway] for section in SECTIONS[game, train]}
    networks: dict[Hashable, list[int]] = {}
    for route in run:
        key = DIESEL if is_diesel(route.train) else whole.get(route.train, route.train)
        networks[key] = joined(networks.get(key, ()), junctions(game, railway, route.stops))
    if any(len(parts) > 1 for parts in networks.values()):
        return "the routes of one train must all meet, at stops that are open to the railway"
    return None


def junctions(game: State, railway: Operator, stops: Sequence[Stop]) -> int:
    """The stops at which a route can meet another, as bits."""
    return sum(stop.bit for stop in stops if not stations.blocks(game, stop, railway))


def joined(parts: Sequence[int], route: int) -> list[int]:
    """The separate parts of a train's network, once it has one more route."""
    for part in parts:
        if part & route:
            route |= part
    return [*(part for part in parts if not part & route), route]


def revenues(game: State, run: Sequence[Route]) -> list[int]:
    """A hex pays the first diesel and the first other train to stop on it. Its mine pays only the largest."""
    earned, constants = [0] * len(run), game.rules.constants
    if not run:
        return earned
    railway, rates = run[0].operator, mine_rates(game)
    own, served = stations.cities_of(game, railway), set[tuple[bool, str]]()
    for at, route in enumerate(run):
        by_diesel = is_diesel(route.train)
        for stop in route.stops:
            if (by_diesel, stop.hex.id) in served or stations.blocks(game, stop, railway):
                continue
            if by_diesel:
                earned[at] += constants["DIESEL_STOP_REVENUE"] * stop.is_city
            else:
                fare = routes.stop_revenue(game, stop, route.model) if stop in own else constants["STOP_REVENUE"]
                earned[at] += fare * stop.is_city + factory_revenue(game, stop)
        served.update((by_diesel, stop.hex.id) for stop in route.stops)
    for at, route in sorted(enumerate(run), key=lambda entry: -equipment.size(game, entry[1].train)):
        for stop in () if is_diesel(route.train) else route.stops:
            if (rate := rates.pop(stop.hex.id, 0)) and not stations.blocks(game, stop, railway):
                earned[at] += rate * equipment.size(game, route.train)
    return earned
