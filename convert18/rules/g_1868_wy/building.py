"""Laying track, for which a corporation has points to spend in each turn."""

from collections.abc import Mapping

from convert18.kit import (
    BANK,
    Company,
    Entity,
    Hex,
    LaidTile,
    LayTile,
    Offers,
    Operator,
    Pass,
    Rulebook,
    State,
    Tile,
    TileLay,
    TrackStep,
    TurnVar,
    Work,
    construction,
    laying,
    money,
    override,
    reach,
    upgrades,
)
from convert18.mechanics.stubs import stubs_must_be_joined
from convert18.rules.g_1868_wy import booms, denver_pacific
from convert18.rules.g_1868_wy.cards import CREDIT_FONCIER, RAILROAD_ACTS, holder

CROSSING_COST = 20
FONCIER_INCOME = {"boom": 30, "town": 10, "city": 40}

POINTS_SPENT = TurnVar(0)


def track_points(book: Rulebook) -> None:
    book.use_steps(Track=BuildStep)
    book.replace(construction.next_lay, _next_lay)
    book.after(laying.count_lay, _spend_points)
    book.replace(upgrades.named_upgrades, _named_upgrades)
    stubs_must_be_joined(book)
    book.adjust(upgrades.rotation_objection, _bypass_lies_upright)
    book.adjust(upgrades.restriction_objection, _uranium_town_changes_value)
    book.adjust(construction.terrain_cost, lambda game, work, cost: cost + CROSSING_COST * is_crossing(game, work.tile))
    book.adjust(construction.total_cost, _halved_by_railroad_acts)
    book.after(construction.after_lay, _pay_credit_foncier)


class BuildStep(TrackStep):
    """It always ends with a pass, even when no point is left."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is not self.actor(game):
            return ()
        if denver_pacific.is_homeless(game, entity):
            if construction.LAYS_USED[game]:
                return (Pass,)
            return () if denver_pacific.possible_homes(game) else (LayTile, Pass)
        return (LayTile, Pass) if construction.next_lay(game, entity) else (Pass,)

    @override
    def open_edges(self, game: State, layer: Entity) -> Mapping[Hex, int]:
        if denver_pacific.is_homeless(game, layer):
            return {city.hex: reach.ALL_EDGES for city in game.slots}
        edges = super().open_edges(game, layer)
        return {hex: reach.ALL_EDGES if _is_bypass(game.laid[hex].tile) else mask for hex, mask in edges.items()}

    @override
    def is_spent(self, game: State, operator: Operator) -> bool:
        return False


def _next_lay(game: State, entity: Entity) -> TileLay | None:
    constants = game.rules.constants
    left = constants["TRACK_POINTS"] - POINTS_SPENT[game]
    return TileLay(True, left >= constants["UPGRADE_POINT_COST"]) if left >= constants["YELLOW_POINT_COST"] else None


def _spend_points(game: State, payer: Entity, old: LaidTile, tile: Tile, is_upgrade: bool) -> None:
    POINTS_SPENT[game] += game.rules.constants["UPGRADE_POINT_COST" if is_upgrade else "YELLOW_POINT_COST"]


def is_crossing(game: State, tile: Tile) -> bool:
    """Whether it is one of the green tiles on which tracks cross, which cost extra."""
    return tile.name in game.rules.constants["G1868WY::Game#upgrade_cost"][0]


def _is_bypass(tile: Tile) -> bool:
    """Whether the track runs through a town and past the city, until the green tile makes them one."""
    return bool(tile.label and tile.cities and tile.towns)


def _named_upgrades(game: State, laid: LaidTile) -> tuple[str, ...] | None:
    known = game.rules.known_upgrades
    if laid.tile not in known:
        known[laid.tile] = [tile for tile in game.rules.tiles.values() if _follows(game, laid, tile)]
    return tuple([tile.name for tile in known[laid.tile]])


def _follows(game: State, laid: LaidTile, tile: Tile) -> bool:
    old = laid.tile
    if not upgrades.color_follows(game, laid, tile, BANK) or booms.is_boom(old) != booms.is_boom(tile):
        return False
    if _is_bypass(old) and not laid.preprinted:
        return tile.label == old.label
    may_be_crossed = old.name in game.rules.constants["G1868WY::Game#upgrades_to_correct_label?"][0]
    has_label = tile.label == old.label or (may_be_crossed and is_crossing(game, tile))
    return has_label and old.stops_match(tile) and old.could_become(tile)


def _bypass_lies_upright(game: State, laid: LaidTile, tile: Tile, layer: Entity, usual: str | None) -> str | None:
    if not _is_bypass(laid.tile) or isinstance(layer, Company):
        return usual
    return "it must lie as the hex is printed" if tile.rotation else None


def _uranium_town_changes_value(
    game: State, laid: LaidTile, tile: Tile, operator: Operator, usual: str | None
) -> str | None:
    """The site compares the old town, with its uranium, to the new one without."""
    if usual and tile.towns and booms.URANIUM[game, laid.hex] and laid.hex in reach.of(game, operator).hexes:
        return None
    return usual


def _halved_by_railroad_acts(game: State, work: Work, cost: int) -> int:
    return cost // 2 if work.payer is holder(game, RAILROAD_ACTS) else cost


def _pay_credit_foncier(game: State, work: Work) -> None:
    tile = work.tile
    if work.layer is holder(game, CREDIT_FONCIER) and tile.color == "yellow" and (tile.towns or tile.cities):
        income = FONCIER_INCOME["boom" if booms.is_boom(tile) else "town" if tile.towns else "city"]
        money.pay(game, BANK, income, work.layer)
        game.note("{} earns {:$} from {} for the tile", work.layer, income, game.rules.companies[CREDIT_FONCIER])
