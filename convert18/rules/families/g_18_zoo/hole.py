"""The hole: a tunnel between two red areas, which anyone's train may run through as one stop."""

from collections.abc import Mapping, Sequence

from convert18.kit import (
    Bonus,
    GameVar,
    Hex,
    Leg,
    Operator,
    Route,
    Rulebook,
    State,
    Train,
    board,
    routes,
    tiles,
    trains,
)
from convert18.title import tile as printed

HOLE = "HOLE"

ENDS = GameVar[tuple[Hex, ...]](())


def tunnel_rules(book: Rulebook) -> None:
    book.replace(routes.link_length, lambda game, link, model: int(_is_tunnel(game, link.legs)))
    book.adjust(routes.route_bonuses, _pays_as_a_stop)
    book.adjust(routes.route_objection, _used_once)


def mouths(game: State) -> list[Hex]:
    """Where the next end may go: the title has track for each pair of the red areas at the map's rim."""
    pairs = (key.split("-") for key in game.rules.constants["HOLE"])
    names = dict.fromkeys(name for pair in pairs if len(pair) == 2 for name in pair)
    return [game.rules.hexes[name] for name in names if game.rules.hexes[name] not in ENDS[game]]


def is_half_dug(game: State) -> bool:
    return len(ENDS[game]) == 1


def dig(game: State, end: Hex) -> None:
    """With its second end, the tunnel is laid as double track round the rim."""
    ENDS[game] += (end,)
    if is_half_dug(game):
        return
    plans, pair = game.rules.constants["HOLE"], "-".join(sorted(hex.id for hex in ENDS[game]))
    usual = {name: code for name, code in _by_hex(plans["tiles"]).items() if name in plans[f"{pair}-tiles"]}
    for name, code in (_by_hex(plans[pair]) | usual).items():
        board.lay(game, game.rules.hexes[name], tiles.tile_at(printed.Tile.from_code(name, "red", code), 0), 0)


def _by_hex(codes: Mapping[str, str]) -> dict[str, str]:
    return {name: code for names, code in codes.items() for name in names.split()}


def _is_tunnel(game: State, legs: Sequence[Leg]) -> bool:
    ends = ENDS[game]
    return bool(ends) and any(leg.hex in ends for leg in legs[1:-1])


def is_used_by(game: State, route: Route) -> bool:
    """Whether a route runs through the tunnel."""
    return any(_is_tunnel(game, link.legs) for link in route.links)


def _pays_as_a_stop(game: State, operator: Operator, train: Train, others: Sequence[Bonus]) -> Sequence[Bonus]:
    if len(ends := ENDS[game]) < 2:
        return others
    value = routes.stop_revenue(game, game.laid[ends[0]].stops[0], trains.model(game, train))
    return [*others, Bonus(value, *ends, over="track")]


def _used_once(game: State, route: Route, usual: str | None) -> str | None:
    if usual or not (ends := ENDS[game]):
        return usual
    uses = sum(stop.hex in ends for stop in route.stops) + sum(_is_tunnel(game, link.legs) for link in route.links)
    return "a route may use the hole only once, as an end or as a tunnel" if uses > 1 else None
