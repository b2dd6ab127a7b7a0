"""Which tile may replace which, and how it may be turned."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from convert18.engine.board import stations
from convert18.engine.board.graph import Hex, LaidTile
from convert18.engine.board.tiles import COLORS, Tile
from convert18.engine.entities import Company, Entity, Operator
from convert18.engine.hooks import is_standard, rule
from convert18.engine.privates import abilities
from convert18.engine.quirks import presumed_routes
from convert18.engine.state import State
from convert18.engine.track import reach
from convert18.engine.track.lookahead import would_reach

__all__ = [
    "blocker",
    "color_follows",
    "label_matches",
    "must_use_most_exits",
    "named_upgrades",
    "phase_allows",
    "rehome_tokens",
    "restriction_objection",
    "rotation_objection",
    "stops_match",
    "successors",
    "upgrades_to",
]


@rule
def upgrades_to(game: State, laid: LaidTile, tile: Tile, layer: Entity, special: bool) -> bool:
    """Whether a tile may replace a laid one at some rotation. A special lay need not match labels or stops."""
    if (named := named_upgrades(game, laid)) is not None:
        return tile.name in named
    if not color_follows(game, laid, tile, layer):
        return False
    return (special or (label_matches(game, laid, tile) and stops_match(game, laid, tile))) and laid.tile.could_become(
        tile
    )


@rule
def named_upgrades(game: State, laid: LaidTile) -> tuple[str, ...] | None:
    """The only tiles that may replace a laid one, whatever their colours, labels and stops; None if those decide."""
    return None


@rule
def color_follows(game: State, laid: LaidTile, tile: Tile, layer: Entity) -> bool:
    """Whether a tile's colour is the next after that of a laid one."""
    return laid.tile.color in COLORS[:-1] and tile.color == COLORS[COLORS.index(laid.tile.color) + 1]


@rule
def label_matches(game: State, laid: LaidTile, tile: Tile) -> bool:
    """Whether a tile has the label that a hex needs."""
    future = game.future_labels.get(laid.hex)
    return tile.label == (future.label if future and future.color == tile.color else laid.tile.label)


@rule
def stops_match(game: State, laid: LaidTile, tile: Tile) -> bool:
    """Whether a tile has the towns and cities that a hex needs."""
    return laid.tile.stops_match(tile)


def successors(game: State, laid: LaidTile, layer: Entity) -> Sequence[Tile]:
    """The title's tiles that are an ordinary upgrade of a laid one, whatever the phase and the supply."""
    key = (laid.tile, game.future_labels.get(laid.hex), named_upgrades(game, laid))
    known = (
        game.rules.known_upgrades if is_standard(game, upgrades_to, color_follows, label_matches, stops_match) else {}
    )
    if key not in known:
        known[key] = [tile for tile in game.rules.tiles.values() if upgrades_to(game, laid, tile, layer, False)]
    return known[key]


@rule
def phase_allows(game: State, tile: Tile, hex: Hex, layer: Entity) -> bool:
    """Whether a tile may be laid in this phase."""
    return tile.color in game.phase.tiles


@rule
def must_use_most_exits(game: State, laid: LaidTile) -> bool:
    """Whether an upgrade must have as many exits as will fit."""
    kinds, tile = game.settings.tile_upgrades_must_use_max_exits, laid.tile
    if tile.cities:
        return "cities" in kinds or (tile.label is None and "unlabeled_cities" in kinds)
    return not tile.towns and "track" in kinds


@rule
def rotation_objection(game: State, laid: LaidTile, tile: Tile, layer: Entity) -> str | None:
    """Why a tile may not lie this way round, whoever can reach it."""
    if not laid.tile.fits_under(tile):
        return "it must keep the track and stops of the old tile"
    neighbors = game.neighbors[laid.hex]
    for edge in tile.exits:
        if neighbors[edge] is None:
            return "its track would run off the map or into an impassable edge"
    return None


def rotations_that_fit(
    game: State, laid: LaidTile, tiles: Iterable[Tile], layer: Entity, open_edges: int
) -> list[list[Tile]]:
    """For each tile, the rotations that use an open edge and meet with no `rotation_objection`."""
    if not tiles or not is_standard(game, rotation_objection):
        joining = ([way for way in tile.rotations if way.exit_mask & open_edges] for tile in tiles)
        return [[way for way in ways if not rotation_objection(game, laid, way, layer)] for ways in joining]
    closed = sum([1 << edge for edge, beyond in enumerate(game.neighbors[laid.hex]) if beyond is None])
    return [
        [way for way in laid.tile.ways_to_become(tile) if way.exit_mask & open_edges and not way.exit_mask & closed]
        for tile in tiles
    ]


@rule
def blocker(game: State, hex: Hex, layer: Entity) -> Entity | None:
    """The company or operator that keeps others from building on a hex."""
    for holder, held in game.abilities.items():
        for ability in held:
            if (
                ability.kind == "blocks_hexes"
                and hex.id in ability.hexes
                and holder is not layer
                and holder not in game.closed
            ):
                in_game = holder in game.companies or holder in game.corporations or holder in game.minors
                if in_game and ability in abilities.usable(game, holder, "blocks_hexes"):
                    return holder
    return None


@rule
def restriction_objection(game: State, laid: LaidTile, tile: Tile, operator: Operator) -> str | None:
    """Why an upgrade does too little for the operator that lays it, if it does."""
    old, restriction = laid.tile, game.settings.track_restriction
    if not old.paths:
        return None
    if old.stop_exits and not game.settings.allow_removing_towns and not old.stops_keep_exits_on(tile):
        return "each city and town must keep its exits"
    if restriction == "permissive" or (restriction == "city_permissive" and tile.cities):
        return None
    if restriction == "station_restrictive" and (tile.cities or tile.towns):
        return None
    lenient = restriction == "semi_restrictive"
    if would_reach(game, operator, laid, tile, tile.novelties(old, lenient)):
        return None
    return f"{operator} must be able to use the new track{' or a stop whose value changes' if lenient else ''}"


@rule
def rehome_tokens(game: State, old: LaidTile, layer: Entity) -> None:
    """When cities first get track, the tokens in them must choose among them anew."""
    new = game.laid[old.hex]
    if not old.tile.paths and new.tile.paths and len(new.cities) > 1:
        if isinstance(layer, Operator) and not game.trusting and reach.needs_train(game, layer):
            presumed_routes.glimpse(game, layer)
        for token in [token for city in new.cities for token in game.slots[city] if token]:
            by_owner = game.settings.token_placement_on_tile_lay_entity == "owner"
            builder = (game.owner[layer] or layer) if isinstance(layer, Company) else layer
            stations.ask_for_city(game, token.owner if by_owner else builder, token, [old.hex])
            stations.lift(game, token)
