"""18NewEngland: minors of a fixed value are reserved and started in turn, and later become majors."""

from convert18.kit import Rulebook
from convert18.mechanics import mazes
from convert18.rules.families.g_18_new_england import shared_rules

FINGERPRINT = "196727a406b166b7"

_MOST_SWITCHES = 28


def rules(book: Rulebook) -> None:
    shared_rules(book)
    mazes.built_in_player_stops_at(book, _MOST_SWITCHES)
