"""Builder cubes: in place of a tile, an operator may put a cube on costly terrain, which makes it cheaper later."""

from collections.abc import Iterable, Iterator

from convert18.errors import IllegalAction
from convert18.kit import (
    Entity,
    Hex,
    LaidTile,
    LayTile,
    Operator,
    Rulebook,
    State,
    Tile,
    TrackStep,
    Work,
    as_operator,
    construction,
    markers,
    override,
    reach,
    rule,
)

_MARKER = "cube"  # Those on one hex are numbered.


def cube_rules(book: Rulebook) -> None:
    """The title replaces `capacity`, takes the cubes off what a tile costs, and plays `CubeTrackStep`."""
    book.after(construction.after_lay, _use_up)


@rule
def capacity(game: State, laid: LaidTile) -> int:
    """How many builder cubes a hex can hold."""
    return 0


def on(game: State, hex: Hex) -> int:
    return sum([marker.startswith(_MARKER) for marker in game.markers.get(hex, ())])


def _use_up(game: State, work: Work) -> None:
    for number in range(on(game, work.old.hex)):
        markers.unmark(game, work.old.hex, f"{_MARKER} {number + 1}")


def is_cube(tile: Tile) -> bool:
    """Game files write a cube as a blank tile."""
    return tile.color == "white"


def _has_room(game: State, hex: Hex) -> bool:
    return on(game, hex) < capacity(game, game.laid[hex])


def placements(game: State, layer: Entity, hexes: Iterable[Hex]) -> list[LayTile]:
    cube = next(filter(is_cube, game.rules.tiles.values()))
    return [LayTile(layer, hex, cube, 0) for hex in hexes if _has_room(game, hex)]


def place(game: State, operator: Operator, hex: Hex) -> None:
    if not game.trusting:
        if not _has_room(game, hex):
            raise IllegalAction(f"{hex.id} has no terrain cost left for a builder cube to lower")
        if hex not in reach.of(game, operator).edges:
            raise IllegalAction(f"the track of {operator} does not lead to {hex.id}")
    markers.mark(game, hex, f"{_MARKER} {on(game, hex) + 1}")
    game.note("{} places a builder cube on {}", operator, hex)


class CubeTrackStep(TrackStep):
    """The operator lays its tiles. A cube can take the place of any yellow one."""

    def may_place_cube(self, game: State, operator: Operator) -> bool:
        lay = construction.next_lay(game, operator)
        return bool(lay and lay.lay)

    @override
    def list_lay_tile(self, game: State, operator: Operator) -> Iterator[LayTile]:
        yield from super().list_lay_tile(game, operator)
        if self.may_place_cube(game, operator):
            yield from placements(game, operator, self.open_edges(game, operator))

    @override
    def on_lay_tile(self, game: State, action: LayTile) -> None:
        if not is_cube(action.tile):
            super().on_lay_tile(game, action)
            return
        operator = as_operator(action.entity)
        if not self.may_place_cube(game, operator):
            raise IllegalAction("a builder cube takes the place of a yellow tile, and none may be laid now")
        place(game, operator, action.hex)
        construction.LAYS_USED[game] += 1
        if self.is_spent(game, operator):
            self.finish(game)
