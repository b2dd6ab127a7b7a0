"""Trains that leave the depot by themselves, so that a slow game still moves on."""

from collections.abc import Collection

from convert18.kit import GameVar, Operator, Rulebook, State, Train, depot, progress, schedule, trains

__all__ = ["discards_wait_after_exports", "export_after_each_set", "notice_limits"]

_LIMITS_UNNOTICED = GameVar(False)


def export_after_each_set(book: Rulebook, symbols: Collection[str]) -> None:
    """After each set of operating rounds the next train goes, if it is one of these."""

    def export(game: State) -> None:
        if game.upcoming and game.upcoming[0].symbol in symbols:
            progress.export(game)

    book.after(schedule.after_operating_set, export)


def discards_wait_after_exports(book: Rulebook) -> None:
    """On the site, a limit that falls between sets forces no discard until some operator gains or loses a train."""

    def overlook(game: State) -> None:
        _LIMITS_UNNOTICED[game] = True

    def notice_loss(game: State, train: Train) -> None:
        if isinstance(game.train_owner.get(train), Operator):
            notice_limits(game)

    book.before(schedule.after_operating_set, overlook)
    book.before(depot.remove, notice_loss)
    book.before(depot.sell, lambda game, train, buyer, price: notice_limits(game))
    book.adjust(trains.must_discard, lambda game, operator, usual: usual and not _LIMITS_UNNOTICED[game])


def notice_limits(game: State) -> None:
    """End that wait, as a merger does."""
    _LIMITS_UNNOTICED[game] = False
    trains.recount(game)
