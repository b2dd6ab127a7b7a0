"""18Norway: ships run along the coast, mountains charge a fee, and corporations grow by selling shares to the state.

Each corporation has a privilege of its own.
"""

from convert18.kit import Rulebook, StockRound
from convert18.rules.g_18_norway import (
    mountains,
    nationalisation,
    private_companies,
    privileges,
    sea,
    stock,
    train_buying,
)

FINGERPRINT = "55d62f643f54022f"


def rules(book: Rulebook) -> None:
    book.use_rounds(Stock=StockRound)
    book.keep_standard("BuySellParShares", "Track", "Token")
    private_companies.add_to(book)
    privileges.add_to(book)
    stock.add_to(book)
    nationalisation.add_to(book)
    sea.add_to(book)
    mountains.add_to(book)
    train_buying.add_to(book)
