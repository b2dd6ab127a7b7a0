"""Boomtowns. Development on and around one makes it a city; when that goes, it is a town again or a ghost town."""

from dataclasses import replace

from convert18.kit import (
    GameTable,
    GameVar,
    Hex,
    LaidTile,
    Rulebook,
    State,
    Stop,
    Tile,
    TrainModel,
    Work,
    board,
    construction,
    faults,
    markers,
    routes,
    standard,
    stations,
)
from convert18.rules.g_1868_wy import site_memory
from convert18.rules.g_1868_wy.cards import NO_BUST, PURE_OIL, holder
from convert18.title import tile as printed

URANIUM_BONUS = 20  # For each uranium token on the hex.

DEVELOPMENT = GameTable[Hex, int](0)  # The tokens on each hex and next to it.
URANIUM = GameTable[Hex, int](0)
BUSTING = GameVar[tuple[Hex, ...]](())  # The cities that have lost development since the last bust.
OIL_CAMP = GameVar[Hex | None](None)
# On the site, a town tile that is upgraded off uranium keeps the bonus wherever it is laid next.
LEFTOVER_BONUS = GameTable[str, int](0)


def towns_boom_and_bust(book: Rulebook) -> None:
    book.replace(board.exchange_with_supply, _exchange_pieces)
    book.adjust(routes.stop_revenue, _with_development)
    book.after(construction.after_lay, _note_leftover_bonus)
    book.on_event("uranium_boom", _uranium_boom)
    book.on_event("uranium_bust", _uranium_bust)


def is_open_country(game: State, hex: Hex) -> bool:
    return game.rules.printed.laid[hex].tile.color == "white"


def is_boom(tile: Tile) -> bool:
    return any(stop.boom for stop in (*tile.cities, *tile.towns))


def _is_booming(game: State, hex: Hex) -> bool:
    threshold: int = game.rules.constants["DTC_BOOMCITY"]
    return DEVELOPMENT[game, hex] >= threshold


def _with_development(game: State, stop: Stop, model: TrainModel, usual: int) -> int:
    if not stop.printed.boom:
        return usual
    bonus = URANIUM_BONUS * URANIUM[game, stop.hex]
    if not stop.is_city:
        return usual + (bonus or LEFTOVER_BONUS[game, stop.laid.id])
    constants = game.rules.constants
    level = _is_booming(game, stop.hex) + (DEVELOPMENT[game, stop.hex] >= constants["DTC_REVENUE"])
    revenue: int = constants["BOOMCITY_REVENUES"].get(stop.laid.tile.color, (0, 0, 0))[level]
    return revenue + bonus


def _note_leftover_bonus(game: State, work: Work) -> None:
    if work.old.tile.towns and not work.old.preprinted and (tokens := URANIUM[game, work.old.hex]):
        LEFTOVER_BONUS[game, work.old.id] = URANIUM_BONUS * tokens


def _exchange_pieces(game: State, tile: Tile, copy: int, old: LaidTile) -> None:
    """A boomtown has its city on the back, so the supply is kept by the town sides."""
    fronts, tiles = game.rules.constants["BOOMCITY_TO_BOOMTOWN_TILES"], game.rules.tiles
    if old.tile.name in fronts:
        old = old.hex.with_tile(tiles[fronts[old.tile.name]], old.copy)
    standard(board.exchange_with_supply)(game, tiles[fronts.get(tile.name, tile.name)], copy, old)
    game.supply.update({back: game.supply[front] for back, front in fronts.items()})


# Development comes and goes


def _surroundings(game: State, centre: Hex) -> list[Hex]:
    return [hex for hex in (centre, *centre.adjacent) if hex and is_open_country(game, hex)]


def grow(game: State, centre: Hex) -> None:
    """Count a new token. Towns boom at once."""
    for hex in _surroundings(game, centre):
        was_booming, tile = _is_booming(game, hex), game.laid[hex].tile
        DEVELOPMENT[game, hex] += 1
        if not was_booming and _is_booming(game, hex) and is_boom(tile) and not tile.cities:
            game.note("{} booms into a city", hex)
            _turn_over(game, hex)
            if markers.is_marked(game, hex, PURE_OIL):
                _reserve_oil_camp(game, hex)
                site_memory.look_again(game)


def decline(game: State, centre: Hex) -> None:
    """Count the loss of a token. Cities last until the bust."""
    for hex in _surroundings(game, centre):
        if _is_booming(game, hex) and is_boom(game.laid[hex].tile):
            _endanger(game, hex)
        DEVELOPMENT[game, hex] = max(0, DEVELOPMENT[game, hex] - 1)


def _endanger(game: State, hex: Hex) -> None:
    if hex not in BUSTING[game]:
        BUSTING[game] += (hex,)


def bust_unbuilt_cities(game: State) -> None:
    """A city with no track does not wait for the bust round."""
    for hex in BUSTING[game]:
        if game.laid[hex].preprinted and is_boom(game.laid[hex].tile):
            _bust(game, hex)


def settle_busts(game: State) -> None:
    for hex in BUSTING[game]:
        if not game.laid[hex].preprinted:
            _bust(game, hex)


def _bust(game: State, hex: Hex) -> None:
    BUSTING[game] = tuple(other for other in BUSTING[game] if other is not hex)
    laid = game.laid[hex]
    if not is_boom(laid.tile) or _is_booming(game, hex):
        return
    if markers.is_marked(game, hex, NO_BUST):
        game.note("{} is saved from the bust", hex)
    elif not laid.preprinted and not DEVELOPMENT[game, hex]:
        abandon(game, hex)
    elif laid.cities:
        game.note("{} busts to a town", hex)
        _return_stations(game, hex)
        _turn_over(game, hex)


def abandon(game: State, hex: Hex) -> None:
    """Leave only the track of a ghost town."""
    laid = game.laid[hex]
    game.note("{} becomes a ghost town", hex)
    _return_stations(game, hex)
    markers.unmark(game, hex, PURE_OIL)
    if laid.preprinted:
        board.redraw(game, hex, tuple(part for part in laid.tile.design.parts if not isinstance(part, printed.Stop)))
    elif name := game.rules.constants["GHOST_TOWN_TILE"].get(laid.tile.name):
        LEFTOVER_BONUS[game, laid.id] = 0
        _substitute(game, hex, name, laid.tile.rotation)
    else:
        faults.SITE_FAULT[game] = f"it has no tile for {hex.id}, which becomes a ghost town a second time"


def _return_stations(game: State, hex: Hex) -> None:
    """A corporation's spare stations then cost what the last ones on its charter do."""
    site_memory.remember_routes(game)
    for city in game.laid[hex].cities:
        for token in stations.tokens_in(game, city):
            game.note("The station of {} on {} is returned", token.owner, hex)
            stations.lift(game, token)
            site_memory.look_again(game)
            spare = reversed(stations.unplaced(game, token.owner))
            for each, price in zip(spare, game.rules.constants["TOKEN_PRICES_AFTER_BUST"], strict=False):
                stations.reprice(game, each, price)


def _turn_over(game: State, hex: Hex) -> None:
    laid, constants = game.laid[hex], game.rules.constants
    if laid.preprinted:
        parts = laid.tile.design.parts
        kind, slots = ("town", 0) if laid.cities else ("city", 1)
        turned = (replace(p, kind=kind, slots=slots) if isinstance(p, printed.Stop) and p.boom else p for p in parts)
        board.redraw(game, hex, tuple(turned))
        return
    LEFTOVER_BONUS[game, laid.id] = 0
    back = constants["BOOMCITY_TO_BOOMTOWN_TILES" if laid.cities else "BOOMTOWN_TO_BOOMCITY_TILES"][laid.tile.name]
    board.lay(game, hex, game.rules.tiles[back].rotations[laid.tile.rotation], laid.copy)


def _substitute(game: State, hex: Hex, name: str, first_rotation: int) -> None:
    """Lay a tile from the supply at the next rotation that has the exits of the old one."""
    laid, rotations, copy = game.laid[hex], game.rules.tiles[name].rotations, game.supply[name][0]
    tile = next(way for way in (rotations * 2)[first_rotation:] if way.exit_mask == laid.tile.exit_mask)
    board.exchange_with_supply(game, tile, copy, laid)
    board.lay(game, hex, tile, copy)


# Uranium and the oil camp


def _uranium_hexes(game: State) -> list[Hex]:
    return [game.rules.hexes[name] for name in game.rules.constants["URANIUM_HEXES"][game.phase.name]]


def _uranium_boom(game: State) -> None:
    for hex in _uranium_hexes(game):
        URANIUM[game, hex] += 1
        markers.mark(game, hex, "uranium")
        grow(game, hex)


def _uranium_bust(game: State) -> None:
    for hex in _uranium_hexes(game):
        markers.unmark(game, hex, "uranium")
        abandon(game, hex)
        for _ in range(URANIUM[game, hex]):
            decline(game, hex)
    URANIUM.clear(game)


def has_room_for_oil_camp(game: State, hex: Hex) -> bool:
    tile = game.laid[hex].tile
    return tile.color == "white" or (
        tile.color == "yellow" and tile.name in game.rules.constants["PURE_OIL_CAMP_TILES"]
    )


def found_oil_camp(game: State, hex: Hex) -> None:
    """Put a new boomtown on a hex, or a city if the hex is developed enough."""
    OIL_CAMP[game], laid, is_city = hex, game.laid[hex], _is_booming(game, hex)
    if laid.preprinted:
        parts = laid.tile.design.parts
        camp = printed.Stop("city" if is_city else "town", len(parts), len(laid.stops), slots=int(is_city), boom=True)
        board.redraw(game, hex, (*parts, camp))
        return
    _substitute(game, hex, game.rules.constants["PURE_OIL_CAMP_TILES"][laid.tile.name], 0)
    if is_city:
        _turn_over(game, hex)
        _reserve_oil_camp(game, hex)


def _reserve_oil_camp(game: State, hex: Hex) -> None:
    if owner := holder(game, PURE_OIL):
        stations.reserve(game, hex, owner, 0, 0)


def withdraw_protection(game: State) -> None:
    """Take the no-bust marker off the map."""
    for hex in game.laid:
        if markers.is_marked(game, hex, NO_BUST):
            markers.unmark(game, hex, NO_BUST)
            if not _is_booming(game, hex):
                _endanger(game, hex)
                bust_unbuilt_cities(game)
