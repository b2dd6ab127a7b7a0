"""Optional rules that change how a kind of train ends."""

from dataclasses import replace

from convert18.kit import Rulebook

__all__ = ["swap_rusting_and_obsolescence"]


def swap_rusting_and_obsolescence(book: Rulebook, name: str) -> None:
    """A train that rusts gets a last run instead, and one that has a last run rusts at once."""
    trains = (
        replace(train, rusts_on=train.obsolete_on, obsolete_on=train.rusts_on) if train.name == name else train
        for train in book.setup.trains
    )
    book.setup = replace(book.setup, trains=tuple(trains))
