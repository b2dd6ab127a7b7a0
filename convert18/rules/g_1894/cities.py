"""Cities that split. The builder at once chooses a half for its station, and its rivals do when its turn is over."""

from collections.abc import Iterator

from convert18.errors import IllegalAction
from convert18.kit import (
    Action,
    Entity,
    Hex,
    LaidTile,
    Offers,
    Operator,
    PlaceToken,
    Rulebook,
    State,
    Step,
    Tile,
    Token,
    TokenStep,
    TrackStep,
    TurnVar,
    as_operator,
    board,
    flow,
    operators,
    override,
    reach,
    refuse_if,
    standard,
    stations,
    upgrades,
)
from convert18.rules.g_1894 import homes, london

_PARIS_CORPORATION = "PLM"

SPLIT_HEX = TurnVar[Hex | None](None)
DISPLACED = TurnVar[tuple[Token, ...]](())  # From that hex. They are off the map for the rest of the turn.


def city_rules(book: Rulebook) -> None:
    book.use_steps(Track=_TrackStep, Token=_TokenStep, UpdateTokens=_ReturnStep)
    book.replace(upgrades.named_upgrades, _split_tiles)
    book.adjust(upgrades.rotation_objection, _same_exits)
    book.adjust(
        upgrades.restriction_objection, lambda game, laid, tile, operator, usual: None if _splits(game, tile) else usual
    )
    book.before(board.lay, _clear_city)
    book.replace(upgrades.rehome_tokens, _builder_chooses)
    book.after(flow.after_action, _narrow_reservation)


def _splits(game: State, tile: Tile) -> bool:
    return tile.name in game.rules.constants["BROWN_CITY_TILES"]


def _is_paris(game: State, hex: Hex) -> bool:
    return bool(hex.id == game.rules.constants["PARIS_HEX"])


def _split_tiles(game: State, laid: LaidTile) -> tuple[str, ...] | None:
    """No city splits in the last phase."""
    names = game.rules.constants.get(f"BROWN_CITY_{laid.tile.name}_UPGRADE_TILES")
    if names is None:
        return None
    return () if game.phase is game.rules.phases[-1] else tuple(names)


def _same_exits(game: State, laid: LaidTile, tile: Tile, layer: Entity, usual: str | None) -> str | None:
    if not _splits(game, tile):
        return usual
    return None if tile.exit_mask == laid.tile.exit_mask else "it must have the exits of the old tile"


def _clear_city(game: State, hex: Hex, tile: Tile, copy: int) -> None:
    if not _splits(game, tile):
        return
    (city,) = game.laid[hex].cities
    # Of two reservations, the site keeps the first.
    game.reserved[hex] = tuple(filter(None, game.reserved.pop(city, ())))[:1]
    SPLIT_HEX[game] = hex
    for token in stations.tokens_in(game, city):
        stations.lift(game, token)
        DISPLACED[game] += (stations.reprice(game, token, 0),)


def _builder_chooses(game: State, old: LaidTile, layer: Entity) -> None:
    """Stations in Paris stay where they are, unless a company lays its first tile."""
    if not isinstance(layer, Operator):
        standard(upgrades.rehome_tokens)(game, old, layer)
    for token in DISPLACED[game]:
        if token.owner is layer:
            stations.ask_for_city(game, layer, token, [old.hex])
            DISPLACED[game] = tuple(other for other in DISPLACED[game] if other is not token)


def _narrow_reservation(game: State, action: Action) -> None:
    """Once one half is taken, the other is held for the corporation whose home it is."""
    if not isinstance(action, PlaceToken) or not _splits(game, action.city.laid.tile):
        return
    hex = action.city.hex
    for holder in game.reserved.get(hex, ()):
        if len(left := homes.open_cities(game, hex, as_operator(holder))) == 1:
            game.reserved[hex], game.reserved[left[0]] = (), (holder,)


class _TrackStep(TrackStep):
    """Brown Paris lies with its first city where its own corporation is, whichever edge the builder reaches."""

    @override
    def rotation_objection(self, game: State, layer: Entity, laid: LaidTile, tile: Tile, open_edges: int) -> str | None:
        if not _is_paris(game, laid.hex) or laid.tile.color != "green" or not open_edges:
            return super().rotation_objection(game, layer, laid, tile, open_edges)
        resident, first = game.rules.corporations[_PARIS_CORPORATION], laid.cities[0]
        is_first = first in stations.cities_of(game, resident) or resident in game.reserved.get(first, ())
        if tile.rotation != (laid.tile.rotation + (0 if is_first else 3)) % 6:
            return f"its first city must be that of {resident}"
        return super().rotation_objection(game, layer, laid, tile, reach.ALL_EDGES)


class _TokenStep(TokenStep):
    """The site waits for a station even where the only open city is one of these."""

    @override
    def on_place_token(self, game: State, action: PlaceToken) -> None:
        refuse_if(self._objection(game, action.city.hex))
        super().on_place_token(game, action)

    def _objection(self, game: State, hex: Hex) -> str | None:
        if london.is_london(game, hex):
            return f"nobody may have a station in {hex.location_name}"
        if hex is SPLIT_HEX[game] and DISPLACED[game] and len(DISPLACED[game]) + len(game.reserved.get(hex, ())) > 1:
            return f"the stations that were on {hex.id} must first be put back"
        return None


class _ReturnStep(Step):
    """In operating order, each rival puts its station in either half. A full one gains a slot."""

    task = "choose a city for its station"

    def _next(self, game: State) -> Token:
        return min(DISPLACED[game], key=lambda token: operators.operating_order(game).index(token.owner))

    @override
    def is_active(self, game: State) -> bool:
        return bool(DISPLACED[game])

    @override
    def actor(self, game: State) -> Entity | None:
        return self._next(game).owner

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (PlaceToken,) if entity is self.actor(game) else ()

    def list_place_token(self, game: State, owner: Operator) -> Iterator[PlaceToken]:
        hex = SPLIT_HEX[game]
        for city in game.laid[hex].cities if hex else ():
            yield PlaceToken(owner, city, 0, owner)

    def on_place_token(self, game: State, action: PlaceToken) -> None:
        if action.city.hex is not SPLIT_HEX[game]:
            raise IllegalAction(f"the station must go back to {SPLIT_HEX[game]}")
        token = self._next(game)
        DISPLACED[game] = tuple(other for other in DISPLACED[game] if other is not token)
        stations.place(game, token, action.city, squeeze=True)
