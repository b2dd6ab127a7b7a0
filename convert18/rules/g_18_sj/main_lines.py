"""The three main lines: a turn has a second tile only if one of the two builds a stretch of them."""

from convert18.kit import (
    Company,
    Entity,
    Hex,
    LaidTile,
    LayTile,
    Rulebook,
    State,
    Tile,
    TurnVar,
    board,
    construction,
    laying,
)

_HAS_IMPROVED = TurnVar(False)


def add_to(book: Rulebook) -> None:
    book.forbid(LayTile, _second_tile_objection)
    book.after(laying.count_lay, _note_improvement)


def _line_improved(game: State, hex: Hex, tile: Tile) -> str | None:
    """The main line whose planned track a tile would build. A hex loses its icon when that has been done."""
    constants = game.rules.constants
    line = next((icon.name for icon in game.icons.get(hex, ()) if icon.name in constants["MAIN_LINE_ICONS"]), None)
    if line is None:
        return None
    ends = frozenset(constants["MAIN_LINE_ORIENTATION"][hex.id])
    is_built = any(ends.issubset(exits) for exits in (*tile.stop_exits, *(path.edges for path in tile.paths)))
    return line if is_built else None


def _second_tile_objection(game: State, lay: LayTile) -> str | None:
    if isinstance(lay.entity, Company) or not construction.LAYS_USED[game] or _HAS_IMPROVED[game]:
        return None
    return None if _line_improved(game, lay.hex, lay.tile) else "one of a turn's two tiles must improve a main line"


def _note_improvement(game: State, builder: Entity, old: LaidTile, tile: Tile, is_upgrade: bool) -> None:
    if line := _line_improved(game, old.hex, tile):
        _HAS_IMPROVED[game] = True
        board.remove_icons(game, old.hex, line)
        is_unfinished = any(icon.name == line for icons in game.icons.values() for icon in icons)
        name = game.rules.constants["MAIN_LINE_DESCRIPTION"][line]
        game.note("{} {} the main line {}", builder, "improves" if is_unfinished else "completes", name)
