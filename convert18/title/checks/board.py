"""The grid, the printed track, and the parts of hexes and tiles."""

import re
from collections import Counter
from collections.abc import Iterator

from convert18.errors import did_you_mean
from convert18.title.board import Hex
from convert18.title.checks.flaws import ANY_CODE, FATAL, ODD, SUSPECT, WRONG, Flaw, Scope, misspelling_of
from convert18.title.geometry import STEPS
from convert18.title.tile import Border, Junction, Partition, Path, Stop, Stub, Tile, Upgrade

COLORS = (
    *("white", "yellow", "green", "brown", "gray", "red", "blue", "purple", "orange", "salmon", "sepia", "black"),
    *("navy", "pink", "gray60", "gray50", "gray40", "empty", "none", "diesel"),
)
_GAUGES = ("broad", "narrow", "dual", "future", "thin")
_ROUTES = ("mandatory", "optional", "never")
_BORDERS = ("impassable", "mountain", "water", "province", "divider", "offboard")


def check(scope: Scope) -> Iterator[Flaw]:
    setup = scope.setup
    hexes = [place for place in {place.id: place for place in setup.hexes}.values() if not place.empty]
    if hexes and (setup.layout not in STEPS or setup.axes.x == setup.axes.y):
        text = "the map needs a LAYOUT of :flat or :pointy, with letters along one axis and numbers along the other"
        yield Flaw(FATAL, "grid", "", "", text)
    elif hexes:
        yield from _grid(hexes)
    for place in hexes:
        yield from _tile("hexes", place.id, place.tile)
    for name, supply in setup.tiles.items():
        yield from _tile("tiles", name, supply.tile)


def check_color(section: str, entry: str, field: str, color: str) -> Iterator[Flaw]:
    """Colours are an open set, so only one that is close to a usual colour is a mistake."""
    if color not in COLORS and (meant := "gray" if color == "grey" else misspelling_of(color, COLORS)):
        yield Flaw(WRONG, section, entry, field, f"no colour is called {color!r}. Did you mean {meant!r}?", color)


def _grid(hexes: list[Hex]) -> Iterator[Flaw]:
    """Neighbours differ by an even number of steps along the two axes together."""
    [(parity, _)] = Counter((place.x + place.y) % 2 for place in hexes).most_common(1)
    taken: dict[tuple[int, int], str] = {}
    for place in hexes:
        other = taken.setdefault((place.x, place.y), place.id)
        if other != place.id:
            yield Flaw(FATAL, "hexes", place.id, "", f"it lies where {other} does")
        elif (place.x + place.y) % 2 != parity:
            text = "it is off the grid, where it touches no other hex: along a row or column the numbers go in twos"
            yield Flaw(FATAL, "hexes", place.id, "", text, remedy=ANY_CODE)
        elif edges := [str(edge) for edge in place.tile.exits if place.adjacent[edge] is None]:
            yield Flaw(SUSPECT, "hexes", place.id, "code", f"its track runs off the map at edge {' and '.join(edges)}")


def _tile(section: str, name: str, tile: Tile) -> Iterator[Flaw]:
    yield from check_color(section, name, "color", tile.color)
    for part in tile.parts:
        if isinstance(part, Stop) and not isinstance(part.revenue, int):
            for color in part.revenue:
                yield from check_color(section, name, "code", color)
        if cause := _unusable(part, tile):
            yield Flaw(FATAL, section, name, "code", cause)
        for key, value, known in _choices(part):
            if value is not None and value not in known:
                gravity = WRONG if misspelling_of(value, known) else ODD
                text = f"no {key} is called {value!r}.{did_you_mean(value, known)}"
                yield Flaw(gravity, section, name, "code", text, value)


def _choices(part: object) -> Iterator[tuple[str, str | None, tuple[str, ...]]]:
    if isinstance(part, Path):
        yield "track", part.track, _GAUGES
    elif isinstance(part, Stop):
        yield "route", part.route, _ROUTES
    elif isinstance(part, Border):
        yield "type of border", part.type, _BORDERS


def _unusable(part: object, tile: Tile) -> str | None:
    match part:
        case Path(a=a, b=b) if a.node is not None and b.node is not None:
            if a.node == b.node or all(isinstance(tile.nodes[node], Junction) for node in part.nodes):
                return "a path joins a node to itself, or two junctions"
        case Stop(revenue=revenue, slots=slots, visit_cost=visit_cost, loc=loc):
            if revenue == {}:
                return f"a {part.kind} has a revenue for no colour"
            if min(slots, visit_cost) < 0:
                return f"a {part.kind} has a negative {'number of slots' if slots < 0 else 'visit_cost'}"
            if part.is_town and loc and not re.fullmatch(r"center|-?[0-9]{1,9}(\.[0-9]+)?", loc):
                return f"a town's loc is an edge or `center`, not {loc!r}"
        case Border(edge=edge) | Stub(edge=edge) if not 0 <= edge < 6:
            return f"there is no edge {edge}: they run from 0 to 5"
        case Partition(a=a, b=b) if max(a, b) > 6:
            return f"there is no corner {max(a, b)}: they run from 0 to 5"
        case Upgrade(cost=cost) | Border(cost=cost) if cost and cost < 0:
            return "its terrain costs less than nothing"
    return None
