"""1822CA ERS: a shorter 1822CA on the eastern half of the map."""

from convert18.kit import Rulebook
from convert18.rules.families.g_1822.canada import canadian_rules

FINGERPRINT = "926a4bb3bd9e82ea"


def rules(book: Rulebook) -> None:
    canadian_rules(book, floating_home="QMOO")
