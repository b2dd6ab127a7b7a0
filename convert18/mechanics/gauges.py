"""Broad and narrow track. Dual track serves as both."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache

from convert18.kit import Link, Rulebook, Tile, routes, tiles
from convert18.title.tile import Path

__all__ = [
    "OTHER_GAUGE",
    "added",
    "adds_only_narrow",
    "as_broad",
    "at_edge",
    "tiles_join_any_gauge",
    "trains_keep_to_their_gauge",
    "under",
]

OTHER_GAUGE = {"broad": "narrow", "narrow": "broad"}  # For each gauge, the track that is of no use to it.


def trains_keep_to_their_gauge(book: Rulebook) -> None:
    """A train runs only on track of its own gauge, or on dual track."""
    book.replace(routes.may_use_link, lambda game, link, model: OTHER_GAUGE.get(model.gauge) not in under(link))


def tiles_join_any_gauge(book: Rulebook) -> None:
    """Track on a tile leads on into whatever track it meets. Printed track still needs its own gauge."""
    book.tiles_join_any_gauge = True


@lru_cache(maxsize=4096)
def as_broad(tile: Tile) -> Tile:
    """A tile with all its track broad, for comparing shapes whatever the gauge."""
    parts = (replace(part, track="broad") if isinstance(part, Path) else part for part in tile.design.parts)
    return tiles.tile_at(replace(tile.design, parts=tuple(parts)), tile.rotation)


def under(link: Link) -> set[str]:
    """The gauges of the track between two stops."""
    return {leg.path.track for leg in link.legs}


def added(old: Tile, new: Tile) -> set[str]:
    """The gauges of which a tile has more paths than the old one had."""
    return set(Counter(path.track for path in new.paths) - Counter(path.track for path in old.paths))


def adds_only_narrow(old: Tile, new: Tile) -> bool:
    """Whether a tile has track that the old one lacked, and all of that is narrow."""
    return added(old, new) == {"narrow"}


def at_edge(tile: Tile, edge: int) -> str | None:
    """The gauge of a tile's track at one edge, if it has any there."""
    return next((path.track for path in tile.paths if edge in path.edges), None)
