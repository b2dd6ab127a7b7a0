"""Starting a corporation: neighbours go in turn, and each lays its home tile at once, or more at a high par."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from convert18.kit import (
    BANK,
    Cell,
    Corporation,
    Entity,
    GameVar,
    Hex,
    LaidTile,
    LayTile,
    Offers,
    Par,
    Pass,
    RoundVar,
    Rulebook,
    State,
    Tile,
    TileLay,
    TrackLaying,
    TrackStep,
    TurnVar,
    as_operator,
    board,
    construction,
    money,
    operators,
    override,
    reach,
    tiles,
)


class _Start(NamedTuple):
    """What comes with a dearer par price."""

    color: str  # Of the tiles that the phase must allow.
    cash: int
    yellow_tiles: int
    home_tiles: int  # Which of the title's lists of home tiles adds to the first.


_PLAIN_START = _Start("yellow", 0, 0, 0)
_STARTS = {"par_2": _Start("green", 5, 2, 1), "par_3": _Start("brown", 10, 4, 2)}
_HOME_TILES = "G18ZOO::Game#after_par"
_FREE_CHOICE_PLAYERS = 5

FOUNDED = GameVar[tuple[Corporation, ...]](())  # Earliest first.
NEWEST = RoundVar[Corporation | None](None)  # The last to be started in this round.
HOME_TILE_DUE = TurnVar(False)
BONUS_TILES = TurnVar(0)


def founding_rules(book: Rulebook) -> None:
    book.use_steps(HomeTrack=_HomeTileStep, BonusTracks=_BonusTrackStep)
    book.adjust(operators.par_cells, _open_in_this_phase)
    book.after(operators.after_par, _welcome)
    book.adjust(construction.tile_lays, _bonus_lays)
    if book.players < _FREE_CHOICE_PLAYERS:
        book.forbid(Par, _out_of_turn)


def _start_at(cell: Cell) -> _Start:
    return _STARTS.get(cell.type or "", _PLAIN_START)


def _open_in_this_phase(game: State, corporation: Corporation, cells: list[Cell]) -> list[Cell]:
    return [cell for cell in cells if _start_at(cell).color in game.phase.tiles]


def _next_to_start(game: State) -> list[Corporation]:
    """The corporations stand in a ring. The second must be beside the first, and the rest follow on that way round."""
    ring, founded = sorted(game.corporations, key=lambda each: each.name), FOUNDED[game]
    if not founded:
        return ring
    first = ring.index(founded[0])
    onward = ring[first + 1 :] + ring[:first]
    if len(founded) == 1:
        return [onward[0], onward[-1]]
    return [each for each in (onward if founded[1] is onward[0] else onward[::-1]) if each not in founded][:1]


def _out_of_turn(game: State, action: Par) -> str | None:
    allowed = _next_to_start(game)
    if game.trusting or action.corporation in (*allowed, *game.started):
        return None
    return f"the next to be started must be {' or '.join(map(str, allowed))}"


def _welcome(game: State, corporation: Corporation) -> None:
    start = _start_at(game.par[corporation])
    FOUNDED[game] += (corporation,)
    NEWEST[game], HOME_TILE_DUE[game], BONUS_TILES[game] = corporation, True, start.yellow_tiles
    if start.cash:
        money.pay(game, BANK, start.cash, corporation)
        game.note("{} gets {:$} for its par price", corporation, start.cash)


def _bonus_lays(game: State, entity: Entity, usual: Sequence[TileLay]) -> Sequence[TileLay]:
    return [TileLay(lay=True)] * BONUS_TILES[game] if game.round.kind == "stock" else usual


class _HomeTileStep(TrackLaying):
    """The home tile may skip colours. It is compulsory on a bare hex."""

    task = "lay its home tile"

    @override
    def is_active(self, game: State) -> bool:
        return HOME_TILE_DUE[game]

    @override
    def actor(self, game: State) -> Entity | None:
        return NEWEST[game]

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is not self.actor(game):
            return ()
        is_bare = self._home(game).tile.color == "white"
        return (LayTile,) if is_bare and any(map(game.supply.get, self._names(game))) else (LayTile, Pass)

    def _home(self, game: State) -> LaidTile:
        return board.tile_on(game, game.charter[as_operator(NEWEST[game])].homes[0])

    def _names(self, game: State) -> list[str]:
        lists, start = game.rules.constants[_HOME_TILES], _start_at(game.par[as_operator(NEWEST[game])])
        return list(dict.fromkeys([*lists[0], *lists[start.home_tiles]]))

    @override
    def open_edges(self, game: State, layer: Entity) -> Mapping[Hex, int]:
        return {self._home(game).hex: reach.ALL_EDGES}

    @override
    def may_replace(self, game: State, layer: Entity, laid: LaidTile, tile: Tile, special: bool) -> bool:
        is_later = tiles.COLORS.index(tile.color) > tiles.COLORS.index(laid.tile.color)
        return tile.name in self._names(game) and is_later and laid.tile.could_become(tile)

    @override
    def candidate_tiles(self, game: State, layer: Entity, laid: LaidTile) -> Iterable[Tile]:
        in_supply = (game.rules.tiles[name] for name in self._names(game) if game.supply.get(name))
        return [tile for tile in in_supply if self.may_replace(game, layer, laid, tile, False)]

    def list_lay_tile(self, game: State, corporation: Entity) -> Iterator[LayTile]:
        return self.workable(game, self.lays_on(game, corporation, self.open_edges(game, corporation)))

    def on_lay_tile(self, game: State, action: LayTile) -> None:
        self.lay(game, action, action.entity)
        self.finish(game)

    @override
    def finish(self, game: State) -> None:
        HOME_TILE_DUE[game] = False


class _BonusTrackStep(TrackStep):
    """The yellow tiles that come with a dearer par price."""

    window = None

    @override
    def is_active(self, game: State) -> bool:
        return BONUS_TILES[game] > 0

    @override
    def actor(self, game: State) -> Entity | None:
        return NEWEST[game]

    @override
    def finish(self, game: State) -> None:
        BONUS_TILES[game] = 0
