"""1836Jr30: a port pays its value for each of the corporation's stations on the route."""

from convert18.kit import Rulebook
from convert18.mechanics import ports

FINGERPRINT = "5f59a83e50bdb484"


def rules(book: Rulebook) -> None:
    book.set(multiple_buy_only_from_market=not book.has_option("multiple_brown_from_ipo"))
    ports.pay_for_each_station(book)
