"""A corporation's first turn: its home, which for a large one is a red tile on the border, and an extra yellow tile."""

from collections.abc import Iterable, Iterator

from convert18.kit import (
    Ability,
    Entity,
    LaidTile,
    LayTile,
    Offers,
    Operator,
    Rulebook,
    State,
    Stop,
    Tile,
    Token,
    TrackLaying,
    TurnVar,
    as_operator,
    board,
    override,
    reach,
    standard,
    stations,
    tokens,
)
from convert18.mechanics import extra_lays, stubs

HOME_TILE_DUE = TurnVar(False)


def building_rules(book: Rulebook) -> None:
    book.use_steps(HomeTrack=_HomeTileStep)
    stubs.stubs_must_be_joined(book)
    extra_lays.extra_yellow_in_first_turn(book)
    book.replace(stations.place_home_token, _place_home)
    book.adjust(tokens.token_price, _free_if_put_back)


def _place_home(game: State, corporation: Operator) -> None:
    if corporation in game.last_run:
        return
    homes = [game.rules.hexes[name] for name in game.charter[corporation].homes]
    if len(homes) > 1:
        HOME_TILE_DUE[game] = True
    elif stations.reserved_slot(game, homes[0], corporation) is not None:
        stations.ask_for_city(game, corporation, game.tokens[corporation][0], homes)
    else:
        standard(stations.place_home_token)(game, corporation)


def _free_if_put_back(game: State, token: Token, city: Stop, ability: Ability | None, usual: int) -> int:
    return 0 if any(pending.token is token for pending in stations.PENDING[game]) else usual


class _HomeTileStep(TrackLaying):
    """A large corporation lays the tile with its name on one of its two homes, and has its station there."""

    task = "lay its home tile"

    @override
    def is_active(self, game: State) -> bool:
        return HOME_TILE_DUE[game]

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (LayTile,) if entity is self.actor(game) else ()

    @override
    def may_replace(self, game: State, layer: Entity, laid: LaidTile, tile: Tile, special: bool) -> bool:
        return tile.label == laid.tile.label == layer.id

    @override
    def candidate_tiles(self, game: State, layer: Entity, laid: LaidTile) -> Iterable[Tile]:
        return [tile for tile in game.rules.tiles.values() if self.may_replace(game, layer, laid, tile, False)]

    @override
    def placement_objection(self, game: State, layer: Entity, laid: LaidTile, tile: Tile) -> str | None:
        return self.rotation_objection(game, layer, laid, tile, reach.ALL_EDGES)

    def list_lay_tile(self, game: State, corporation: Operator) -> Iterator[LayTile]:
        homes = {game.rules.hexes[name]: reach.ALL_EDGES for name in game.charter[corporation].homes}
        return self.lays_on(game, corporation, homes)

    def on_lay_tile(self, game: State, action: LayTile) -> None:
        corporation = as_operator(action.entity)
        self.lay(game, action, corporation)
        for border in game.borders.get(action.hex, ()):
            board.remove_border(game, action.hex, border.edge)
        stations.place(game, game.tokens[corporation][0], game.laid[action.hex].cities[0])
        stations.delete_reservations(game, corporation)
        HOME_TILE_DUE[game] = False
