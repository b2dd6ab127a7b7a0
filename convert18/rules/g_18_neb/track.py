"""Track: towns grow into cities, one company builds bridges, and a local railway lays its own home tile."""

from collections.abc import Iterator, Mapping

from convert18.kit import (
    CompanyTrackStep,
    Entity,
    Hex,
    LaidTile,
    LayTile,
    Offers,
    Operator,
    RoundVar,
    Rulebook,
    State,
    Tile,
    TrackLaying,
    TrackStep,
    Work,
    as_operator,
    board,
    construction,
    opening,
    override,
    reach,
    standard,
    stations,
    turns,
    upgrades,
)
from convert18.mechanics import named_upgrades, places
from convert18.rules.g_18_neb.stock import is_local

_GREEN_CITIES = ("X01", "X02", "X03")
_GREEN_OMAHA = "X04"

_NEEDS_HOME_TILE = RoundVar[Operator | None](None)


def track_rules(book: Rulebook) -> None:
    book.use_steps(Track=TrackStep, SpecialTrack=CompanyTrackStep, LocalHomeTrack=_HomeTileStep)
    book.after(opening.set_up, _set_up)
    book.replace(upgrades.named_upgrades, _named_upgrades)
    book.replace(upgrades.rotation_objection, _rotation_objection)
    book.replace(construction.terrain_cost, _terrain_cost)
    book.after(board.lay, _reserve_local_home)
    book.replace(stations.place_home_token, _place_home_token)


def _home(game: State, operator: Operator) -> Hex:
    return game.rules.hexes[game.charter[operator].homes[0]]


def _set_up(game: State) -> None:
    stations.put_neutral(game, game.laid[places.hex_named(game, "Valentine")].cities[0])
    for corporation in game.corporations:
        if is_local(game, corporation):
            stations.delete_reservations(game, corporation)


def _reserve_local_home(game: State, hex: Hex, tile: Tile, copy: int) -> None:
    """Nothing is held for a local railway until its home is brown."""
    for corporation in game.corporations if tile.color == "brown" else ():
        if is_local(game, corporation) and _home(game, corporation) is hex:
            stations.reserve(game, hex, corporation)


def _place_home_token(game: State, operator: Operator) -> None:
    if is_local(game, operator) and game.laid[_home(game, operator)].tile.color not in ("brown", "gray"):
        _NEEDS_HOME_TILE[game] = operator
        turns.reconsider(game)
    else:
        standard(stations.place_home_token)(game, operator)


def _named_upgrades(game: State, laid: LaidTile) -> tuple[str, ...] | None:
    if _NEEDS_HOME_TILE[game]:
        brown = (tile for tile in game.rules.tiles.values() if tile.color == "brown")
        return tuple(tile.name for tile in brown if upgrades.label_matches(game, laid, tile))
    if laid.tile.color == "yellow" and laid.tile.towns:
        return (_GREEN_OMAHA,) if laid.tile.cities else _GREEN_CITIES
    return None


def _rotation_objection(game: State, laid: LaidTile, tile: Tile, layer: Entity) -> str | None:
    """Where a town becomes a city, only its exits must be kept."""
    if not (laid.tile.towns and tile.cities):
        return standard(upgrades.rotation_objection)(game, laid, tile, layer)
    return named_upgrades.exits_objection(game, laid, tile)


def _terrain_cost(game: State, work: Work) -> int:
    """The bridge discount is only for the tiles that its company lays."""
    discounts = [ability.discount for ability in game.abilities[work.layer] if ability.kind == "tile_discount"]
    return max(0, work.old.tile.cost - int(sum(discounts)))


class _HomeTileStep(TrackLaying):
    """The home of a new local railway goes straight to brown."""

    task = "lay its home tile"

    @override
    def is_active(self, game: State) -> bool:
        return _NEEDS_HOME_TILE[game] is not None

    @override
    def actor(self, game: State) -> Entity | None:
        return _NEEDS_HOME_TILE[game]

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (LayTile,) if entity is self.actor(game) else ()

    @override
    def open_edges(self, game: State, layer: Entity) -> Mapping[Hex, int]:
        return {_home(game, as_operator(layer)): reach.ALL_EDGES}

    @override
    def placement_objection(self, game: State, layer: Entity, laid: LaidTile, tile: Tile) -> str | None:
        return self.rotation_objection(game, layer, laid, tile, self.edges_at(game, layer, laid.hex, tile))

    def list_lay_tile(self, game: State, operator: Operator) -> Iterator[LayTile]:
        return self.lays_on(game, operator, self.open_edges(game, operator))

    def on_lay_tile(self, game: State, action: LayTile) -> None:
        self.lay(game, action, action.entity)
        _NEEDS_HOME_TILE[game] = None
        stations.place_home_token(game, as_operator(action.entity))
