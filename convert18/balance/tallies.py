"""Adding games up. Only sums are kept, so a tally does not grow with the number of games."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from math import inf
from typing import Any

from convert18 import intervals
from convert18.balance.layout import COLUMNS, TABLES
from convert18.balance.measures import Key

Figure = dict[str, Any]
Figures = dict[str, dict[str, dict[str, Figure]]]
"""By table, row and column."""


@dataclass(slots=True)
class _Sample:
    count: int = 0
    total: float = 0
    squares: float = 0
    least: float = inf
    most: float = -inf

    def add(self, value: float) -> None:
        self.count += 1
        self.total += value
        self.squares += value**2
        self.least, self.most = min(self.least, value), max(self.most, value)

    def figure(self, interval: intervals.Interval | None) -> Figure:
        ends = interval and [round(end, 4) for end in interval]
        return {"value": round(self.total / self.count, 4), "interval": ends, "games": self.count}


class _Tally:
    def __init__(self) -> None:
        self.games = 0
        self._samples: defaultdict[Key, _Sample] = defaultdict(_Sample)

    def _add(self, measures: Mapping[Key, float]) -> None:
        self.games += 1
        for key, value in measures.items():
            self._samples[key].add(value)

    def _figures(self, of_share: Callable[[_Sample], Figure], of_mean: Callable[[_Sample], Figure]) -> Figures:
        figures: Figures = {table.key: {} for table in TABLES}
        for (table, row, column), sample in self._samples.items():
            # A game names only the reason that it ended for, and counts against all the others.
            whole = replace(sample, count=self.games) if table == "end_reasons" else sample
            estimate = of_share if COLUMNS[table, column].is_share else of_mean
            figures[table].setdefault(row, {})[column] = estimate(whole)
        figures["seats"] = dict(sorted(figures["seats"].items(), key=lambda row: _seat_order(row[0])))
        return figures


class Balance(_Tally):
    """The games of one title."""

    def add(self, measures: Mapping[Key, float]) -> None:
        self._add(measures)

    def align(self, other: "Balance") -> None:
        """Take up the end reasons that only the other's games had, each with a share of 0."""
        for key in other._samples if self.games else ():
            if key[0] == "end_reasons":
                self._samples.setdefault(key, _Sample())

    def to_dict(self) -> Figures:
        """Each figure has its `value`, its 95% `interval` and its `games`; a mean also has its `range`."""
        return self._figures(
            lambda sample: sample.figure(intervals.of_share(sample.total, sample.count)),
            lambda sample: _mean(sample) | {"range": [sample.least, sample.most]},
        )


class Comparison(_Tally):
    """Two variants' games, seed by seed. Pairing them takes out what the seed alone decides."""

    def add(self, first: Mapping[Key, float], second: Mapping[Key, float]) -> None:
        both = [key for key in {**first, **second} if (key in first and key in second) or key[0] == "end_reasons"]
        self._add({key: second.get(key, 0) - first.get(key, 0) for key in both})

    def to_dict(self) -> Figures:
        """The second less the first, over the seeds in which both have the figure."""
        return self._figures(
            lambda sample: sample.figure(intervals.of_paired_shares(sample.total, sample.squares, sample.count)), _mean
        )


def _mean(sample: _Sample) -> Figure:
    return sample.figure(intervals.of_mean(sample.total, sample.squares, sample.count))


def _seat_order(row: str) -> tuple[int, int]:
    seat, _, players = row.split()
    return int(players), int(seat)
