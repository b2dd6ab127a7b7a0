"""Charts of estimates: a dot for each, on a line that spans its interval."""

from collections.abc import Sequence
from itertools import count
from math import ceil, floor
from typing import NamedTuple

from convert18.render import svg
from convert18.render.palette import FAINT, INK
from convert18.render.shapes import path_data

_WIDTH, _RIGHT, _TOP = 360, 340, 6
_ROW, _LANE, _TEXT = 24, 8, 12
_GRID = "#ddd8c9"
_LONGEST_LABEL = 16
_MOST_STEPS = 5


class Estimate(NamedTuple):
    row: str
    color: str
    value: float
    low: float | None = None
    high: float | None = None


def interval_chart(name: str, rows: Sequence[str], estimates: Sequence[Estimate], unit: str = "") -> str:
    """Estimates of different colours lie one below another in their row."""
    labels = [row if len(row) <= _LONGEST_LABEL else f"{row[: _LONGEST_LABEL - 1]}…" for row in rows]
    left, bottom = max(svg.text_width(label, _TEXT) for label in labels) + 16, _TOP + _ROW * len(rows)
    ticks = _ticks([value for each in estimates for value in (each.value, each.high) if value is not None], unit)
    colors = list(dict.fromkeys(each.color for each in estimates))

    def across(value: float) -> float:
        share = (value - ticks[0]) / (ticks[-1] - ticks[0])
        return left + (_RIGHT - left) * min(max(share, 0), 1)

    elements = []
    for tick in ticks:
        elements.append(svg.path(f"M{path_data(complex(across(tick), _TOP), complex(across(tick), bottom))}", _GRID, 1))
        elements.append(svg.text(f"{tick:,}{unit}", complex(across(tick), bottom + 12), _TEXT - 1, FAINT))
    middles = {row: _TOP + _ROW * (place + 0.5) for place, row in enumerate(rows)}
    for row, label in zip(rows, labels, strict=True):
        elements.append(svg.text(label, complex(left - 10, middles[row]), _TEXT, INK, text_anchor="end"))
    for each in estimates:
        y = middles[each.row] + _LANE * (colors.index(each.color) - (len(colors) - 1) / 2)
        if each.low is not None and each.high is not None:
            line = path_data(complex(across(each.low), y), complex(across(each.high), y))
            elements.append(svg.path(f"M{line}", each.color, 2.5, opacity=0.55))
        elements.append(svg.circle(complex(across(each.value), y), 3.5, each.color))
    return svg.picture(svg.markup(elements), 0j, complex(_WIDTH, bottom + 22), name)


def _ticks(values: Sequence[float], unit: str) -> range:
    """They take in 0, so that a small difference looks small."""
    if unit == "%":
        return range(0, 101, 25)
    least, most = min(*values, 0), max(*values, 1)
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if (most - least) / step <= _MOST_STEPS)
    return range(floor(least / step) * step, ceil(most / step) * step + 1, step)
