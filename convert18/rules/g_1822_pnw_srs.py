"""1822PNW's Southern Regional Scenario: a shorter game for two or three, with only the companies of the south."""

from convert18.kit import Rulebook, opening
from convert18.rules.families.g_1822.northwest import northwestern_rules, stacks

FINGERPRINT = "2266051a0ee15b30"
_PACKS = ((2, 4), (2, 4), (1, 4))


def rules(book: Rulebook) -> None:
    northwestern_rules(book)
    book.after(opening.set_up, stacks.shuffle)
    book.after(opening.set_up, lambda game: stacks.deal_minors(game, _PACKS))
