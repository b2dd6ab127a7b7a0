"""Each corporation may build one mountain railway, on a hex of the highest terrain. It adds to every later run."""

from collections.abc import Sequence

from convert18.kit import (
    Corporation,
    Entity,
    LaidTile,
    Operator,
    Route,
    Rulebook,
    State,
    Tile,
    Work,
    construction,
    markers,
    routes,
)
from convert18.rules.families.g_1858 import track

_MOUNTAIN_COST = 120  # The terrain that marks such a hex.


def add_to(book: Rulebook) -> None:
    lines = book.setup.constants["MOUNTAIN_RAILWAYS"]  # By tile.

    def bonus(game: State, operator: Entity) -> int:
        return sum(line["bonus"] for line in lines.values() if markers.is_marked(game, operator, line["assignment"]))

    def tiles(game: State, layer: Entity, laid: LaidTile) -> Sequence[Tile]:
        is_mountain = laid.tile.color == "white" and laid.tile.cost == _MOUNTAIN_COST
        if is_mountain and isinstance(layer, Corporation) and not bonus(game, layer):
            return [game.rules.tiles[name] for name in lines]
        return ()

    def cost_in_place_of_terrain(game: State, work: Work, usual: int) -> int:
        line = lines.get(work.tile.name)
        return max(0, usual - _MOUNTAIN_COST + int(line["cost"])) if line else usual

    def open_line(game: State, work: Work) -> None:
        if line := lines.get(work.tile.name):
            markers.mark(game, work.layer, line["assignment"])
            game.note("{} builds a mountain railway, which adds {:$} to each run", work.layer, line["bonus"])

    def bonus_for_running(game: State, operator: Operator, run: Sequence[Route]) -> int:
        return bonus(game, operator) if run else 0

    book.replace(track.special_tiles, tiles)
    book.adjust(construction.total_cost, cost_in_place_of_terrain)
    book.after(construction.after_lay, open_line)
    book.replace(routes.extra_revenue, bonus_for_running)
    book.replace(routes.extra_revenue_limit, bonus)
