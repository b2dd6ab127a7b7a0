"""Which stops pay, for a train that may visit more than it is paid for."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from convert18.engine.board.graph import Stop
from convert18.engine.trains.fleet import Allowance


class Choosing(NamedTuple):
    stops: Sequence[Stop]
    kinds: Mapping[Stop, str]
    stations: Collection[Stop] | None  # One of these must pay.
    revenue: Callable[[Sequence[Stop]], int]
    plain_values: Mapping[Stop, int]  # Of the stops that add just this much, whichever others pay.


def best_paid(choosing: Choosing, distance: Sequence[Allowance]) -> Sequence[Stop]:
    """As many stops as the allowances pay for, and among such choices the first that earns most."""
    rows = sorted(distance, key=lambda allowance: len(allowance.kinds))
    rows_of = {
        stop: tuple([at for at, row in enumerate(rows) if row.pay and choosing.kinds[stop] in row.kinds])
        for stop in choosing.stops
    }

    def all_pay(choice: Sequence[Stop]) -> bool:
        room = [row.pay for row in rows]
        for stop in choice:
            for at in rows_of[stop]:
                if room[at]:
                    room[at] -= 1
                    break
            else:
                return False
        return True

    stops = [stop for stop in choosing.stops if rows_of[stop]]
    if not all_pay(stops):
        rivals: dict[tuple[int, ...], list[Stop]] = {}
        for stop in stops:
            rivals.setdefault(rows_of[stop], []).append(stop)
        kept = {
            stop
            for open_rows, group in rivals.items()
            for stop in _contenders(choosing, group, sum([rows[at].pay for at in open_rows]))
        }
        stops = [stop for stop in stops if stop in kept]
    for count in range(min(len(stops), sum([row.pay for row in rows])), 0, -1):
        if best := _richest(choosing, filter(all_pay, combinations(stops, count))):
            return best
    return ()


def topped_up(choosing: Choosing, distance: Sequence[Allowance]) -> Sequence[Stop]:
    """All the stops of the kinds that pay, and the best of the others in the places that are left."""
    paying = {kind for row in distance if row.pay for kind in row.kinds}
    certain = [stop for stop in choosing.stops if choosing.kinds[stop] in paying]
    others = [stop for stop in choosing.stops if stop not in certain]
    spare = sum([row.pay for row in distance]) - len(certain)
    if spare < 0:
        return best_paid(choosing, distance)
    if spare == 0 or spare >= len(others):
        return choosing.stops if spare else certain
    choices = ((*certain, *extra) for extra in combinations(_contenders(choosing, others, spare), spare))
    best = _richest(choosing, choices)
    return [stop for stop in choosing.stops if stop in best]


def _contenders(choosing: Choosing, stops: Sequence[Stop], places: int) -> Sequence[Stop]:
    """Leave out the stops that enough others beat, which spares a long route most of its combinations."""
    if not places or len(stops) <= places:
        return stops if places else ()
    values = choosing.plain_values
    ranked = sorted([stop for stop in stops if stop in values], key=values.__getitem__, reverse=True)
    best_station = next((stop for stop in ranked if stop in (choosing.stations or ())), None)
    beaten = ranked[places:]
    return [stop for stop in stops if stop not in beaten or stop is best_station]


def _richest(choosing: Choosing, choices: Iterable[Sequence[Stop]]) -> Sequence[Stop]:
    best: Sequence[Stop] = ()
    most, stations = 0, None if choosing.stations is None else set(choosing.stations)
    for choice in choices:
        if (stations is None or not stations.isdisjoint(choice)) and (revenue := choosing.revenue(choice)) > most:
            best, most = choice, revenue
    return best
