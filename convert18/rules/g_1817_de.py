"""18DE: 1817 in Germany, with no short sales."""

from convert18.kit import Rulebook
from convert18.rules.families.g_1817 import family_rules, stock

FINGERPRINT = "46d4cbaf1c509301"


def rules(book: Rulebook) -> None:
    family_rules(book)
    book.replace(stock.is_open_to_shorts, lambda game, corporation: False)
