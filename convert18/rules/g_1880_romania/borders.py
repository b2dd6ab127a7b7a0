"""At first only the consortium's owner builds up to the border. They earn from each crossing while it lasts."""

from collections.abc import Mapping
from dataclasses import replace

from convert18.kit import (
    BANK,
    Entity,
    Hex,
    LaidTile,
    Rulebook,
    State,
    Tile,
    TrackStep,
    Work,
    board,
    construction,
    money,
    override,
    upgrades,
)
from convert18.title.tile import Border

_CONSORTIUM, _CROSSING_INCOME = "P2", 20


def add_to(book: Rulebook) -> None:
    book.use_steps(Track=BorderTrackStep)
    book.adjust(upgrades.rotation_objection, _consortium_builds_to_the_border)
    book.after(construction.after_lay, _complete_crossings)
    book.on_event("open_borders", _open_borders)
    book.on_event("remove_borders", _remove_borders)


def _consortium_owner(game: State) -> Entity | None:
    return game.owner[game.rules.companies[_CONSORTIUM]]


def _may_cross(game: State, layer: Entity) -> bool:
    return game.owner[layer] is _consortium_owner(game)


def _borders(game: State) -> list[tuple[Hex, Border]]:
    return [(hex, border) for hex, borders in game.borders.items() for border in borders]


def _has_track_beyond(game: State, hex: Hex, edge: int) -> bool:
    beyond = hex.adjacent[edge]
    return beyond is not None and (edge + 3) % 6 in game.laid[beyond].tile.exits


def _consortium_builds_to_the_border(
    game: State, laid: LaidTile, tile: Tile, layer: Entity, usual: str | None
) -> str | None:
    hex = laid.hex
    if usual and game.borders.get(hex) and _may_cross(game, layer) and laid.tile.fits_under(tile):
        if all(game.neighbors[hex][edge] or board.is_impassable(game, hex, edge) for edge in tile.exits):
            return None
    return usual


class BorderTrackStep(TrackStep):
    """The consortium's owner may meet any track that ends at the closed border, even track that is out of reach."""

    @override
    def open_edges(self, game: State, layer: Entity) -> Mapping[Hex, int]:
        edges = dict(super().open_edges(game, layer))
        for hex, border in _borders(game) if _may_cross(game, layer) else ():
            if border.type == "impassable" and _has_track_beyond(game, hex, border.edge):
                edges[hex] = edges.get(hex, 0) | 1 << border.edge
        return edges


def _complete_crossings(game: State, work: Work) -> None:
    hex, owner = work.old.hex, _consortium_owner(game) or BANK
    for border in game.borders.get(hex, ()):
        if border.edge in work.tile.exits and _has_track_beyond(game, hex, border.edge):
            board.remove_border(game, hex, border.edge)
            board.set_passable(game, hex, border.edge, True)
            money.pay(game, BANK, _CROSSING_INCOME, owner)
            game.note("{} earns {:$} for a border crossing", owner, _CROSSING_INCOME)


def _open_borders(game: State) -> None:
    for hex, border in _borders(game):
        board.set_passable(game, hex, border.edge, True)
    game.borders = {hex: tuple(replace(each, type="province") for each in held) for hex, held in game.borders.items()}


def _remove_borders(game: State) -> None:
    game.borders = {}
