"""Building: two new tiles apart or one upgrade, towns that grow into cities, and homes that wait for their track."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import pairwise

from convert18.kit import (
    Entity,
    Hex,
    LaidTile,
    Operator,
    Rulebook,
    State,
    Tile,
    TrackAndTokenStep,
    Work,
    as_operator,
    board,
    construction,
    laying,
    operating_round,
    reach,
    standard,
    stations,
    tiles,
    trains,
    upgrades,
)
from convert18.mechanics import distances, insolvency
from convert18.rules.g_1825.stock import is_minor
from convert18.title.setup import Setup

_LATE_COLORS = {"119": "brown", "166": "gray"}  # Striped tiles, which come a phase after their own colour.
_RESERVED_TOWNS, _THEIR_OWNER = ("887", "888"), "NS"  # Nobody else may spoil its home with these.


def add_to(book: Rulebook) -> None:
    book.use_steps(TrackAndToken=TrackAndTokenStep)
    book.replace(construction.is_upgrade, _is_upgrade)
    book.adjust(laying.allowance_objection, _allowance_objection)
    book.replace(upgrades.blocker, lambda game, hex, layer: None)  # The site draws reserved hexes, but guards none.
    book.replace(upgrades.named_upgrades, _upgrades)
    book.adjust(upgrades.phase_allows, _phase_allows)
    book.adjust(upgrades.rotation_objection, _rotation_objection)
    book.adjust(upgrades.restriction_objection, _range_objection)

    book.replace(stations.place_home_token, _place_home_tokens)
    book.after(operating_round.begin_operating, _place_home_tokens)
    book.adjust(laying.open_edges, _with_empty_home)
    book.after(construction.after_lay, _after_lay)


def _is_upgrade(game: State, laid: LaidTile, tile: Tile) -> bool:
    return not (laid.preprinted and laid.tile.color in ("white", "yellow"))


def _allowance_objection(game: State, payer: Entity, laid: LaidTile, tile: Tile, usual: str | None) -> str | None:
    if any(hex in laid.hex.adjacent for hex in construction.LAID_HEXES[game]):
        return "a turn's two tiles may not be neighbours"
    if tile.name in _RESERVED_TOWNS and payer.id != _THEIR_OWNER:
        cards = game.rules.constants["K5_CORPORATIONS"]
        if any((card["sym"], card["coordinates"]) == (_THEIR_OWNER, laid.hex.id) for card in cards):
            return f"only {_THEIR_OWNER} may lay tile {tile.name} on {laid.hex.id}"
    return usual


def _upgrades(game: State, laid: LaidTile) -> tuple[str, ...]:
    constants = game.rules.constants
    if laid.preprinted and laid.hex.id in constants["TILE200_HEXES"] and laid.tile.color == "sepia":
        return (constants["TILE_200"],)
    return _successors(game.rules.setup, laid.tile.rotations[0])


@lru_cache(maxsize=1024)
def _successors(setup: Setup, old: Tile) -> tuple[str, ...]:
    """The usual upgrades, with the title's lists of exceptions. A striped tile is upgraded as its later colour."""
    extra, barred = (setup.constants[f"{kind}_UPGRADES"].get(old.name, ()) for kind in ("EXTRA", "ILLEGAL"))
    is_final = old.name in (*_LATE_COLORS, setup.constants["TILE_200"])
    color = None if is_final else dict(pairwise(tiles.COLORS)).get(old.color)

    def is_usual(new: Tile) -> bool:
        follows = (new.color, new.label) == (color, old.label) and new.name not in (
            *barred,
            setup.constants["TILE_200"],
        )
        return follows and old.stops_match(new) and old.could_become(new)

    supply = (tiles.tile_at(each.tile, 0) for each in setup.tiles.values())
    return tuple(
        new.name for new in supply if is_usual(new) or (new.name in extra and len(new.cities) >= len(old.cities))
    )


def _phase_allows(game: State, tile: Tile, hex: Hex, layer: Entity, usual: bool) -> bool:
    return usual and _LATE_COLORS.get(tile.name, tile.color) in game.phase.tiles


def _rotation_objection(game: State, laid: LaidTile, tile: Tile, layer: Entity, usual: str | None) -> str | None:
    """Where towns merge or become a city, it is enough to keep their exits."""
    if usual and laid.tile.towns and tile.name in game.rules.constants["EXTRA_UPGRADES"].get(laid.tile.name, ()):
        if not laid.tile.exit_mask & ~tile.exit_mask and all(game.neighbors[laid.hex][edge] for edge in tile.exits):
            return None
    return usual


def _range_objection(game: State, laid: LaidTile, tile: Tile, operator: Operator, usual: str | None) -> str | None:
    """A train must get to a stop on an upgraded tile. One that is leased is the only one that counts."""
    if _is_homeless(game, operator):
        return None
    if usual or laid.preprinted or not tile.stop_exits:
        return usual
    fleet = trains.runnable(game, operator)
    trial = game.copy()
    board.replace_tile(trial, new := laid.hex.with_tile(tile, 0))
    for train in [each for each in fleet if insolvency.is_leased(game, each)] or fleet:
        distance = train.front.distance
        if isinstance(distance, int):
            found, most = distances.stops_before(trial, operator, lambda stop: stop.visit_cost > 0), distance
        else:
            found, most = distances.stops_before(trial, operator, lambda stop: stop.is_city), distance[0].visit
        if any(found.get(stop, most) < most for stop in new.stops):
            return None
    return f"no train of {operator} gets as far as {laid.hex.id}"


def _is_homeless(game: State, operator: Operator) -> bool:
    return is_minor(game, operator) and game.tokens[operator][0] not in game.placed


def _with_empty_home(game: State, operator: Operator, usual: Mapping[Hex, int]) -> Mapping[Hex, int]:
    return (
        {game.rules.hexes[game.charter[operator].homes[0]]: reach.ALL_EDGES} if _is_homeless(game, operator) else usual
    )


def _place_home_tokens(game: State, operator: Operator) -> None:
    """A major may have two homes. A minor waits until its home has a city with track."""
    homes = [board.tile_on(game, name) for name in game.charter[operator].homes]
    if len(homes) == 1:
        if not is_minor(game, operator) or (homes[0].cities and homes[0].tile.paths):
            standard(stations.place_home_token)(game, operator)
    elif not stations.cities_of(game, operator):
        for token, home in zip(game.tokens[operator], homes, strict=False):
            stations.place(game, token, home.cities[0])


def _after_lay(game: State, work: Work) -> None:
    """A reservation on the hex settles on its one free city, and a minor may now have its home."""
    hex, builder = work.old.hex, as_operator(work.layer)
    match game.reserved.get(hex):
        case (Operator() as holder,):
            free = [
                at for at, city in enumerate(game.laid[hex].cities) if not stations.token_objection(game, city, holder)
            ]
            if len(free) == 1:
                del game.reserved[hex]
                stations.reserve(game, hex, holder, free[0])
    if _is_homeless(game, builder):
        _place_home_tokens(game, builder)
