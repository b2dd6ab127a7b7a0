"""18Chesapeake: Off the Rails: its family's rules alone. No train is exported."""

from convert18.kit import Rulebook
from convert18.rules.families import chesapeake

FINGERPRINT = "ed25d96dba9769c7"


def rules(book: Rulebook) -> None:
    chesapeake.family_rules(book)
