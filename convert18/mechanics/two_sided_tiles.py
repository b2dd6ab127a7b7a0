"""Tiles that are printed on both sides, so that to lay one side takes the other out of the supply too."""

from collections.abc import Sequence

from convert18.kit import LaidTile, Rulebook, State, Tile, board

__all__ = ["Pieces", "is_on_map", "move_other_sides", "other_sides", "tiles_have_backs"]

Pieces = Sequence[Sequence[str]]  # For each piece, the names of its sides. Their copies have the same numbers.


def tiles_have_backs(book: Rulebook, pieces: Pieces) -> None:
    """The sides of a piece leave the supply together, and come back together. None may be unlimited."""
    book.after(
        board.exchange_with_supply, lambda game, tile, copy, old: move_other_sides(game, pieces, tile, copy, old)
    )


def other_sides(pieces: Pieces, name: str) -> list[str]:
    """What is on the back of a tile."""
    return [side for piece in pieces if name in piece for side in piece if side != name]


def is_on_map(game: State, name: str, copy: int) -> bool:
    """Whether one copy of a tile lies on some hex."""
    return any(laid.id == f"{name}-{copy}" for laid in game.laid.values())


def move_other_sides(game: State, pieces: Pieces, tile: Tile, copy: int, old: LaidTile) -> None:
    """Follow up the exchange of a laid tile for one of the supply."""
    for side in other_sides(pieces, tile.name):
        game.supply[side] = tuple(each for each in game.supply[side] if each != copy)
    for side in () if old.preprinted else other_sides(pieces, old.tile.name):
        if old.copy not in game.supply[side] and not is_on_map(game, side, old.copy):
            game.supply[side] += (old.copy,)
