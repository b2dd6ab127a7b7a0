"""The metropolises on the Rhine, whose banks join as they are upgraded, and other places with their own tiles."""

import re

from convert18.kit import (
    Entity,
    Hex,
    LaidTile,
    Operator,
    Rulebook,
    State,
    Stop,
    Tile,
    TrackStep,
    Work,
    board,
    construction,
    override,
    stations,
    tiles,
    tokens,
    upgrades,
)
from convert18.mechanics.stubs import stubs_must_be_joined
from convert18.title import Setup

_TOWN_UPGRADES = re.compile(r"UPGRADES?_(TO|FROM)_(\d+)")
_FULL_METROPOLIS = 3


def add_to(book: Rulebook) -> None:
    book.keep_standard("Token")
    book.use_steps(Track=RhineTrackStep)
    stubs_must_be_joined(book)
    _name_upgrades(book)
    book.adjust(upgrades.restriction_objection, _towns_join_freely)
    book.after(construction.after_lay, _retire_the_ferry)
    book.before(stations.place_home_token, _place_both_homes)
    book.replace(stations.lets_through, _banks_count_as_one)


def is_metropolis(game: State, hex: Hex) -> bool:
    """Whether a hex has cities on both banks of the Rhine."""
    return hex.id in game.rules.constants["RHINE_METROPOLIS_HEXES"]


def has_ferry(game: State, hex: Hex) -> bool:
    """Whether a hex is a metropolis whose banks a train ferry joins."""
    return game.laid[hex].tile.color == "green" and is_metropolis(game, hex)


def _name_upgrades(book: Rulebook) -> None:
    by_tile, by_place = _town_upgrades(book.setup), _own_tiles(book.setup)
    book.replace(
        upgrades.named_upgrades,
        lambda game, laid: by_place.get((laid.hex.id, laid.tile.color), by_tile.get(laid.tile.name)),
    )


def _town_upgrades(setup: Setup) -> dict[str, tuple[str, ...]]:
    """One town gains a third exit, and is then final. Two towns become one."""
    named: dict[str, tuple[str, ...]] = {}
    for key, listed in setup.constants.items():
        if match := _TOWN_UPGRADES.fullmatch(key):
            others = (listed,) if isinstance(listed, str) else tuple(listed)
            named |= (
                dict.fromkeys(others, (match[2],))
                if match[1] == "TO"
                else {match[2]: others, **dict.fromkeys(others, ())}
            )
    return named


def _own_tiles(setup: Setup) -> dict[tuple[str, str], tuple[str, ...]]:
    """By hex and colour: the tiles whose labels name the place, and the first for a city between two stubs."""
    designs = [tiles.tile_at(each.tile, 0) for each in setup.tiles.values()]
    named = {}
    for hex in setup.hexes:
        printed = tiles.tile_at(hex.tile, 0)
        name = printed.label if hex.id in setup.constants["RHINE_METROPOLIS_HEXES"] else hex.location_name
        for old, new in (("green", "brown"), ("brown", "gray")):
            if own := [each.name for each in designs if each.color == new and name in (each.label or "").split("/")]:
                named[hex.id, old] = tuple(own)
        if printed.cities and printed.stubs:
            label = next(each.tile.labels[0] for each in setup.hexes if each.id == setup.constants["RATINGEN_HEX"])
            named[hex.id, "white"] = tuple(
                each.name for each in designs if (each.color, each.label) == ("yellow", label)
            )
    return named


def _towns_join_freely(game: State, laid: LaidTile, tile: Tile, operator: Operator, usual: str | None) -> str | None:
    """Nor need the new track be used where a metropolis gains a town."""
    is_free = len(tile.towns) < len(laid.tile.towns) or (tile.towns and is_metropolis(game, laid.hex))
    return None if is_free else usual


class RhineTrackStep(TrackStep):
    """A metropolis's tile lies as it is printed. No track follows a station."""

    @override
    def can_lay(self, game: State, operator: Operator) -> bool:
        return not tokens.TOKENED[game] and super().can_lay(game, operator)

    @override
    def rotation_objection(self, game: State, layer: Entity, laid: LaidTile, tile: Tile, open_edges: int) -> str | None:
        if open_edges and is_metropolis(game, laid.hex):
            return "a metropolis's tile is not turned" if tile.rotation else None
        return super().rotation_objection(game, layer, laid, tile, open_edges)


def _retire_the_ferry(game: State, work: Work) -> None:
    if not has_ferry(game, work.old.hex):
        board.remove_icons(game, work.old.hex, "trajekt")


def _place_both_homes(game: State, operator: Operator) -> None:
    homes, own = game.charter[operator].homes, game.tokens[operator]
    if len(homes) > 1 and own[0] not in game.placed:
        for home, token in zip(homes, own, strict=False):
            cities = board.tile_on(game, home).cities
            stations.place(
                game, token, next(each for each in cities if stations.reserved_slot(game, each, operator) is not None)
            )


def _banks_count_as_one(game: State, city: Stop, operator: Operator) -> bool:
    if not has_ferry(game, city.hex):
        return False
    owners = [token.owner for each in city.laid.cities for token in stations.tokens_in(game, each)]
    return len(owners) < _FULL_METROPOLIS or operator in owners
