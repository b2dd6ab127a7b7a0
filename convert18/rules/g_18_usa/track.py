"""Laying track: a corporation's own lays, its companies', and turning Denver."""

from collections.abc import Iterator, Mapping, Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    Ability,
    Company,
    Entity,
    Hex,
    LaidTile,
    LayTile,
    Offers,
    Operator,
    RoundVar,
    Rulebook,
    State,
    Step,
    Tile,
    Token,
    TurnVar,
    Work,
    abilities,
    as_operator,
    board,
    companies,
    company_track,
    construction,
    laying,
    override,
    presumed_routes,
    reach,
    refuse_if,
    stations,
    upgrades,
)
from convert18.mechanics import token_merging
from convert18.rules.families.g_1817 import improvements
from convert18.rules.families.g_1817.charters import owns
from convert18.rules.g_18_usa import areas, markers, privates, tiles

_SKIPPED_COLOR_FEE = 10
_CITY_UPGRADED = TurnVar(False)
_TURNING_DENVER = RoundVar[tuple[Operator, Hex] | None](None)
_TOWNSFOLK = Token(Operator("N"), kind="neutral")  # They keep the company town open to all.


def track_rules(book: Rulebook) -> None:
    book.replace(upgrades.upgrades_to, _upgrades_to)
    book.replace(laying.layable_tiles, _layable_tiles)
    book.adjust(upgrades.rotation_objection, _rotation_objection)
    book.adjust(laying.allowance_objection, _one_city_in_a_turn)
    book.after(laying.count_lay, _count_city)
    book.adjust(laying.lay_fee, _lay_fee)
    book.after(construction.after_lay, _use_up_resources)
    book.replace(laying.waits_for_track, lambda game, operator, usual: usual or _has_company_to_use(game, operator))

    book.replace(improvements.trackside_marker, lambda game, company: None)
    book.adjust(company_track.lay_abilities, _own_tiles_only)
    book.adjust(company_track.open_edges, _hexes_that_suit)
    book.after_taking(LayTile, _found_company_town)


def _builder(game: State, layer: Entity) -> Operator:
    return as_operator(game.owner[layer] if isinstance(layer, Company) else layer)


def _neighbors(game: State, hex: Hex) -> list[LaidTile]:
    return [game.laid[neighbor] for neighbor in game.neighbors[hex] if neighbor]


def _upgrades_to(game: State, laid: LaidTile, tile: Tile, layer: Entity, special: bool) -> bool:
    return tiles.may_replace(game, _builder(game, layer), laid, tile, special)


def _layable_tiles(game: State, layer: Entity, laid: LaidTile) -> Sequence[Tile]:
    upgradable = tiles.successors(game, as_operator(layer), laid)
    return [tile for tile in upgradable if upgrades.phase_allows(game, tile, laid.hex, layer)]


def _rotation_objection(game: State, laid: LaidTile, tile: Tile, layer: Entity, usual: str | None) -> str | None:
    if layer.id == privates.HEADQUARTERS:
        return None  # Its tracks may run off the map.
    if usual is None and tiles.opens_resource(game, tile):
        if not any(_points_at_stop(game, layer, laid.hex, edge) for edge in tile.exits):
            return "it must point at a neighbouring stop that it joins or could come to join"
    return usual


def _points_at_stop(game: State, layer: Entity, hex: Hex, edge: int) -> bool:
    neighbor = game.neighbors[hex][edge]
    if neighbor is None or not (laid := game.laid[neighbor]).stops or tiles.resources_of(game, laid.tile):
        return False
    return (edge + 3) % 6 in laid.tile.exits or bool(tiles.successors(game, _builder(game, layer), laid))


def _one_city_in_a_turn(game: State, payer: Entity, laid: LaidTile, tile: Tile, usual: str | None) -> str | None:
    is_second = _CITY_UPGRADED[game] and laid.cities and laid.tile.color != "white"
    return "only one city may be upgraded in a turn" if is_second else usual


def _count_city(game: State, payer: Entity, old: LaidTile, tile: Tile, is_upgrade: bool) -> None:
    if old.cities and old.tile.color != "white":
        _CITY_UPGRADED[game] = True


def _is_extra(game: State, payer: Entity, laid: LaidTile, tile: Tile) -> bool:
    """A new corporation's brown home and a subsidised resource use none of the turn's lays."""
    if tiles.opens_resource(game, tile):
        return not all(each.consume_tile_lay for each in tiles.suppliers(game, payer, laid.hex, tile))
    return tile.color == "brown" and tiles.is_new_home(game, as_operator(payer), laid.hex)


def _lay_fee(game: State, payer: Entity, laid: LaidTile, tile: Tile, usual: int) -> int:
    """A company's own tile may skip colours for nothing."""
    if tiles.is_one_of(game, tile, "SPECIAL_TILES"):
        return usual
    return 0 if _is_extra(game, payer, laid, tile) else usual + _SKIPPED_COLOR_FEE * tiles.colors_skipped(laid, tile)


def _use_up_resources(game: State, work: Work) -> None:
    if tiles.opens_resource(game, work.tile):
        for ability in tiles.suppliers(game, work.payer, work.old.hex, work.tile):
            game.note("{} supplies a resource", ability.holder)
            companies.close_if_used_up(game, abilities.use(game, ability))


def _has_company_to_use(game: State, operator: Operator) -> bool:
    """Two companies act in the track step without laying a tile."""
    if owns(game, operator, privates.LAW_FIRM) and stations.unplaced(game, operator):
        if any(markers.is_contestable(game, operator, stop) for stop in reach.of(game, operator).stops):
            return True
    return owns(game, operator, privates.HUB) and bool(markers.reached_areas(game, operator))


class TrackStep(laying.TrackStep):
    """Some lays are extra, and one that builds up to Denver turns it."""

    @override
    def use_ordinary_lay(self, game: State, action: LayTile, payer: Entity) -> None:
        laid, tile = game.laid[action.hex], action.tile
        if _is_extra(game, payer, laid, tile):
            refuse_if(None if game.trusting else laying.allowance_objection(game, payer, laid, tile))
            laid_before = construction.LAID_HEXES[game]
            self.lay(game, action, payer)
            if tiles.opens_resource(game, tile):
                construction.LAID_HEXES[game] = laid_before  # The site lets this hex be built on again.
        else:
            super().use_ordinary_lay(game, action, payer)
        for edge in tile.exits:
            if neighbor := game.neighbors[action.hex][edge]:
                ask_to_turn_denver(game, as_operator(payer), neighbor)


def _own_tiles_only(game: State, company: Company, found: Sequence[Ability]) -> Sequence[Ability]:
    """A resource is laid by the corporation itself."""
    if not found or (company.id == privates.HEADQUARTERS and not tiles.is_late(game)):
        return ()
    return found if found[0].tiles and found[0].tiles[0] in game.rules.tiles else ()


def _found_company_town(game: State, action: LayTile) -> None:
    if isinstance(action.entity, Company) and action.entity.id == privates.COMPANY_TOWN:
        corporation, (city,) = _builder(game, action.entity), game.laid[action.hex].cities
        stations.put(game, _TOWNSFOLK, city)
        if len(game.tokens[corporation]) < token_merging.limit(game, corporation):
            stations.place(game, stations.add_token(game, corporation), city)
        companies.close(game, action.entity)


def _hexes_that_suit(
    game: State, ability: Ability, payer: Entity | None, usual: Mapping[Hex, int]
) -> Mapping[Hex, int]:
    return {hex: edges for hex, edges in usual.items() if _suits_company(game, ability.holder, game.laid[hex])}


def _suits_company(game: State, company: Entity, laid: LaidTile) -> bool:
    color, metropolises = laid.tile.color, areas.METROPOLISES[game]
    match company.id:
        case privates.BOOMTOWN:
            return tiles.is_one_of(game, laid.tile, "PLAIN_YELLOW_CITY_TILES")
        case privates.HEADQUARTERS:
            return color in ("green", "brown") and laid.hex.id not in metropolises
        case privates.RURAL_JUNCTION:
            rural = (tiles.is_one_of(game, each.tile, "RURAL_TILES") for each in _neighbors(game, laid.hex))
            return color == "white" and not any(rural)
        case privates.COMPANY_TOWN:
            vacant = color == "white" and not any(stations.tokens_in(game, city) for city in laid.cities)
            return vacant and all(each.hex.id not in metropolises for each in _neighbors(game, laid.hex))
    return True


def ask_to_turn_denver(game: State, corporation: Operator, hex: Hex) -> None:
    """The first corporation to start in the metropolis of Denver, or build up to it, chooses how its track lies."""
    if game.laid[hex].tile.name == tiles.UNTURNED_DENVER:
        _TURNING_DENVER[game] = (corporation, hex)


class DenverStep(Step):
    task = "choose how Denver's track lies"
    window = "denver_track"

    @override
    def is_active(self, game: State) -> bool:
        return _TURNING_DENVER[game] is not None

    @override
    def actor(self, game: State) -> Entity | None:
        pending = _TURNING_DENVER[game]
        return pending[0] if pending else None

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (LayTile,) if entity is self.actor(game) else ()

    def list_lay_tile(self, game: State, corporation: Entity) -> Iterator[LayTile]:
        if pending := _TURNING_DENVER[game]:
            for tile in game.rules.tiles[tiles.DENVER].rotations:
                yield LayTile(corporation, pending[1], tile, 0)

    def on_lay_tile(self, game: State, action: LayTile) -> None:
        if action not in self.list_lay_tile(game, action.entity):
            raise IllegalAction(f"tile {tiles.DENVER} must first be laid on Denver")
        if game.round.kind == "operating":  # Turning the tile may cut a route that the site has already seen.
            seen = (each for each in (*game.last_run, as_operator(action.entity)) if reach.needs_train(game, each))
            presumed_routes.PRESUMED_ROUTE[game] |= frozenset(seen)
        board.exchange_with_supply(game, action.tile, action.copy, game.laid[action.hex])
        board.lay(game, action.hex, action.tile, action.copy)
        game.note("{} turns {} to rotation {}", action.entity, action.hex, action.tile.rotation)
        _TURNING_DENVER[game] = None
