"""1846: The Race for the Midwest. It shares all of its rules with its two-player variant."""

from convert18.kit import Rulebook
from convert18.rules.families.g_1846.original import original_rules

FINGERPRINT = "99867e150c0002b9"


def rules(book: Rulebook) -> None:
    original_rules(book)
