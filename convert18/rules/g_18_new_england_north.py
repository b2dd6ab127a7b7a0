"""18NewEngland 2, Northern States: a smaller map, on which even unstarted minors block their homes."""

from convert18.kit import Rulebook, State, stations
from convert18.mechanics.dividends import is_minor
from convert18.rules.families.g_18_new_england import shared_rules

FINGERPRINT = "94ef55c80ebdca79"


def rules(book: Rulebook) -> None:
    shared_rules(book)
    book.round("initial").on_end(_station_unstarted_minors)


def _station_unstarted_minors(game: State) -> None:
    for minor in game.corporations:
        if is_minor(game, minor) and minor not in game.floated:
            stations.place_home_token(game, minor)
