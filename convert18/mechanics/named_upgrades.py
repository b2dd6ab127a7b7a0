"""Hexes whose next tile the rules name, whatever its label and stops."""

from collections.abc import Mapping

from convert18.engine import upgrades
from convert18.engine.rulebook import Rulebook
from convert18.engine.sites import Site
from convert18.engine.state import State


def upgrade_only_to(book: Rulebook, tiles: Mapping[tuple[str, str], str]) -> None:
    """`tiles` gives the one upgrade for a hex while it has a colour."""

    def look_up(game: State, site: Site, named: tuple[str, ...] | None) -> tuple[str, ...] | None:
        tile = tiles.get((site.hex.id, site.tile.color))
        return (tile,) if tile else named

    book.adjust(upgrades.named_upgrades, look_up)
