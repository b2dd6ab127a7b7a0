"""Track and places in 18xx Maker's terms. Its hex is 150 across, and its sides count clockwise from 1."""

import cmath
import math
from collections.abc import Iterator

from convert18.export.maker.ledger import Json, stated
from convert18.render.arrangement import Arrangement, Line
from convert18.render.shapes import APOTHEM, Curve, Frame
from convert18.title.tile import Path

SCALE = 75 / APOTHEM
GAUGES = {"broad": None, "narrow": "narrow", "dual": "dual", "thin": "line", "future": "dashed"}
_BENDS = {1: "sharp", 2: "gentle", 3: "straight"}


def side(edge: int, frame: Frame) -> int:
    """Side 1 is the bottom of a flat hex, and the left of a pointy one."""
    return (edge - frame.pointy) % 6 + 1


def at(point: complex) -> Json:
    """An angle, clockwise from the bottom, and a share of the way to a side. Even 0 stops automatic placing."""
    return {"angle": degrees(point / 1j) if abs(point) > 1 else 0, "percent": round(abs(point) / APOTHEM, 2)}


def degrees(direction: complex) -> int:
    return round(math.degrees(cmath.phase(direction))) % 360


def tracks(arrangement: Arrangement, frame: Frame) -> Iterator[Json]:
    """The named kinds of track wherever one fits, since people will edit the file."""
    lines = list(arrangement.lines)
    while lines:
        line = lines.pop(0)
        path, gauge = line.path, stated(gauge=GAUGES.get(line.path.track))
        places = [arrangement.places[node] for node in path.nodes]
        if not _is_single(path) or not path.edges:
            yield custom(line.curve, frame) | {"sides": [side(edge, frame) for edge in path.edges]} | gauge
        elif line.spike:
            yield {"type": "offboard", "side": side(path.edges[0], frame)} | gauge
        elif not places and path.edges[0] != path.edges[1]:
            yield _across(*path.edges, frame=frame) | gauge
        elif places and places[0].through and (onward := _onward(path, lines)):
            lines.remove(onward)
            yield _across(*path.edges, *onward.path.edges, frame=frame) | gauge
        elif places and not places[0].through and abs(places[0].point) < 1:
            yield {"side": side(path.edges[0], frame)} | gauge
        else:
            yield custom(line.curve, frame) | {"sides": [side(edge, frame) for edge in path.edges]} | gauge


def custom(curve: Curve, frame: Frame) -> Json:
    """18xx Maker turns a path a quarter on a pointy map."""
    turn = -1j if frame.pointy else 1
    points = (point * turn * SCALE for point in (curve.start, curve.first, curve.second, curve.end))
    start, *rest = (f"{round(point.real, 1) + 0.0:g} {round(point.imag, 1) + 0.0:g}" for point in points)
    return {"type": "custom", "path": f"M {start} C {', '.join(rest)}"}


def _is_single(path: Path) -> bool:
    return path.a.lanes == path.b.lanes == 1


def _onward(path: Path, lines: list[Line]) -> Line | None:
    """The other half of the one curve on which a stop sits."""
    others = (line for line in lines if line.path.nodes == path.nodes and line.path.track == path.track)
    return next((line for line in others if _is_single(line.path)), None)


def _across(*edges: int, frame: Frame) -> Json:
    start, end = edges if (edges[1] - edges[0]) % 6 <= 3 else reversed(edges)
    return {"type": _BENDS[(end - start) % 6], "side": side(start, frame)}
