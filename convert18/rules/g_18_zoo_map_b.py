"""18ZOO on map B, which has five families."""

from convert18.kit import Rulebook
from convert18.rules.families.g_18_zoo import zoo_rules

FINGERPRINT = "92bdd2a2eded3f28"


def rules(book: Rulebook) -> None:
    zoo_rules(book)
