"""1824: a leaner 1837, whose minors are bought at set prices and whose coal railways turn into presidencies."""

from convert18.kit import POOL, Rulebook, TrackStep
from convert18.rules.families import g_1824 as family

FINGERPRINT = "929193b5f2b28bf4"


def rules(book: Rulebook) -> None:
    family.shared_rules(book)
    book.round("operating").only_if(TrackStep, lambda game, entity: game.owner[entity] is not POOL)
