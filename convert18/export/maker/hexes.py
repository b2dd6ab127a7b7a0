"""One tile or hex as 18xx Maker draws it. Its format says where each thing goes, so we lay it out as `render` does."""

import textwrap
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from convert18.export.maker.ledger import Json, Ledger, stated
from convert18.export.maker.track import GAUGES, SCALE, at, custom, degrees, side, tracks
from convert18.render.arrangement import Place, arrange
from convert18.render.palette import BORDER_COLORS, INK, WATER, color
from convert18.render.shapes import APOTHEM, RADIUS, Curve, Frame
from convert18.render.space import Space
from convert18.title import tile as parts
from convert18.title.tile import Stop, Tile

_MOST_SLOTS = 6
_PICTURES = {name: name for name in ("mountain", "water", "river", "swamp", "port", "coal", "meat", "bridge", "tunnel")}
_PICTURES |= {"desert": "cactus", "forest": "tree", "lake": "water", "mine": "mining"}
_STOP_FIELDS = "kind index node revenue slots groups hide loc format style symbol rows route color size"
_USUAL_ROUTE = {"halt": "optional", "pass": "never"}


class Drawing:
    """`where` names the tile or hex in the list of what is left out."""

    def __init__(self, tile: Tile, frame: Frame, ledger: Ledger, where: str) -> None:
        self._tile, self._frame, self._ledger, self._where = tile, frame, ledger, where
        self._items: dict[str, list[Any]] = defaultdict(list)
        self._revenue_table: Json = {}
        self._cities: list[tuple[Stop, Json]] = []
        self._space = Space(frame.pointy)
        arrangement = arrange(tile, frame)
        self._items["track"] += tracks(arrangement, frame)
        for line in arrangement.lines:
            self._space.cover(line.curve.points(6), 9)
        for stop in tile.stops:
            self._stop(stop, arrangement.places[stop.node])
        # Three or more stops that pay alike share one figure, since there is no room for more.
        alike = len(tile.stops) > 2 and len({repr((s.revenue, s.hide, s.format, s.symbol)) for s in tile.stops}) == 1
        for stop in tile.stops[: 1 if alike else None]:
            self._revenue(stop, 0j if alike else arrangement.places[stop.node].point)
        for part in tile.parts:
            self._other_part(part)

    def to_json(self) -> Json:
        ground = self._ledger.tile_color(self._tile.color)
        return stated(color=ground, **self._items, offBoardRevenue=self._revenue_table)

    def add_home(self, sym: str, city: int | None) -> None:
        """A home that is no one free slot is a token beside the cities."""
        index = 0 if city is None and len(self._cities) == 1 else city
        if index is not None and 0 <= index < len(self._cities):
            stop, drawn = self._cities[index]
            if len(drawn.get("companies", ())) < min(stop.slots, _MOST_SLOTS):
                drawn.setdefault("companies", []).append(sym)
                return
        self.add_token(sym)

    def add_token(self, sym: str, destination: bool = False) -> None:
        token = stated(company=sym, destination=destination, width=14)
        self._items["tokens"].append(token | self._room(30, 30, 0))

    def add_private(self, sym: str) -> None:
        self._items["companies"].append({"label": sym} | self._room(60, 22, 50j))

    def add_text(self, text: str, near: complex, size: int = 11) -> None:
        lines = textwrap.wrap(text, 16, break_long_words=False)
        width, height = 0.6 * size * max(map(len, lines), default=0) / SCALE, size / SCALE
        centre = self._space.claim(width, height * len(lines), near)
        for row, line in enumerate(lines):
            baseline = centre + 1j * height * (row + 0.85 - len(lines) / 2)
            self._items["names"].append({"name": line, "fontSize": size} | at(baseline))

    def _room(self, width: float, height: float, near: complex) -> Json:
        return at(self._space.claim(width / SCALE, height / SCALE, near))

    def _leave_out(self, what: str) -> None:
        self._ledger.leave_out(what, self._where)

    def _stop(self, stop: Stop, place: Place) -> None:
        self._ledger.leave_out_rest(stop, _STOP_FIELDS, "stops", self._where)
        if stop.route != _USUAL_ROUTE.get(stop.kind, "mandatory"):
            self._leave_out("`route` of stops")
        if stop.kind == "offboard" or stop.style == "hidden":
            return
        self._space.take(place.discs, place.radius + 4)
        drawn = at(place.point) | stated(groups=list(stop.groups))
        if stop.is_city:
            self._city(stop, place, drawn)
        elif stop.kind == "halt":
            self._items["centerTowns"].append(drawn | {"color": "white"})
        elif stop.style != "dot" and sum(stop.node in path.nodes for path in self._tile.paths) in (1, 2):
            self._items["towns"].append(drawn | {"rotation": degrees(place.heading / 1j) % 180})
        else:
            self._items["centerTowns"].append(drawn)

    def _city(self, stop: Stop, place: Place, drawn: Json) -> None:
        if not 1 <= stop.slots <= _MOST_SLOTS:
            self._leave_out(f"a city's slots, where there are none or more than {_MOST_SLOTS}")
        drawn["size"] = min(max(stop.slots, 1), _MOST_SLOTS)
        if stop.slots > 2 or (len(self._tile.cities) > 1 and stop.slots):
            drawn["width"] = round(place.radius * SCALE)
        else:  # Its full size is larger than ours.
            self._space.take((place.point + (disc - place.point) / SCALE for disc in place.discs), 28 / SCALE)
        if stop.slots == 2 and (rotation := degrees(place.slots[1] - place.slots[0]) % 180):
            drawn["rotation"] = rotation
        if stop.kind == "pass":
            drawn["pass"] = True
        self._items["cities"].append(drawn)
        self._cities.append((stop, drawn))

    def _revenue(self, stop: Stop, near: complex) -> None:
        def amount(paid: int, phase: str = "") -> int | str:
            text = (stop.format or "%d").replace("%d", str(paid)).replace("%s", str(paid))
            return f"D{text}" if phase == "diesel" else text if stop.format else paid

        if stop.kind == "offboard" and stop.groups and (stop.hide or not isinstance(stop.revenue, Mapping)):
            self._leave_out("`groups` of offboards")
        if stop.hide or not (stop.revenue or stop.symbol):
            return
        if isinstance(stop.revenue, Mapping) and not self._revenue_table:
            cells = [{"color": self._ledger.tile_color(k), "value": amount(v, k)} for k, v in stop.revenue.items()]
            rows = 2 if stop.rows > 1 or len(cells) > 4 else 1
            width = sum(10 * max(len(str(cell["value"])), 2) + 5 for cell in cells) / rows
            table = stated(revenues=cells, rows=rows, groups=list(stop.groups))
            self._revenue_table = table | self._room(width, 20 * rows, near)
            return
        value: int | str
        if isinstance(stop.revenue, Mapping):
            self._leave_out("the colours of a second table of revenues")
            value = "/".join(str(amount(paid, phase)) for phase, paid in stop.revenue.items())
        else:
            value = stop.symbol or amount(stop.revenue)
        width = max(28, 17 * len(str(value))) if len(str(value)) > 2 else 28
        self._items["values"].append({"value": value} | self._room(width, 28, near + 30 - 40j))

    def _other_part(self, part: parts.Part) -> None:
        match part:
            case parts.Label(text):
                self._label(text, {})
            case parts.FutureLabel(text, phase):
                self._label(text or "", stated(color=phase and self._ledger.tile_color(phase)))
            case parts.Upgrade():
                self._terrain(part)
            case parts.Icon():
                self._icon(part)
            case parts.Border():
                self._border(part)
            case parts.Stub(edge):
                self._items["track"].append({"type": "straight", "side": side(edge, self._frame), "end": 0.125})
            case parts.Partition():
                corners = (self._frame.toward(corner - 0.5) * RADIUS for corner in (part.a, part.b))
                ink = self._ledger.color(BORDER_COLORS.get(part.type or "", WATER))
                self._items["track"].append(custom(Curve.line(*corners), self._frame) | {"color": ink, "width": 5})
                self._ledger.leave_out_rest(part, "a b type", "partitions", self._where)
            case parts.Frame() | parts.Stripes():
                self._leave_out("frames and stripes")
            case parts.Path() if part.ignore or part.track not in GAUGES:
                self._leave_out("`ignore` of track, or a gauge of the title's own")

    def _label(self, text: str, style: Json) -> None:
        self._items["labels"].append({"label": text} | style | self._room(18 * len(text), 24, -50 - 25j))

    def _terrain(self, upgrade: parts.Upgrade) -> None:
        pictures = [_PICTURES[kind] for kind in upgrade.terrain if kind in _PICTURES]
        for place, picture in enumerate(pictures or [""]):
            cost = upgrade.cost if place == 0 and upgrade.cost else None
            self._items["terrain"].append(stated(type=picture, cost=cost) | self._room(34, 38, 0))
        for kind in upgrade.terrain:
            if kind not in _PICTURES:
                self._picture_by_name(kind)

    def _icon(self, icon: parts.Icon) -> None:
        self._ledger.leave_out_rest(icon, "image name loc large", "icons", self._where)
        if picture := _PICTURES.get(icon.image.rpartition("/")[2]):
            self._items["icons"].append({"type": picture} | self._room(32, 32, 50j))
        else:
            self._picture_by_name(icon.name)

    def _picture_by_name(self, name: str) -> None:
        self._ledger.leave_out("pictures, whose names are printed instead", name)
        self.add_text(f"({name})", 50j, 8)

    def _border(self, border: parts.Border) -> None:
        number = side(border.edge, self._frame)
        if not border.type:
            self._items["removeBorders"].append(number)
            return
        ink = self._ledger.color(color(border.color, BORDER_COLORS.get(border.type, INK)))
        self._items["borders"].append(stated(side=number, color=ink, dashed=border.type == "province"))
        if border.cost:
            near = self._frame.toward(border.edge) * APOTHEM
            self._items["terrain"].append({"cost": border.cost} | self._room(28, 24, near))
