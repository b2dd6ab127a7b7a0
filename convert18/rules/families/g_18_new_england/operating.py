"""Track and routes: some printed tiles lose a stop when upgraded, and express trains skip towns and run as one."""

from dataclasses import replace
from itertools import groupby

from convert18.kit import (
    Allowance,
    Entity,
    Hex,
    LaidTile,
    Operator,
    Route,
    Rulebook,
    State,
    Tile,
    Train,
    TrainModel,
    board,
    presumed_routes,
    routes,
    standard,
    stations,
    trains,
    upgrades,
)
from convert18.mechanics import minors, named_upgrades

_ANY_NUMBER = 99


def track_rules(book: Rulebook) -> None:
    book.keep_standard("Track")
    minors.minors_operate_first(book)
    minors.minors_lay(book, minors.read_lays(book.setup.constants["MINOR_TILE_LAYS"]))
    book.replace(upgrades.named_upgrades, _named_upgrades)
    book.replace(upgrades.rotation_objection, _rotation_objection)
    book.replace(upgrades.must_use_most_exits, _is_plain_green_city)
    book.before(board.lay, _presume_routes)


def running_rules(book: Rulebook) -> None:
    book.keep_standard("Route")
    book.adjust(trains.runnable, _one_express)
    book.adjust(routes.running_model, _as_express)
    book.replace(routes.tops_up, lambda game, model: True)
    book.replace(routes.route_objection, _no_return_to_a_hex)


def _named_upgrades(game: State, laid: LaidTile) -> tuple[str, ...] | None:
    named = game.rules.constants["PREPRINTED_UPGRADES"].get(laid.hex.id) if laid.preprinted else None
    return tuple(named) if named else None


def _rotation_objection(game: State, laid: LaidTile, tile: Tile, layer: Entity) -> str | None:
    """A named upgrade need keep only the exits."""
    if not _named_upgrades(game, laid):
        return standard(upgrades.rotation_objection)(game, laid, tile, layer)
    return named_upgrades.exits_objection(game, laid, tile)


def _presume_routes(game: State, hex: Hex, tile: Tile, copy: int) -> None:
    """A named upgrade can take away the town that was an operator's only route. The site goes on counting on it."""
    laid = game.laid[hex]
    tokens = (token for city in laid.cities for token in stations.tokens_in(game, city))
    for token in tokens if _named_upgrades(game, laid) and laid.tile.towns else ():
        if token.owner in game.last_run:
            presumed_routes.PRESUMED_ROUTE[game] |= {token.owner}
        elif token.owner is game.operator:
            presumed_routes.glimpse(game, token.owner)


def _is_plain_green_city(game: State, laid: LaidTile) -> bool:
    return laid.tile.color == "green" and bool(laid.tile.cities) and laid.tile.label is None


def _is_express(train: Train) -> bool:
    return "E" in train.symbol


def _one_express(game: State, operator: Operator, usual: list[Train]) -> list[Train]:
    """Only the shortest runs."""
    expresses = sorted(filter(_is_express, usual), key=lambda train: train.front.distance)
    return [train for train in usual if train not in expresses[1:]]


def _as_express(game: State, operator: Operator, train: Train, model: TrainModel) -> TrainModel:
    """It passes any number of towns, and earns once for each express that its operator owns."""
    if not _is_express(train) or not isinstance(stops := model.distance, int):
        return model
    distance = (Allowance(("city", "offboard"), stops, stops), Allowance(("town",), 0, _ANY_NUMBER))
    return replace(model, distance=distance, multiplier=max(1, sum(map(_is_express, game.trains[operator]))))


def _no_return_to_a_hex(game: State, route: Route) -> str | None:
    hexes = [hex for hex, _ in groupby(stop.hex for stop in route.stops)]
    return "a route may not come back to stop on a hex again" if len(set(hexes)) < len(hexes) else None
