"""Track: forests that take one tile only, closed mountains, builder cubes, and great cities that vie for a colour."""

from collections.abc import Sequence

from convert18.kit import (
    CompanyTrackStep,
    Entity,
    Hex,
    LaidTile,
    LayTile,
    Rulebook,
    State,
    Tile,
    TrackStep,
    Work,
    abilities,
    as_operator,
    companies,
    construction,
    laying,
    markers,
    upgrades,
)
from convert18.rules.families.g_1822 import company_lays, cubes, lost_routes, pieces, track
from convert18.rules.families.g_1822.cards import is_major, method_data
from convert18.rules.families.g_1822.northwest import special_tiles
from convert18.rules.families.g_1822.northwest.associations import MAJOR_OF
from convert18.rules.families.g_1822.northwest.special_tiles import FOREST, GREAT_CITIES
from convert18.title.tile import Border

BUILDER = "P10"
_EXTRA_TILES = "P11"
_RIVERS = "G1822PNW::Game#can_place_river"
_CUBE_SAVES = 40
_GREAT_CITY_STEP = 20  # What each colour costs, the skipped ones too.


def track_rules(book: Rulebook) -> None:
    book.round("operating").replace(TrackStep, cubes.CubeTrackStep).replace(CompanyTrackStep, pieces.PieceStep)
    track.town_gives_way(book, method_data(book, "G1822PNW::Game#legal_city_and_town_tile")[0])
    book.round("merger").on_begin(_remember_the_minors_routes)
    book.adjust(upgrades.named_upgrades, _twin_cities_join)
    book.adjust(laying.hex_objection, lambda game, layer, hex, usual: usual or _wilderness_objection(game, hex))
    book.after(construction.after_lay, _mark_forest)

    book.adjust(upgrades.named_upgrades, _any_later_colour)
    book.adjust(laying.layable_tiles, _the_next_that_the_rival_lacks)
    book.adjust(construction.is_upgrade, lambda game, laid, tile, usual: usual or bool(_series(game, laid)))
    book.adjust(construction.terrain_cost, _by_colours_passed)
    book.adjust(construction.border_cost, _paid_on_the_other_bank)

    cubes.cube_rules(book)
    book.replace(cubes.capacity, _enough_for_the_terrain)
    book.adjust(
        construction.total_cost, lambda game, work, cost: max(0, cost - _CUBE_SAVES * cubes.on(game, work.old.hex))
    )

    company_lays.grant(book, method_data(book, "G1822PNW::Game#must_remove_town?")[0], company_lays.REMOVE_TOWN)
    pieces.grant_cubes(book, [BUILDER])
    company_lays.grant(book, [_EXTRA_TILES], company_lays.EXTRA_TILES)
    book.forbid(LayTile, _extra_great_city_objection)
    book.after_taking(LayTile, _use_both_extra_tiles)
    special_tiles.special_tile_rules(book)


def _remember_the_minors_routes(game: State) -> None:
    """The site looks at them if there are minors of each kind, which might merge."""
    if len({MAJOR_OF[game, minor] is None for minor in game.order}) == 2:
        for minor in game.order:
            lost_routes.remember(game, as_operator(minor))


def _twin_cities_join(game: State, laid: LaidTile, usual: tuple[str, ...] | None) -> tuple[str, ...] | None:
    old = laid.tile
    if len(old.cities) < 2:
        return usual
    green = (tile for tile in game.rules.tiles.values() if tile.color == "green" and tile.cities and not tile.label)
    return tuple(tile.name for tile in green if old.could_become(tile))


def _wilderness_objection(game: State, hex: Hex) -> str | None:
    if markers.is_marked(game, hex, FOREST):
        return f"{hex.id} is a forest, and its tile stays"
    laid = game.laid[hex]
    return f"{hex.id} is an impassable mountain" if laid.preprinted and laid.tile.color == "brown" else None


def _mark_forest(game: State, work: Work) -> None:
    if FOREST in work.old.tile.terrain:
        markers.mark(game, work.old.hex, FOREST)


def _series(game: State, laid: LaidTile) -> Sequence[str]:
    """The tiles of a great city, from yellow to gray. Other hexes have none."""
    label, tiles = laid.tile.label, game.rules.tiles
    return next((each for each in game.rules.constants[GREAT_CITIES] if tiles[each[0]].label == label), ())


def _rank(series: Sequence[str], tile: Tile) -> int:
    return series.index(tile.name) + 1 if tile.name in series else 0


def _any_later_colour(game: State, laid: LaidTile, usual: tuple[str, ...] | None) -> tuple[str, ...] | None:
    series = _series(game, laid) if laid.tile.label else ()
    return tuple(series[_rank(series, laid.tile) :]) if series else usual


def _the_next_that_the_rival_lacks(game: State, layer: Entity, laid: LaidTile, usual: Sequence[Tile]) -> Sequence[Tile]:
    """A great city skips the colour that the other has."""
    if not usual or not laid.tile.label or not (series := _series(game, laid)):
        return usual
    taken = {each.tile.color for each in game.laid.values() if each.tile.label and _series(game, each)}
    return sorted((tile for tile in usual if tile.color not in taken), key=lambda tile: _rank(series, tile))[:1]


def _by_colours_passed(game: State, work: Work, usual: int) -> int:
    series = _series(game, work.old)
    return _GREAT_CITY_STEP * (_rank(series, work.tile) - _rank(series, work.old.tile)) if series else usual


def _paid_on_the_other_bank(game: State, work: Work, border: Border, usual: int) -> int:
    return 0 if _series(game, work.old) else usual


def _enough_for_the_terrain(game: State, laid: LaidTile) -> int:
    """A river counts until a path starts from it."""
    cost = laid.tile.cost if laid.tile.terrain else 0
    river = game.rules.constants[_RIVERS][0].get(laid.hex.id)
    if river is not None and all(path.edges[:1] != (river,) for path in laid.tile.paths):
        cost += sum(border.cost or 0 for border in game.rules.printed.borders[laid.hex])
    return -(-cost // _CUBE_SAVES)


def _takes_both_extra_tiles(game: State, action: LayTile) -> bool:
    is_for_major = action.entity.id == _EXTRA_TILES and is_major(game, game.owner[action.entity])
    return is_for_major and bool(_series(game, game.laid[action.hex]))


def _extra_great_city_objection(game: State, action: LayTile) -> str | None:
    """The site counts a major's extra tile on a great city as a yellow one, and then again as what it is."""
    if _takes_both_extra_tiles(game, action):
        if action.tile.color != "yellow" or any(ability.uses for ability in game.abilities[action.entity]):
            return f"on a great city, {action.entity} can lay only the yellow tile, and no other besides"
    return None


def _use_both_extra_tiles(game: State, action: LayTile) -> None:
    if _takes_both_extra_tiles(game, action):
        abilities.LAYING_TOGETHER[game] = None
        companies.close(game, game.rules.companies[_EXTRA_TILES])
