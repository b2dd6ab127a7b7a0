"""Ordinary track: a major's second tile, a minor's green limit, estuaries, and the approaches to the capital."""

from collections.abc import Sequence

from convert18.kit import (
    Ability,
    Entity,
    Hex,
    LaidTile,
    Operator,
    Rulebook,
    State,
    Tile,
    TileLay,
    Work,
    abilities,
    construction,
    laying,
    ownership,
    rule,
    upgrades,
)
from convert18.rules.families.g_1822.cards import is_major, is_minor_card, phase_number
from convert18.title.tile import Border

RIGHT_OF_WAY = "blocks_hexes_consent"
_SECOND_TILE_FROM_PHASE = 3


def track_rules(book: Rulebook) -> None:
    major_lays = lays_from(book, "MAJOR_TILE_LAYS")

    def lays(game: State, entity: Entity, usual: Sequence[TileLay]) -> Sequence[TileLay]:
        return major_lays if is_major(game, entity) and phase_number(game) >= _SECOND_TILE_FROM_PHASE else usual

    book.adjust(construction.tile_lays, lays)
    book.adjust(laying.waits_for_track, _unless_its_home_was_its_lay)
    book.adjust(upgrades.phase_allows, _minors_stop_at_green)
    book.adjust(
        upgrades.rotation_objection, lambda game, laid, tile, layer, usual: usual or siting_objection(game, laid, tile)
    )
    book.replace(construction.borders_crossed, _borders_entered)
    book.after(construction.after_lay, _end_rights_of_way)


def lays_from(book: Rulebook, constant: str) -> tuple[TileLay, ...]:
    return tuple(TileLay(**lay) for lay in book.setup.constants[constant])


def _unless_its_home_was_its_lay(game: State, operator: Operator, _: bool, waits: bool) -> bool:
    return waits and not (operator.id == game.rules.constants["MINOR_14_ID"] and operator not in game.last_run)


def _minors_stop_at_green(game: State, tile: Tile, hex: Hex, layer: Entity, usual: bool) -> bool:
    if not usual or tile.color in game.rules.constants["MINOR_GREEN_UPGRADE"]:
        return usual
    builder = ownership.corporation_behind(game, layer)
    return builder is None or game.charter[builder].type != "minor"


@rule
def siting_objection(game: State, laid: LaidTile, tile: Tile) -> str | None:
    """Why a tile may not lie so, though it fits. It must join a printed stub, unless a minor's owner waives that."""
    if all(edge in tile.exits for edge in laid.tile.stubs) or _stub_can_be_waived(game, laid.hex):
        return None
    return "it must join the track that is printed on the hex"


def _stub_can_be_waived(game: State, hex: Hex) -> bool:
    """The site ends every other right of way before it checks a tile. A minor's outlives its card's, and so counts."""
    holders = [right.holder for right in _rights_of_way(game, hex) if not is_minor_card(game, right.holder)]
    minors = [each for each in holders if isinstance(each, Operator) and not is_major(game, each)]
    latecomers = [each for each in minors if each.id == game.rules.constants["MINOR_14_ID"]]
    surviving = [each for each in minors if each not in latecomers] or (latecomers if len(holders) == 2 else [])
    return any(game.owner[minor] for minor in surviving)


def is_claimed(game: State, hex: Hex) -> bool:
    """Whether a player has the right of way on a hex."""
    return any(ownership.player_behind(game, right.holder) for right in _rights_of_way(game, hex))


def _rights_of_way(game: State, hex: Hex) -> list[Ability]:
    held = filter(None, game.abilities.values())
    return [each for some in held for each in some if each.kind == RIGHT_OF_WAY and hex.id in each.hexes]


def _end_rights_of_way(game: State, work: Work) -> None:
    if work.old.preprinted:
        for right in _rights_of_way(game, work.old.hex):
            abilities.remove(game, right)


def _borders_entered(game: State, hex: Hex, tile: Tile) -> list[Border]:
    """Each bank of an estuary is paid for as soon as track points at it."""
    borders, neighbors = game.borders.get(hex, ()), game.neighbors[hex]
    return [each for each in borders if each.cost is not None and each.edge in tile.exits and neighbors[each.edge]]


def town_gives_way(book: Rulebook, tiles: Sequence[str], rotations: Sequence[int] = range(6)) -> None:
    """Where a town is printed joined to a city, the first tile is one of these, and has only the city."""

    def is_twin(laid: LaidTile) -> bool:
        return laid.tile.color == "white" and bool(laid.tile.paths and laid.tile.towns and laid.cities)

    def named(game: State, laid: LaidTile, usual: tuple[str, ...] | None) -> tuple[str, ...] | None:
        return tuple(tiles) if is_twin(laid) else usual

    def check(game: State, laid: LaidTile, tile: Tile, layer: Entity, usual: str | None) -> str | None:
        if not is_twin(laid):
            return usual
        if tile.rotation not in rotations or not all(game.neighbors[laid.hex][edge] for edge in tile.exits):
            return "the hex does not let it be turned so"
        return None

    book.adjust(upgrades.named_upgrades, named)
    book.adjust(upgrades.rotation_objection, check)
