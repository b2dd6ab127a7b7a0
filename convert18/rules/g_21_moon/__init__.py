"""21Moon: a corporation has two bases. Its trains at the space port earn dividends, and those at home capital."""

from convert18.kit import Rulebook, StockRound
from convert18.rules.g_21_moon import (
    bases,
    building,
    calendar,
    corporate_round,
    earnings,
    fleet,
    insolvency,
    private_companies,
    stock,
)

FINGERPRINT = "be09d20f58ab3a36"


def rules(book: Rulebook) -> None:
    book.use_rounds(Stock=StockRound)
    book.keep_standard("Assign", "Token", "Dividend", "Exchange", "SpecialTrack")
    earnings.add_to(book)  # The minerals are drawn first, and then the corporation that starts late.
    bases.add_to(book)
    calendar.add_to(book)
    private_companies.add_to(book)
    stock.add_to(book)
    corporate_round.add_to(book)
    building.add_to(book)
    fleet.add_to(book)
    insolvency.add_to(book)
