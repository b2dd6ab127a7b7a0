"""The 1846 family: drafted companies, two small railways, shares issued at will, and receivership."""

from convert18.kit import Operator, Rulebook, State, operators
from convert18.mechanics import company_prices, issuing
from convert18.rules.families.g_1846 import independents, operating, receivership, train_buying

__all__ = ["cheapest_operates_first", "family_rules"]


def family_rules(book: Rulebook) -> None:
    """What every title of the family has. Each adds its own draft, removals and route bonuses."""
    company_prices.up_to_face_value(book)
    issuing.off_market_price(book)
    issuing.emergency_issues(book)
    independents.rules(book)
    operating.rules(book)
    receivership.rules(book)
    book.use_steps(BuyTrain=train_buying.TrainStep)


def cheapest_operates_first(book: Rulebook) -> None:
    """In the game's first operating round only."""

    def order(game: State, usual: list[Operator]) -> list[Operator]:
        if (game.turn, game.round_number) != (1, 1):
            return usual
        return sorted(
            usual, key=lambda each: (game.price[each].price, game.arrival[each]) if each in game.price else ()
        )

    book.adjust(operators.operating_order, order)
