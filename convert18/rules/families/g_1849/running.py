"""Trains count hexes, and those of the wrong gauge twice. Gray stops pay by phase, and a port is no destination."""

from collections.abc import Collection, Mapping

from convert18.kit import Link, Route, Rulebook, State, Stop, TrainModel, routes
from convert18.mechanics import gauges

_NARROW_GAUGE_TRAIN = "R6H"


def add_to(book: Rulebook, ports: Collection[str], gray_stops: Mapping[str, Mapping[str, int]]) -> None:
    def revenue(game: State, stop: Stop, model: TrainModel, usual: int) -> int:
        return gray_stops[stop.hex.id][game.phase.name] if stop.hex.id in gray_stops else usual

    def too_short_for_a_port(game: State, route: Route) -> str | None:
        if len(route.stops) < 3 and any(stop.hex.id in ports for stop in route.stops):
            return "a route to a port needs two other stops"
        return None

    book.replace(routes.stop_length, lambda game, stop, model: 0)
    book.replace(routes.link_length, _length)
    book.replace(routes.may_use_link, lambda game, link, model: not gauges.under(link) >= {"broad", "narrow"})
    book.adjust(routes.stop_revenue, revenue)
    book.replace(routes.route_objection, too_short_for_a_port)


def _length(game: State, link: Link, model: TrainModel) -> int:
    awkward = "broad" if model.name == _NARROW_GAUGE_TRAIN else "narrow"
    return (len(link.hexes) - 1) * (2 if awkward in gauges.under(link) else 1)
