"""18 Los Angeles, first edition: with fewer than five players, some companies and corporations are left out."""

from convert18.kit import Rulebook, State, opening
from convert18.rules.families.g_1846 import removals
from convert18.rules.families.g_1846.los_angeles import los_angeles_rules

FINGERPRINT = "fef46927671f6bc8"

_FULL_TABLE = 5


def rules(book: Rulebook) -> None:
    los_angeles_rules(book)
    book.after(opening.prepare, _leave_some_out)


def _leave_some_out(game: State) -> None:
    empty_seats = _FULL_TABLE - len(game.players)
    removals.remove_companies(game, min(empty_seats, 1))
    for corporation in removals.remove_corporations(game, "GREEN_GROUP", min(empty_seats, 2)):
        removals.block_second_home(game, corporation)
