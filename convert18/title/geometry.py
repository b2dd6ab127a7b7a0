"""Where hexes lie, in doubled coordinates: x grows to the right, y downward, and neighbours differ by STEPS."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from string import ascii_lowercase, ascii_uppercase

from convert18.errors import TitleError

STEPS: Mapping[str, tuple[tuple[int, int], ...]] = {
    "flat": ((0, 2), (-1, 1), (-1, -1), (0, -2), (1, -1), (1, 1)),
    "pointy": ((-1, 1), (-2, 0), (-1, -1), (1, -1), (2, 0), (1, 1)),
}
"""By layout, the step across each edge. Edge 0 is the bottom (flat) or bottom left (pointy), then clockwise."""

_LETTERS = {
    **{letters: place for place, letters in enumerate([*ascii_uppercase, *(f"A{c}" for c in ascii_uppercase)])},
    **{letter: -place for place, letter in enumerate(ascii_lowercase, start=1)},
}
_LETTER_PART = re.compile("[A-Za-z]+")
_NUMBER_PART = re.compile("-?[0-9]{1,9}")


@dataclass(frozen=True, slots=True)
class Axes:
    """Which half of a coordinate, `letter` or `number`, runs along each axis."""

    x: str
    y: str

    @classmethod
    def usual(cls, layout: str | None) -> "Axes":
        return cls("number", "letter") if layout == "pointy" else cls("letter", "number")


@lru_cache(maxsize=8192)
def split_coordinate(coordinate: str) -> tuple[str, int]:
    """`AB12` is ("AB", 12). Letters run a to z backward from A, then A to Z and AA to AZ; numbers may be 0 or less."""
    letters, number = _LETTER_PART.search(coordinate), _NUMBER_PART.search(coordinate)
    if not letters or not number or letters[0] not in _LETTERS:
        raise TitleError(f"{coordinate!r} is not a hex coordinate, which is a letter (A to AZ, a to z) and a number")
    return letters[0], int(number[0])


@lru_cache(maxsize=8192)
def position(coordinate: str, axes: Axes) -> tuple[int, int]:
    """The x and y of a coordinate. A1 is (0, 0)."""
    letters, number = split_coordinate(coordinate)
    by_letter, by_number = _LETTERS[letters], number - 1
    return by_letter if axes.x == "letter" else by_number, by_letter if axes.y == "letter" else by_number


def opposite(edge: int) -> int:
    """The neighbour's number for a shared edge."""
    return (edge + 3) % 6
