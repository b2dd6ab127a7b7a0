"""Trains that leave the depot by themselves, so that a slow game still moves on."""

from collections.abc import Collection

from convert18.engine import depot, flow
from convert18.engine.rulebook import Rulebook
from convert18.engine.state import State


def export_after_each_set(book: Rulebook, symbols: Collection[str]) -> None:
    """After each set of operating rounds the next train goes, if it is one of these."""

    def export(game: State) -> None:
        if game.upcoming and game.upcoming[0].symbol in symbols:
            depot.export(game)

    book.after(flow.after_operating_set, export)
