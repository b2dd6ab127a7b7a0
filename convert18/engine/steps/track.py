"""Laying track: what all steps that lay tiles share, and an operator's own lays."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence

from convert18.engine import abilities, board, companies, construction, money, reach, upgrades
from convert18.engine.abilities import Ability
from convert18.engine.actions import LayTile, Pass, PlaceToken
from convert18.engine.construction import LAID_HEXES, LAYS_USED, UPGRADES_MADE, Work
from convert18.engine.entities import Company, Entity, Operator
from convert18.engine.sites import Hex, Site
from convert18.engine.state import State
from convert18.engine.step import Offers, Step, as_operator, refuse_if
from convert18.engine.steps.token import TOKENED, TokenStep
from convert18.engine.tiles import Tile
from convert18.errors import IllegalAction


class TrackLaying(Step):
    task = "lay track"

    def open_edges(self, game: State, layer: Entity) -> Mapping[Hex, int]:
        """The hexes where an entity may build, each with a mask of the edges of which a new tile must use one."""
        return reach.of(game, as_operator(layer)).edges

    def lay_abilities(self, game: State, layer: Entity) -> Sequence[Ability]:
        """The layer's own abilities that bear on a tile lay now."""
        if not game.abilities[layer]:
            return ()
        return [
            each
            for each in abilities.usable(game, layer, "tile_lay", times=(self.window or "",))
            if each.holder is layer
        ]

    def may_replace(self, game: State, layer: Entity, site: Site, tile: Tile, special: bool) -> bool:
        """Whether a tile is an upgrade. An exception for one step alone goes here, and leaves ordinary lays fast."""
        return upgrades.upgrades_to(game, site, tile, layer, special)

    def candidate_tiles(self, game: State, layer: Entity, site: Site) -> Iterable[Tile]:
        """The tiles in the supply that could replace a site at some rotation."""
        return [
            tile
            for tile in upgrades.successors(game, site, layer)
            if game.supply.get(tile.name) and upgrades.phase_allows(game, tile, site.hex, layer) and not tile.blocks_lay
        ]

    def rotation_objection(self, game: State, layer: Entity, site: Site, tile: Tile, open_edges: int) -> str | None:
        if not tile.exit_mask & open_edges:
            return "it would not join track that can be reached"
        return upgrades.rotation_objection(game, site, tile, layer)

    def placements(self, game: State, layer: Entity, site: Site, open_edges: int) -> list[list[Tile]]:
        """For each tile that may go on a site, the ways in which it may lie."""
        found = []
        for tile in self.candidate_tiles(game, layer, site):
            if turned := [
                each for each in tile.rotations if not self.rotation_objection(game, layer, site, each, open_edges)
            ]:
                found.append(turned)
        if found and upgrades.must_use_most_exits(game, site):
            most = {tile.color: len(tile.exits) for tile, *_ in sorted(found, key=lambda turned: len(turned[0].exits))}
            return [turned for turned in found if len(turned[0].exits) == most[turned[0].color]]
        return found

    def placement_objection(self, game: State, layer: Entity, site: Site, tile: Tile) -> str | None:
        """The checks that the site makes when a tile is laid, and skips when it loads a game."""
        hex, upright = site.hex, tile.rotations[0]
        if blocker := upgrades.blocker(game, hex, layer):
            return f"{blocker} blocks {hex.id}"
        if not upgrades.phase_allows(game, tile, hex, layer):
            return f"{tile.color} tiles are not available in phase {game.phase.name}"
        if upright not in self.candidate_tiles(game, layer, site):
            return f"tile {tile.name} cannot be laid on {hex.id} now"
        edges = self.edges_at(game, layer, hex, tile)
        if objection := self.rotation_objection(game, layer, site, tile, edges):
            return f"tile {tile.name} cannot lie that way on {hex.id}: {objection}"
        if upgrades.must_use_most_exits(game, site):
            if not any(
                tile in turned for turned in self.placements(game, layer, site, self.open_edges(game, layer)[hex])
            ):
                return f"the upgrade of {hex.id} must have as many exits as will fit"
        return upgrades.restriction_objection(game, site, tile, layer) if isinstance(layer, Operator) else None

    def edges_at(self, game: State, layer: Entity, hex: Hex, tile: Tile) -> int:
        return self.open_edges(game, layer).get(hex, 0)

    def allowance_objection(self, game: State, payer: Entity, site: Site, tile: Tile) -> str | None:
        """Why the turn's next ordinary lay does not cover this one."""
        lay = construction.next_lay(game, payer)
        if lay is None:
            return "no tile lay is left in this turn"
        if not lay.upgrade and construction.is_upgrade(game, site, tile):
            return "this lay may not be an upgrade"
        if not lay.lay and tile.color == "yellow":
            return "this lay may not be a yellow tile"
        if lay.cannot_reuse_same_hex and site.hex in LAID_HEXES[game]:
            return f"{site.hex.id} has already had a tile in this turn"
        return None

    def lay_fee(self, game: State, payer: Entity, site: Site, tile: Tile) -> int:
        lay = construction.next_lay(game, payer)
        assert lay
        return lay.cost if tile.color == "yellow" or lay.upgrade_cost is None else lay.upgrade_cost

    def plan(self, game: State, layer: Entity, payer: Entity, site: Site, tile: Tile, fee: int) -> Work:
        aids = [
            ability
            for ability in self.lay_abilities(game, layer)
            if (not ability.hexes or site.hex.id in ability.hexes) and (not ability.tiles or tile.name in ability.tiles)
        ]
        return Work(layer, payer, site, tile, fee, aids)

    def use_ordinary_lay(self, game: State, action: LayTile, payer: Entity) -> None:
        """Lay a tile as one of the turn's lays."""
        site, tile = game.sites[action.hex], action.tile
        refuse_if(self.allowance_objection(game, payer, site, tile))
        is_upgrade = construction.is_upgrade(game, site, tile)
        self.lay(game, action, payer, self.lay_fee(game, payer, site, tile))
        LAYS_USED[game] += 1
        UPGRADES_MADE[game] += is_upgrade

    def lay(self, game: State, action: LayTile, payer: Entity, fee: int = 0) -> None:
        """Check a tile, pay for it and put it down."""
        layer, hex, tile = action.entity, action.hex, action.tile
        site = game.sites[hex]
        if not self.may_replace(game, layer, site, tile.rotations[0], isinstance(layer, Company)):
            raise IllegalAction(f"tile {tile.name} is no upgrade of what lies on {hex.id}")
        if not game.trusting:
            refuse_if(self.placement_objection(game, layer, site, tile))
        work = self.plan(game, layer, payer, site, tile, fee)
        if isinstance(layer, Company) and not work.aids:
            raise IllegalAction(f"{layer} does not let tile {tile.name} be laid on {hex.id}")
        cost, crossed = construction.total_cost(game, work), construction.borders_crossed(game, hex, tile)

        board.exchange_with_supply(game, tile, action.copy, site)
        board.lay(game, hex, tile, action.copy)
        for border in crossed:
            board.remove_border(game, hex, border.edge)
        if not game.trusting and any(ability["reachable"] for ability in work.aids):
            operator = as_operator(payer)
            if (hex.id,) != game.charter[operator].homes and hex not in reach.of(game, operator).hexes:
                raise IllegalAction(f"the track must connect to a station of {payer}")
        self.raise_cash(game, payer, cost)
        money.pay(game, payer, cost)
        game.note("{} lays tile {} on {} with rotation {} for {:$}", layer, tile.name, hex, tile.rotation, cost)
        LAID_HEXES[game] += (hex,)
        upgrades.rehome_tokens(game, site, layer)
        paid_borders = [border.type for border in crossed if construction.border_cost(game, work, border)]
        construction.pay_tile_income(game, work, [*site.tile.terrain, *paid_borders])
        construction.after_lay(game, work)


class TrackStep(TrackLaying):
    window = "track"
    stage = "track"

    def offers(self, game: State, entity: Entity) -> Offers:
        return (LayTile, Pass) if entity is self.actor(game) and self.can_lay(game, as_operator(entity)) else ()

    def can_lay(self, game: State, operator: Operator) -> bool:
        """Whether a lay is left, or a company might yet lay a tile in this step."""
        lay = construction.next_lay(game, operator)
        if lay and (lay.lay or lay.upgrade) and game.tokens[operator] and lay.cost <= self.buying_power(game, operator):
            return True
        window = self.window or ""
        extra = abilities.usable(game, operator, "tile_lay", times=(window, "owning_player_track"), passive=False)
        if any(not ability["consume_tile_lay"] for ability in extra):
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
        funds = self.funds(game, operator)
        for hex, edges in self.open_edges(game, operator).items():
            site = game.sites[hex]
            placements = self.placements(game, operator, site, edges)
            if not placements or upgrades.blocker(game, hex, operator):
                continue
            for turned in placements:
                first = turned[0]
                if self.allowance_objection(game, operator, site, first):
                    continue
                work = self.plan(game, operator, operator, site, first, self.lay_fee(game, operator, site, first))
                if construction.cost_depends_on_rotation(game, hex):
                    turned = [
                        tile for tile in turned if construction.total_cost(game, work._replace(tile=tile)) <= funds
                    ]
                elif construction.total_cost(game, work) > funds:
                    continue
                for tile in turned:
                    if not upgrades.restriction_objection(game, site, tile, operator):
                        yield LayTile(operator, hex, tile, game.supply[tile.name][0])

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

    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is self.actor(game):
            if self.can_lay(game, as_operator(entity)):
                yield from (LayTile, Pass)
            if self.can_place(game, as_operator(entity)):
                yield from (PlaceToken, Pass)

    def can_lay(self, game: State, operator: Operator) -> bool:
        cost = game.settings.tile_cost
        affordable = self.buying_power(game, operator) >= cost or any(
            (ability["free"] or ability["discount"] >= cost) and board.site_at(game, name).preprinted
            for ability in abilities.usable(game, operator, "tile_lay")
            for name in ability.hexes
        )
        return affordable and super().can_lay(game, operator)

    def is_spent(self, game: State, operator: Operator) -> bool:
        return TOKENED[game] and not self.can_lay(game, operator)

    def after_placing(self, game: State, operator: Operator) -> None:
        TOKENED[game] = True
        if not self.can_lay(game, operator):
            self.finish(game)
