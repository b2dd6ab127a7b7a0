"""Which tile may replace which: resources, colours that are skipped from phase 5, and the named cities."""

from collections.abc import Sequence

from convert18.kit import (
    Ability,
    Entity,
    Hex,
    LaidTile,
    Operator,
    Rulebook,
    State,
    Tile,
    TileLay,
    Work,
    abilities,
    construction,
    stations,
    tiles,
    upgrades,
)
from convert18.mechanics.stubs import stubs_must_be_joined
from convert18.rules.families.g_1817.charters import owns
from convert18.rules.g_18_usa import privates

UNTURNED_DENVER, DENVER = "X04s", "X04"
_CLEVELAND, _CLEVELAND_LABEL = "Cleveland", "CLE"
_BIG_CITY = "592"
_BECOME_BIG_CITIES = "G18USA::Game#upgrades_to_correct_label?"


def tile_rules(book: Rulebook) -> None:
    stubs_must_be_joined(book)
    engineers = tuple(TileLay(**lay) for lay in book.setup.constants["TRACK_ENGINEER_TILE_LAYS"])
    book.adjust(
        construction.tile_lays, lambda game, e, usual: engineers if owns(game, e, privates.ENGINEERS) else usual
    )
    book.adjust(construction.next_lay, _second_upgrade)
    book.adjust(construction.is_upgrade, lambda game, laid, tile, usual: usual or colors_skipped(laid, tile) > 0)
    book.adjust(construction.terrain_cost, _mines_pay_for_mountains)
    book.adjust(upgrades.phase_allows, _early_colors)
    book.adjust(upgrades.restriction_objection, _richer_ore_is_enough)


def is_late(game: State) -> bool:
    """Whether phase 5 has begun."""
    return "brown" in game.phase.tiles


def is_one_of(game: State, tile: Tile, constant: str) -> bool:
    return tile.name in game.rules.constants[constant]


def resources_of(game: State, tile: Tile) -> list[str]:
    labels = game.rules.constants["RESOURCE_LABELS"]
    return [resource for resource, sign in labels.items() if sign in tile.label] if tile.label else []


def opens_resource(game: State, tile: Tile) -> bool:
    """Whether a tile is the first on a deposit, for which companies must supply the resources."""
    return tile.color == "yellow" and bool(resources_of(game, tile)) and not is_one_of(game, tile, "ORE20_TILES")


def suppliers(game: State, corporation: Entity, hex: Hex, tile: Tile) -> list[Ability]:
    """An ability for each resource of a tile, the least versatile that will do; or none, if any is lacking."""
    constants, options = game.rules.constants, []
    held = abilities.usable(game, corporation, "tile_lay", times=(abilities.ANY,))
    held.sort(key=lambda ability: (len(ability.tiles), ability.holder.id))
    for resource in resources_of(game, tile):
        if hex.id not in constants[f"{resource.upper()}_HEXES"]:
            return []
        options.append([each for each in held if constants["RESOURCE_LABELS"][resource] in each.tiles])
    versatile = [each for each in options[0] if each in options[1]] if len(options) > 1 else []
    spare, chosen = list(versatile), []
    for able in options:
        choices = [each for each in able if each not in versatile] or spare
        if not choices:
            return []
        chosen.append(choices.pop(0))
    return chosen


def is_new_home(game: State, corporation: Operator, hex: Hex) -> bool:
    return corporation not in game.last_run and stations.cities_of(game, corporation)[0].hex is hex


def colors_skipped(laid: LaidTile, tile: Tile) -> int:
    """Only plain track is charged for them."""
    if laid.tile.cities or tile.cities:
        return 0
    return max(0, tiles.COLORS.index(tile.color) - tiles.COLORS.index(laid.tile.color) - 1)


def may_replace(game: State, builder: Operator, laid: LaidTile, tile: Tile, special: bool) -> bool:
    old = laid.tile
    if is_one_of(game, tile, "ORE20_TILES"):
        return "green" in game.phase.tiles and is_one_of(game, old, "ORE10_TILES") and old.label == tile.label
    if opens_resource(game, tile):
        return old.color == "white" and bool(suppliers(game, builder, laid.hex, tile))
    if old.name == UNTURNED_DENVER:
        return tile.name == DENVER
    if not _color_follows(game, builder, laid, tile):
        return False
    return old.could_become(tile) if special else tile in _kindred(game, laid)


def successors(game: State, builder: Operator, laid: LaidTile) -> list[Tile]:
    """The ordinary upgrades of a laid tile that are in the supply, whatever the phase's colours."""
    tiles = (tile for tile in _kindred(game, laid) if game.supply.get(tile.name))
    return [tile for tile in tiles if may_replace(game, builder, laid, tile, False)]


def _color_follows(game: State, builder: Operator, laid: LaidTile, tile: Tile) -> bool:
    old = laid.tile
    if is_one_of(game, tile, "SPECIAL_TILES"):
        return True
    if is_late(game) and not old.cities:
        return old.color in tiles.COLORS and tiles.COLORS.index(tile.color) > tiles.COLORS.index(old.color)
    if is_late(game) and old.color == "white":
        return tile.color == "green" or (tile.color == "brown" and is_new_home(game, builder, laid.hex))
    return upgrades.color_follows(game, laid, tile, builder)


def _kindred(game: State, laid: LaidTile) -> Sequence[Tile]:
    """The tiles that suit a laid one in all but colour."""
    known, key = game.rules.known_upgrades, (laid.tile, laid.hex)
    if key not in known:
        known[key] = [tile for tile in game.rules.tiles.values() if _suits(game, laid, tile)]
    return known[key]


def _suits(game: State, laid: LaidTile, tile: Tile) -> bool:
    old = laid.tile
    if old.color == "white" and opens_resource(game, tile):
        return all(laid.hex.id in game.rules.constants[f"{each.upper()}_HEXES"] for each in resources_of(game, tile))
    if laid.hex.location_name == _CLEVELAND and tile.color == "brown":
        label_suits = tile.label == _CLEVELAND_LABEL
    elif tile.name == _BIG_CITY:
        label_suits = old.name in game.rules.constants[_BECOME_BIG_CITIES][0]
    else:
        label_suits = old.label == tile.label
    return label_suits and upgrades.stops_match(game, laid, tile) and old.could_become(tile)


def _second_upgrade(game: State, entity: Entity, lay: TileLay | None) -> TileLay | None:
    if lay and owns(game, entity, privates.PETTIBONE) and construction.UPGRADES_MADE[game] < 2:
        return lay._replace(upgrade=True)
    return lay


def _mines_pay_for_mountains(game: State, work: Work, cost: int) -> int:
    if cost and opens_resource(game, work.tile):
        discounts = [ability.discount for ability in suppliers(game, work.payer, work.old.hex, work.tile)]
        return max(0, cost - max(discounts, default=0))
    return cost


def _early_colors(game: State, tile: Tile, hex: Hex, layer: Entity, usual: bool) -> bool:
    """A company's own tiles know no phase, and one company brings plain track a colour early."""
    if usual or not isinstance(layer, Operator):
        return True
    is_next = tiles.COLORS.index(tile.color) == len(game.phase.tiles) + 1
    return is_next and not game.laid[hex].cities and owns(game, layer, privates.PETTIBONE)


def _richer_ore_is_enough(game: State, laid: LaidTile, tile: Tile, operator: Operator, usual: str | None) -> str | None:
    return None if is_one_of(game, tile, "ORE20_TILES") else usual
