"""Route bonuses: for crossing the map, for carrying the mail, and from the markers that companies place."""

from collections.abc import Callable, Mapping, Sequence
from itertools import combinations

from convert18.kit import (
    Bonus,
    Corporation,
    Hex,
    Operator,
    Route,
    Rulebook,
    RunBonus,
    State,
    Train,
    TrainModel,
    companies,
    markers,
    opening,
    routes,
    standard_events,
    trains,
)
from convert18.title.tile import Tile

_MAIL_PER_STOP = 10
_PORT = "port"
_BONUS_BY_ICON = {"boom": 20, "meat": 30, _PORT: 20}  # A port's is paid for each of its icons.
_OPPOSITES = ({"E", "W"}, {"N", "S"})


def all_bonuses(book: Rulebook) -> None:
    crossing_bonus(book)
    mail_contract(book)
    marker_bonuses(book)


def crossing_bonus(book: Rulebook) -> None:
    """A route that is paid for opposite sides of the map earns the figures printed at both ends."""
    ends: dict[tuple[frozenset[str], int], list[str]] = {}
    for hex in book.setup.hexes:
        if figure := sum(int(icon.name) for icon in hex.tile.icons if icon.name.isdecimal()):
            ends.setdefault((_sides(hex.tile), figure), []).append(hex.id)
    bonuses = [
        Bonus(one[1] + other[1], ends[one], ends[other])
        for one, other in combinations(ends, 2)
        if any(pair <= one[0] | other[0] for pair in _OPPOSITES)
    ]

    def add(game: State, operator: Operator, train: Train, others: Sequence[Bonus]) -> list[Bonus]:
        return [*others, *bonuses]

    book.adjust(routes.route_bonuses, add)


def _sides(tile: Tile) -> frozenset[str]:
    """An eastern area of two hexes has a label on only one."""
    sides = {side for label in tile.labels for side in label.split("/")}
    return frozenset(sides | {"E" for stop in tile.stops if "E" in stop.groups})


def stops_visited(model: TrainModel) -> int:
    return model.distance if isinstance(model.distance, int) else model.distance[0].visit


def stops_paid(model: TrainModel) -> int:
    return model.distance if isinstance(model.distance, int) else model.distance[0].pay


def mail_contract(book: Rulebook, most_stops: Callable[[TrainModel], int] = stops_visited) -> None:
    """One of its owner's routes earns more for each stop, up to a number that depends on the train."""

    def worth(route: Route) -> int:
        return _MAIL_PER_STOP * min(len(route.stops), most_stops(route.model))

    def add(game: State, operator: Operator, others: Sequence[RunBonus]) -> Sequence[RunBonus]:
        if game.owner[game.rules.companies["MAIL"]] is not operator:
            return others
        longest = max((most_stops(trains.model(game, train)) for train in game.trains[operator]), default=0)
        return [*others, RunBonus.for_one_route(_MAIL_PER_STOP * longest, worth)]

    book.adjust(routes.run_bonuses, add)


def marker_bonuses(book: Rulebook) -> None:
    """A hex with a company's marker pays more to the operator that has the same marker, until an event ends it."""
    book.adjust(routes.route_bonuses, _add_markers)
    book.on_event("remove_bonuses", remove_bonuses)
    book.on_event("remove_reservations", _lapse_by_themselves)
    book.before(companies.close_all, _drop_unsold_markers)
    book.after(companies.close_all, clear_spent_icons)
    book.after(opening.set_up, clear_spent_icons)


def _icons(game: State) -> Mapping[str, str]:
    """The icon that shows where each company's ability applies."""
    icons: Mapping[str, str] = game.rules.constants["ABILITY_ICONS"]
    return icons


def _add_markers(game: State, operator: Operator, train: Train, others: Sequence[Bonus]) -> Sequence[Bonus]:
    own = game.markers.get(operator)
    if not own:
        return others
    bonuses = list(others)
    for place, placed in game.markers.items():
        if isinstance(place, Hex):
            for icon in sorted(_icons(game)[marker] for marker in own & placed):
                count = sum(each.name == icon for each in game.icons.get(place, ())) if icon == _PORT else 1
                bonuses.append(Bonus(_BONUS_BY_ICON[icon] * count, place))
    return bonuses


def _drop_unsold_markers(game: State) -> None:
    """A marker outlasts its company only if a corporation has bought that."""
    for company in game.companies:
        if not isinstance(game.owner[company], Corporation):
            for place in list(game.markers):
                markers.unmark(game, place, company.id)


def remove_bonuses(game: State) -> None:
    standard_events.remove_bonuses(game)
    clear_spent_icons(game)


def _lapse_by_themselves(game: State) -> None:
    """Each reservation names the phase that ends it, and homes stay reserved."""


def clear_spent_icons(game: State) -> None:
    live = {each.id for each in (*game.companies, *game.corporations) if each not in game.closed}
    live.update(*game.markers.values())
    spent = {icon for holder, icon in _icons(game).items() if holder not in live}
    for hex, icons in list(game.icons.items()):
        game.icons[hex] = tuple(icon for icon in icons if icon.name not in spent)
