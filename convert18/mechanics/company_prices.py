"""What a corporation may pay for a private company, where that is not half to twice its value."""

from collections.abc import Callable

from convert18.kit import Player, Rulebook, State, companies, ending, opening

__all__ = ["priced_between", "reprice", "up_to_face_value", "within_half", "within_half_of_face_value", "worth_nothing"]

PriceRange = Callable[[int], tuple[int, int]]  # From a company's value, the least and the most.


def reprice(game: State, price_range: PriceRange) -> None:
    """Set the range of prices that an operator may pay for each company."""
    for company in game.companies:
        least, most = price_range(game.terms[company].value)
        companies.amend(game, company, min_price=least, max_price=most)


def within_half(value: int) -> tuple[int, int]:
    """From half of a value to one and a half times it."""
    return -(-value // 2), value * 3 // 2


def priced_between(book: Rulebook, price_range: PriceRange) -> None:
    """Operators buy companies within a range that depends on the value."""
    book.after(opening.set_up, lambda game: reprice(game, price_range))


def up_to_face_value(book: Rulebook) -> None:
    """Operators pay from 1 to a company's value."""
    priced_between(book, lambda value: (1, value))


def within_half_of_face_value(book: Rulebook) -> None:
    """Operators pay from half of a company's value to one and a half times it."""
    priced_between(book, within_half)


def worth_nothing(book: Rulebook, symbol: str) -> None:
    """A company does not count towards its owner's score."""

    def without(game: State, player: Player, worth: int) -> int:
        company = game.rules.companies[symbol]
        return worth - game.terms[company].value if game.owner[company] is player else worth

    book.adjust(ending.worth, without)
