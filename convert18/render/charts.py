"""Line charts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, groupby

from convert18.render import svg
from convert18.render.palette import FAINT, color
from convert18.render.shapes import path_data

_SIZE = 560 + 300j
_LEFT, _RIGHT, _TOP, _BOTTOM = 52, 530, 12, 270
_GRID = "#ddd8c9"
_MOST_LABELS = 7


@dataclass(frozen=True, slots=True)
class Series:
    name: str
    color: str | None
    values: Sequence[int | None]
    """One for each label of the chart; None where the line is absent."""


def line_chart(name: str, labels: Sequence[str], series: Sequence[Series]) -> str:
    values = [value for line in series for value in line.values if value is not None] or [0]
    step = next(step for step in _round_numbers() if (max(*values, 1) - min(*values, 0)) / step <= 6)
    low, high = min(*values, 0) // step * step, -(-max(*values, 1) // step) * step

    def at(index: int, value: int) -> complex:
        x = _LEFT + (_RIGHT - _LEFT) * index / max(len(labels) - 1, 1)
        return complex(x, _BOTTOM - (_BOTTOM - _TOP) * (value - low) / (high - low))

    elements = []
    for value in range(low, high + 1, step):
        y = at(0, value).imag
        elements.append(svg.path(f"M{path_data(complex(_LEFT, y), complex(_RIGHT, y))}", _GRID, 1))
        elements.append(svg.text(f"{value:,}", complex(_LEFT - 6, y), 12, FAINT, text_anchor="end"))
    for index in range(0, len(labels), -(-len(labels) // _MOST_LABELS) or 1):
        elements.append(svg.text(labels[index], at(index, low) + 16j, 12, FAINT))
    for line in series:
        for absent, run in groupby(enumerate(line.values), lambda point: point[1] is None):
            if not absent:
                points = [at(index, value or 0) for index, value in run]
                elements.append(svg.path(f"M{path_data(*points)}", color(line.color), 2.5, stroke_linejoin="round"))
                elements.append(svg.circle(points[-1], 3.5, color(line.color)))
    return svg.picture(svg.markup(elements), 0j, _SIZE, name)


def _round_numbers() -> Iterator[int]:
    return (digit * 10**power for power in count() for digit in (1, 2, 5))
