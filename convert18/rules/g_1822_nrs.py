"""1822NRS: a shorter 1822 on the northern part of the map, without London's minor or the Channel."""

from convert18.kit import Rulebook
from convert18.rules.families.g_1822.britain import british_rules

FINGERPRINT = "87f990406bd4ec0a"


def rules(book: Rulebook) -> None:
    british_rules(book, first_minor=None)
