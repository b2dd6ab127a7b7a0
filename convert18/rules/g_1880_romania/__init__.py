"""1880 Romania: 1880 with a border that opens in the second phase, a tender, and corporations that float as usual."""

from collections.abc import Sequence

from convert18.kit import Corporation, Rulebook, State, stock_round
from convert18.mechanics import player_debts
from convert18.rules.families.g_1880 import founding, shared_rules
from convert18.rules.g_1880_romania import borders, private_companies

FINGERPRINT = "24380a1fc408dcc7"


def rules(book: Rulebook) -> None:
    shared_rules(book)
    book.adjust(founding.permit_choices, _orient_express_has_no_choice)
    book.before(stock_round.end_stock_round, player_debts.add_interest)  # The site charges it twice.
    borders.add_to(book)
    private_companies.add_to(book)


def _orient_express_has_no_choice(game: State, corporation: Corporation, usual: Sequence[str]) -> Sequence[str]:
    return usual[:1] if founding.comes_with_a_company(game, corporation) else usual
