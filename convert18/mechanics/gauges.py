"""Broad and narrow track. Dual track serves as both."""

from collections import Counter

from convert18.kit import Rulebook, Tile, routes

__all__ = ["OTHER_GAUGE", "adds_only_narrow", "trains_keep_to_their_gauge"]

OTHER_GAUGE = {"broad": "narrow", "narrow": "broad"}  # For each gauge, the track that is of no use to it.


def trains_keep_to_their_gauge(book: Rulebook) -> None:
    """A train runs only on track of its own gauge, or on dual track."""
    book.replace(
        routes.may_use_link,
        lambda game, link, model: all(leg.path.track != OTHER_GAUGE.get(model.gauge) for leg in link.legs),
    )


def adds_only_narrow(old: Tile, new: Tile) -> bool:
    """Whether a tile has track that the old one lacked, and all of that is narrow."""
    added = Counter(path.track for path in new.paths) - Counter(path.track for path in old.paths)
    return added.keys() == {"narrow"}
