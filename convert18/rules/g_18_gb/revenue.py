"""What routes earn: a hex pays once, and there are bonuses for ports, crossings, distance and spanning the compass."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import combinations, permutations

from convert18.kit import (
    Bonus,
    FoundRun,
    Hex,
    Operator,
    Phase,
    Reach,
    Route,
    Rulebook,
    RunBonus,
    Searcher,
    State,
    Stop,
    Train,
    TurnVar,
    claims,
    reach,
    routes,
    searching,
    trains,
)
from convert18.mechanics import meeting_routes
from convert18.rules.g_18_gb import privates
from convert18.rules.g_18_gb.scenarios import scenario
from convert18.title import tile as printed
from convert18.title.setup import Setup

_SPANS = ("NS", "EW")
_PER_HEX = 10  # For an express, as the crow flies.

_IN_ANY_ORDER = TurnVar(False)


def add_to(book: Rulebook) -> None:
    book.replace(routes.route_bonuses, _bonuses)
    book.replace(routes.run_bonuses, _joint_spans)
    book.replace(routes.site_finds, _is_priced_alike_both_ways)
    book.replace(searching.best_run, _best_run)


def _bonuses(game: State, operator: Operator, train: Train) -> list[Bonus]:
    ports = (Bonus(each.amount, hex) for each in privates.powers(game, operator, "hex_bonus") for hex in each.hexes)
    setup, reached = game.rules.setup, reach.of(game, operator)
    express = [_express_bonus(setup, reached)] if train.symbol.endswith("X") else []
    return [_each_hex_once(game.phase), *_crossings(game), *_spans(setup, game.phase, reached), *ports, *express]


def _value(stop: Stop | printed.Stop, phase: Phase) -> int:
    revenue = stop.revenue
    return revenue if isinstance(revenue, int) else [revenue[color] for color in phase.tiles if color in revenue][-1]


@lru_cache(maxsize=8)
def _each_hex_once(phase: Phase) -> Bonus:
    """Takes back what the lesser of two stops in a hex would pay."""

    def correction(stops: Sequence[Stop]) -> int:
        if len({stop.hex for stop in stops}) == len(stops):
            return 0
        twins = (pair for pair in combinations(stops, 2) if pair[0].hex is pair[1].hex)
        return -sum(min(_value(stop, phase) for stop in pair) for pair in twins)

    return Bonus(0, worth=lambda route, paid: correction(paid), limit=correction)


def _is_priced_alike_both_ways(game: State, route: Route) -> bool:
    """Of two stops in a hex the site pays the first, which need not be the better."""
    first, last = route.stops[0], route.stops[-1]
    return first.hex is not last.hex or first.revenue == last.revenue


def _crossings(game: State) -> Iterator[Bonus]:
    """The icon on a crossing says what its dual track earns."""
    for hex, icons in game.icons.items():
        if game.laid[hex].tile.color == "blue":
            for amount in (int(icon.name.removeprefix("plus_")) for icon in icons):
                yield Bonus(amount, hex, over="track", worth=partial(_toll, hex, amount))


def _toll(hex: Hex, amount: int, route: Route, paid: Sequence[Stop]) -> int:
    return amount * any(leg.hex is hex and leg.path.track == "dual" for link in route.links for leg in link.legs)


@lru_cache(maxsize=8)
def _express_bonus(setup: Setup, reached: Reach) -> Bonus:
    """For the distance between the first and last stops that are not towns."""
    axes = {hex.id: (2 * hex.x, hex.x + hex.y, hex.x - hex.y) for hex in setup.hexes}  # Each counts half hexes.

    def widest(stops: Iterable[Stop]) -> int:
        points = [axes[stop.hex.id] for stop in stops if stop.kind != "town"]
        return _PER_HEX * max([max(axis) - min(axis) for axis in zip(*points, strict=True)], default=0) // 2

    def worth(route: Route, paid: Sequence[Stop]) -> int:
        counted = [stop for stop in route.stops if stop.kind != "town"]
        return widest((counted[0], counted[-1]))

    return Bonus(widest(reached.stops), worth=worth, limit=widest)


@lru_cache(maxsize=8)
def _spans(setup: Setup, phase: Phase, reached: Reach) -> list[Bonus]:
    """The bonuses for joining opposite points of the compass, where both are in reach. The map shows their values."""
    compass, hexes = scenario(setup)["compass-hexes"], {stop.hex.id for stop in reached.stops}
    boxes = {hex.location_name: hex.tile for hex in setup.hexes}
    return [
        Bonus(_value(box, phase), *(compass[point] for point in span), over="visited")
        for span in _SPANS
        if not any(hexes.isdisjoint(compass[point]) for point in span)
        for box in boxes[f"{span} Bonus"].parts_of(printed.Stop)
    ]


def _open_spans(game: State, operator: Operator) -> list[Bonus]:
    return _spans(game.rules.setup, game.phase, reach.of(game, operator))


def _joint_spans(game: State, operator: Operator) -> list[RunBonus]:
    """Routes that meet may earn a span together. It then goes to the first of them, and none earns one alone."""
    spans, pairs = _open_spans(game, operator), len(trains.runnable(game, operator)) // 2

    def earned(network: Sequence[Route]) -> int:
        hexes = {stop.hex.id for route in network for stop in route.stops}
        return sum(span.amount for span in spans if not any(map(hexes.isdisjoint, span.places)))

    def shares(run: Sequence[Route]) -> list[int]:
        choices = _groupings(run, _IN_ANY_ORDER[game])
        best = max(choices, key=lambda grouping: (sum(map(earned, grouping)), len(grouping)))
        joint = {network[0].train: earned(network) for network in best}
        return [joint.get(route.train, 0) - earned([route]) for route in run]

    return [RunBonus(pairs * sum(span.amount for span in spans), shares)] if spans and pairs else []


def _meet(one: Route, other: Route) -> bool:
    return any(stop.kind != "offboard" and stop in other.stops for stop in one.stops)


def _groupings(run: Sequence[Route], in_any_order: bool) -> list[list[list[Route]]]:
    """Each way to divide routes into networks. The site joins a route only to those that are listed before it."""
    found: list[list[list[Route]]] = [[]]
    for route in run:
        longer = []
        for grouping in found:
            longer.append([*grouping, [route]])
            for at, network in enumerate(grouping):
                if in_any_order or any(_meet(route, other) for other in network):
                    longer.append([*grouping[:at], [*network, route], *grouping[at + 1 :]])
        found = longer
    return [each for each in found if all(len(meeting_routes.networks(network, _meet)) == 1 for network in each)]


def _best_run(game: State, operator: Operator, searcher: Searcher) -> FoundRun:
    """With three trains or more, find the best run whatever its order, and then an order in which it earns that."""
    if len(trains.runnable(game, operator)) < 3 or not _open_spans(game, operator):
        return searcher.usual(game, operator)
    unordered = game.copy()
    _IN_ANY_ORDER[unordered] = True
    found = searcher.usual(unordered, operator)
    orders = permutations(claims.read(game, operator, found.action.routes))
    written = (FoundRun(searcher.written(game, operator, order), optimal=False) for order in orders)
    best = max(written, key=lambda each: each.revenue)
    return best._replace(optimal=found.optimal and best.revenue == found.revenue)
