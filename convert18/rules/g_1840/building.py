"""A line's turn on the map: one tile of its own, one of the Stadtbahn for the bonus on that hex, and a station."""

from collections.abc import Iterable, Iterator, Mapping

from convert18.errors import IllegalAction
from convert18.kit import (
    Entity,
    Hex,
    LaidTile,
    LayTile,
    Offers,
    Operator,
    Pass,
    PlaceToken,
    RemoveToken,
    Rulebook,
    State,
    Stop,
    Tile,
    Token,
    TokenStep,
    TrackStep,
    TurnVar,
    as_operator,
    money,
    override,
    reach,
    stations,
    tokens,
    upgrades,
)
from convert18.rules.g_1840 import lines, tiles

_REMOVAL_FEE = 40
_STATION_BONUS = "token"
_UPGRADED_BY = {"yellow": "white", "green": "yellow"}  # The other colours of bonus replace a printed tile of their own.

BONUS = TurnVar[str | None](None)  # A station, or the colour of a tile, that is yet to be taken or declined.
_HAS_LAID_OWN = TurnVar(False)
_HAS_LAID_STADTBAHN = TurnVar(False)


def rules(book: Rulebook) -> None:
    tiles.rules(book)
    book.adjust(upgrades.phase_allows, lambda game, tile, hex, layer, allows: allows or _is_special(game, tile))
    book.adjust(tokens.token_price, lambda game, token, city, ability, price: 0 if BONUS[game] else price)


def _is_special(game: State, tile: Tile) -> bool:
    return tile.color == BONUS[game] and tile.color not in _UPGRADED_BY


def _reached(game: State, line: Entity) -> dict[Hex, int]:
    edges = reach.of(game, as_operator(line)).edges
    return {hex: mask for hex, mask in edges.items() if not tiles.is_unbuilt_stadtbahn(game.laid[hex])}


def _removable(game: State, city: Stop, slot: int | None) -> Token | None:
    """The Stadtbahn's station in a slot, unless it is at the end of its line."""
    token = dict(enumerate(game.slots[city])).get(slot or 0)
    is_fixed = city.hex.id in game.rules.constants["NO_TOKEN_REMOVE_HEX"]
    return token if token and not is_fixed and lines.is_stadtbahn(game, token.owner) else None


def _buy_out(game: State, line: Entity, token: Token) -> None:
    owner = lines.payer(game, line)
    money.pay(game, owner, _REMOVAL_FEE)
    game.note(
        "{} pays {:$} to remove {}'s station from {}", owner, _REMOVAL_FEE, token.owner, game.placed[token].hex.id
    )
    stations.lift(game, token)
    stations.strike_off(game, token.owner, token)


class BuildStep(TrackStep, TokenStep):
    """It lasts until a pass, since any number of the Stadtbahn's stations may be bought out."""

    task = "lay track, or place or remove a station"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (LayTile, Pass, PlaceToken, RemoveToken) if entity is self.actor(game) else ()

    @override
    def open_edges(self, game: State, layer: Entity) -> Mapping[Hex, int]:
        heads = () if _HAS_LAID_STADTBAHN[game] else tiles.railheads(game)
        return ({} if _HAS_LAID_OWN[game] else _reached(game, layer)) | dict.fromkeys(heads, reach.ALL_EDGES)

    @override
    def rotation_objection(self, game: State, layer: Entity, laid: LaidTile, tile: Tile, open_edges: int) -> str | None:
        if not tiles.is_unbuilt_stadtbahn(laid):
            if _HAS_LAID_OWN[game]:
                return "the turn's other tile must be for the Stadtbahn"
            return super().rotation_objection(game, layer, laid, tile, open_edges)
        if not open_edges:
            return "the Stadtbahn grows from its ends, by one tile in a turn"
        return tiles.stadtbahn_objection(game, laid, tile)

    @override
    def on_lay_tile(self, game: State, action: LayTile) -> None:
        icons = game.icons.get(action.hex, ())
        self.use_ordinary_lay(game, action, action.entity)
        if tiles.is_framed(action.tile) and action.tile.color == "yellow" and icons:
            _HAS_LAID_STADTBAHN[game], BONUS[game] = True, icons[0].name.partition("_")[0]
        else:
            _HAS_LAID_OWN[game] = True

    @override
    def after_placing(self, game: State, operator: Operator) -> None:
        """The step stays open."""

    def list_remove_token(self, game: State, line: Entity) -> Iterator[RemoveToken]:
        if self.funds(game, line) >= _REMOVAL_FEE:
            for city, slots in game.slots.items():
                if any(slots):
                    yield from (RemoveToken(line, city, at) for at in range(len(slots)) if _removable(game, city, at))

    def on_remove_token(self, game: State, action: RemoveToken) -> None:
        if (token := _removable(game, action.city, action.slot)) is None:
            raise IllegalAction("only a station of the Stadtbahn can be removed, and none at the end of its line")
        _buy_out(game, action.entity, token)


class BonusTileStep(TrackStep):
    task = "lay a bonus tile"
    window = None

    @override
    def is_active(self, game: State) -> bool:
        return BONUS[game] not in (None, _STATION_BONUS)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (LayTile, Pass) if entity is self.actor(game) else ()

    @override
    def open_edges(self, game: State, layer: Entity) -> Mapping[Hex, int]:
        return _reached(game, layer)

    @override
    def candidate_tiles(self, game: State, layer: Entity, laid: LaidTile) -> Iterable[Tile]:
        color = BONUS[game] or ""
        if color not in _UPGRADED_BY and not laid.preprinted:
            return ()
        fitting = [tile for tile in super().candidate_tiles(game, layer, laid) if tile.color == color]
        return [tile for tile in fitting if color != "purple" or tile in tiles.termini_for(game, laid.hex)]

    @override
    def rotation_objection(self, game: State, layer: Entity, laid: LaidTile, tile: Tile, open_edges: int) -> str | None:
        if tile.color in _UPGRADED_BY:
            return super().rotation_objection(game, layer, laid, tile, open_edges)
        if not open_edges or (tile.color == "red" and not tile.exit_mask & open_edges):
            return "it would not join track that can be reached"
        if tile.color == "red":
            is_open = all(game.neighbors[laid.hex][edge] for edge in tile.exits)
            return None if is_open else "its track would run into an impassable edge"
        is_fixed = tile.name in game.rules.constants["TILES_FIXED_ROTATION"]
        return "it lies only as it is printed" if is_fixed and tile.rotation else None

    @override
    def list_lay_tile(self, game: State, operator: Operator) -> Iterator[LayTile]:
        for hex, edges in self.open_edges(game, operator).items():
            if (laid := game.laid[hex]).tile.cost <= self.funds(game, operator):
                for tile in (tile for turned in self.placements(game, operator, laid, edges) for tile in turned):
                    if not upgrades.restriction_objection(game, laid, tile, operator):
                        yield LayTile(operator, hex, tile, game.supply[tile.name][0])

    @override
    def on_lay_tile(self, game: State, action: LayTile) -> None:
        self.lay(game, action, action.entity)
        self.finish(game)

    @override
    def finish(self, game: State) -> None:
        BONUS[game] = None


class BonusStationStep(TokenStep):
    """The station is free, and may take the place of one of the Stadtbahn's for the usual fee."""

    task = "place a free station"
    window = None

    @override
    def is_active(self, game: State) -> bool:
        return BONUS[game] == _STATION_BONUS

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (PlaceToken, Pass) if entity is self.actor(game) else ()

    @override
    def list_place_token(self, game: State, operator: Operator) -> Iterator[PlaceToken]:
        for city in dict.fromkeys(tokens.token_reach(game, operator)):
            taken = [slot for slot in range(len(game.slots[city])) if _removable(game, city, slot)]
            slots = [*stations.open_slots(game, city)[:1], *taken]
            yield from self.workable(game, (PlaceToken(operator, city, slot, operator) for slot in slots))

    @override
    def on_place_token(self, game: State, action: PlaceToken) -> None:
        line, city = as_operator(action.entity), action.city
        if not game.trusting and not self.is_connected(game, line, city):
            raise IllegalAction(f"{line} has no route to that city on {city.hex.id}")
        if token := _removable(game, city, action.slot):
            _buy_out(game, line, token)
        self.place(game, line, city, stations.next_token(game, line), extra=True)
        self.finish(game)

    @override
    def finish(self, game: State) -> None:
        BONUS[game] = None
