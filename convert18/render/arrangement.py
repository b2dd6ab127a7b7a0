"""Where a tile's stops and track go. A title says only what joins what, so this looks for a clear arrangement."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product

from convert18.render.shapes import APOTHEM, Curve, Frame, polar, unit
from convert18.title.tile import End, Part, Path, Stop, Tile

LANE_SPACING = 17
TOWN_RADIUS = 11
_ALONG_TRACK = (0.5, 0.38, 0.62, 0.28, 0.72, 0.2, 0.8)


@dataclass(frozen=True, slots=True)
class Place:
    """Where a node is."""

    point: complex
    heading: complex = 1
    """The way the track runs through it, or the way its slots line up."""
    through: tuple[Curve, float] | None = None
    """The one curve between two edges on which it sits, and how far along."""
    slots: tuple[complex, ...] = ()
    radius: float = TOWN_RADIUS
    """Of each slot."""

    @property
    def discs(self) -> tuple[complex, ...]:
        return self.slots or (self.point,)


@dataclass(frozen=True, slots=True)
class Line:
    path: Path
    curve: Curve
    """It starts at an edge if the path has one."""
    spike: bool
    """It is drawn as a point, because routes end here."""


@dataclass(frozen=True, slots=True)
class Arrangement:
    places: tuple[Place, ...]
    """By node."""
    lines: tuple[Line, ...]
    """For `tile.paths` and then `tile.future_paths`."""


def arrange(tile: Tile, frame: Frame) -> Arrangement:
    # Tiles that differ only in what is printed on them share one search.
    nodes = (replace(node, revenue=0, index=0) if isinstance(node, Stop) else node for node in tile.nodes)
    return _arrange((*nodes, *tile.parts_of(Path)), frame)


@lru_cache(maxsize=4096)
def _arrange(parts: tuple[Part, ...], frame: Frame) -> Arrangement:
    planner = _Planner(Tile("", "", parts), frame)
    places = planner.best_places()
    return Arrangement(tuple(places), tuple(planner.line(path, places) for path in planner.paths))


@dataclass(frozen=True, slots=True)
class _Option:
    place: Place
    cost: float
    track: Sequence[complex]
    """Points along the track from the node's edges to it."""


class _Planner:
    def __init__(self, tile: Tile, frame: Frame) -> None:
        self.frame = frame
        self.nodes = tile.nodes
        self.paths = tile.paths + tile.future_paths
        self.stops = [stop for stop in tile.stops if stop.kind != "offboard"]
        self.slot_radius = _slot_radius(tile.cities)
        self.plain_track = [p for path in self.paths if not path.nodes for p in self.line(path, ()).curve.points(14)]

    def best_places(self) -> list[Place]:
        """Improves the places of two nodes at a time, since one alone can seldom get out of the other's way."""
        options = [self._options(node) for node in range(len(self.nodes))]
        chosen = [min(choices, key=lambda option: round(option.cost, 3)) for choices in options]
        shown = [stop.node for stop in self.stops]
        for one, other in list(zip(shown, shown[1:] + shown[:1], strict=True))[
            : None if len(shown) > 2 else len(shown) - 1
        ]:
            rest = [chosen[node] for node in shown if node not in (one, other)]
            ones, others = (
                [(option, option.cost + sum(_clash(option, fixed) for fixed in rest)) for option in options[node]]
                for node in (one, other)
            )
            chosen[one], chosen[other] = _best_pair(ones, others)
        return [option.place for option in chosen]

    def line(self, path: Path, places: Sequence[Place]) -> Line:
        a, b = (path.a, path.b) if path.a.edge is not None else (path.b, path.a)
        offboard = any(getattr(self.nodes[node], "kind", None) == "offboard" for node in path.nodes)
        if a.node is not None and b.node is not None:
            start, end = places[a.node].point, places[b.node].point
            shift = unit(end - start) * 1j * _lane_offset(a)
            return Line(path, Curve.line(start + shift, end + shift), False)
        if offboard or path.terminal:
            start, inward = self._entry(a)
            return Line(path, Curve.line(start, start + inward * (28 if path.terminal == 2 else 44)), True)
        return Line(path, self._across(a, b) if b.node is None else self._inward(a, places[b.node]), False)

    def _entry(self, end: End) -> tuple[complex, complex]:
        """Where track crosses an edge, and the way in."""
        outward = self.frame.toward(end.edge or 0)
        return outward * complex(APOTHEM, _lane_offset(end)), -outward

    def _across(self, a: End, b: End) -> Curve:
        (start, heading), (end, inward) = self._entry(a), self._entry(b)
        return Curve.arc(start, heading, end, -inward)

    def _inward(self, edge: End, place: Place) -> Curve:
        start, heading = self._entry(edge)
        if place.through:
            curve, t = place.through
            return curve.until(t) if abs(curve.start - start) < 1 else curve.reversed().until(1 - t)
        # Lanes stay side by side where a city is wide enough to hide their ends.
        end = place.point - (heading * 1j * _lane_offset(edge) * 0.9 if place.slots and edge.lanes < 4 else 0)
        bend = start + heading * abs(end - start) * 0.45
        return Curve(start, (start + 2 * bend) / 3, (end + 2 * bend) / 3, end)

    def _options(self, index: int) -> list[_Option]:
        node = self.nodes[index]
        if not isinstance(node, Stop) or node.kind == "offboard":
            return [_Option(Place(0), 0, ())]
        own = [path for path in self.paths if index in path.nodes]
        edges = [end for path in own for end in (path.a, path.b) if end.edge is not None]
        options = []
        for place, cost in self._candidates(node, own, edges):
            place = self._with_slots(node, place)
            overhang = sum(max(0, place.radius + 2 - self.frame.margin(disc)) for disc in place.discs)
            track = [point for edge in edges for point in self._inward(edge, place).points(14)]
            options.append(_Option(place, cost + 4 * overhang + _crossing(place, self.plain_track), track))
        return options

    def _candidates(self, stop: Stop, own: Sequence[Path], edges: Sequence[End]) -> list[tuple[Place, float]]:
        """Places worth trying, each with a cost for how far it is from the natural one."""
        alone = len(self.stops) == 1
        passes_through = len(own) == len(edges) == 2 and edges[0].edge != edges[1].edge
        curve = self._across(*edges) if passes_through and not any(path.terminal for path in own) else None
        wanted = self._stated_place(stop)
        if curve and (stop.is_town or not alone):
            on_track = [Place(curve.at(t), curve.heading(t), (curve, t)) for t in _ALONG_TRACK]
            natural = curve.at(0.5) if wanted is None else wanted
            near = [(place, abs(place.point - natural) / 4) for place in on_track]
            if wanted is None or min(cost for _, cost in near) < 5:
                return near
        if wanted is not None:
            points = [wanted * scale for scale in (1, 0.85, 0.7, 1.15)] if wanted else [0j]
        elif alone and not self.plain_track:
            wanted, points = 0j, [0j]
        else:
            wanted = self._natural_place(stop, edges)
            points = [wanted, 0j, *(self.frame.toward(n / 2) * distance for distance in (48, 60) for n in range(12))]
        entries = [self._entry(edge)[0] for edge in edges]
        return [(Place(point, _heading(point, entries)), abs(point - wanted) / 3) for point in points]

    def _stated_place(self, stop: Stop) -> complex | None:
        if stop.loc == "center":
            return 0j
        try:
            edge = float(stop.loc or "")
        except ValueError:
            return None
        return self.frame.toward(edge) * (50 if edge.is_integer() else 55) if math.isfinite(edge) else None

    def _natural_place(self, stop: Stop, edges: Sequence[End]) -> complex:
        if len(self.stops) == 1 or (len(edges) > 2 and sum(other.is_city for other in self.stops) == stop.is_city):
            return 0j
        if edges:
            return sum(self.frame.toward(edge.edge or 0) for edge in edges) / len(edges) * 52
        return polar(40 if len(self.stops) == 2 else 50, 195 + 360 * self.stops.index(stop) / len(self.stops))

    def _with_slots(self, stop: Stop, place: Place) -> Place:
        if not stop.is_city or stop.slots < 1:
            return place
        count, radius = min(stop.slots, 12), self.slot_radius
        ring = count - 1 if count > 6 else count
        spread = radius / math.sin(math.pi / ring) if ring > 1 else 0
        along = unit(place.point) * 1j if abs(place.point) > 20 else 1
        first = along * polar(spread, 180 if ring == 2 else 180 / ring + 90)
        slots = [place.point + first * polar(1, 360 * n / ring) for n in range(ring)] + [place.point] * (count - ring)
        return replace(place, slots=tuple(slots), radius=radius)


def _best_pair(
    ones: Sequence[tuple[_Option, float]], others: Sequence[tuple[_Option, float]]
) -> tuple[_Option, _Option]:
    least, best = math.inf, (ones[0][0], others[0][0])
    for (one, one_cost), (other, other_cost) in product(ones, others):
        if one_cost + other_cost < least and (cost := round(one_cost + other_cost + _clash(one, other), 3)) < least:
            least, best = cost, (one, other)
    return best


def _slot_radius(cities: Sequence[Stop]) -> float:
    slots = sum(city.slots for city in cities)
    if len(cities) <= 1:
        return 25 if slots <= 3 else 23 if slots == 4 else 20
    return 24 if slots <= 2 else 21 if slots <= 4 else 19 if slots <= 6 else 14


def _lane_offset(end: End) -> float:
    """Clockwise from the middle of the edge. Lane 0 is the furthest that way."""
    return ((end.lanes - 1) / 2 - end.lane) * min(LANE_SPACING, 80 / end.lanes)


def _heading(point: complex, entries: Sequence[complex]) -> complex:
    if len(entries) == 2:
        return unit(unit(entries[0] - point) - unit(entries[1] - point))
    return unit(entries[0] - point) if entries else 1


def _crossing(place: Place, track: Sequence[complex]) -> float:
    """The cost of other track running under a stop, where it would seem to join it."""
    nearest = min([abs(point - disc) for disc in place.discs for point in track], default=math.inf)
    return 3 * max(0, place.radius + 13 - nearest)


def _clash(one: _Option, other: _Option) -> float:
    gap = min(abs(a - b) for a in one.place.discs for b in other.place.discs) - one.place.radius - other.place.radius
    crowding = 6 * max(0, 4 - gap) + max(0, 22 - gap) / 3
    return crowding + _crossing(one.place, other.track) + _crossing(other.place, one.track)
