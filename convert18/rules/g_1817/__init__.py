"""1817: the family's rules as they stand, and an optional expansion."""

from convert18.kit import Rulebook
from convert18.rules.families.g_1817 import family_rules
from convert18.rules.g_1817.volatility import volatility_expansion

FINGERPRINT = "2619b283c6d1d03b"


def rules(book: Rulebook) -> None:
    family_rules(book)
    if book.has_option("volatility"):
        volatility_expansion(book)
