"""What makes a run legal, and what it earns. Its routes form one network that takes in the home station."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product

from convert18.kit import Hex, Link, Operator, Route, Rulebook, State, Stop, TrainModel, routes, stations
from convert18.mechanics.meeting_routes import routes_must_meet
from convert18.rules.g_1862 import charters, freight, track
from convert18.rules.g_1862.charters import EXPRESS, FREIGHT, LOCAL
from convert18.rules.g_1862.fleet import kind_of

_SUBSIDY_FOR_A_HEX = 10


def add_to(book: Rulebook) -> None:
    book.replace(routes.track_pool, lambda game, train, model: train)
    book.adjust(routes.stop_length, lambda game, stop, model, usual: 0 if kind_of(model) == FREIGHT else usual)
    book.replace(routes.link_length, lambda game, link, model: freight.length_of(link))
    book.replace(routes.route_objection, _route_objection)
    book.replace(routes.run_objection, _run_objection)
    routes_must_meet(book)
    book.replace(routes.stop_revenue, lambda game, stop, model: value_of(game, stop))
    book.replace(routes.priced, _priced)
    book.adjust(routes.run_subsidy, lambda game, operator, run, recorded: recorded or sum(subsidies(run)))


def value_of(game: State, stop: Stop) -> int:
    if isinstance(stop.revenue, int):
        return stop.revenue
    return stop.revenue[game.rules.constants["REAL_PHASE_TO_REV_PHASE"][game.phase.name]]


def market_of(stop: Stop) -> Stop | str:
    """What pays only once in a run: a stop, or all the stops of an offboard area."""
    return stop.groups[0] if stop.groups else stop


def is_town(stop: Stop) -> bool:
    return stop.kind == "town"


def area_color(stop: Stop) -> str | None:
    return stop.laid.tile.color if stop.kind == "offboard" else None


def _route_objection(game: State, route: Route) -> str | None:
    first, last = route.stops[0], route.stops[-1]
    if is_town(first) or is_town(last):
        return "a route may not end in a town"
    if area_color(first) and area_color(first) == area_color(last):
        return "a route may not join two ports, or two red areas"
    if (track.is_london(first) or track.is_london(last)) and not track.has_link(game, route.operator):
        return f"{route.operator} has no link to London"
    return None


def _run_objection(game: State, run: Sequence[Route]) -> str | None:
    if not run:
        return None
    home = charters.home_city(game, run[0].operator)
    if home not in stations.cities_of(game, run[0].operator) or all(home not in route.stops for route in run):
        return "one route must include the home station"
    return freight.objection(run)


def stops_paid(model: TrainModel) -> int:
    """For how many cities and offboards a local or an express is paid."""
    assert not isinstance(model.distance, int)
    return model.distance[0].pay


def _choices(route: Route, chains: Sequence[freight.Chain]) -> Iterator[tuple[Stop, ...]]:
    """The sets of stops, towns aside, for which a route could be paid."""
    if kind_of(route.model) == FREIGHT:
        ends = next(chain.ends for chain in chains if route in chain.routes)
        yield tuple(stop for stop in (route.stops[0], route.stops[-1]) if stop in ends)
    else:
        stops = [stop for stop in route.stops if not is_town(stop)]
        yield from combinations(stops, min(len(stops), stops_paid(route.model)))


def _priced(game: State, operator: Operator, run: Sequence[Route]) -> routes.Takings:
    chains = freight.chains_of(run)
    values = {stop: value_of(game, stop) for route in run for stop in route.stops}

    def estimate(choice: Sequence[Sequence[Stop]]) -> int:
        """The site chooses as if each stop of an offboard area paid, though only the first does."""
        return sum([values[stop] for stop in set[Stop]().union(*choice)])

    spent: set[Stop | str] = set()
    chosen = max(product(*[_choices(route, chains) for route in run]), key=estimate)
    for route, stops, subsidy in zip(run, chosen, subsidies(run), strict=True):
        towns_pay = kind_of(route.model) not in (EXPRESS, FREIGHT)
        paying = [stop for stop in route.stops if stop in stops or (towns_pay and is_town(stop))]
        route.paid = [stop for stop in paying if market_of(stop) not in spent]
        route.revenue, route.subsidy = sum([values[stop] for stop in route.paid]), subsidy
        spent.update(map(market_of, paying))
    for chain in chains:
        chain.routes[0].revenue += freight.bonus(game, *map(chain.terminus, chain.ends))
    return routes.Takings(tuple(run), 0, sum([route.subsidy for route in run]))


def hexes_under(links: Sequence[Link]) -> set[Hex]:
    return {leg.hex for link in links for leg in link.legs}


def subsidies(run: Sequence[Route]) -> Iterator[int]:
    """Each hex earns for the first local train that runs through it."""
    served: set[Hex] = set()
    for route in run:
        hexes = hexes_under(route.links) - served if kind_of(route.model) == LOCAL else set()
        served |= hexes
        yield _SUBSIDY_FOR_A_HEX * len(hexes)
