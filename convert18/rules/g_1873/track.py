"""Track: mines build from their own hexes, and whoever builds on a concession route must leave it a way through."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from convert18.kit import (
    BANK,
    Entity,
    GameTable,
    GameVar,
    Hex,
    LaidTile,
    LayTile,
    Minor,
    Offers,
    Operator,
    Pass,
    Reach,
    Rulebook,
    State,
    Tile,
    TrackStep,
    Work,
    as_operator,
    board,
    construction,
    laying,
    money,
    operating_round,
    override,
    reach,
    refuse_if,
    stations,
    tiles,
    upgrades,
)
from convert18.rules.g_1873 import concessions
from convert18.rules.g_1873.charters import CONNECTED, in_receivership, is_blankenburg, is_railway
from convert18.title.tile import Frame

STATE_GAUGE = "broad"
LOCK = "lock"


class Piece(NamedTuple):
    tile: Tile
    copy: int


SET_ASIDE = GameTable[Hex, Piece | None](None)  # The upgrade that will carry a concession route through a hex.
RETURNED = GameVar[tuple[tuple[str, int], ...]](())  # The pieces that have come back to the supply, oldest first.


def build_around_concessions(book: Rulebook) -> None:
    book.use_steps(Track=BuildStep)
    book.on_event("remove_locks", unlock)
    book.replace(reach.survey, survey)
    book.replace(upgrades.named_upgrades, named_upgrades)
    book.replace(upgrades.restriction_objection, must_use_all_new_track)
    book.replace(laying.allowance_objection, allowance_objection)
    book.replace(laying.lay_fee, lambda game, payer, laid, tile: 0)
    book.after(operating_round.begin_operating, concessions.note_if_built)
    book.after(construction.after_lay, after_lay)


def is_town(tile: Tile) -> bool:
    """A town has a frame, and no route runs through it. The other stops are villages."""
    return bool(tile.design.parts_of(Frame))


def unlock(game: State) -> None:
    for hex in list(game.icons):
        board.remove_icons(game, hex, LOCK)


def survey(game: State, operator: Operator) -> Reach:
    """A mine traces over any track and past any station. A railway keeps off the state's track."""
    if isinstance(operator, Minor):
        return Reach(game, reach.home_stops(game, operator), None)
    return Reach(game, stations.cities_of(game, operator), operator, reach.track_of_gauge(game, STATE_GAUGE))


def named_upgrades(game: State, laid: LaidTile) -> tuple[str, ...]:
    return () if any(icon.name == LOCK for icon in game.icons.get(laid.hex, ())) else _successors(game.rules, laid.tile)


@lru_cache(maxsize=1024)
def _successors(rules: Any, old: Tile) -> tuple[str, ...]:
    def follows(new: Tile) -> bool:
        if tiles.COLORS.index(new.color) != tiles.COLORS.index(old.color) + 1 or new.label != old.label:
            return False
        if bool(new.cities) != bool(old.cities or old.towns) or is_town(new) != is_town(old):
            return False
        if len(new.cities) > 1 and old.color in ("white", "yellow"):
            return new.name in rules.constants.get(f"LEGAL_{old.name}_DBL_UPGRADES", ())
        return True

    return tuple(name for name, new in rules.tiles.items() if follows(new) and old.could_become(new))


def must_use_all_new_track(game: State, laid: LaidTile, tile: Tile, operator: Operator) -> str | None:
    if not laid.tile.paths:
        return None
    trial, new = game.copy(), laid.hex.with_tile(tile, 0)
    board.replace_tile(trial, new)
    reached, added = reach.of(trial, operator), tile.novelties(laid.tile, False)
    if all(reached.includes(leg) for leg in new.legs if leg.number in added and leg.path.track != STATE_GAUGE):
        return None
    return f"{operator} must be able to use all the new track"


def is_light(game: State, tile: Tile) -> bool:
    """A railway may lay two such tiles in a turn."""
    return tile.name in game.rules.constants["DOUBLE_LAY_TILES"]


def allowance_objection(game: State, payer: Entity, laid: LaidTile, tile: Tile) -> str | None:
    if construction.LAID_HEXES[game] and not is_light(game, tile) and not concessions.is_unbuilt(game, payer):
        return f"tile {tile.name} cannot be a turn's second"
    return None


def concession_objection(game: State, builder: Entity, hex: Hex, tile: Tile) -> str | None:
    plan = concessions.plan_for(game, hex)
    is_own = plan is not None and plan["entity"] == builder.id
    if concessions.is_unbuilt(game, builder) and not is_own:
        return f"{builder} must first build its concession route"
    if plan is None or concessions.joins(tile, plan["exits"]):
        return None
    if is_own:
        return "the tile must carry the concession route"
    return None if way_through(game, hex, tile) else f"no upgrade would then carry the route of {plan['entity']}"


def way_through(game: State, hex: Hex, tile: Tile) -> Piece | None:
    """The first upgrade of a tile that would carry the concession route. Pieces that were used before come last."""
    plan, names, used = concessions.plan_for(game, hex), _successors(game.rules, tile), RETURNED[game]
    assert plan
    fresh = [(name, copy) for name in names for copy in game.supply[name] if (name, copy) not in used]
    for name, copy in (*fresh, *(each for each in used if each[0] in names and each[1] in game.supply[each[0]])):
        for turned in game.rules.tiles[name].rotations:
            fits = tile.track_is_kept_by(turned) and all(game.neighbors[hex][edge] for edge in turned.exits)
            if fits and concessions.joins(turned, plan["exits"]):
                return Piece(turned, copy)
    return None


def _note_return(game: State, name: str, copy: int) -> None:
    RETURNED[game] = (*(each for each in RETURNED[game] if each != (name, copy)), (name, copy))


def release(game: State, hex: Hex) -> None:
    piece, laid = SET_ASIDE[game, hex], game.laid[hex]
    SET_ASIDE[game, hex] = None
    if piece and (piece.tile.name, piece.copy) != (laid.tile.name, laid.copy):
        game.supply[piece.tile.name] += (piece.copy,)
        _note_return(game, piece.tile.name, piece.copy)


def after_lay(game: State, work: Work) -> None:
    """The bank refunds whoever builds on another's route, and sets aside the tile that it may yet need."""
    hex, tile, builder = work.old.hex, work.tile, work.layer
    if not work.old.preprinted:
        _note_return(game, work.old.tile.name, work.old.copy)
    if (plan := concessions.plan_for(game, hex)) is None:
        return
    needed = None if set(plan["exits"]) <= set(tile.exits) else way_through(game, hex, tile)
    release(game, hex)
    if needed:
        SET_ASIDE[game, hex] = needed
        game.supply[needed.tile.name] = tuple(each for each in game.supply[needed.tile.name] if each != needed.copy)
        game.note("Tile {} is set aside for the route of {} on {}", needed.tile.name, plan["entity"], hex.id)
    if plan["entity"] != builder.id:
        if not is_blankenburg(game, hex):
            concessions.hasten(game, game.rules.corporations[plan["entity"]])
        if (cost := work.old.tile.cost) and (owner := game.owner[builder]):
            concessions.ADVANCED_COSTS[game, hex] = cost
            money.pay(game, BANK, cost, owner)
            game.note("{} is refunded {:$} for building on the route of {}", owner, cost, plan["entity"])


class BuildStep(TrackStep):
    """An unconnected mine lays one tile, and a railway one or two, or all of its concession route."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is not self.actor(game) or not self.can_lay(game, as_operator(entity)):
            return ()
        return (LayTile,) if concessions.is_unbuilt(game, entity) else (LayTile, Pass)

    @override
    def has_lay_left(self, game: State, operator: Operator) -> bool:
        laid = construction.LAID_HEXES[game]
        if isinstance(operator, Minor):
            return not laid and operator not in CONNECTED[game]
        if not is_railway(game, operator) or in_receivership(game, operator):
            return False
        are_light = all(is_light(game, game.laid[hex].tile) for hex in laid)
        return concessions.is_unbuilt(game, operator) or (are_light and len(laid) < len(game.rules.tile_lays))

    @override
    def candidate_tiles(self, game: State, layer: Entity, laid: LaidTile) -> Iterable[Tile]:
        piece, plan = SET_ASIDE[game, laid.hex], concessions.plan_for(game, laid.hex)
        aside = [piece.tile.rotations[0]] if piece else []
        if not concessions.is_unbuilt(game, layer):
            in_phase = (tile for tile in aside if tile.color in game.phase.tiles)
            return list(dict.fromkeys((*super().candidate_tiles(game, layer, laid), *in_phase)))
        if plan and plan["tile"] in named_upgrades(game, laid) and game.supply[plan["tile"]]:
            return aside or [game.rules.tiles[plan["tile"]]]
        return aside

    @override
    def placement_objection(self, game: State, layer: Entity, laid: LaidTile, tile: Tile) -> str | None:
        """A railway may lay the tile that was set aside for it in any phase."""
        if tile.rotations[0] not in self.candidate_tiles(game, layer, laid):
            return f"tile {tile.name} cannot be laid on {laid.hex.id} now"
        if objection := self.rotation_objection(game, layer, laid, tile, self.edges_at(game, layer, laid.hex, tile)):
            return f"tile {tile.name} cannot lie that way on {laid.hex.id}: {objection}"
        return must_use_all_new_track(game, laid, tile, as_operator(layer))

    @override
    def rotation_objection(self, game: State, layer: Entity, laid: LaidTile, tile: Tile, open_edges: int) -> str | None:
        if objection := super().rotation_objection(game, layer, laid, tile, open_edges):
            return objection
        if tile.color == "green" and len(tile.cities) > 1 and not set(laid.tile.stop_exits) <= set(tile.stop_exits):
            return "the old village must keep just the exits that it has"
        return concession_objection(game, layer, laid.hex, tile)

    @override
    def list_lay_tile(self, game: State, operator: Operator) -> Iterator[LayTile]:
        for hex, edges in self.open_edges(game, operator).items():
            laid, piece = game.laid[hex], SET_ASIDE[game, hex]
            if laid.tile.cost > game.cash[operator]:
                continue
            for turned in self.placements(game, operator, laid, edges):
                name = turned[0].name
                if not allowance_objection(game, operator, laid, turned[0]):
                    copy = piece.copy if piece and piece.tile.name == name else game.supply[name][0]
                    usable = (tile for tile in turned if not must_use_all_new_track(game, laid, tile, operator))
                    yield from (LayTile(operator, hex, tile, copy) for tile in usable)

    @override
    def lay(self, game: State, action: LayTile, payer: Entity, fee: int = 0) -> None:
        refuse_if(concession_objection(game, action.entity, action.hex, action.tile))
        if (piece := SET_ASIDE[game, action.hex]) and (piece.tile.name, piece.copy) == (action.tile.name, action.copy):
            game.supply[piece.tile.name] += (piece.copy,)
        super().lay(game, action, payer, fee)

    @override
    def is_spent(self, game: State, operator: Operator) -> bool:
        return concessions.note_if_built(game, operator) or super().is_spent(game, operator)
