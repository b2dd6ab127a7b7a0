"""A tile on its hex, drawn in plain characters, and its track in words."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from convert18.engine.board.graph import Hex
from convert18.engine.board.tiles import Tile
from convert18.title.tile import End, Path, Revenue, Stop

WIDTH = 25
Picture = tuple[str, ...]


class _Frame(NamedTuple):
    """Places are complex numbers, column + row * 1j, measured from the middle."""

    outline: Picture
    edges: tuple[complex, ...]
    names: tuple[complex, ...]  # Where each neighbour's name is centred.


_FLAT = _Frame(
    (
        "",
        "       +---------+",
        "      /           \\",
        "     /             \\",
        "    /               \\",
        "   +                 +",
        "    \\               /",
        "     \\             /",
        "      \\           /",
        "       +---------+",
        "",
    ),
    (4j, -7 + 2j, -7 - 2j, -4j, 7 - 2j, 7 + 2j),
    (5j, -10 + 3j, -10 - 3j, -5j, 10 - 3j, 10 + 3j),
)
_POINTY = _Frame(
    (
        "",
        "          _.+._",
        "      _.-'     '-._",
        "    +'             '+",
        "    |               |",
        "    |               |",
        "    |               |",
        "    +._           _.+",
        "       '-._   _.-'",
        "           '+'",
        "",
    ),
    (-4 + 3j, -8 + 0j, -4 - 3j, 4 - 3j, 8 + 0j, 4 + 3j),
    (-7 + 4j, -11 + 0j, -7 - 4j, 7 - 4j, 11 + 0j, 7 + 4j),
)
_MIDDLE = 12 + 5j
_BYPASS = 0.5j  # Straight track bends this far to one side, to pass a stop in the middle.
_OTHER_TRACK = {"narrow": ":", "dual": "="}
_SAMPLES = 16


def picture(tile: Tile, hex: Hex, layout: str | None) -> Picture:
    """A city is `( )`, with a space for each slot, and a town is `o`. Track of `*` does not meet that of `#`."""
    frame = _POINTY if layout == "pointy" else _FLAT
    canvas = [list(row.ljust(WIDTH)) for row in frame.outline]

    def write(text: str, place: complex) -> None:
        place += _MIDDLE
        left = max(0, min(round(place.real) - len(text) // 2, WIDTH - len(text)))
        canvas[round(place.imag)][left : left + len(text)] = text

    nodes = [_place(tile, node, frame) for node in range(len(tile.nodes))]
    for path in tile.paths:
        start, end = (frame.edges[at.edge or 0] if at.node is None else nodes[at.node] for at in (path.a, path.b))
        bend = (start + end) / 2 if path.nodes else start * _BYPASS if start == -end and 0j in nodes else 0j
        mark = _OTHER_TRACK.get(path.track) or ("*" if _is_apart(path, tile) else "#")
        for step in range(_SAMPLES + 1):
            along = step / _SAMPLES
            place = (1 - along) ** 2 * start + 2 * along * (1 - along) * bend + along**2 * end
            write(mark, place)
    for node, place in zip(tile.nodes, nodes, strict=True):
        if isinstance(node, Stop):
            write(f"({' ' * max(1, node.slots)})" if node.is_city else "o", place)
    for neighbour, place in zip(hex.adjacent, frame.names, strict=False):
        if neighbour:
            write(neighbour.id, place)
    return tuple("".join(row) for row in canvas)


def _is_apart(path: Path, tile: Tile) -> bool:
    """Whether it is plain track that shares no edge with any other, and is not the tile's first."""
    others = (other for other in tile.paths if other is not path)
    is_alone = all(set(path.edges).isdisjoint(other.edges) for other in others)
    return is_alone and not path.nodes and path is not tile.paths[0]


def _place(tile: Tile, node: int, frame: _Frame) -> complex:
    """One stop lies in the middle, and each of several towards its own track."""
    if len(tile.nodes) == 1:
        return 0j
    exits = [frame.edges[edge] for edge in sorted(tile.exits_of(node))]
    if not exits:
        return frame.edges[(1 + node * 6 // len(tile.nodes)) % 6] * 0.45
    mean = sum(exits) / len(exits)
    return (mean if abs(mean) > 2 and len(exits) > 1 else exits[0] * 0.8) * 0.75


def features(tile: Tile) -> str:
    """Such as "green, city 30 with 2 slots"."""
    stops = (
        f"{stop.kind} {_revenue(stop.revenue)}" + (f" with {stop.slots} slots" if stop.slots > 1 else "")
        for stop in tile.design.stops
    )
    return ", ".join([tile.color, *([tile.label] if tile.label else []), *stops])


def _revenue(revenue: Revenue) -> str:
    return "/".join(map(str, revenue.values())) if isinstance(revenue, Mapping) else str(revenue)


def track(tile: Tile, hex: Hex) -> str:
    """What it joins, such as "D4-D8" or "city to D4 C7"."""
    return ", ".join(dict.fromkeys(_joins(tile, hex))) or "no track"


def _joins(tile: Tile, hex: Hex) -> Iterator[str]:
    def beyond(end: End) -> str:
        return neighbour_name(hex, end.edge or 0)

    for number, node in enumerate(tile.nodes):
        if exits := sorted(tile.exits_of(number)):
            kind = node.kind if isinstance(node, Stop) else "junction"
            yield f"{kind} to {' '.join(neighbour_name(hex, edge) for edge in exits)}"
    yield from (f"{beyond(path.a)}-{beyond(path.b)}" for path in tile.paths if not path.nodes)


def neighbour_name(hex: Hex, edge: int) -> str:
    neighbour = hex.adjacent[edge]
    return neighbour.id if neighbour else "edge"
