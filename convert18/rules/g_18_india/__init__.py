"""18 India: shares are dealt as cards, managers stand in for directors, and routes deliver commodities."""

from convert18.kit import Rulebook
from convert18.rules.g_18_india import cards, closure, dealing, homes, management, operating, revenue, track

FINGERPRINT = "bf0919397abb1811"


def rules(book: Rulebook) -> None:
    cards.dealt_and_drafted(book)
    management.managers_and_directors(book)
    dealing.sell_once_then_buy(book)
    homes.chosen_and_shared(book)
    track.one_line_a_turn(book)
    revenue.commodities_and_variable_cities(book)
    operating.trains_and_dividends(book)
    closure.gipr_takes_stations(book)
