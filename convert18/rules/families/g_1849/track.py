"""Terrain is paid for with every tile, and narrow gauge costs a quarter. A tile must join the gauge that it meets."""

from convert18.kit import (
    LaidTile,
    Operator,
    Rulebook,
    State,
    Tile,
    Work,
    abilities,
    construction,
    reach,
    stations,
    upgrades,
)
from convert18.mechanics import gauges


def add_to(book: Rulebook) -> None:
    book.keep_standard("Token")
    book.replace(construction.terrain_cost, _terrain_cost)
    book.adjust(upgrades.restriction_objection, _wrong_gauge)


def _terrain_cost(game: State, work: Work) -> int:
    cost = game.rules.printed.laid[work.old.hex].tile.cost
    if not cost:
        return 0
    added = gauges.added(work.old.tile, work.tile)
    if "dual" in added:
        return cost
    if "broad" not in added:
        return cost // 4
    has_engineers = any(ability.kind == "tile_discount" for ability in abilities.available_to(game, work.payer))
    return cost - cost // 2 if has_engineers else cost


def _wrong_gauge(game: State, laid: LaidTile, tile: Tile, operator: Operator, usual: str | None) -> str | None:
    if usual or any(city.laid is laid for city in stations.cities_of(game, operator)):
        return usual
    reached = reach.of(game, operator).edges.get(laid.hex, 0)
    joints = [
        {gauges.at_edge(tile, edge), theirs}
        for edge in tile.exits
        if reached >> edge & 1 and (beyond := game.neighbors[laid.hex][edge])
        if (theirs := gauges.at_edge(game.laid[beyond].tile, (edge + 3) % 6))
    ]
    if joints and all(joint == {"broad", "narrow"} for joint in joints):
        return "the tile must join track of its own gauge"
    return None
