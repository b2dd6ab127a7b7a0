"""Stubs of track printed on a hex, which its first tile must join."""

from convert18.kit import Entity, LaidTile, Rulebook, State, Tile, upgrades

__all__ = ["stubs_must_be_joined"]


def stubs_must_be_joined(book: Rulebook) -> None:
    """A tile must have an exit at each stub."""

    def check(game: State, laid: LaidTile, tile: Tile, layer: Entity, objection: str | None) -> str | None:
        if objection is None and any(edge not in tile.exits for edge in laid.tile.stubs):
            return "it must join the track that is printed on the hex"
        return objection

    book.adjust(upgrades.rotation_objection, check)
