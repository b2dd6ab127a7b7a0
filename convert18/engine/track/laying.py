"""Laying track: what all steps that lay tiles share, and an operator's own lays."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import ClassVar

from typing_extensions import override

from convert18.engine import board, events, money
from convert18.engine.actions import LayTile, Pass, PlaceToken
from convert18.engine.board import stations
from convert18.engine.board.graph import Hex, LaidTile
from convert18.engine.board.tiles import Tile
from convert18.engine.entities import Company, Entity, Operator
from convert18.engine.hooks import is_standard, rule
from convert18.engine.privates import abilities, companies
from convert18.engine.privates.ability import Ability
from convert18.engine.state import State
from convert18.engine.step import Offers, Step, as_operator, refuse_if
from convert18.engine.track import construction, probes, reach, upgrades
from convert18.engine.track.construction import LAID_HEXES, LAYS_USED, UPGRADES_MADE, Work
from convert18.engine.track.tokens import TOKENED, TokenStep
from convert18.errors import IllegalAction

__all__ = [
    "TrackStep",
    "allowance_objection",
    "count_lay",
    "hex_objection",
    "lay_fee",
    "layable_tiles",
    "open_edges",
    "waits_for_track",
]


@rule
def layable_tiles(game: State, layer: Entity, laid: LaidTile) -> Sequence[Tile]:
    """The tiles in the supply that an ordinary lay could put on a laid one, at some rotation."""
    return [
        tile
        for tile in upgrades.successors(game, laid, layer)
        if game.supply.get(tile.name) and upgrades.phase_allows(game, tile, laid.hex, layer) and not tile.blocks_lay
    ]


@rule
def open_edges(game: State, operator: Operator) -> Mapping[Hex, int]:
    """The hexes where an operator may build, each with a mask of the edges of which a new tile must use one."""
    return reach.of(game, operator).edges


@rule
def hex_objection(game: State, layer: Entity, hex: Hex) -> str | None:
    """Why an entity may not build on a hex at all, if it may not."""
    blocker = upgrades.blocker(game, hex, layer)
    return f"{blocker} blocks {hex.id}" if blocker else None


@rule
def allowance_objection(game: State, payer: Entity, laid: LaidTile, tile: Tile) -> str | None:
    """Why the turn's next ordinary lay does not cover this one."""
    lay = construction.next_lay(game, payer)
    if lay is None:
        return "no tile lay is left in this turn"
    if not lay.upgrade and construction.is_upgrade(game, laid, tile):
        return "this lay may not be an upgrade"
    if not lay.lay and tile.color == "yellow":
        return "this lay may not be a yellow tile"
    if lay.cannot_reuse_same_hex and laid.hex in LAID_HEXES[game]:
        return f"{laid.hex.id} has already had a tile in this turn"
    return None


@rule
def lay_fee(game: State, payer: Entity, laid: LaidTile, tile: Tile) -> int:
    """What the turn's next ordinary lay costs, whatever the terrain."""
    lay = construction.next_lay(game, payer)
    assert lay
    return lay.cost if tile.color == "yellow" or lay.upgrade_cost is None else lay.upgrade_cost


@rule
def count_lay(game: State, payer: Entity, old: LaidTile, tile: Tile, is_upgrade: bool) -> None:
    """A tile has been laid as one of the turn's ordinary lays."""
    LAYS_USED[game] += 1
    UPGRADES_MADE[game] += is_upgrade


@rule
def waits_for_track(game: State, operator: Operator, usual: bool) -> bool:
    """Whether the track step waits. Usually it does while a lay is left, even if no tile would fit."""
    return usual


class TrackLaying(Step):
    """The base of steps that lay tiles."""

    task = "lay track"
    purpose: ClassVar[money.Purpose] = "track"

    def open_edges(self, game: State, layer: Entity) -> Mapping[Hex, int]:
        """The hexes where an entity may build, each with a mask of the edges of which a new tile must use one."""
        return open_edges(game, as_operator(layer))

    def lay_abilities(self, game: State, layer: Entity) -> Sequence[Ability]:
        """The layer's own abilities that bear on a tile lay now."""
        if not game.abilities[layer]:
            return ()
        return [
            each
            for each in abilities.usable(game, layer, "tile_lay", times=(self.window or "",))
            if each.holder is layer
        ]

    def may_replace(self, game: State, layer: Entity, laid: LaidTile, tile: Tile, special: bool) -> bool:
        """Whether a tile is an upgrade. An exception for one step alone goes here, and leaves ordinary lays fast."""
        return upgrades.upgrades_to(game, laid, tile, layer, special)

    def candidate_tiles(self, game: State, layer: Entity, laid: LaidTile) -> Iterable[Tile]:
        """The tiles in the supply that could replace a laid one at some rotation."""
        return layable_tiles(game, layer, laid)

    def rotation_objection(self, game: State, layer: Entity, laid: LaidTile, tile: Tile, open_edges: int) -> str | None:
        if not tile.exit_mask & open_edges:
            return "it would not join track that can be reached"
        return upgrades.rotation_objection(game, laid, tile, layer)

    def placements(self, game: State, layer: Entity, laid: LaidTile, open_edges: int) -> list[list[Tile]]:
        """For each tile that may replace a laid one, the ways in which it may lie."""
        tiles = self.candidate_tiles(game, layer, laid)
        if type(self).rotation_objection is TrackLaying.rotation_objection:
            ways = upgrades.rotations_that_fit(game, laid, tiles, layer, open_edges)
        else:
            ways = [
                [each for each in tile.rotations if not self.rotation_objection(game, layer, laid, each, open_edges)]
                for tile in tiles
            ]
        found = [turned for turned in ways if turned]
        if found and upgrades.must_use_most_exits(game, laid):
            most = {tile.color: len(tile.exits) for tile, *_ in sorted(found, key=lambda turned: len(turned[0].exits))}
            return [turned for turned in found if len(turned[0].exits) == most[turned[0].color]]
        return found

    def lays_on(self, game: State, layer: Entity, hexes: Mapping[Hex, int]) -> Iterator[LayTile]:
        """A lay for each of the `placements` on hexes such as `open_edges` gives, whatever it would cost."""
        for hex, edges in hexes.items():
            for turned in self.placements(game, layer, game.laid[hex], edges):
                yield from (LayTile(layer, hex, tile, game.supply[tile.name][0]) for tile in turned)

    def placement_objection(self, game: State, layer: Entity, laid: LaidTile, tile: Tile) -> str | None:
        """The checks that the site makes when a tile is laid, and skips when it loads a game."""
        hex, upright = laid.hex, tile.rotations[0]
        if objection := hex_objection(game, layer, hex):
            return objection
        if not upgrades.phase_allows(game, tile, hex, layer):
            return f"{tile.color} tiles are not available in phase {game.phase.name}"
        if upright not in self.candidate_tiles(game, layer, laid):
            return f"tile {tile.name} cannot be laid on {hex.id} now"
        if not self._plainly_fits(game, layer, laid, tile):
            edges = self.edges_at(game, layer, hex, tile)
            if objection := self.rotation_objection(game, layer, laid, tile, edges):
                return f"tile {tile.name} cannot lie that way on {hex.id}: {objection}"
            if not self._has_enough_exits(game, layer, laid, tile, edges):
                return f"the upgrade of {hex.id} must have as many exits as will fit"
        return upgrades.restriction_objection(game, laid, tile, layer) if isinstance(layer, Operator) else None

    def _plainly_fits(self, game: State, layer: Entity, laid: LaidTile, tile: Tile) -> bool:
        """Whether one trail to the hex shows that a tile may lie so, whatever other edges are open."""
        if not (isinstance(layer, Operator) and self._builds_within_reach(game) and probes.are_of_use(game, layer)):
            return False
        if laid.cities and laid.hex in [city.hex for city in stations.cities_of(game, layer)]:
            edges = reach.ALL_EDGES
        elif port := probes.way_in(game, layer, laid.hex, tile.exit_mask):
            edges = 1 << port.edge
        else:
            return False
        fits = not self.rotation_objection(game, layer, laid, tile, edges)
        return fits and self._has_enough_exits(game, layer, laid, tile, reach.ALL_EDGES)

    def _builds_within_reach(self, game: State) -> bool:
        own = type(self)
        is_inherited = own.open_edges is TrackLaying.open_edges and own.edges_at is TrackLaying.edges_at
        return is_inherited and is_standard(game, open_edges, reach.survey, reach.closed_track)

    def _has_enough_exits(self, game: State, layer: Entity, laid: LaidTile, tile: Tile, open_edges: int) -> bool:
        if not upgrades.must_use_most_exits(game, laid):
            return True
        return any(tile in turned for turned in self.placements(game, layer, laid, open_edges))

    def edges_at(self, game: State, layer: Entity, hex: Hex, tile: Tile) -> int:
        return self.open_edges(game, layer).get(hex, 0)

    def plan(self, game: State, layer: Entity, payer: Entity, laid: LaidTile, tile: Tile, fee: int) -> Work:
        aids = [
            ability
            for ability in self.lay_abilities(game, layer)
            if (not ability.hexes or laid.hex.id in ability.hexes) and (not ability.tiles or tile.name in ability.tiles)
        ]
        return Work(layer, payer, laid, tile, fee, aids)

    def use_ordinary_lay(self, game: State, action: LayTile, payer: Entity) -> None:
        """Lay a tile as one of the turn's lays."""
        laid, tile = game.laid[action.hex], action.tile
        refuse_if(allowance_objection(game, payer, laid, tile))
        is_upgrade = construction.is_upgrade(game, laid, tile)
        self.lay(game, action, payer, lay_fee(game, payer, laid, tile))
        count_lay(game, payer, laid, tile, is_upgrade)

    def lay(self, game: State, action: LayTile, payer: Entity, fee: int = 0) -> None:
        """Check a tile, pay for it and put it down."""
        layer, hex, tile = action.entity, action.hex, action.tile
        laid = game.laid[hex]
        if not self.may_replace(game, layer, laid, tile.rotations[0], isinstance(layer, Company)):
            raise IllegalAction(f"tile {tile.name} is no upgrade of what lies on {hex.id}")
        if not game.trusting:
            refuse_if(self.placement_objection(game, layer, laid, tile))
        work = self.plan(game, layer, payer, laid, tile, fee)
        if isinstance(layer, Company) and not work.aids:
            raise IllegalAction(f"{layer} does not let tile {tile.name} be laid on {hex.id}")
        cost, crossed = construction.total_cost(game, work), construction.borders_crossed(game, hex, tile)

        board.exchange_with_supply(game, tile, action.copy, laid)
        board.lay(game, hex, tile, action.copy)
        for border in crossed:
            construction.settle_border(game, hex, border.edge)
        if not game.trusting and any(ability.reachable for ability in work.aids):
            operator = as_operator(payer)
            if (hex.id,) != game.charter[operator].homes and hex not in reach.of(game, operator).hexes:
                raise IllegalAction(f"the track must connect to a station of {payer}")
        self.raise_cash(game, payer, cost)
        money.pay(game, payer, cost)
        game.tell(events.TileLaid(layer, payer, tile.name, hex.id, tile.rotation, cost))
        LAID_HEXES[game] += (hex,)
        upgrades.rehome_tokens(game, laid, layer)
        paid_borders = [border.type for border in crossed if construction.border_cost(game, work, border)]
        construction.pay_tile_income(game, work, [*laid.tile.terrain, *paid_borders])
        construction.after_lay(game, work)


class TrackStep(TrackLaying):
    """The operator lays its tiles."""

    window: ClassVar[str | None] = "track"
    stage = "track"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (LayTile, Pass) if entity is self.actor(game) and self.can_lay(game, as_operator(entity)) else ()

    def can_lay(self, game: State, operator: Operator) -> bool:
        return waits_for_track(game, operator, self.has_lay_left(game, operator))

    def has_lay_left(self, game: State, operator: Operator) -> bool:
        """Whether a lay is left, or a company might yet lay a tile in this step."""
        lay = construction.next_lay(game, operator)
        if lay and (lay.lay or lay.upgrade) and game.tokens[operator] and lay.cost <= self.buying_power(game, operator):
            return True
        window = self.window or ""
        extra = abilities.usable(game, operator, "tile_lay", times=(window, "owning_player_track"), passive=False)
        if any(not ability.consume_tile_lay for ability in extra):
            return True
        return "can_buy_companies" in game.phase.status and any(
            ability.kind == "tile_lay"
            and window in ability.when
            and game.terms[company].min_price <= self.buying_power(game, operator)
            for company in companies.for_sale(game, operator)
            for ability in game.abilities[company]
        )

    def list_lay_tile(self, game: State, operator: Operator) -> Iterator[LayTile]:
        if construction.next_lay(game, operator) is None:
            return
        for hex, edges in self.open_edges(game, operator).items():
            laid = game.laid[hex]
            if placements := self.placements(game, operator, laid, edges):
                yield from self.lays_among(game, operator, laid, placements)

    @property
    def lists_hex_by_hex(self) -> bool:
        """Whether the listed lays are just `lays_among` each hex's `placements`, so that a few can be had alone."""
        return type(self).list_lay_tile is TrackStep.list_lay_tile and type(self).choices is Step.choices

    def nearly_all_open_edges(self, game: State, operator: Operator) -> Mapping[Hex, int]:
        """For drawing a lay at random. It may leave out track that only a winding trail gets to."""
        most_exits = game.settings.tile_upgrades_must_use_max_exits or not is_standard(
            game, upgrades.must_use_most_exits
        )
        if most_exits or not self._builds_within_reach(game):  # A missed edge could make a lesser tile seem the most.
            return self.open_edges(game, operator)
        return probes.plain_edges(game, operator)

    def lays_among(
        self, game: State, operator: Operator, laid: LaidTile, placements: list[list[Tile]]
    ) -> Iterator[LayTile]:
        """Those of a hex's `placements` that the turn's next lay could make."""
        hex = laid.hex
        if hex_objection(game, operator, hex):
            return
        funds, by_rotation = self.funds(game, operator), construction.cost_depends_on_rotation(game, hex)
        for turned in placements:
            first = turned[0]
            if allowance_objection(game, operator, laid, first):
                continue
            work = self.plan(game, operator, operator, laid, first, lay_fee(game, operator, laid, first))
            if by_rotation:
                turned = [tile for tile in turned if construction.total_cost(game, work._replace(tile=tile)) <= funds]
            elif construction.total_cost(game, work) > funds:
                continue
            copy = game.supply[first.name][0]
            for tile in turned:
                if not upgrades.restriction_objection(game, laid, tile, operator):
                    yield LayTile(operator, hex, tile, copy)

    def on_lay_tile(self, game: State, action: LayTile) -> None:
        self.use_ordinary_lay(game, action, action.entity)
        if self.is_spent(game, as_operator(action.entity)):
            self.finish(game)

    def is_spent(self, game: State, operator: Operator) -> bool:
        return not self.can_lay(game, operator)


class TrackAndTokenStep(TrackStep, TokenStep):
    """Track and a station, in any order."""

    task = "lay track or place a station"
    window = "track_and_token"
    stage = "track"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is self.actor(game):
            if self.can_lay(game, as_operator(entity)):
                yield from (LayTile, Pass)
            if self.can_place(game, as_operator(entity)):
                yield from (PlaceToken, Pass)

    @override
    def has_lay_left(self, game: State, operator: Operator) -> bool:
        cost = game.settings.tile_cost
        affordable = self.buying_power(game, operator) >= cost or any(
            (ability.free or ability.discount >= cost) and board.tile_on(game, name).preprinted
            for ability in abilities.usable(game, operator, "tile_lay")
            for name in ability.hexes
        )
        return affordable and super().has_lay_left(game, operator)

    @override
    def is_spent(self, game: State, operator: Operator) -> bool:
        return TOKENED[game] and not self.can_lay(game, operator)

    @override
    def after_placing(self, game: State, operator: Operator) -> None:
        TOKENED[game] = True
        if not self.can_lay(game, operator):
            self.finish(game)
