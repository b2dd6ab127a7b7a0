"""Draws one tile: its ground and track, and above them its stops and signs."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from convert18.render import signs, svg
from convert18.render.arrangement import Arrangement, Line, Place, arrange
from convert18.render.palette import BORDER_COLORS, FAINT, GRID, INK, WATER, WHITE, color, tile_color
from convert18.render.shapes import APOTHEM, RADIUS, Curve, Frame, path_data, polar, unit
from convert18.render.space import Space
from convert18.title import tile as parts
from convert18.title.tile import Stop, Tile

TRACK_WIDTH = 10


@dataclass(frozen=True, slots=True)
class TileArt:
    """A tile at one rotation, drawn around 0. Routes go between its two layers."""

    tile: Tile
    under: str
    over: str
    arrangement: Arrangement
    space: Space
    """What room is left. Copy it before claiming any."""


@dataclass(frozen=True, slots=True)
class _Design:
    """Tiles that look alike are equal, whatever their names and titles."""

    looks: str
    tile: Tile = field(compare=False)


def draw_tile(tile: Tile, frame: Frame, number: str | None = None) -> TileArt:
    """`number` is printed small, as on a tile from the supply."""
    art = _draw_design(_Design(repr((tile.color, tile.parts)), tile), frame)
    if not number:
        return art
    space = replace(art.space)
    sign = signs.Sign(svg.text_width(number, 13), 11, [svg.text(number, 0, 13, fill_opacity=0.65)])
    return replace(art, over=art.over + sign.placed(space, 32 + 72j), space=space)


@lru_cache(maxsize=4096)
def _draw_design(design: _Design, frame: Frame) -> TileArt:
    tile, space = design.tile, Space(frame.pointy)
    arrangement = arrange(tile, frame)
    under = [*_ground(tile, frame, space), *_track(arrangement.lines, space)]
    over = [*_stops(tile, arrangement, space), *_signs(tile, frame, arrangement, space)]
    return TileArt(tile, svg.markup(under), svg.markup(over), arrangement, space)


def tile_svg(tile: Tile, layout: str | None = "flat", rotation: int = 0) -> str:
    """A picture of one tile."""
    frame = Frame(layout == "pointy", rotation)
    art = draw_tile(tile, frame)
    size = complex(APOTHEM, RADIUS) * 2 if frame.pointy else complex(RADIUS, APOTHEM) * 2
    size += 8 + 8j
    return svg.picture(
        art.under + svg.markup(borders(tile.borders, frame)) + art.over, -size / 2, size, f"Tile {tile.name}", 0.5
    )


def borders(edges: Iterable[parts.Border], frame: Frame) -> Iterator[svg.Element]:
    """Drawn apart from the tile, since they straddle two hexes and outlast it."""
    for border in edges:
        if border.type:
            ink = color(border.color, BORDER_COLORS.get(border.type, INK))
            dashes = "4 12" if border.type == "province" else None
            side = f"M{path_data(*frame.side(border.edge))}"
            yield svg.path(side, ink, 7, stroke_linecap="round", stroke_dasharray=dashes)


def border_costs(edges: Iterable[parts.Border], frame: Frame) -> Iterator[svg.Element]:
    for border in edges:
        if border.cost:
            sign = signs.marker(str(border.cost), BORDER_COLORS.get(border.type or "", INK), WHITE)
            yield svg.group(sign.elements, frame.toward(border.edge) * APOTHEM)


def _ground(tile: Tile, frame: Frame, space: Space) -> Iterator[svg.Element]:
    fill = tile_color(tile.color)
    # A border of no type joins two hexes into one area.
    joined = {border.edge % 6 for border in tile.borders if not border.type}
    yield svg.polygon(frame.corners(), fill, fill if joined else GRID, 1.5)
    for stripes in tile.parts_of(parts.Stripes):
        for edge in (0, 2, 4):
            corner = frame.toward(edge + 0.5) * RADIUS
            sides = (frame.toward(edge - 0.5) * RADIUS - corner, frame.toward(edge + 1.5) * RADIUS - corner)
            yield svg.polygon([corner, *(corner + side * 0.42 for side in sides)], tile_color(stripes.color))
    if joined:
        yield svg.path(
            "".join(f"M{path_data(*frame.side(edge))}" for edge in range(6) if edge not in joined), GRID, 1.5
        )
    for outline in tile.parts_of(parts.Frame):
        space.cover((point for edge in range(6) for point in Curve.line(*frame.side(edge)).points(8)), 12)
        yield svg.polygon(frame.corners(RADIUS - 7), "none", color(outline.color), 9)
        if outline.color2:
            yield svg.polygon(frame.corners(RADIUS - 7), "none", color(outline.color2), 9, stroke_dasharray="15.5")
    for partition in tile.parts_of(parts.Partition):
        yield _partition(partition, frame)
    for stub in tile.parts_of(parts.Stub):
        ends = [frame.toward(stub.edge) * distance for distance in (APOTHEM, APOTHEM - 22)]
        space.cover(ends, 10)
        yield svg.path(f"M{path_data(*ends)}", INK, TRACK_WIDTH)


def _partition(partition: parts.Partition, frame: Frame) -> svg.Element:
    def corner(number: int, shift: int) -> complex:
        at = frame.toward(number - 0.5) * RADIUS
        return at + (frame.toward(number - 0.5 + shift) * RADIUS - at) * 0.25

    start, end = corner(partition.a, partition.a_shift), corner(partition.b, partition.b_shift)
    end = start + (end - start) * (partition.length or 1)
    bend = (start + end) / (2 if partition.length else 4)
    ink = BORDER_COLORS.get(partition.type or "", WATER)
    dashes = "4 12" if partition.type == "province" else None
    data = f"M{path_data(start)}Q{path_data(bend, end)}"
    return svg.path(data, ink, 6, stroke_linecap="round", stroke_dasharray=dashes)


def _track(lines: Sequence[Line], space: Space) -> Iterator[svg.Element]:
    for line in lines:
        space.cover(line.curve.points(6), 9)
        if line.spike:
            across = line.curve.heading(0) * 8j
            tip = [line.curve.start + across, line.curve.end, line.curve.start - across]
            hollow = line.path.track in ("narrow", "dual")
            yield svg.polygon(tip, WHITE, INK, 3) if hollow else svg.polygon(tip, INK)
    # Track that shares no end crosses without joining, which a white edge shows.
    for network in _networks(line for line in lines if not line.spike):
        yield svg.path("".join(line.curve.data() for line in network), WHITE, TRACK_WIDTH + 4, stroke_opacity=0.8)
        for gauge in dict.fromkeys(line.path.track for line in network):
            yield from _rails(gauge, "".join(line.curve.data() for line in network if line.path.track == gauge))


def _rails(gauge: str, data: str) -> Iterator[svg.Element]:
    if gauge == "future":
        yield svg.path(data, FAINT, 5, stroke_dasharray="6 6")
        return
    yield svg.path(data, INK, 3 if gauge == "thin" else TRACK_WIDTH)
    if gauge in ("narrow", "dual"):
        yield svg.path(data, WHITE, 5, stroke_dasharray="10 9" if gauge == "narrow" else None)


def _networks(lines: Iterable[Line]) -> list[list[Line]]:
    def ends(line: Line) -> set[parts.End | int]:
        return {end if end.node is None else end.node for end in (line.path.a, line.path.b)}

    networks: list[list[Line]] = []
    for line in lines:
        met = [network for network in networks if any(ends(line) & ends(other) for other in network)]
        networks = [network for network in networks if network not in met]
        networks.append([*(other for network in met for other in network), line])
    return networks


def _stops(tile: Tile, arrangement: Arrangement, space: Space) -> Iterator[svg.Element]:
    for node, place in zip(tile.nodes, arrangement.places, strict=True):
        paths = sum(node.node in path.nodes for path in tile.paths)
        if not isinstance(node, Stop):
            if any(node.node in line.path.nodes and not line.spike for line in arrangement.lines):
                yield svg.circle(place.point, TRACK_WIDTH / 2, INK)
        elif node.kind != "offboard" and node.style != "hidden":
            space.take(place.discs, place.radius + 4)
            yield from _city(node, place) if node.is_city else _town(node, place, paths)


def _city(city: Stop, place: Place) -> Iterator[svg.Element]:
    ink = color(city.outline)
    if city.kind == "pass":
        peak = [place.point + polar(place.radius * 2.1, angle) for angle in (30, 150, 270)]
        yield svg.polygon(peak, tile_color(city.color), INK, 2)
    if len(place.slots) > 1:
        # A thick, round-cornered line through the slots is the shape that holds them all.
        ring = place.slots[:-1] if len(place.slots) > 6 else place.slots
        for paint, width in ((ink, 2 * place.radius + 4), (WHITE, 2 * place.radius - 1)):
            yield svg.polygon(ring, paint, paint, width, stroke_linejoin="round", stroke_linecap="round")
    for disc in place.discs:
        yield svg.circle(disc, place.radius, WHITE, ink, 1.5 if len(place.slots) > 1 else 3)
    if city.boom:
        yield _boom_ring(place.point, place.radius + 5)


def _town(town: Stop, place: Place, paths: int) -> Iterator[svg.Element]:
    if town.kind == "halt":
        yield svg.circle(place.point, 9, WHITE, INK, 4)
    elif town.style == "rect" or (town.style is None and paths in (1, 2)):
        bar = f"M{path_data(place.point + place.heading * 17j, place.point - place.heading * 17j)}"
        yield svg.path(bar, INK, 10)
    else:
        yield svg.circle(place.point, 11, INK, WHITE, 2.5)
    if town.boom or town.to_city:
        yield _boom_ring(place.point, 18)


def _boom_ring(at: complex, radius: float) -> svg.Element:
    return svg.group([svg.circle(at, radius, "none", INK, 2)], stroke_dasharray="5 4")


def _signs(tile: Tile, frame: Frame, arrangement: Arrangement, space: Space) -> Iterator[svg.Element]:
    for border in tile.borders:
        if border.cost:
            space.take([frame.toward(border.edge) * APOTHEM], 18)
    paying = [stop for stop in tile.stops if signs.revenue_forms(stop)]
    if len(paying) > 2 and all(stop.revenue == paying[0].revenue for stop in paying):
        yield from _revenue(paying[0], 0, space)
    else:
        for stop in paying:
            point = arrangement.places[stop.node].point
            beside = point + (unit(point) * 8 if abs(point) > 20 else 14 - 2j)
            yield from _revenue(stop, 10j if stop.kind == "offboard" else beside, space)
    for words in filter(None, tile.labels):
        yield signs.label(words).placed(space, -58)
    for upgrade in tile.upgrades:
        yield signs.terrain(upgrade).placed(space, 45j if tile.stops else 0)
    for future in tile.parts_of(parts.FutureLabel):
        yield signs.future_label(future).placed(space, -58)
    for icon in tile.icons:
        yield signs.icon(icon).placed(space, 45 + 25j)


def _revenue(stop: Stop, near: complex, space: Space) -> Iterator[svg.Element]:
    if stop.kind != "offboard" and not isinstance(stop.revenue, int):
        near += 25j - 14
    yield signs.best_fit(signs.revenue_forms(stop), space, near).placed(space, near, pull=2)
