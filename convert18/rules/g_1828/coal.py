"""The Virginia coalfields are open only to corporations with a coal marker: bought there, or won with the tunnel."""

from collections.abc import Collection, Mapping

from convert18.kit import (
    Corporation,
    Entity,
    Hex,
    LaidTile,
    Leg,
    Operator,
    PlaceToken,
    Route,
    Rulebook,
    State,
    Work,
    construction,
    markers,
    reach,
    routes,
    upgrades,
)
from convert18.mechanics import special_steps

_WARE = "Coal Marker"


def coal_markers(book: Rulebook) -> None:
    book.keep_standard("SpecialBuy")
    book.replace(special_steps.wares, _on_sale)
    book.after(special_steps.buy_ware, _take_from_the_fields)
    book.replace(upgrades.named_upgrades, _tunnel_is_straight)
    book.after(construction.after_lay, _reward_tunnel)
    book.replace(reach.closed_track, _track_beyond_the_fields)
    book.replace(routes.route_objection, _route_objection)
    book.forbid(
        PlaceToken, lambda game, action: "the coalfields take no station" if action.city.hex is _fields(game) else None
    )


def _fields(game: State) -> Hex:
    return game.rules.hexes[game.rules.constants["VA_COALFIELDS_HEX"]]


def _has_marker(game: State, entity: Entity) -> bool:
    return markers.is_marked(game, entity, game.rules.constants["COAL_MARKER_ICON"])


def _award(game: State, entity: Entity) -> None:
    """Nobody holds two: a second goes to the coalfields."""
    fields = _fields(game)
    if _has_marker(game, entity):
        game.icons[fields] += game.rules.printed.icons[fields][:1]
        game.note("The second coal marker of {} goes to {}", entity, fields)
    else:
        markers.mark(game, entity, game.rules.constants["COAL_MARKER_ICON"])
        game.note("{} gets a coal marker", entity)
        reach.forget(game)


def hand_over(game: State, giver: Entity, taker: Entity) -> None:
    if _has_marker(game, giver):
        markers.unmark(game, giver, game.rules.constants["COAL_MARKER_ICON"])
        _award(game, taker)


def _on_sale(game: State, buyer: Entity) -> Mapping[str, int]:
    fields = _fields(game)
    if isinstance(buyer, Corporation) and game.icons[fields] and not _has_marker(game, buyer):
        if fields in reach.of(game, buyer).hexes:
            return {_WARE: game.rules.constants["COAL_MARKER_COST"]}
    return {}


def _take_from_the_fields(game: State, buyer: Entity, ware: str, price: int) -> None:
    game.icons[_fields(game)] = game.icons[_fields(game)][1:]
    _award(game, buyer)


def _tunnel_is_straight(game: State, laid: LaidTile) -> tuple[str, ...] | None:
    if laid.hex.id != game.rules.constants["VA_TUNNEL_HEX"]:
        return None
    towns = (tile for tile in game.rules.tiles.values() if laid.preprinted and len(tile.towns) == 1)
    return tuple(tile.name for tile in towns if len(tile.exits) == 2 and (tile.exits[0] - tile.exits[1]) % 3 == 0)


def _reward_tunnel(game: State, work: Work) -> None:
    if work.old.hex.id == game.rules.constants["VA_TUNNEL_HEX"]:
        _award(game, work.payer)


def _track_beyond_the_fields(game: State, operator: Operator) -> Collection[Leg]:
    """Without a marker, track leads into the coalfields but not out again."""
    ways_out = game.laid[_fields(game)].cities[0].legs
    if _has_marker(game, operator) or not any(reach.legs_after(game, leg, None) for leg in ways_out):
        return ()
    return ways_out


def _route_objection(game: State, route: Route) -> str | None:
    if game.laid[_fields(game)].cities[0] in route.stops and not _has_marker(game, route.operator):
        return "a route to the coalfields needs a coal marker"
    return None
