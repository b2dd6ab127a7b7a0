"""Tiles that a private company lays: extra lays, and teleports."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence

from typing_extensions import override

from convert18.engine import turns
from convert18.engine.actions import LayTile, Pass
from convert18.engine.board import stations
from convert18.engine.board.graph import Hex, LaidTile
from convert18.engine.board.tiles import Tile
from convert18.engine.entities import Company, Corporation, Entity, Operator
from convert18.engine.hooks import rule
from convert18.engine.privates import abilities, companies
from convert18.engine.privates.abilities import LAYING_TOGETHER
from convert18.engine.privates.ability import Ability
from convert18.engine.privates.company_steps import JUST_SOLD
from convert18.engine.state import State
from convert18.engine.step import CompanyStep, Offers, as_operator
from convert18.engine.track import reach, upgrades
from convert18.engine.track.laying import TrackLaying
from convert18.engine.track.tokens import TELEPORTED
from convert18.errors import IllegalAction

__all__ = ["lay_abilities", "may_replace", "open_edges", "payer_for", "rotation_objection"]

_TIMES = (
    abilities.THIS_STEP,
    "owning_corp_or_turn",
    "owning_player_or_turn",
    "owning_player_track",
    "or_between_turns",
    "stock_round",
)


@rule
def lay_abilities(game: State, company: Company) -> Sequence[Ability]:
    """The abilities by which a company could lay a tile now. The first is the one that it uses."""
    return (
        (abilities.usable(game, company, "tile_lay", times=("sold",)) if company is JUST_SOLD[game] else ())
        or abilities.usable(game, company, "tile_lay", times=_TIMES)
        or [each for each in abilities.usable(game, company, "teleport", times=_TIMES) if not each.uses]
    )


@rule
def open_edges(game: State, ability: Ability, payer: Entity | None) -> Mapping[Hex, int]:
    """The hexes where an ability may build, each with a mask of the edges of which the tile must use one.

    `payer` is given only if the tile must be connected to its stations.
    """
    hexes = game.rules.hexes
    allowed = [hexes[name] for name in ability.hexes if name in hexes] if ability.hexes else list(hexes.values())
    if payer:
        connected = reach.of(game, payer).edges if isinstance(payer, Operator) else {}
        allowed = [hex for hex in allowed if hex in connected]
    return dict.fromkeys(allowed, reach.ALL_EDGES)


@rule
def may_replace(game: State, company: Entity, laid: LaidTile, tile: Tile, special: bool) -> bool:
    """Whether a company's tile is an upgrade. An exception that goes here leaves ordinary lays fast."""
    return upgrades.upgrades_to(game, laid, tile, company, special)


@rule
def rotation_objection(game: State, company: Entity, laid: LaidTile, tile: Tile, usual: str | None) -> str | None:
    """Why a company's tile may not lie this way round, given what would be said of any tile."""
    return usual


@rule
def payer_for(game: State, company: Entity) -> Entity:
    """Who pays for a company's tile: the owning corporation, or else whoever's turn it is."""
    owner = game.owner[company]
    payer = owner if isinstance(owner, Corporation) else owner and turns.acting_afresh(game)
    if payer is None:
        raise IllegalAction(f"nobody owns {company}")
    return (game.operator or turns.current(game)) if isinstance(payer, Company) else payer


class CompanyTrackStep(CompanyStep, TrackLaying):
    """A private company lays a tile by its ability."""

    def holds_for(self, game: State) -> Company | None:
        """The company that play waits for, if any."""
        return LAYING_TOGETHER[game]

    @override
    def actor(self, game: State) -> Entity | None:
        return self.holds_for(game) or super().actor(game)

    @override
    def waits(self, game: State) -> bool:
        company = self.holds_for(game)
        return company is not None and bool(self.lay_abilities(game, company))

    @override
    def lay_abilities(self, game: State, layer: Entity) -> Sequence[Ability]:
        if not isinstance(layer, Company) or not abilities.has(game, layer, "tile_lay", "teleport"):
            return ()
        return lay_abilities(game, layer)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        found = self.lay_abilities(game, entity)
        if not found:
            return ()
        return (LayTile, Pass) if entity is self.holds_for(game) and not found[0].blocks else (LayTile,)

    @override
    def open_edges(self, game: State, layer: Entity) -> Mapping[Hex, int]:
        ability = self.lay_abilities(game, layer)[0]
        must_connect = ability.reachable or (ability.consume_tile_lay and not ability.hexes)
        return open_edges(game, ability, payer_for(game, layer) if must_connect else None)

    @override
    def may_replace(self, game: State, layer: Entity, laid: LaidTile, tile: Tile, special: bool) -> bool:
        return may_replace(game, layer, laid, tile, special)

    @override
    def rotation_objection(self, game: State, layer: Entity, laid: LaidTile, tile: Tile, open_edges: int) -> str | None:
        usual = super().rotation_objection(game, layer, laid, tile, open_edges)
        return rotation_objection(game, layer, laid, tile, usual)

    @override
    def candidate_tiles(self, game: State, layer: Entity, laid: LaidTile) -> Iterable[Tile]:
        ability, tiles = self.lay_abilities(game, layer)[0], game.rules.tiles
        return [
            tiles[name]
            for name in dict.fromkeys(ability.tiles) or tiles
            if game.supply.get(name) and upgrades.phase_allows(game, tiles[name], laid.hex, layer)
            if self.may_replace(game, layer, laid, tiles[name], bool(ability.special))
        ]

    def list_lay_tile(self, game: State, company: Entity) -> Iterator[LayTile]:
        return self.workable(game, self.lays_on(game, company, self.open_edges(game, company)))

    def list_pass(self, game: State, company: Entity) -> Iterator[Pass]:
        return self.workable(game, [Pass(company)])

    def on_lay_tile(self, game: State, action: LayTile) -> None:
        company = action.entity
        assert isinstance(company, Company)
        busy = LAYING_TOGETHER[game]
        if busy and busy is not company and any(each.must_lay_all for each in game.abilities[busy]):
            raise IllegalAction(f"{busy} must first lay all its tiles")
        ability, payer = self.lay_abilities(game, company)[0], payer_for(game, company)
        if ability.kind == "teleport" or ability.consume_tile_lay:
            self.use_ordinary_lay(game, action, payer)
        else:
            self.lay(game, action, payer)
            ability = abilities.amend(game, ability, laid_hexes=(*(ability.laid_hexes), action.hex))
            if not game.trusting:
                self.check_connected(game, ability)
        ability = abilities.use(game, ability, upgrade=action.tile.color in ("green", "brown", "gray"))
        if ability.kind == "teleport":
            if stations.unplaced(game, as_operator(payer)):
                TELEPORTED[game] = company
            else:
                abilities.remove(game, ability)
            return
        companies.close_if_used_up(game, ability)
        if ability.must_lay_together:
            LAYING_TOGETHER[game] = company if ability.count else None
            if (
                ability.count
                and ability.must_lay_all
                and not game.trusting
                and not any(self.list_lay_tile(game, company))
            ):
                raise IllegalAction(f"{company} must lay all its tiles, and the next could not be laid after this one")

    def check_connected(self, game: State, ability: Ability) -> None:
        """Each tile that one ability lays must join another of them."""
        built: Sequence[Hex] = ability.laid_hexes
        if ability.connect and len(ability.hexes) > 1 and ability.count is not None and len(built) > 1:
            for hex in built:
                beyond = [(game.neighbors[hex][edge], (edge + 3) % 6) for edge in game.laid[hex].tile.exits]
                if not any(other in built and other and edge in game.laid[other].tile.exits for other, edge in beyond):
                    raise IllegalAction(f"the tiles that {ability.holder} lays must connect")

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        ability = self.lay_abilities(game, action.entity)[0]
        if ability.must_lay_all and ability.count:
            raise IllegalAction(f"{action.entity} must lay all its tiles")
        game.note("{} lays no more track", action.entity)
        abilities.remove(game, ability)
        LAYING_TOGETHER[game] = None
