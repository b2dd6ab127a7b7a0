"""The 1846 family: drafted companies, two small railways, shares issued at will, and receivership."""

from convert18.kit import Rulebook
from convert18.mechanics import company_prices, issuing
from convert18.rules.families.g_1846 import independents, operating, receivership, train_buying

__all__ = ["family_rules"]


def family_rules(book: Rulebook) -> None:
    """What every title of the family has. Each adds its own draft, removals and route bonuses."""
    company_prices.up_to_face_value(book)
    issuing.off_market_price(book)
    issuing.emergency_issues(book)
    independents.rules(book)
    operating.rules(book)
    receivership.rules(book)
    train_buying.rules(book)
