"""1822CA WRS: a shorter 1822CA on the western half of the map, where a major and a minor share a home of one slot."""

from convert18.kit import Corporation, Operator, Rulebook, State, stations
from convert18.rules.families.g_1822.canada import canadian_rules, homes

FINGERPRINT = "6c5981c9ef7d6647"


def rules(book: Rulebook) -> None:
    (sharer,) = book.setup.constants["PENDING_HOME_TOKENERS"]

    def give_up_reservation(game: State, operator: Operator) -> None:
        """Or its token would make one slot, and its reservation another."""
        if operator.id == sharer and isinstance(operator, Corporation):
            homes.give_up_reservation(game, operator, game.rules.hexes[game.charter[operator].homes[0]])

    canadian_rules(book, floating_home=sharer)
    book.replace(stations.home_token_squeezes, lambda game: True)
    book.before(stations.place_home_token, give_up_reservation)
