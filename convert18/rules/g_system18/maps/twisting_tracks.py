"""Twisting Tracks: cities upgrade through eight colours, and cheap ticket counters serve as lesser stations."""

from convert18.kit import (
    Entity,
    LaidTile,
    LayTile,
    Operator,
    Route,
    Rulebook,
    State,
    Stop,
    Tile,
    Token,
    Work,
    as_operator,
    construction,
    opening,
    routes,
    stations,
    tokens,
    upgrades,
)

_COUNTER = "ticket_counter"
_COUNTERS_EACH = 3


def rules(book: Rulebook) -> None:
    book.replace(upgrades.color_follows, _color_follows)
    book.after(opening.set_up, _hand_out_counters)
    book.replace(tokens.slot_objection, _one_of_each_kind_on_a_hex)
    book.forbid(LayTile, _lacks_counter)
    book.after(construction.after_lay, _place_free_counter)
    book.adjust(routes.route_objection, _through_one_counter)


def _color_follows(game: State, laid: LaidTile, tile: Tile, layer: Entity) -> bool:
    colors = ("white", *game.rules.phases[-1].tiles)
    return laid.tile.color in colors[:-1] and tile.color == colors[colors.index(laid.tile.color) + 1]


def _hand_out_counters(game: State) -> None:
    for corporation in game.corporations:
        for _ in range(_COUNTERS_EACH):
            stations.add_token(game, corporation, game.rules.constants["TT_TC_COST"], _COUNTER)


def _one_of_each_kind_on_a_hex(
    game: State, city: Stop, operator: Operator, token: Token, squeeze: bool, beside: bool
) -> str | None:
    kinds = [each.kind for each, place in game.placed.items() if each.owner is operator and place.hex is city.hex]
    return stations.token_objection(game, city, operator, same_hex=len(kinds) == 1 and token.kind not in kinds)


def _comes_with_counter(game: State, tile: Tile) -> bool:
    return tile.name in game.rules.constants["TT_TC_UPGRADE_TILES"]


def _lacks_counter(game: State, action: LayTile) -> str | None:
    if _comes_with_counter(game, action.tile) and not stations.next_token(game, as_operator(action.entity), _COUNTER):
        return f"tile {action.tile.name} takes a ticket counter, and {action.entity} has none left"
    return None


def _place_free_counter(game: State, work: Work) -> None:
    if _comes_with_counter(game, work.tile):
        counter = stations.next_token(game, as_operator(work.payer), _COUNTER)
        assert counter
        stations.place(game, counter, game.laid[work.old.hex].cities[0])


def _through_one_counter(game: State, route: Route, usual: str | None) -> str | None:
    """A counter in the same city as a station does not count."""
    own = [token for token in game.tokens[route.operator] if token in game.placed]
    counters = {game.placed[token] for token in own} - {game.placed[each] for each in own if each.kind != _COUNTER}
    if usual is None and len(counters.intersection(route.stops[1:-1])) > 1:
        return "a route may pass through only one ticket counter"
    return usual
