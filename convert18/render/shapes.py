"""The geometry of a drawn hex. A point is a complex number, with the hex's centre at 0 and y growing downward."""

import cmath
import math
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

RADIUS = 100.0
APOTHEM = RADIUS * math.sqrt(3) / 2


def polar(length: float, degrees: float) -> complex:
    return cmath.rect(length, math.radians(degrees))


@lru_cache(maxsize=256)
def _direction(degrees: float) -> complex:
    return polar(1, degrees)


def unit(vector: complex) -> complex:
    return vector / abs(vector) if abs(vector) > 1e-6 else 1 + 0j


def xy(point: complex) -> tuple[float, float]:
    """Rounded, and never -0.0, so that a picture is the same text everywhere."""
    return round(point.real + 1e-6, 1) + 0.0, round(point.imag + 1e-6, 1) + 0.0


def path_data(*points: complex) -> str:
    return " ".join(map(_written, points))


@lru_cache(maxsize=16384)
def _written(point: complex) -> str:
    return "{:g},{:g}".format(*xy(point))


@dataclass(frozen=True, slots=True)
class Frame:
    """How a tile lies: the map's layout, and the tile's rotation in it."""

    pointy: bool
    rotation: int = 0

    def toward(self, edge: float) -> complex:
        """The direction of an edge. Half numbers are corners."""
        return _direction((120 if self.pointy else 90) + 60 * (edge + self.rotation))

    def side(self, edge: int) -> tuple[complex, complex]:
        return self.toward(edge - 0.5) * RADIUS, self.toward(edge + 0.5) * RADIUS

    def corners(self, radius: float = RADIUS) -> list[complex]:
        return [self.toward(edge + 0.5) * radius for edge in range(6)]

    def margin(self, point: complex) -> float:
        """How far inside the hex a point is; negative if it is outside."""
        return APOTHEM - max(abs((point / self.toward(edge)).real) for edge in range(3))

    def centre(self, x: int, y: int) -> complex:
        """Of the hex at doubled coordinates x and y."""
        return complex(x * APOTHEM, y * 1.5 * RADIUS) if self.pointy else complex(x * 1.5 * RADIUS, y * APOTHEM)


class Curve(NamedTuple):
    """A cubic Bézier curve."""

    start: complex
    first: complex
    second: complex
    end: complex

    @classmethod
    def line(cls, start: complex, end: complex) -> "Curve":
        return cls(start, (2 * start + end) / 3, (start + 2 * end) / 3, end)

    @classmethod
    def arc(cls, start: complex, heading: complex, end: complex, arrival: complex) -> "Curve":
        """Leaves `start` along `heading` and reaches `end` along `arrival`, as near to a circle as it can."""
        turn = abs(cmath.phase(arrival / heading))
        reach = abs(end - start) / (3 * math.cos(turn / 4) ** 2)
        return cls(start, start + heading * reach, end - arrival * reach, end)

    def at(self, t: float) -> complex:
        s = 1 - t
        return s**3 * self.start + 3 * s * t * (s * self.first + t * self.second) + t**3 * self.end

    def heading(self, t: float) -> complex:
        return unit(self.at(t + 0.01) - self.at(t - 0.01))

    def until(self, t: float) -> "Curve":
        first, middle = self.start + (self.first - self.start) * t, self.first + (self.second - self.first) * t
        return Curve(self.start, first, first + (middle - first) * t, self.at(t))

    def reversed(self) -> "Curve":
        return Curve(self.end, self.second, self.first, self.start)

    def points(self, spacing: float) -> list[complex]:
        steps = max(1, round(abs(self.end - self.start) * 1.15 / spacing + 1e-6))
        return [self.at(step / steps) for step in range(steps + 1)]

    def data(self, offset: complex = 0) -> str:
        start, *rest = (point + offset for point in (self.start, self.first, self.second, self.end))
        return f"M{path_data(start)}C{path_data(*rest)}"
