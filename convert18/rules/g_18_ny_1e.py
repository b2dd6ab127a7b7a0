"""18NY, first edition: New York has no fee, and an express is paid for any stops that it likes."""

from convert18.kit import Rulebook
from convert18.rules.families.g_18_ny import shared_rules

FINGERPRINT = "0998164fb0a9c7f3"


def rules(book: Rulebook) -> None:
    shared_rules(book)
