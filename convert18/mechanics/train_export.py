"""Trains that leave the depot by themselves, so that a slow game still moves on."""

from collections.abc import Collection

from convert18.kit import Rulebook, State, progress, schedule

__all__ = ["export_after_each_set"]


def export_after_each_set(book: Rulebook, symbols: Collection[str]) -> None:
    """After each set of operating rounds the next train goes, if it is one of these."""

    def export(game: State) -> None:
        if game.upcoming and game.upcoming[0].symbol in symbols:
            progress.export(game)

    book.after(schedule.after_operating_set, export)
