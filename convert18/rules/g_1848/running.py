"""A change of gauge counts as a city, capitals pay more together, and the Ghan runs from a station to Alice Springs."""

from collections.abc import Sequence
from dataclasses import replace

from convert18.kit import (
    Allowance,
    Bonus,
    Leg,
    Operator,
    Route,
    Rulebook,
    State,
    Stop,
    Train,
    TrainModel,
    routes,
    trains,
)
from convert18.title import tile as printed

GHAN = "2E"
_CAPITAL = "K"
_GHAN_STOPS = (Allowance(("city",), 1, 99), Allowance(("offboard",), 1, 99), Allowance(("town",), 0, 99))


def add_to(book: Rulebook) -> None:
    book.replace(routes.running_model, _as_it_runs)
    book.replace(routes.stop_length, lambda game, stop, model: 0 if stop.kind == "town" else stop.visit_cost)
    book.replace(routes.link_length, lambda game, link, model: _gauge_changes(game, link.legs))
    book.replace(routes.stop_kind, _ghan_ignores_other_offboards)
    book.replace(routes.route_objection, _objection)

    table, capitals = (
        book.setup.constants["K_BONUS"],
        frozenset(each.id for each in book.setup.hexes if _is_capital(each.tile)),
    )
    bonus = Bonus(
        max(table.values()),
        capitals,
        worth=lambda route, paid: table[str(sum(stop.hex.id in capitals for stop in paid))],
    )
    book.replace(routes.route_bonuses, lambda game, operator, train: () if train.symbol == GHAN else (bonus,))


def _is_capital(tile: printed.Tile) -> bool:
    return _CAPITAL in (*tile.labels, *(each.label for each in tile.parts_of(printed.FutureLabel)))


def _free_changes(model: TrainModel) -> int:
    return model.name.count("+")


def _as_it_runs(game: State, operator: Operator, train: Train) -> TrainModel:
    model = trains.model(game, train)
    if train.symbol == GHAN:
        return replace(model, distance=_GHAN_STOPS)
    if isinstance(model.distance, int):
        return model
    return replace(model, distance=model.distance[0].visit + _free_changes(model))


def _gauge_changes(game: State, legs: Sequence[Leg]) -> int:
    return sum(border.edge == leg.edge for leg in legs for border in game.borders.get(leg.hex, ()))


def _is_alice_springs(game: State, stop: Stop) -> bool:
    return stop.hex.id in game.rules.constants["GHAN_HEXES"]


def _ghan_ignores_other_offboards(game: State, stop: Stop, model: TrainModel) -> str:
    return "town" if model.name == GHAN and stop.kind == "offboard" and not _is_alice_springs(game, stop) else stop.kind


def _objection(game: State, route: Route) -> str | None:
    model = route.model
    if model.name == GHAN:
        return (
            None if any(_is_alice_springs(game, stop) for stop in route.stops) else "the Ghan must run to Alice Springs"
        )
    if _free_changes(model) and sum(stop.kind != "town" for stop in route.stops) == model.distance:
        return f"the route is too long for a {model.name} train"
    return None
