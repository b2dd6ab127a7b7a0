"""Mountain railways and tunnels. Players buy them from the bank, and they are worth nothing until a train uses them."""

from collections.abc import Iterator
from dataclasses import replace

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    Ability,
    Company,
    CompanyTrackStep,
    Entity,
    GameVar,
    Hex,
    LaidTile,
    LayTile,
    Offers,
    Player,
    Rulebook,
    RunRoutes,
    State,
    Step,
    Tile,
    abilities,
    as_operator,
    board,
    companies,
    company_sales,
    company_track,
    markers,
    opening,
    override,
    reach,
    routes,
    standard,
    tiles,
    upgrades,
)
from convert18.rules.g_1844.kinds import MOUNTAIN, TUNNEL, TUNNEL_GAUGE, series
from convert18.title.tile import Border, Part, Path

_ALPINE = "purple"  # The colour of the hexes that take tunnels, and of all that is laid there.
_REVENUE_IN_USE = {MOUNTAIN: 40, TUNNEL: 10}

_VALUES_TAKEN = GameVar[frozenset[tuple[str, int]]](frozenset())  # The tiles whose figures stand on a mountain.


def mountains_and_tunnels(book: Rulebook) -> None:
    book.after(opening.set_up, _stock_the_bank)
    book.after(company_sales.sell_to_player, _worth_nothing_yet)
    book.use_steps(MountainRailwayTrack=ChooseMountain)
    book.round("operating").replace(CompanyTrackStep, TrackOrTunnel)
    book.adjust(upgrades.phase_allows, lambda game, tile, hex, layer, usual: usual or series(layer) == TUNNEL)
    book.adjust(company_track.may_replace, _one_tunnel_a_hex)
    book.adjust(company_track.rotation_objection, _tunnel_objection)
    book.replace(board.lay, _lay_over_or_under)
    book.after_taking(RunRoutes, _come_into_use)


def has_tunnel(laid: LaidTile) -> bool:
    return any(path.track == TUNNEL_GAUGE for path in laid.tile.paths)


def _stock_the_bank(game: State) -> None:
    for company in game.companies:
        if series(company) in _REVENUE_IN_USE:
            companies.give(game, company, BANK)


def _worth_nothing_yet(game: State, company: Company, player: Entity, price: int) -> None:
    if series(company) in _REVENUE_IN_USE:
        companies.amend(game, company, value=0)


def _come_into_use(game: State, action: RunRoutes) -> None:
    for route in routes.TAKINGS[game].routes:
        tunnels = [leg.hex for link in route.links for leg in link.legs if leg.path.track == TUNNEL_GAUGE]
        for kind, hexes in ((MOUNTAIN, [stop.hex for stop in route.stops]), (TUNNEL, tunnels)):
            for hex in hexes:
                for name in [name for name in game.markers.get(hex, ()) if name in game.rules.companies]:
                    if series(company := game.rules.companies[name]) == kind:
                        value = game.rules.printed.terms[company].value
                        companies.amend(game, company, value=value, revenue=_REVENUE_IN_USE[kind])
                        markers.unmark(game, hex, name)
                        game.note("{} comes into use", company)


class ChooseMountain(Step):
    """The buyer of a mountain railway gives the figures of one tile to a mountain that has none."""

    task = "choose a mountain and its values"

    @override
    def actor(self, game: State) -> Entity | None:
        owned = (each for each in game.companies if series(each) == MOUNTAIN and isinstance(game.owner[each], Player))
        return next((company for company in owned if abilities.has(game, company, "tile_lay")), None)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (LayTile,) if entity is self.actor(game) else ()

    def list_lay_tile(self, game: State, company: Entity) -> Iterator[LayTile]:
        ability = _building_right(game, company)
        for name in ability.tiles:
            for copy in [copy for copy in game.supply[name] if (name, copy) not in _VALUES_TAKEN[game]][:1]:
                for laid in (board.tile_on(game, hex_id) for hex_id in ability.hexes):
                    if not laid.stops[0].revenue:
                        yield LayTile(company, laid.hex, game.rules.tiles[name], copy)

    def on_lay_tile(self, game: State, action: LayTile) -> None:
        company, hex, values = action.entity, action.hex, action.tile
        is_listed = any((each.hex, each.tile.name) == (hex, values.name) for each in self.list_lay_tile(game, company))
        if (
            not is_listed
            or action.copy not in game.supply[values.name]
            or (values.name, action.copy) in _VALUES_TAKEN[game]
        ):
            raise IllegalAction(f"{company} needs a mountain that is free, and a tile of values that is unused")
        _, *track = game.laid[hex].tile.design.parts
        revenue = values.design.stops[0].revenue
        board.redraw(game, hex, (replace(game.laid[hex].stops[0].printed, revenue=revenue), *track))
        _VALUES_TAKEN[game] |= {(values.name, action.copy)}
        markers.mark(game, hex, company.id)
        game.note("{} gives {} the values of tile {}", company, hex, values.name)
        abilities.remove(game, _building_right(game, company))


def _building_right(game: State, company: Entity) -> Ability:
    return next(ability for ability in game.abilities[company] if ability.kind == "tile_lay")


class TrackOrTunnel(CompanyTrackStep):
    """The site never takes a tunnel out of the supply, so game files may name one that is already laid."""

    @override
    def on_lay_tile(self, game: State, action: LayTile) -> None:
        if series(action.entity) != TUNNEL:
            super().on_lay_tile(game, action)
            return
        super().on_lay_tile(game, replace(action, copy=next(iter(game.supply.get(action.tile.name, ())), action.copy)))
        markers.mark(game, action.hex, action.entity.id)


def _one_tunnel_a_hex(game: State, company: Entity, laid: LaidTile, tile: Tile, special: bool, usual: bool) -> bool:
    return laid.tile.color == tile.color and not has_tunnel(laid) if series(company) == TUNNEL else usual


def _tunnel_objection(
    game: State, company: Entity, laid: LaidTile, tile: Tile, usual: str | None, objection: str | None
) -> str | None:
    if series(company) != TUNNEL:
        return objection
    mouths = [game.neighbors[laid.hex][edge] for edge in tile.exits]
    if tile.exit_mask & laid.tile.exit_mask or any(not hex or game.laid[hex].tile.color == _ALPINE for hex in mouths):
        return "a tunnel must lead to open country at both ends, and keep clear of the pass"
    if not tile.exit_mask & reach.of(game, as_operator(game.operator)).edges.get(laid.hex, 0):
        return "it would not join track that can be reached"
    return None


def _lay_over_or_under(game: State, hex: Hex, tile: Tile, copy: int) -> None:
    """A tunnel and the line over the pass share a hex, as one tile with the name of the later."""
    if tile.color == _ALPINE:
        old = game.laid[hex].tile.design
        if tile.name in game.rules.constants["TUNNEL_TILES"]:
            above: list[Part] = [part for part in old.parts if not isinstance(part, Border)]
            below: list[Path] = [replace(path, track=TUNNEL_GAUGE) for path in tile.paths]
        else:
            above, below = list(tile.design.parts), [path for path in old.paths if path.track == TUNNEL_GAUGE]
        tile = tiles.tile_at(replace(tile.design, parts=(*above, *below)), 0)
    standard(board.lay)(game, hex, tile, copy)
