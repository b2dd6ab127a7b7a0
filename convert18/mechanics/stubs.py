"""Stubs of track printed on a hex, which its first tile must join."""

from convert18.engine import upgrades
from convert18.engine.entities import Entity
from convert18.engine.rulebook import Rulebook
from convert18.engine.sites import Site
from convert18.engine.state import State
from convert18.engine.tiles import Tile


def stubs_must_be_joined(book: Rulebook) -> None:
    def check(game: State, site: Site, tile: Tile, layer: Entity, objection: str | None) -> str | None:
        if objection is None and any(edge not in tile.exits for edge in site.tile.stubs):
            return "it must join the track that is printed on the hex"
        return objection

    book.adjust(upgrades.rotation_objection, check)
