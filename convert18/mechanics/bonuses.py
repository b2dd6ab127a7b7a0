"""Route bonuses and restrictions that several titles have."""

from collections.abc import Sequence

from convert18.kit import Bonus, Operator, Route, Rulebook, State, Stop, Train, abilities, routes

__all__ = ["end_towns_count", "hex_bonuses", "one_stop_a_hex"]


def hex_bonuses(book: Rulebook, *, once_a_hex: bool = True) -> None:
    """A `hex_bonus` ability pays its amount for each of its hexes, or each stop there, that a route is paid for."""

    def for_each_hex(game: State, operator: Operator, train: Train, others: Sequence[Bonus]) -> list[Bonus]:
        held = abilities.usable(game, operator, "hex_bonus")
        return [*others, *(Bonus(ability.amount, hex) for ability in held for hex in dict.fromkeys(ability.hexes))]

    def for_each_stop(game: State, operator: Operator, train: Train, stop: Stop, amount: int) -> int:
        held = abilities.usable(game, operator, "hex_bonus")
        return amount + sum([int(ability.amount) for ability in held if stop.hex.id in ability.hexes])

    if once_a_hex:
        book.adjust(routes.route_bonuses, for_each_hex)
    else:
        book.adjust(routes.stop_bonus, for_each_stop)


def one_stop_a_hex(book: Rulebook) -> None:
    """A route may not visit two stops of one hex."""

    def check(game: State, route: Route, objection: str | None) -> str | None:
        if objection is None and len({stop.hex for stop in route.stops}) < len(route.stops):
            return "a route may visit only one stop in a hex"
        return objection

    book.adjust(routes.route_objection, check)


def end_towns_count(book: Rulebook) -> None:
    """A town at the end of a route uses up one of the train's cities."""

    def check(game: State, route: Route, objection: str | None) -> str | None:
        distance = route.model.distance
        if objection or isinstance(distance, int):
            return objection
        counted = 2 + sum([stop.kind != "town" for stop in route.stops[1:-1]])
        return "a town at the end of a route counts as a city" if counted > distance[0].pay else None

    book.adjust(routes.route_objection, check)
