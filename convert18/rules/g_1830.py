"""1830: the standard game, but for two restrictions in the stock round."""

from convert18.kit import Rulebook, StockTurnStep
from convert18.mechanics import player_sales

FINGERPRINT = "6ef63d475dc7647d"


def rules(book: Rulebook) -> None:
    book.set(multiple_buy_only_from_market=not book.has_option("multiple_brown_from_ipo"))
    book.use_steps(BuySellParShares=StockTurnStep)
    player_sales.none_in_first_stock_round(book)
