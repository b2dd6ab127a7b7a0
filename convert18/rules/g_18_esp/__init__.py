"""18ESP: a narrow-gauge north and a broad-gauge south meet at mountain passes, and capital is earned by goals."""

from convert18.kit import Rulebook
from convert18.rules.g_18_esp import (
    building,
    dealing,
    earnings,
    fleet,
    goals,
    homes,
    passes,
    stock,
    takeovers,
    tenders,
    timetable,
)

FINGERPRINT = "6368cceebb2fd740"


def rules(book: Rulebook) -> None:
    dealing.add_to(book)
    stock.add_to(book)
    goals.add_to(book)
    homes.add_to(book)
    building.add_to(book)
    passes.add_to(book)
    fleet.add_to(book)
    tenders.add_to(book)
    earnings.add_to(book)
    takeovers.add_to(book)
    timetable.add_to(book)
