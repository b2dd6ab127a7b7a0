"""Track: each lay has a fee and may be borrowed for, towns grow into cities, and building fills in the Erie Canal."""

from convert18.kit import (
    Company,
    Entity,
    Hex,
    LaidTile,
    Operator,
    Rulebook,
    State,
    Tile,
    Work,
    abilities,
    board,
    companies,
    company_track,
    construction,
    laying,
    standard,
    upgrades,
)
from convert18.mechanics import loans, minors
from convert18.mechanics.places import hex_named
from convert18.title.tile import Border

_CANAL_INCOME = 10  # For each of its hexes that is not yet built on.


def track_rules(book: Rulebook) -> None:
    minors.minors_lay(book, minors.read_lays(book.setup.rules["TILE_LAYS"][:1]))
    loans.on_credit(book, "track")
    book.replace(laying.waits_for_track, _waits_for_iron_works)
    book.replace(construction.terrain_cost, _terrain_cost)
    book.replace(construction.border_cost, _border_cost)
    book.replace(company_track.rotation_objection, _only_over_water)
    book.replace(upgrades.named_upgrades, _cities_for_town)
    book.adjust(upgrades.phase_allows, _towns_grow_in_green)
    book.replace(upgrades.rotation_objection, _rotation_objection)
    book.before(board.lay, _fill_in_canal)


def is_free(game: State, hex: Hex) -> bool:
    """Whether a hex only carries track into a red area, and so adds nothing to a distance."""
    laid = game.laid[hex]
    return laid.tile.color == "red" and not laid.stops


def _waits_for_iron_works(game: State, operator: Operator, usual: bool) -> bool:
    has_lay = construction.next_lay(game, operator) is not None
    return usual or (has_lay and bool(abilities.usable(game, operator, "tile_lay", times=("track",), passive=False)))


def _terrain_cost(game: State, work: Work) -> int:
    """A terrain's printed cost includes the fee. A company's discount is only for the tile that it lays itself."""
    printed = work.old.tile.cost
    cost = standard(construction.terrain_cost)(game, work) if isinstance(work.layer, Company) else printed
    return cost - game.settings.tile_cost if printed else 0


def _border_cost(game: State, work: Work, border: Border) -> int:
    is_discounted = isinstance(work.layer, Company)
    return standard(construction.border_cost)(game, work, border) if is_discounted else border.cost or 0


def _only_over_water(game: State, company: Entity, laid: LaidTile, tile: Tile, usual: str | None) -> str | None:
    crossed = (border.type for border in construction.borders_crossed(game, laid.hex, tile))
    return usual or (None if "water" in (*laid.tile.terrain, *crossed) else f"{company} builds only over water")


def _is_town_tile(laid: LaidTile) -> bool:
    return laid.tile.color == "yellow" and bool(laid.tile.towns) and not laid.preprinted


def _cities_for_town(game: State, laid: LaidTile) -> tuple[str, ...] | None:
    """The yellow city of the same shape."""
    if not _is_town_tile(laid):
        return None
    cities = (tile for tile in game.rules.tiles.values() if tile.color == "yellow" and tile.cities)
    return tuple(tile.name for tile in cities if any(way.exit_mask == laid.tile.exit_mask for way in tile.rotations))


def _towns_grow_in_green(game: State, tile: Tile, hex: Hex, layer: Entity, usual: bool) -> bool:
    return "green" in game.phase.tiles if tile.color == "yellow" and _is_town_tile(game.laid[hex]) else usual


def _rotation_objection(game: State, laid: LaidTile, tile: Tile, layer: Entity) -> str | None:
    if _is_town_tile(laid) and isinstance(layer, Operator):
        return None if tile.exit_mask == laid.tile.exit_mask else "it must keep the exits of the town"
    if tile.rotation and tile.color != "gray" and laid.hex is hex_named(game, "New York"):
        return "New York's tiles lie only one way"
    if tile.color == "brown" and tile.cities and not tile.label:
        if len(tile.exits) < sum(beyond is not None for beyond in game.neighbors[laid.hex]):
            return "a brown city must have track to every open edge"
    return standard(upgrades.rotation_objection)(game, laid, tile, layer)


def _fill_in_canal(game: State, hex: Hex, tile: Tile, copy: int) -> None:
    canal, icon = game.rules.companies["EC"], game.rules.constants["ERIE_CANAL_ICON"]
    if canal not in game.closed and any(each.name == icon for each in game.icons.get(hex, ())):
        companies.amend(game, canal, revenue=game.terms[canal].revenue - _CANAL_INCOME)
        game.note("{} now earns {:$}", canal, game.terms[canal].revenue)
        if game.terms[canal].revenue <= 0:
            companies.close(game, canal)
