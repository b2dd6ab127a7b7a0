"""Scotland: a ferry adds to Aberdeen's revenue, and a train visits Glasgow once."""

from convert18.kit import Rulebook
from convert18.mechanics.bonuses import hex_bonuses
from convert18.rules.g_system18.restrictions import one_visit_to


def rules(book: Rulebook) -> None:
    hex_bonuses(book)
    one_visit_to(book, [book.setup.constants["GLASGOW_HEX"]])
