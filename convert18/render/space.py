"""Finds room in a hex for text and signs. The hex is a grid of cells, held as the bits of one integer."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache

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
        for point in points:
            self.covered |= _shifted(_disc(round(radius)), _offset(point))

    def take(self, points: Iterable[complex], radius: float) -> None:
        for point in points:
            self.taken |= _shifted(_disc(round(radius)), _offset(point))

    def claim(self, width: float, height: float, near: complex, pull: float = 1) -> complex:
        """Take the clearest box of this size, and give its centre. `pull` is how much it matters to be `near`."""
        _, point, cells = self._best(width, height, near, pull)
        self.taken |= cells
        return point

    def cost(self, width: float, height: float, near: complex) -> float:
        """How bad the box that `claim` would take is."""
        return self._best(width, height, near, 1)[0]

    def _best(self, width: float, height: float, near: complex, pull: float) -> tuple[float, complex, int]:
        box, outside = (
            _box(math.ceil(width / _CELL / 2 - 0.3), math.ceil(height / _CELL / 2 - 0.3)),
            _outside(self.pointy),
        )
        best = (math.inf, 0j, 0)
        for distance, point, offset in _spots(self.pointy, complex(round(near.real + 1e-6), round(near.imag + 1e-6))):
            cost = distance * pull / 12
            if cost >= best[0]:
                break
            cells = _shifted(box, offset)
            cost += 4 * (cells & self.taken).bit_count() + (cells & self.covered).bit_count()
            cost += 1.5 * (cells & outside).bit_count()
            if cost < best[0]:
                best = (cost, point, cells)
        return best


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
def _centres(pointy: bool) -> list[complex]:
    frame = Frame(pointy)
    points = (complex(x, y) * _CELL for x, y in _grid(24, 24) if (x + y) % 2 == 0)
    return [point for point in points if frame.margin(point) > 9]


@lru_cache(maxsize=256)
def _spots(pointy: bool, near: complex) -> list[tuple[float, complex, int]]:
    """Every centre for a box, the nearest first."""
    return sorted(((abs(point - near), point, _offset(point)) for point in _centres(pointy)), key=lambda spot: spot[0])
