"""What the two maps of 1824 share: minors at fixed prices, mountain railways to exchange, and no bankruptcy."""

from convert18.kit import OperatingRound, Route, Rulebook, State, routes
from convert18.rules.families import g_1837
from convert18.rules.families.g_1824 import first_round, formation, mountain_railways, stock, trains

__all__ = ["shared_rules"]


def shared_rules(book: Rulebook) -> None:
    g_1837.shared_rules(book)
    book.use_rounds(Operating=OperatingRound)
    book.keep_standard("Track")
    first_round.minors_for_sale(book)
    stock.stock_rules(book)
    mountain_railways.exchanged_for_shares(book)
    formation.between_rounds(book)
    trains.train_rules(book)
    book.adjust(routes.route_objection, _one_city_of_a_hex)


def _one_city_of_a_hex(game: State, route: Route, objection: str | None) -> str | None:
    hexes = [stop.hex for stop in route.stops if not stop.laid.tile.towns]
    return "a route may not visit two cities of one hex" if len(set(hexes)) < len(hexes) else objection
