"""Draws a title's map, bare or with a position on it."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import cycle

from convert18.errors import TitleError, did_you_mean
from convert18.render import signs, svg
from convert18.render.palette import FAINT, PAPER, ROUTE_COLORS, WHITE, color, tile_color
from convert18.render.position import LaidTile, Marker, Position, Route, Token
from convert18.render.shapes import APOTHEM, RADIUS, Frame
from convert18.render.tiles import TileArt, border_costs, borders, draw_tile
from convert18.title import Hex, Setup, Tile
from convert18.title.geometry import split_coordinate
from convert18.title.tile import Border, Icon
from convert18.title.tile import Frame as Outline

_MARGIN = 70
_NAME_PLACE = -44j
_TAG_PLACE, _TAG_SPACING = -48 - 42j, 42j
_Extras = tuple[Token | Marker, ...]
_Icons = tuple[Icon, ...] | None  # None stands for those of the tile.


def has_map(setup: Setup) -> bool:
    return setup.layout in ("flat", "pointy") and any(not place.empty for place in setup.hexes)


def map_svg(setup: Setup, position: Position | None = None) -> str:
    """A picture of the map: by default as printed, with the home stations."""
    drawer = MapDrawer(setup)
    return drawer.picture("\n".join(drawer.pieces(position or Position.opening(setup))))


class MapDrawer:
    """Draws any number of positions on one map.

    A position is a list of pieces of markup. Each tile is defined once and pieces refer to it, and a piece that has
    not changed is the same text, so a page that steps through a game needs each distinct piece only once.
    """

    def __init__(self, setup: Setup) -> None:
        setup.require("hexes")
        if not has_map(setup):
            raise TitleError(f"{setup.title} has no map for {setup.players} players and these optional rules")
        self._setup = setup
        self._frame = Frame(setup.layout == "pointy")
        self._hexes = {place.id: place for place in setup.hexes if not place.empty}
        self._centres = {name: self._frame.centre(place.x, place.y) for name, place in self._hexes.items()}
        self._arts: dict[tuple[str, LaidTile | None, _Icons], TileArt] = {}
        self._definitions: dict[str, str] = {}
        self._drawn: dict[tuple[str, LaidTile | None, _Icons, _Extras], tuple[str, str, str]] = {}
        self._printed_borders = {name: place.tile.borders for name, place in self._hexes.items() if place.tile.borders}
        self._drawn_borders: dict[tuple[str, tuple[Border, ...]], tuple[str, str]] = {}

    def pieces(self, position: Position) -> list[str]:
        """The markup of a position, from the bottom layer up."""
        below, above = self.around_routes(position)
        return [*below, *self.routes(position), *above, *self.stop_values(position)]

    def around_routes(self, position: Position) -> tuple[list[str], list[str]]:
        """The pieces that lie below a position's routes, and those that lie above them."""
        extras: dict[str, _Extras] = defaultdict(tuple)
        placed: list[Token | Marker] = [*position.tokens, *position.markers]
        for extra in placed:
            extras[extra.hex] += (extra,)
        for name in (*position.tiles, *position.icons, *position.borders, *extras):
            self._hex(name)
        icons = {name: tuple(each) for name, each in position.icons.items()}
        layers = [
            self._layers(place, position.tiles.get(name), icons.get(name), extras[name])
            for name, place in self._hexes.items()
        ]
        under, over, top = zip(*layers, strict=True)
        edges = [
            self._borders(name, tuple(each)) for name, each in {**self._printed_borders, **position.borders}.items()
        ]
        below = (*under, *(lines for lines, _ in edges), *(costs for _, costs in edges))
        return list(filter(None, below)), list(filter(None, (*over, *top)))

    def routes(self, position: Position) -> Iterator[str]:
        """A piece for each route."""
        for route, usual in zip(position.routes, cycle(ROUTE_COLORS), strict=False):
            data, ink = "".join(self._route_data(route, position)), color(route.color, usual)
            if route.dashed:
                yield svg.path(data, WHITE, 11) + svg.path(data, ink, 11, stroke_dasharray="14 10")
            else:
                yield svg.path(data, ink, 22, stroke_linecap="round", opacity=0.85)

    def stop_values(self, position: Position) -> Iterator[str]:
        """A tag for each stop that a route is paid for. Those of one stop are stacked."""
        tags: Counter[tuple[str, int]] = Counter()
        for route, usual in zip(position.routes, cycle(ROUTE_COLORS), strict=False):
            for name, node, value in route.stops:
                places = self._art(self._hex(name), position.tiles.get(name)).arrangement.places
                if not 0 <= node < len(places):
                    raise TitleError(f"the tile on {name} has no stop {node}")
                at = self._centres[name] + places[node].point + _TAG_PLACE + tags[name, node] * _TAG_SPACING
                tags[name, node] += 1
                yield svg.group(signs.value_tag(value, color(route.color, usual)).elements, at)

    def view_of(self, hexes: Iterable[str]) -> dict[str, int] | None:
        """The part of the picture that holds some hexes, if there are any."""
        centres = [self._centres[self._hex(name).id] for name in hexes]
        if not centres:
            return None
        low, high = _bounds(centres, complex(RADIUS, RADIUS) * 1.5)
        box = {"x": low.real, "y": low.imag, "width": (high - low).real, "height": (high - low).imag}
        return {name: round(value) for name, value in box.items()}

    def picture(self, content: str) -> str:
        """An `svg` element with the coordinates, every tile that `pieces` has used so far, and this markup."""
        reach = complex(APOTHEM, RADIUS) if self._frame.pointy else complex(RADIUS, APOTHEM)
        low, high = _bounds(self._centres.values(), reach + complex(_MARGIN, _MARGIN))
        size = high - low
        paper = svg.markup([svg.box((low + high) / 2, size.real, size.imag, PAPER), *self._coordinates(low, high)])
        definitions = "\n".join(f'<g id="{name}">{markup}</g>' for markup, name in self._definitions.items())
        body = f"<defs>\n{definitions}\n</defs>\n{paper}\n{content}"
        return svg.picture(body, low, size, f"Map of {self._setup.title}", scale=0.6)

    def _hex(self, name: str) -> Hex:
        if name not in self._hexes:
            raise TitleError(f"{self._setup.title} has no hex {name!r}")
        return self._hexes[name]

    def _art(self, place: Hex, laid: LaidTile | None, icons: _Icons = None) -> TileArt:
        key = (place.id, laid, icons)
        if key not in self._arts:
            tile = self._tile(laid.tile) if laid else place.tile
            number, rotation = (tile.name, laid.rotation % 6) if laid else (None, 0)
            self._arts[key] = draw_tile(
                _as_it_lies(tile, place, icons), replace(self._frame, rotation=rotation), number
            )
        return self._arts[key]

    def _borders(self, name: str, edges: tuple[Border, ...]) -> tuple[str, str]:
        """A hex's borders, and the costs that go above those of all hexes."""
        if (name, edges) not in self._drawn_borders:
            drawn = (list(draw(edges, self._frame)) for draw in (borders, border_costs))
            lines, costs = (svg.markup([svg.group(each, self._centres[name])]) if each else "" for each in drawn)
            self._drawn_borders[name, edges] = (lines, costs)
        return self._drawn_borders[name, edges]

    def _tile(self, tile: str | Tile) -> Tile:
        if isinstance(tile, Tile):
            return tile
        if tile not in self._setup.tiles:
            raise TitleError(f"{self._setup.title} has no tile {tile!r}.{did_you_mean(tile, self._setup.tiles)}")
        return self._setup.tiles[tile].tile

    def _layers(self, place: Hex, laid: LaidTile | None, icons: _Icons, extras: _Extras) -> tuple[str, str, str]:
        key = (place.id, laid, icons, extras)
        if key not in self._drawn:
            art, centre = self._art(place, laid, icons), self._centres[place.id]
            top = list(_on_top(place, art, extras))
            top_markup = svg.markup([svg.group(top, centre)]) if top else ""
            self._drawn[key] = (self._use(art.under, centre), self._use(art.over, centre), top_markup)
        return self._drawn[key]

    def _use(self, markup: str, at: complex) -> str:
        if not markup:
            return ""
        if markup not in self._definitions:
            # Named by content, so that several maps on one page, as in a notebook, cannot clash.
            self._definitions[markup] = "t" + hashlib.sha256(markup.encode()).hexdigest()[:10]
        return svg.markup([svg.use(self._definitions[markup], at)])

    def _route_data(self, route: Route, position: Position) -> Iterator[str]:
        for name, index in route.paths:
            art = self._art(self._hex(name), position.tiles.get(name))
            if not 0 <= index < len(art.tile.paths):
                raise TitleError(f"the tile on {name} has no path {index}")
            yield art.arrangement.lines[index].curve.data(self._centres[name])

    def _coordinates(self, low: complex, high: complex) -> Iterator[svg.Element]:
        columns, rows = {}, {}
        for name, centre in self._centres.items():
            letters, number = split_coordinate(name)
            halves = {"letter": letters, "number": str(number)}
            columns[centre.real], rows[centre.imag] = halves[self._setup.axes.x], halves[self._setup.axes.y]
        inset = _MARGIN / 2
        for x, words in sorted(columns.items()):
            yield from (svg.text(words, complex(x, y), 28, FAINT) for y in (low.imag + inset, high.imag - inset))
        for y, words in sorted(rows.items()):
            yield from (svg.text(words, complex(x, y), 28, FAINT) for x in (low.real + inset, high.real - inset))


def _as_it_lies(tile: Tile, place: Hex, icons: _Icons) -> Tile:
    """With the icons that are on its hex now, and any printed outline, which marks a region and so outlasts a tile."""
    outline = () if tile.parts_of(Outline) else place.tile.parts_of(Outline)
    kept = (part for part in tile.parts if icons is None or not isinstance(part, Icon))
    return replace(tile, parts=(*kept, *outline, *(icons or ())))


def _bounds(points: Collection[complex], margin: complex) -> tuple[complex, complex]:
    xs, ys = [point.real for point in points], [point.imag for point in points]
    return complex(min(xs), min(ys)) - margin, complex(max(xs), max(ys)) + margin


def _on_top(place: Hex, art: TileArt, extras: Sequence[Token | Marker]) -> Iterator[svg.Element]:
    """What belongs to the hex and not to its tile: tokens, the name and markers."""
    space = replace(art.space)
    cities = [art.arrangement.places[city.node] for city in art.tile.cities]
    slots: dict[tuple[int | None, int], tuple[complex, float]] = {
        (c, s): (slot, city.radius) for c, city in enumerate(cities) for s, slot in enumerate(city.slots)
    }
    loose = []
    for extra in extras:
        if isinstance(extra, Marker):
            loose.append(signs.marker(f"⊘ {extra.text}" if extra.blocks else extra.text))
        elif (extra.city, extra.slot) in slots:
            at, radius = slots.pop((extra.city, extra.slot))
            yield svg.group(signs.token(extra, radius).elements, at)
        else:
            loose.append(signs.token(extra, 19))
    if place.location_name and not place.hide_location_name:
        near = _NAME_PLACE if art.tile.parts else 0
        forms = signs.name_forms(place.location_name, tile_color(art.tile.color))
        yield signs.best_fit(forms, space, near).placed(space, near)
    for sign in loose:
        yield sign.placed(space, 25j)
