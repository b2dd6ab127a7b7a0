"""1817NA: 1817 for fewer players, on a map of North America."""

from convert18.kit import Rulebook
from convert18.rules.families.g_1817 import family_rules

FINGERPRINT = "c9fc494f302814f8"


def rules(book: Rulebook) -> None:
    family_rules(book)
