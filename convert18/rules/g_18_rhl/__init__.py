"""18Rhl: the Rhine divides three metropolises, coal and steel pay together, and the Rheingold runs to the borders."""

from convert18.kit import OperatingRound, Rulebook
from convert18.mechanics.dividends import multiples_of_price, price_follows_dividend
from convert18.rules.g_18_rhl import (
    building,
    industry,
    private_companies,
    receivership,
    rhenish_railway,
    running,
    stock,
)

FINGERPRINT = "acc15564b0c544f0"


def rules(book: Rulebook) -> None:
    book.use_rounds(Operating=OperatingRound)
    stock.add_to(book)
    rhenish_railway.add_to(book)
    building.add_to(book)
    private_companies.add_to(book)
    industry.add_to(book)
    running.add_to(book)
    book.keep_standard("Dividend", "BuyTrain")
    price_follows_dividend(book, multiples_of_price(1))
    receivership.add_to(book)
