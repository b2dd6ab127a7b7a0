"""What a corporation may pay for a private company, where that is not half to twice its value."""

from collections.abc import Callable

from convert18.kit import Rulebook, State, companies, opening

PriceRange = Callable[[int], tuple[int, int]]  # From a company's value, the least and the most.


def reprice(game: State, price_range: PriceRange) -> None:
    for company in game.companies:
        least, most = price_range(game.terms[company].value)
        companies.amend(game, company, min_price=least, max_price=most)


def within_half(value: int) -> tuple[int, int]:
    return -(-value // 2), value * 3 // 2


def priced_between(book: Rulebook, price_range: PriceRange) -> None:
    book.after(opening.set_up, lambda game: reprice(game, price_range))


def up_to_face_value(book: Rulebook) -> None:
    priced_between(book, lambda value: (1, value))


def within_half_of_face_value(book: Rulebook) -> None:
    priced_between(book, within_half)
