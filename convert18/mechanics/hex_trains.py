"""Trains whose distance is counted in hexes, and not in stops."""

from collections.abc import Callable

from convert18.kit import Hex, Rulebook, State, routes

__all__ = ["count_hexes"]


def count_hexes(book: Rulebook, is_free: Callable[[State, Hex], bool] | None = None) -> None:
    """A train's distance is the number of hexes that it may enter, but for any that are free. Stops use none of it."""
    book.replace(routes.stop_length, lambda game, stop, model: 0)
    book.replace(routes.link_length, lambda game, link, model: len(link.hexes) - 1)
    if is_free:
        book.adjust(
            routes.link_length, lambda game, link, model, usual: usual - sum(is_free(game, hex) for hex in link.hexes)
        )
