"""How 18xx.games picks among the stretches of track that fit a written route. It never goes back on a pick."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence, Set
from itertools import pairwise
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from convert18.engine.board.graph import Leg, Stop
    from convert18.engine.board.links import Link


def precedence(link: Link) -> tuple[int, int, int]:
    return _rank(link.start), _rank(link.end), len(link.legs)


def _rank(stop: Stop) -> int:
    """Stops rank by when their tile's paths first name them."""
    return [leg.reverse.node for leg in stop.laid.legs].index(stop)


def track_of(links: Iterable[Link]) -> set[Leg]:
    return {each for link in links for leg in link.legs for each in (leg, leg.reverse)}


def settle(
    options: Sequence[Sequence[Link]], nodes: Collection[str], homes: Collection[Stop], taken: Set[Leg]
) -> tuple[Link, ...] | None:
    """Pick a link from each list, clear of the track that is taken. Returns None if the picks do not join up."""
    if len(options) == 1:
        free = (link for link in options[0] if taken.isdisjoint(link.legs))
        return next(((link,) for link in free if link.start in homes or link.end in homes), None)
    chain: list[Link] = []
    for firsts, seconds in pairwise(options):
        pairs = [
            pair
            for first in firsts
            for second in seconds
            if taken.isdisjoint(first.legs + second.legs) and (pair := _joined(first, second))
        ]
        if not pairs:
            return None
        first, second = max(pairs, key=lambda pair: _named(pair, nodes))
        if not chain:
            chain.append(first)
        elif chain[-1].end is not second.start:
            return None
        chain.append(second)
        taken = taken | track_of([first])
    return tuple(chain)


def _joined(first: Link, second: Link) -> tuple[Link, Link] | None:
    """Two links turned so that one leads into the other, if they share one stop and no path."""
    shared = [stop for stop in (first.start, first.end) if stop is second.start or stop is second.end]
    if len(shared) != 1 or not track_of([first]).isdisjoint(second.legs):
        return None
    return first if first.end in shared else first.reversed(), second if second.start in shared else second.reversed()


def _named(pair: tuple[Link, Link], nodes: Collection[str]) -> int:
    return sum([stop.signature in nodes for stop in (pair[0].start, pair[0].end, pair[1].end)])
