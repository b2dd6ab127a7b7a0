"""The 1880 family: building permits, foreign investors, and a stock round whenever a kind of train sells out."""

from convert18.errors import UnplayableTitle
from convert18.kit import BANK, Rulebook, State, money
from convert18.mechanics.figures import Figures, show_figures
from convert18.rules.families.g_1880 import (
    building,
    founding,
    investors,
    private_auction,
    revenue,
    stock,
    timetable,
    train_buying,
)

__all__ = ["shared_rules"]


def shared_rules(book: Rulebook) -> None:
    """The title says how corporations float, and what its private companies do."""
    if founding.PERMIT_TABLE not in book.setup.constants:
        raise UnplayableTitle(
            "its file was written by an older release and lacks the building permits, so import it again"
        )
    private_auction.add_to(book)
    investors.add_to(book)
    stock.add_to(book)
    founding.add_to(book)
    timetable.add_to(book)
    building.add_to(book)
    revenue.add_to(book)
    train_buying.add_to(book)
    show_figures(book, _show_charters)


def _show_charters(game: State) -> Figures:
    yield BANK, "Permit needed", building.permit_needed(game)
    if marker := timetable.TRAIN_MARKER[game]:
        yield BANK, "Train marker", marker.id
    if stock.EXCHANGE_CLOSED[game]:
        yield BANK, "Share prices", "frozen"
    for corporation, (cell, slot) in founding.par_chart(game):
        if corporation in game.started:
            yield corporation, "Permits", founding.PERMITS[game, corporation]
            yield corporation, "Par slot", f"{money.as_text(game, cell.price)} #{slot + 1}"
            yield corporation, "Capital", "full" if corporation in stock.FULLY_FUNDED[game] else "half"
    for investor in game.minors:
        if share := investors.share_of(game, investor):
            yield investor, "Share of", share.corporation.id
