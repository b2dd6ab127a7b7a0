"""Finds room in a hex for text and signs. The hex is a grid of cells, held as the bits of one integer."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from operator import itemgetter

from convert18.render.shapes import Frame

_CELL = 4
_HALF = 36
"""Cells from the centre to the side of the grid, which leaves room around the hex."""
_SIDE = 2 * _HALF + 1


@dataclass(slots=True)
class Space:
    pointy: bool
    covered: int = 0
    """Cells that track runs through. Text may lie over them at need."""
    taken: int = 0
    """Cells that hold a stop or text."""

    def cover(self, points: Iterable[complex], radius: float) -> None:
        self.covered |= _discs(points, radius)

    def take(self, points: Iterable[complex], radius: float) -> None:
        self.taken |= _discs(points, radius)

    def claim(self, width: float, height: float, near: complex, pull: float = 1) -> complex:
        """Take the clearest box of this size, and give its centre. `pull` is how much it matters to be `near`."""
        reach = _reach(width, height)
        _, point = _clearest(self.pointy, self.covered, self.taken, reach, _rounded(near), pull, math.inf)
        self.taken |= _shifted(_box(*reach), _offset(point))
        return point

    def cost(self, width: float, height: float, near: complex, most: float = math.inf) -> float:
        """How bad the box that `claim` would take is, or `most` if it is worse than that."""
        return _clearest(self.pointy, self.covered, self.taken, _reach(width, height), _rounded(near), 1, most)[0]


@lru_cache(maxsize=4096)
def _clearest(
    pointy: bool, covered: int, taken: int, reach: tuple[int, int], near: complex, pull: float, most: float
) -> tuple[float, complex]:
    """The least cost of a box, and its centre. Counting cells is slow, so a spot is dropped as soon as it has lost."""
    overhangs, best = _overhangs(pointy, reach), 0j
    whole = _box(*reach)
    first = (whole & -whole).bit_length() - 1
    box = whole >> first  # The hex is moved under the box, so that only a few rows are counted.
    for distance, point, offset in _spots(pointy, near):
        cost = distance * pull / 12
        if cost >= most:
            break
        if offset not in overhangs:
            overhangs[offset] = 1.5 * (_shifted(whole, offset) & _outside(pointy)).bit_count()
        if (cost := cost + overhangs[offset]) < most and (shift := first + offset) >= 0:
            if (cost := cost + 4 * (taken >> shift & box).bit_count()) < most:
                if (cost := cost + (covered >> shift & box).bit_count()) < most:
                    most, best = cost, point
    return most, best


@cache
def _overhangs(pointy: bool, reach: tuple[int, int]) -> dict[int, float]:
    """By offset, what a box costs for lying outside the hex. It is filled as it is needed."""
    return {}


def _reach(width: float, height: float) -> tuple[int, int]:
    return math.ceil(width / _CELL / 2 - 0.3), math.ceil(height / _CELL / 2 - 0.3)


def _rounded(point: complex) -> complex:
    """To a cell, so that few orders of the spots are needed."""
    return complex(round(point.real / _CELL + 1e-6), round(point.imag / _CELL + 1e-6)) * _CELL


def _discs(points: Iterable[complex], radius: float) -> int:
    disc, cells = _disc(round(radius)), 0
    for point in points:
        cells |= _shifted(disc, _offset(point))
    return cells


def _offset(point: complex) -> int:
    return round(point.imag / _CELL + 1e-6) * _SIDE + round(point.real / _CELL + 1e-6)


def _shifted(cells: int, offset: int) -> int:
    return cells << offset if offset >= 0 else cells >> -offset


def _cells(members: Iterable[tuple[int, int]]) -> int:
    return sum(1 << (y + _HALF) * _SIDE + x + _HALF for x, y in members)


def _grid(across: int, down: int) -> list[tuple[int, int]]:
    across, down = min(across, _HALF), min(down, _HALF)
    return [(x, y) for y in range(-down, down + 1) for x in range(-across, across + 1)]


@cache
def _disc(radius: int) -> int:
    reach = radius // _CELL
    return _cells((x, y) for x, y in _grid(reach, reach) if math.hypot(x, y) * _CELL <= radius)


@cache
def _box(across: int, down: int) -> int:
    return _cells(_grid(across, down))


@cache
def _outside(pointy: bool) -> int:
    frame = Frame(pointy)
    return _cells((x, y) for x, y in _grid(_HALF, _HALF) if frame.margin(complex(x, y) * _CELL) < 2)


@cache
def _centres(pointy: bool) -> list[tuple[complex, int]]:
    frame = Frame(pointy)
    points = (complex(x, y) * _CELL for x, y in _grid(24, 24) if (x + y) % 2 == 0)
    return [(point, _offset(point)) for point in points if frame.margin(point) > 9]


@lru_cache(maxsize=1024)
def _spots(pointy: bool, near: complex) -> list[tuple[float, complex, int]]:
    """Every centre for a box, the nearest first."""
    return sorted([(abs(point - near), point, offset) for point, offset in _centres(pointy)], key=itemgetter(0))
