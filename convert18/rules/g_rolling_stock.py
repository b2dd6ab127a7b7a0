"""Rolling Stock: no map and no trains. Corporations deal in companies, and share prices follow book value."""

from convert18.kit import Corporation, Entity, Rulebook, State, money, snapshot
from convert18.rules.families.g_rolling_stock import cards, income, prices, shared_rules

FINGERPRINT = "968c9eb16d546c69"

_SYNERGIES = (1, 2, 4, 4, 8, 16)  # By the lower level of the pair.


def rules(book: Rulebook) -> None:
    shared_rules(book)
    book.replace(income.synergy_income, lambda game, level: _SYNERGIES[level - 1])
    book.replace(prices.change_after_dividend, follow_book_value)
    book.adjust(snapshot.figures, show_book_values)


def book_value(game: State, corporation: Corporation) -> int:
    return game.cash[corporation] + sum([cards.value(game, company) for company in game.privates[corporation]])


def follow_book_value(game: State, corporation: Corporation) -> int:
    """The price rises if the book value covers it, and else falls; by two steps if the same holds of the next price."""
    backing = book_value(game, corporation) // prices.issued(game, corporation)
    step = 1 if backing >= game.price[corporation].price else -1
    covers_next = backing >= prices.beside(game, corporation, step).price
    return 2 * step if covers_next == (step > 0) else step


def show_book_values(game: State, figures: dict[Entity, dict[str, str]]) -> dict[Entity, dict[str, str]]:
    for corporation in filter(figures.__contains__, game.corporations):
        figures[corporation]["Book value"] = money.as_text(game, book_value(game, corporation))
    return figures
