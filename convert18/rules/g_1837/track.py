"""Town upgrades, the brown capitals, the loss of Italy, and stations that cost more the further they are from home."""

from collections.abc import Iterator
from dataclasses import replace

from convert18.kit import (
    Ability,
    Action,
    Entity,
    Hex,
    LaidTile,
    Leg,
    OperatingRound,
    Operator,
    PlaceToken,
    Rulebook,
    State,
    Stop,
    Tile,
    Token,
    TokenStep,
    as_operator,
    board,
    faults,
    override,
    reach,
    stations,
    tokens,
    upgrades,
)
from convert18.mechanics import mazes
from convert18.rules.families.g_1837.railways import is_national

_VIENNA, _BOZEN = "W", "Bo"  # Labels.
_BROWN_VIENNA_ROTATION = 5
_RETURNED_TOKEN_PRICES = (20, 40)
_MOST_SWITCHES = 25  # The site checks a station in seconds with this many, and not in minutes with twice as many.


def track_and_stations(book: Rulebook) -> None:
    places = {hex.id: (hex.x, hex.y) for hex in book.setup.hexes}

    def price_by_distance(game: State, token: Token, city: Stop, ability: Ability | None) -> int:
        (home_x, home_y), (x, y) = places[game.charter[token.owner].homes[0]], places[city.hex.id]
        rows = abs(y - home_y)
        return token.price * (rows + max(0, (abs(x - home_x) - rows) // 2))

    book.use_rounds(Operating=OperatingRound)
    book.use_steps(Token=StationByDistance)
    book.keep_standard("Track", "SpecialTrack")
    book.replace(upgrades.named_upgrades, _town_upgrades)
    book.adjust(upgrades.rotation_objection, _rotation_objection)
    book.adjust(upgrades.restriction_objection, _double_towns_merge_freely)
    book.before(board.lay, _return_second_stations)
    book.on_event("remove_italy", _lose_italy)
    book.replace(tokens.token_price, price_by_distance)
    book.replace(tokens.token_reach, _connected_cities)
    book.replace(faults.overtaxes_site, _too_many_switches)
    # The site asks even a railway that has nowhere to place one, and passes for it.
    book.replace(tokens.waits_for_station, lambda game, operator, usual: len(game.tokens[operator]) > 1)


class StationByDistance(TokenStep):
    """The way to the cities is traced once for the list, and not again for each."""

    @override
    def list_place_token(self, game: State, operator: Operator) -> Iterator[PlaceToken]:
        if (token := stations.next_token(game, operator)) is None:
            return
        for city in tokens.token_reach(game, operator):
            if tokens.token_price(game, token, city, None) <= game.cash[operator]:
                if not stations.token_objection(game, city, operator):
                    yield PlaceToken(operator, city, stations.slot_for(game, city, operator) or 0, operator)


def _town_upgrades(game: State, laid: LaidTile) -> tuple[str, ...] | None:
    if laid.tile.color != "yellow" or not laid.tile.towns:
        return None
    size = "SINGLE" if len(laid.tile.towns) == 1 else "DOUBLE"
    return tuple(game.rules.constants[f"YELLOW_{size}_TOWN_UPGRADES"])


def _rotation_objection(game: State, laid: LaidTile, tile: Tile, layer: Entity, usual: str | None) -> str | None:
    if (tile.label, tile.color) == (_VIENNA, "brown") and tile.rotation != _BROWN_VIENNA_ROTATION:
        return "brown Vienna lies only one way"
    if laid.tile.towns and not set(laid.tile.exits) <= tile.stop_exits[0]:
        return "the old track must run through the new town"
    return usual


def _double_towns_merge_freely(
    game: State, laid: LaidTile, tile: Tile, layer: Operator, usual: str | None
) -> str | None:
    return None if tile.name in game.rules.constants["YELLOW_DOUBLE_TOWN_UPGRADES"] else usual


def _return_second_stations(game: State, hex: Hex, tile: Tile, copy: int) -> None:
    """When a national's home turns brown, it keeps one station there."""
    for national in game.corporations if tile.color == "brown" else ():
        if is_national(game, national) and hex.id in game.charter[national].homes:
            here = [token for token in game.tokens[national] if (city := game.placed.get(token)) and city.hex is hex]
            for token, price in zip(here[1:], _RETURNED_TOKEN_PRICES, strict=False):
                game.note("{} takes back a station from {}", national, hex)
                stations.lift(game, token)
                stations.reprice(game, token, price)


def _lose_italy(game: State) -> None:
    """Its tiles leave the game and its border closes. Bozen, just outside, gets a tile that leads away from it."""
    for name in game.rules.constants["ITALY_HEXES"]:
        hex = game.rules.hexes[name]
        board.replace_tile(game, game.rules.printed.laid[hex])
        for border in game.borders.get(hex, ()):
            _close_border(game, hex, border.edge)
    (bozen,) = game.rules.printed.future_labels
    tile = next(tile for tile in game.rules.tiles.values() if tile.label == _BOZEN)
    turned = next(way for way in tile.rotations if all(game.neighbors[bozen][edge] for edge in way.exits))
    game.supply[tile.name] = ()
    board.lay(game, bozen, turned, 0)


def _close_border(game: State, hex: Hex, edge: int) -> None:
    board.set_passable(game, hex, edge, False)
    for near, side in ((hex, edge), (hex.adjacent[edge], (edge + 3) % 6)):
        if near and near in game.borders:
            game.borders[near] = tuple(
                replace(border, type="impassable") if border.edge == side else border for border in game.borders[near]
            )


def _connected_cities(game: State, operator: Operator) -> list[Stop]:
    ends = (leg.node for leg in _connected_track(game, operator))
    return list(dict.fromkeys(end for end in ends if isinstance(end, Stop) and end.is_city))


def _connected_track(game: State, operator: Operator) -> list[Leg]:
    """The way to a new station may reverse at a switch, as no train may."""
    legs = [leg for home in stations.cities_of(game, operator) for leg in home.legs]
    seen = set(legs)
    for leg in legs:
        onward = list(reach.legs_after(game, leg, operator))
        if leg.node is None:
            branches = game.laid[leg.hex].legs
            onward += [back for back in branches if back.reverse.edge == leg.edge and back is not leg.reverse]
        legs += [each for each in onward if each not in seen]
        seen.update(onward)
    return legs


def _too_many_switches(game: State, action: Action) -> bool:
    """To check a station, the site tries every way through the switches."""
    if not isinstance(action, PlaceToken):
        return False
    tiles = {game.laid[leg.hex] for leg in _connected_track(game, as_operator(action.entity))}
    return mazes.switches(laid.tile for laid in tiles) > _MOST_SWITCHES
