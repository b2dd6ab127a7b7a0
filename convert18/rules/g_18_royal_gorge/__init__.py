"""18RoyalGorge: track is built with steel and trains carry gold, and players hold shares in both trades."""

from convert18.kit import Rulebook
from convert18.rules.g_18_royal_gorge import (
    auction,
    building,
    dealing,
    fleet,
    gold,
    metals,
    running,
    steel,
    stock,
    timetable,
    treaty,
)

FINGERPRINT = "248984d1aa797c15"


def rules(book: Rulebook) -> None:
    dealing.add_to(book)
    auction.add_to(book)
    metals.add_to(book)
    stock.add_to(book)
    steel.add_to(book)
    building.add_to(book)
    running.add_to(book)
    gold.add_to(book)
    fleet.add_to(book)
    treaty.add_to(book)
    timetable.add_to(book)
