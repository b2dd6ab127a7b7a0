"""Tiles that a private company lays: extra lays, and teleports."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence

from convert18.engine import abilities, reach, stations, turns, upgrades
from convert18.engine.abilities import LAYING_TOGETHER, Ability
from convert18.engine.actions import LayTile, Pass
from convert18.engine.entities import Company, Corporation, Entity, Operator
from convert18.engine.sites import Hex, Site
from convert18.engine.state import State
from convert18.engine.step import CompanyStep, Offers, as_operator
from convert18.engine.steps.company import JUST_SOLD
from convert18.engine.steps.token import TELEPORTED
from convert18.engine.steps.track import TrackLaying
from convert18.engine.tiles import Tile
from convert18.errors import IllegalAction

_TIMES = (
    abilities.THIS_STEP,
    "owning_corp_or_turn",
    "owning_player_or_turn",
    "owning_player_track",
    "or_between_turns",
    "stock_round",
)


class CompanyTrackStep(CompanyStep, TrackLaying):
    def holds_for(self, game: State) -> Company | None:
        """The company that play waits for, if any."""
        return LAYING_TOGETHER[game]

    def actor(self, game: State) -> Entity | None:
        return self.holds_for(game) or super().actor(game)

    def waits(self, game: State) -> bool:
        company = self.holds_for(game)
        return company is not None and bool(self.lay_abilities(game, company))

    def lay_abilities(self, game: State, layer: Entity) -> Sequence[Ability]:
        if not isinstance(layer, Company) or not abilities.has(game, layer, "tile_lay", "teleport"):
            return ()
        return (
            (abilities.usable(game, layer, "tile_lay", times=("sold",)) if layer is JUST_SOLD[game] else ())
            or abilities.usable(game, layer, "tile_lay", times=_TIMES)
            or [each for each in abilities.usable(game, layer, "teleport", times=_TIMES) if not each.uses]
        )

    def offers(self, game: State, entity: Entity) -> Offers:
        found = self.lay_abilities(game, entity)
        if not found:
            return ()
        return (LayTile, Pass) if entity is self.holds_for(game) and not found[0]["blocks"] else (LayTile,)

    def payer(self, game: State, company: Entity) -> Entity:
        """The owning corporation, or else whoever's turn it is."""
        owner = game.owner[company]
        payer = owner if isinstance(owner, Corporation) else owner and turns.acting_afresh(game)
        if payer is None:
            raise IllegalAction(f"nobody owns {company}")
        return (game.operator or game.order[game.position]) if isinstance(payer, Company) else payer

    def open_edges(self, game: State, layer: Entity) -> Mapping[Hex, int]:
        ability, hexes = self.lay_abilities(game, layer)[0], game.rules.hexes
        allowed = [hexes[name] for name in ability.hexes if name in hexes] if ability.hexes else list(hexes.values())
        if ability["reachable"] or (ability["consume_tile_lay"] and not ability.hexes):
            payer = self.payer(game, layer)
            connected = reach.of(game, payer).edges if isinstance(payer, Operator) else {}
            allowed = [hex for hex in allowed if hex in connected]
        return dict.fromkeys(allowed, reach.ALL_EDGES)

    def candidate_tiles(self, game: State, layer: Entity, site: Site) -> Iterable[Tile]:
        ability, tiles = self.lay_abilities(game, layer)[0], game.rules.tiles
        return [
            tiles[name]
            for name in ability.tiles or tiles
            if game.supply.get(name) and upgrades.phase_allows(game, tiles[name], site.hex, layer)
            if self.may_replace(game, layer, site, tiles[name], bool(ability["special"]))
        ]

    def list_lay_tile(self, game: State, company: Entity) -> Iterator[LayTile]:
        lays = (
            LayTile(company, hex, tile, game.supply[tile.name][0])
            for hex, edges in self.open_edges(game, company).items()
            for turned in self.placements(game, company, game.sites[hex], edges)
            for tile in turned
        )
        return self.workable(game, lays)

    def list_pass(self, game: State, company: Entity) -> Iterator[Pass]:
        return self.workable(game, [Pass(company)])

    def on_lay_tile(self, game: State, action: LayTile) -> None:
        company = action.entity
        assert isinstance(company, Company)
        busy = LAYING_TOGETHER[game]
        if busy and busy is not company and any(each["must_lay_all"] for each in game.abilities[busy]):
            raise IllegalAction(f"{busy} must first lay all its tiles")
        ability, payer = self.lay_abilities(game, company)[0], self.payer(game, company)
        if ability.kind == "teleport" or ability["consume_tile_lay"]:
            self.use_ordinary_lay(game, action, payer)
        else:
            self.lay(game, action, payer)
            ability = abilities.set_options(game, ability, laid_hexes=(*(ability["laid_hexes"] or ()), action.hex))
            if not game.trusting:
                self.check_connected(game, ability)
        ability = abilities.use(game, ability, upgrade=action.tile.color in ("green", "brown", "gray"))
        if ability.kind == "teleport":
            if stations.unplaced(game, as_operator(payer)):
                TELEPORTED[game] = company
            else:
                abilities.remove(game, ability)
            return
        abilities.close_if_used_up(game, ability)
        if ability["must_lay_together"]:
            LAYING_TOGETHER[game] = company if ability.count else None
            if (
                ability.count
                and ability["must_lay_all"]
                and not game.trusting
                and not any(self.list_lay_tile(game, company))
            ):
                raise IllegalAction(f"{company} must lay all its tiles, and the next could not be laid after this one")

    def check_connected(self, game: State, ability: Ability) -> None:
        """Each tile that one ability lays must join another of them."""
        laid: Sequence[Hex] = ability["laid_hexes"]
        if ability["connect"] and len(ability.hexes) > 1 and ability.count is not None and len(laid) > 1:
            for hex in laid:
                beyond = [(game.neighbors[hex][edge], (edge + 3) % 6) for edge in game.sites[hex].tile.exits]
                if not any(other in laid and other and edge in game.sites[other].tile.exits for other, edge in beyond):
                    raise IllegalAction(f"the tiles that {ability.holder} lays must connect")

    def on_pass(self, game: State, action: Pass) -> None:
        ability = self.lay_abilities(game, action.entity)[0]
        if ability["must_lay_all"] and ability.count:
            raise IllegalAction(f"{action.entity} must lay all its tiles")
        game.note("{} lays no more track", action.entity)
        abilities.remove(game, ability)
        LAYING_TOGETHER[game] = None
