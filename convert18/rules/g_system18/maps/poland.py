"""Poland: charters come from Parliament, early stations stay in their partition, and crossing the country pays."""

from collections.abc import Sequence

from convert18.kit import Bonus, Operator, Rulebook, State, Train, routes
from convert18.rules.g_system18 import incremental, parliament
from convert18.rules.g_system18.restrictions import stations_stay_in_home_region

_CROSSINGS = ("EW", "NS")  # By the labels of their ends.


def rules(book: Rulebook) -> None:
    book.set(currency_format_str="zł%s")
    incremental.rules(book)
    parliament.rules(book)
    stations_stay_in_home_region(book, "POLAND")
    book.adjust(routes.route_bonuses, _crossings)


def _crossings(game: State, operator: Operator, train: Train, others: Sequence[Bonus]) -> Sequence[Bonus]:
    by_phase = game.rules.constants["POLAND_EWNS_BONUS"]
    amount = by_phase[int(game.phase.name) - int(game.rules.phases[0].name)]

    def labelled(label: str) -> list[str]:
        return [hex.id for hex, laid in game.laid.items() if laid.tile.label == label]

    return [*others, *(Bonus(amount, *map(labelled, ends)) for ends in _CROSSINGS)] if amount else others
