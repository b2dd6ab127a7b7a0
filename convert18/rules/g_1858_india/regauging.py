"""As an upgrade, a tile may be swapped for its twin with a little of the track in the other gauge."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from convert18.kit import Entity, LaidTile, Rulebook, State, Tile, upgrades
from convert18.rules.families.g_1858 import track

_MOST_CHANGED_AT_A_STOP = 2  # Paths; of plain track it is one.


def add_to(book: Rulebook) -> None:
    book.replace(track.special_tiles, _twins)
    book.adjust(upgrades.rotation_objection, _objection)


def _twins(game: State, layer: Entity, laid: LaidTile) -> Sequence[Tile]:
    twins = _twins_among(laid.tile, tuple(game.rules.tiles.values()))
    return [tile for tile in twins if upgrades.label_matches(game, laid, tile)]


@lru_cache(maxsize=2048)
def _twins_among(old: Tile, supply: tuple[Tile, ...]) -> list[Tile]:
    return [tile for tile in supply if tile.color == old.color and _is_twin(old, tile)]


def _is_twin(old: Tile, new: Tile) -> bool:
    if (len(old.cities), len(old.towns), len(old.paths)) != (len(new.cities), len(new.towns), len(new.paths)):
        return False
    return any(_changes(old, turned) is not None for turned in new.rotations)


def _changes(old: Tile, new: Tile) -> Counter[tuple[str, str]] | None:
    """How many paths go from each gauge to each. None if one is lost."""
    changes = Counter[tuple[str, str]]()
    for index, path in enumerate(old.paths):
        if (after := old.counterpart(index, new, any_gauge=True)) is None:
            return None
        changes[path.track, after.track] += 1
    return changes


def _objection(game: State, laid: LaidTile, tile: Tile, layer: Entity, usual: str | None) -> str | None:
    return _change_objection(laid.tile, tile) if tile.color == laid.tile.color else usual


@lru_cache(maxsize=1 << 15)
def _change_objection(old: Tile, tile: Tile) -> str | None:
    changes = _changes(old, tile)
    if changes is None or not old.stops_are_kept_by(tile):
        return "it must keep the track and stops of the old tile"
    fewer, more = sorted((changes["broad", "narrow"], changes["narrow", "broad"]))
    if fewer or not 1 <= more <= (_MOST_CHANGED_AT_A_STOP if tile.stop_exits else 1):
        return "one path must change its gauge, or at a city or town two in the same way"
    return None
