"""Track: towns that grow into cities, tiles that lie one way only, and junctions that their builder must reach."""

from convert18.kit import (
    LaidTile,
    LayTile,
    Operator,
    Rulebook,
    State,
    Tile,
    TileLay,
    Work,
    board,
    construction,
    reach,
    upgrades,
)

_GROWTH_ICON = "upgrade"


def track_rules(book: Rulebook) -> None:
    book.keep_standard("Track", "SpecialTrack")
    reduced = [TileLay(**lay) for lay in book.setup.constants["REDUCED_TILE_LAYS"]]
    book.adjust(
        construction.tile_lays,
        lambda game, entity, usual: reduced if "reduced_tile_lay" in game.phase.status else usual,
    )
    book.replace(upgrades.named_upgrades, _marked_towns_become_cities)
    book.after(construction.after_lay, _clear_growth_icon)
    book.forbid(LayTile, _fixed_rotation)
    book.adjust(upgrades.restriction_objection, _junction_objection)


def _marked_towns_become_cities(game: State, laid: LaidTile) -> tuple[str, ...] | None:
    if laid.tile.name not in game.rules.constants["GREEN_TOWN_TILES"]:
        return None
    is_marked = any(icon.name == _GROWTH_ICON for icon in game.icons.get(laid.hex, ()))
    return tuple(game.rules.constants["BROWN_CITY_TILES"]) if is_marked else ()


def _clear_growth_icon(game: State, work: Work) -> None:
    if work.tile.cities:
        board.remove_icons(game, work.old.hex, _GROWTH_ICON)


def _fixed_rotation(game: State, lay: LayTile) -> str | None:
    if lay.tile.rotation and lay.tile.name in game.rules.constants["TILES_FIXED_ROTATION"] and not game.trusting:
        return f"tile {lay.tile.name} lies only with rotation 0"
    return None


def _junction_objection(game: State, laid: LaidTile, tile: Tile, operator: Operator, usual: str | None) -> str | None:
    """New plain track may branch off old track that is reached, but joins two old exits only if all of it is."""
    old = laid.tile
    if usual or not old.paths or old.cities or old.towns:
        return usual
    joins = max([len(set(tile.paths[new].edges) & set(old.exits)) for new in tile.novelties(old, False)], default=0)
    if not joins or (tile.color == "green" and len(tile.exits) == 4):
        return None
    known = reach.of(game, operator)
    reached = {leg.number for leg in laid.legs if known.includes(leg)}
    if len(reached) == len(old.paths) or (reached and joins == 1):
        return None
    return f"{operator} must reach {'all' if reached else 'some'} of the track that the new track joins"
