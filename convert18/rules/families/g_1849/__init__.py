"""The 1849 family: corporations that start in a drawn order, track of two gauges, and trains that count hexes."""

from convert18.kit import OperatingRound, Rulebook, StockRound
from convert18.mechanics import shut_out
from convert18.rules.families.g_1849 import bankruptcy, prices, privates, running, shares, starting, track

# The steps that only an optional rule needs.
OPTIONAL_STEPS = {
    "acquiring_station_tokens": ("BuyToken",),
    "bonds": ("EmergencyMoneyRaising", "BondInterestPayment", "Bond"),
    "electric_dreams": ("BuyEToken",),
}


def family_rules(book: Rulebook, tables: str = "") -> None:
    """`tables` begins the names of the constants that list a member's ports, coast and gray stops."""
    book.use_rounds(Stock=StockRound, Operating=OperatingRound)
    for subject in (starting, shares, prices, track, bankruptcy):
        subject.add_to(book)
    constants = book.setup.constants
    privates.add_to(book, constants[f"{tables}SMS_HEXES"])
    running.add_to(book, constants[f"{tables}PORT_HEXES"], constants[f"{tables}GRAY_REVENUE_CENTERS"])
    for option, steps in OPTIONAL_STEPS.items():
        for step in () if book.has_option(option) else steps:
            book.round("operating").remove(step)
    shut_out.until_someone_builds(book)
