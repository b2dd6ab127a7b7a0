"""The 1858 family: private railways that lay their own track and are then exchanged for shares, on two gauges."""

from convert18.kit import Rulebook
from convert18.rules.families.g_1858 import closure, exchanges, finance, fleet, railways, station_rules, stock, track


def family_rules(book: Rulebook) -> None:
    """All but the steps that members vary: `Track`, `Route` and `BuyTrain`."""
    for subject in (railways, stock, exchanges, track, station_rules, fleet, finance, closure):
        subject.add_to(book)
