"""18Chesapeake: its family's rules, and the early trains are exported."""

from convert18.kit import Rulebook
from convert18.mechanics.train_export import export_after_each_set
from convert18.rules.families import chesapeake

FINGERPRINT = "bf822915ed83e00e"


def rules(book: Rulebook) -> None:
    chesapeake.family_rules(book)
    export_after_each_set(book, ("2", "3", "4"))
