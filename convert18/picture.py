"""The board of a game in play, as the plain data that `render` draws."""

from __future__ import annotations

from collections.abc import Iterator

from convert18.engine import routes
from convert18.engine.board import stations
from convert18.engine.board.graph import Hex, Stop
from convert18.engine.entities import Entity, Operator
from convert18.engine.play.closing import MADE_IN_PLAY
from convert18.engine.privates import abilities
from convert18.engine.routes.running import LATEST_TAKINGS
from convert18.engine.state import State
from convert18.render import LaidTile, Marker, Position, Route, Token, map_svg
from convert18.render.wording import words


def board_svg(game: State) -> str:
    return map_svg(game.rules.setup, position_of(game))


def position_of(game: State, *, with_routes: bool = True) -> Position:
    """Tiles, tokens, reservations, blocked hexes, markers, icons, borders and the last routes that were run."""
    printed = game.rules.printed
    tiles = {
        hex.id: LaidTile(laid.tile.design, laid.tile.rotation)
        for hex, laid in game.laid.items()
        if laid is not printed.laid[hex]
    }
    icons = {
        hex.id: game.icons.get(hex, ())
        for hex, laid in game.laid.items()
        if game.icons.get(hex, ()) != laid.tile.design.icons
    }
    borders = {hex.id: now for hex in game.laid if (now := game.borders.get(hex, ())) != printed.borders.get(hex, ())}
    runs = LATEST_TAKINGS[game].routes if with_routes else ()
    return Position(
        tiles,
        list(_tokens(game)),
        [*_blocks(game), *_markers(game)],
        [Route(list(track_of(game, run))) for run in runs],
        icons,
        borders,
    )


def colors_of(game: State, entity: Entity) -> tuple[str | None, str | None]:
    """An operator's colour, and that of text on it."""
    if isinstance(entity, Operator) and (origin := MADE_IN_PLAY[game, entity]) and origin.card:
        return origin.card.color, origin.card.text_color
    setup = game.rules.setup
    cards = (*setup.corporations, *setup.minors) if isinstance(entity, Operator) else ()
    return next(((card.color, card.text_color) for card in cards if card.sym == entity.id), (None, None))


def _tokens(game: State) -> Iterator[Token]:
    def drawn(owner: Entity, place: Stop | Hex, slot: int, reserved: bool) -> Token:
        hex, city = (place.hex, place.laid.cities.index(place)) if isinstance(place, Stop) else (place, None)
        return Token(hex.id, owner.id, *colors_of(game, owner), city, slot, reserved)

    for city in dict.fromkeys(game.placed.values()):
        slots = game.slots[city]
        for token in stations.tokens_in(game, city):
            yield drawn(token.owner, city, slots.index(token) if token in slots else len(slots), False)
    for place, holders in game.reserved.items():
        filled = game.slots[place] if isinstance(place, Stop) else ()
        for slot, holder in enumerate(holders):
            if holder and not any(filled[slot : slot + 1]):
                yield drawn(holder, place, slot, True)


def _blocks(game: State) -> Iterator[Marker]:
    for company in game.companies:
        for ability in abilities.usable(game, company, "blocks_hexes"):
            yield from (
                Marker(name, company.id) for name in ability.hexes if name in game.rules.hexes and not ability.hidden
            )


def _markers(game: State) -> Iterator[Marker]:
    for place, names in game.markers.items():
        if isinstance(place, Hex):
            yield from (Marker(place.id, words(name), blocks=False) for name in sorted(names))


def track_of(game: State, run: routes.Route) -> Iterator[tuple[str, int]]:
    """The paths under a route. Where a tile has since been replaced, those of the new one that join the same edges."""
    for leg in (leg for link in run.links for leg in link.legs):
        paths = game.laid[leg.hex].tile.paths
        if leg.path in paths:
            yield leg.hex.id, paths.index(leg.path)
            continue
        edges = set(leg.path.edges)
        same = [index for index, path in enumerate(paths) if set(path.edges) == edges]
        parts = [index for index, path in enumerate(paths) if path.nodes and edges.intersection(path.edges)]
        yield from ((leg.hex.id, index) for index in same[:1] or parts)
