"""The companies with tiles of their own: two ports, portages over the water, a boom town and a coal mine."""

from collections.abc import Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    Company,
    Corporation,
    Entity,
    Hex,
    LaidTile,
    Operator,
    Rulebook,
    State,
    Stop,
    Tile,
    TileLay,
    TurnVar,
    as_operator,
    companies,
    construction,
    laying,
    markers,
    reach,
    snapshot,
    stations,
    upgrades,
)
from convert18.rules.families.g_1822 import acquisitions, pieces
from convert18.rules.families.g_1822.cards import method_data

PORTAGED = TurnVar(False)  # A portage takes the place of all of the turn's lays.
GREAT_CITIES = "G1822PNW::Entities#setup_tokencity_tiles"  # The tiles of Portland, and those of Seattle.
FOREST = "forest"
PORTAGE, SKI_HAUS = "P16", "P17"
_BOOM_TOWN, _COAL_MINE = "P18", "P19"
_MINE = "coal"  # The kind of its token.


def special_tile_rules(book: Rulebook) -> None:
    plain = method_data(book, "G1822PNW::Step::SpecialTrack#available_hex_boomtown_company")[0]

    def is_plain_track(game: State, operator: Operator, laid: LaidTile, tile: Tile) -> bool:
        return laid.tile.name in plain and not markers.is_marked(game, laid.hex, FOREST)

    pieces.grant(book, method_data(book, "G1822PNW::Game#port_company?")[0], pieces.PORT)

    pieces.grant(book, [PORTAGE], pieces.Piece(_spans_the_water, _use_up_the_turn))
    book.adjust(construction.next_lay, _none_after_a_portage)
    book.adjust(laying.waits_for_track, lambda game, operator, _, waits: waits or PORTAGED[game])

    pieces.grant(book, [_BOOM_TOWN], pieces.Piece(is_plain_track))
    book.adjust(laying.layable_tiles, _but_the_boom_town)

    pieces.grant(book, [_COAL_MINE], pieces.Piece(_is_a_reachable_mountain, _open_the_mine))
    book.adjust(upgrades.named_upgrades, _the_mine_gets_a_bypass)
    book.adjust(upgrades.phase_allows, lambda game, tile, hex, layer, usual: usual or _has_bypass(tile))
    book.replace(stations.cities_of, _stations_but_the_mine)
    book.adjust(snapshot.token_hexes, _with_the_mine)
    book.before(acquisitions.acquire, lambda game, major, minor, shares, choice: hand_over_mine(game, minor, major))


def is_portage(tile: Tile) -> bool:
    return tile.color == "blue" and not tile.nodes


def _spans_the_water(game: State, operator: Operator, laid: LaidTile, tile: Tile) -> bool:
    """It needs no connection, but may not replace a port or lead into Seattle."""
    seattle = game.rules.tiles[game.rules.constants[GREAT_CITIES][-1][0]].label
    banks = [laid.hex.adjacent[edge] for edge in tile.exits]
    if construction.LAYS_USED[game] or laid.cities:
        return False
    return all(bank and game.laid[bank].tile.label != seattle for bank in banks)


def _use_up_the_turn(game: State, company: Company, hex: Hex) -> None:
    PORTAGED[game] = True
    companies.amend(game, company, revenue=0)


def _none_after_a_portage(game: State, entity: Entity, usual: TileLay | None) -> TileLay | None:
    return None if PORTAGED[game] else usual


def _but_the_boom_town(game: State, layer: Entity, laid: LaidTile, usual: Sequence[Tile]) -> Sequence[Tile]:
    """It would pass for an upgrade of a brown town, but that it pays more."""
    if not laid.tile.towns or laid.tile.color != "brown":
        return usual
    return [tile for tile in usual if tile.towns[0].revenue == laid.tile.towns[0].revenue]


def _is_a_reachable_mountain(game: State, operator: Operator, laid: LaidTile, tile: Tile) -> bool:
    """The mine is one of the turn's yellow tiles, and one of its ends must point to a hex within reach."""
    lay, hex, reached = construction.next_lay(game, operator), laid.hex, reach.of(game, operator).edges
    if not (lay and lay.lay and laid.preprinted) or hex not in reached or markers.is_marked(game, hex, SKI_HAUS):
        return False
    return any(game.neighbors[hex][edge] in reached for edge in tile.exits)


def _open_the_mine(game: State, company: Company, hex: Hex) -> None:
    """Its token keeps others out, but is no station: no route or track starts from it."""
    if not ((lay := construction.next_lay(game, as_operator(game.owner[company]))) and lay.lay):
        raise IllegalAction("the mine is one of the turn's yellow tiles, and none is left")
    construction.LAYS_USED[game] += 1
    token = stations.add_token(game, as_operator(game.owner[company]), kind=_MINE)
    stations.place(game, token, game.laid[hex].cities[0])
    companies.amend(game, company, revenue=0)


def is_mine(laid: LaidTile) -> bool:
    return laid.tile.color == "gray" and bool(laid.cities) and bool(laid.tile.terrain or _has_bypass(laid.tile))


def _has_bypass(tile: Tile) -> bool:
    return bool(tile.cities) and any(len(path.edges) == 2 for path in tile.paths)


def _the_mine_gets_a_bypass(game: State, laid: LaidTile, usual: tuple[str, ...] | None) -> tuple[str, ...] | None:
    """In any phase."""
    if not laid.tile.terrain or not is_mine(laid):
        return usual
    return tuple(name for name, tile in game.rules.tiles.items() if _has_bypass(tile))


def _stations_but_the_mine(game: State, operator: Operator) -> list[Stop]:
    placed = game.placed
    return [placed[token] for token in game.tokens[operator] if token in placed and token.kind != _MINE]


def _with_the_mine(game: State, operator: Operator, usual: list[str]) -> list[str]:
    return [*usual, *(game.placed[token].hex.id for token in game.tokens[operator] if token.kind == _MINE)]


def hand_over_mine(game: State, minor: Corporation, major: Corporation) -> None:
    """The site shows it on both charters until the minor closes."""
    for token in game.tokens[minor]:
        if token.kind == _MINE:
            heir = stations.add_token(game, major, kind=_MINE)
            stations.substitute(game, token, heir)
            game.tokens[minor] = tuple(heir if each is token else each for each in game.tokens[minor])
