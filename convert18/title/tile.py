"""A tile and its parts, as printed: at rotation 0 and with nothing placed on it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, TypeVar

from convert18.title.tile_language import parse_tile

Revenue = int | Mapping[str, int]


@dataclass(frozen=True, slots=True)
class Stop:
    """A city, town, offboard, halt or pass."""

    kind: str
    index: int
    """Its place among all the parts. Game files name it by this: city `57-0-<index>`, route node `H12-<index>`."""
    node: int
    """Its place among the tile's stops and junctions, by which paths refer to it."""
    revenue: Revenue = 0
    slots: int = 0
    groups: tuple[str, ...] = ()
    visit_cost: int = 1
    route: str = "mandatory"
    hide: bool = False
    loc: str | None = None
    format: str | None = None
    boom: bool = False
    to_city: bool = False
    outline: str | None = None
    style: str | None = None
    symbol: str | None = None
    color: str | None = None
    size: int = 1
    rows: int = 1

    @property
    def is_city(self) -> bool:
        return self.kind in ("city", "pass")

    @property
    def is_town(self) -> bool:
        return self.kind in ("town", "halt")


@dataclass(frozen=True, slots=True)
class Junction:
    """A point where track meets and a train may take any branch."""

    index: int
    node: int


@dataclass(frozen=True, slots=True)
class End:
    """One end of a path: an edge or a node, never both. It is lane `lane` of `lanes`."""

    edge: int | None = None
    node: int | None = None
    lanes: int = 1
    lane: int = 0


@dataclass(frozen=True, slots=True)
class Path:
    """One line of track. Track written with `lanes:n` is n paths."""

    a: End
    b: End
    track: str = "broad"
    terminal: int = 0
    """Not 0 where a route must end on this path. 2 differs from 1 only in how it is drawn."""
    ignore: bool = False

    @property
    def edges(self) -> tuple[int, ...]:
        return tuple(end.edge for end in (self.a, self.b) if end.edge is not None)

    @property
    def nodes(self) -> tuple[int, ...]:
        return tuple(end.node for end in (self.a, self.b) if end.node is not None)


@dataclass(frozen=True, slots=True)
class Label:
    text: str


@dataclass(frozen=True, slots=True)
class FutureLabel:
    """A label that the hex gains with its tile of `color`."""

    label: str | None = None
    color: str | None = None


@dataclass(frozen=True, slots=True)
class Upgrade:
    """What it costs to lay the next tile here."""

    cost: int = 0
    terrain: tuple[str, ...] = ()
    size: int | None = None
    loc: str | None = None


@dataclass(frozen=True, slots=True)
class Border:
    edge: int
    type: str | None = None
    cost: int | None = None
    color: str | None = None


@dataclass(frozen=True, slots=True)
class Icon:
    image: str
    name: str
    sticky: bool = False
    blocks_lay: bool = False
    large: bool = False
    loc: str | None = None


@dataclass(frozen=True, slots=True)
class Stub:
    """An edge that the first tile laid here must run to."""

    edge: int


@dataclass(frozen=True, slots=True)
class Partition:
    """A line across the hex from corner `a` to corner `b`. Corner n lies just before edge n, going clockwise."""

    a: int
    b: int
    a_shift: int = 0
    b_shift: int = 0
    type: str | None = None
    restrict: str | None = None
    length: float | None = None

    @property
    def inner(self) -> tuple[int, ...]:
        """The edges on one side that track may join to each other."""
        low, high = sorted((self.a, self.b))
        return () if self.restrict == "outer" else tuple(range(low, high))

    @property
    def outer(self) -> tuple[int, ...]:
        """The same for the other side."""
        low, high = sorted((self.a, self.b))
        return () if self.restrict == "inner" else (*range(low), *range(high, 6))


@dataclass(frozen=True, slots=True)
class Frame:
    color: str | None = None
    color2: str | None = None


@dataclass(frozen=True, slots=True)
class Stripes:
    color: str | None = None


Part = Stop | Junction | Path | Label | FutureLabel | Upgrade | Border | Icon | Stub | Partition | Frame | Stripes
_P = TypeVar("_P", bound=Part)


@dataclass(frozen=True, slots=True)
class Tile:
    """A tile design. The views of `parts` keep their order, and are worked out on each use."""

    name: str
    color: str
    parts: tuple[Part, ...] = field(default=(), hash=False)

    @classmethod
    def from_json(cls, name: str, color: str, parts: Iterable[Mapping[str, Any]]) -> "Tile":
        built: list[Part] = []
        nodes = 0
        for index, part in enumerate(parts):
            built.append(_part(part, index, nodes))
            nodes += isinstance(built[-1], Stop | Junction)
        return cls(name, color, tuple(built))

    @classmethod
    def from_code(cls, name: str, color: str, code: str) -> "Tile":
        """From the tile language: `city=revenue:20;path=a:0,b:_0`."""
        return cls.from_json(name, color, parse_tile(code))

    def parts_of(self, kind: type[_P]) -> tuple[_P, ...]:
        return tuple(part for part in self.parts if isinstance(part, kind))

    @property
    def nodes(self) -> tuple[Stop | Junction, ...]:
        """What `End.node` indexes."""
        return tuple(part for part in self.parts if isinstance(part, Stop | Junction))

    @property
    def stops(self) -> tuple[Stop, ...]:
        return self.parts_of(Stop)

    @property
    def cities(self) -> tuple[Stop, ...]:
        """What the `city` of a corporation or an ability indexes. A pass is a city."""
        return tuple(stop for stop in self.stops if stop.is_city)

    @property
    def towns(self) -> tuple[Stop, ...]:
        """A halt is a town."""
        return tuple(stop for stop in self.stops if stop.is_town)

    @property
    def paths(self) -> tuple[Path, ...]:
        """The track that exists, without `future_paths`."""
        return tuple(path for path in self.parts_of(Path) if path.track != "future")

    @property
    def future_paths(self) -> tuple[Path, ...]:
        return tuple(path for path in self.parts_of(Path) if path.track == "future")

    @property
    def exits(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(edge for path in self.paths for edge in path.edges))

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(label.text for label in self.parts_of(Label))

    @property
    def upgrades(self) -> tuple[Upgrade, ...]:
        return self.parts_of(Upgrade)

    @property
    def borders(self) -> tuple[Border, ...]:
        return self.parts_of(Border)

    @property
    def icons(self) -> tuple[Icon, ...]:
        return self.parts_of(Icon)


_PLAIN_PARTS: dict[str, type[Part]] = {
    "label": Label,
    "future_label": FutureLabel,
    "upgrade": Upgrade,
    "border": Border,
    "icon": Icon,
    "stub": Stub,
    "partition": Partition,
    "frame": Frame,
    "stripes": Stripes,
}
_STOP_DEFAULTS: dict[str, dict[str, Any]] = {
    "city": {"slots": 1},
    "pass": {"slots": 1, "route": "never", "color": "gray"},
    "halt": {"route": "optional"},
    "town": {},
    "offboard": {},
}


def _part(part: Mapping[str, Any], index: int, node: int) -> Part:
    kind = part["kind"]
    if kind == "path":
        if len(part) == 3:
            return _plain_path(part["a"], part["b"])
        a, b = _end(part["a"], *part.get("a_lane", ())), _end(part["b"], *part.get("b_lane", ()))
        return Path(a, b, part.get("track", "broad"), part.get("terminal", 0), part.get("ignore", False))
    if kind == "junction":
        return Junction(index, node)
    values: dict[str, Any] = {key: tuple(value) if isinstance(value, list) else value for key, value in part.items()}
    if kind in _STOP_DEFAULTS:
        return Stop(index=index, node=node, **(_STOP_DEFAULTS[kind] | values))
    del values["kind"]
    if kind == "icon":
        values.setdefault("name", values["image"].rpartition("/")[2])
    return _PLAIN_PARTS[kind](**values)


@lru_cache(maxsize=1024)
def _plain_path(a: int | str, b: int | str) -> Path:
    """Most of every map and tile set is the same few."""
    return Path(_end(a), _end(b))


def _end(place: int | str, lanes: int = 1, lane: int = 0) -> End:
    return End(None, int(place[1:]), lanes, lane) if isinstance(place, str) else End(place, None, lanes, lane)
