"""Mines, ranches and bridges: markers that companies put on the map, and that add to every route that uses them."""

from collections.abc import Mapping, Sequence
from functools import cache

from convert18.errors import IllegalAction
from convert18.kit import (
    Ability,
    Assign,
    AssignStep,
    Bonus,
    Company,
    Entity,
    Hex,
    LaidTile,
    LayTile,
    Operator,
    Rulebook,
    State,
    Stop,
    Tile,
    Train,
    abilities,
    as_operator,
    company_steps,
    company_track,
    laying,
    markers,
    override,
    reach,
    routes,
    rule,
    stations,
    trains,
    upgrades,
)
from convert18.mechanics import bonuses

BONUS = 10
BRIDGE, FARM, MINE, RANCH = "bridge", "farm", "mine", "ranch"
_TRACKSIDE = frozenset((FARM, MINE, RANCH))  # These pay any train that passes, and their tile stays for good.
_MODERN_TRAIN_BONUS = {7: 10, 8: 20}  # For each of the corporation's stations, by the train's distance.


def improvement_rules(book: Rulebook) -> None:
    book.adjust(company_track.open_edges, _on_own_track)
    book.adjust(company_track.rotation_objection, _must_point_at_stop)
    book.after_taking(LayTile, _mark_companys_tile)
    book.adjust(laying.layable_tiles, _none_over_markers)
    book.replace(company_steps.assignable_operators, lambda game, company: ())
    bonuses.one_stop_a_hex(book)
    book.adjust(routes.route_bonuses, _add_markers)
    if book.has_option("modern_trains"):
        book.adjust(routes.stop_bonus, _add_stations)


def _add_markers(game: State, operator: Operator, train: Train, others: Sequence[Bonus]) -> list[Bonus]:
    found = list(others)
    for place, placed in game.markers.items():
        found += _marker_bonuses(place.id, placed)
    return found


@cache
def _marker_bonuses(hex_id: str, placed: frozenset[str]) -> list[Bonus]:
    bridges = [Bonus(BONUS, hex_id)] if BRIDGE in placed else []
    return bridges + [Bonus(BONUS, hex_id, over="track") for _ in placed & _TRACKSIDE]


def _add_stations(game: State, operator: Operator, train: Train, stop: Stop, bonus: int) -> int:
    distance = trains.model(game, train).distance
    if isinstance(distance, int) and distance in _MODERN_TRAIN_BONUS and stop in stations.cities_of(game, operator):
        return bonus + _MODERN_TRAIN_BONUS[distance]
    return bonus


@rule
def trackside_marker(game: State, company: Entity) -> str | None:
    """The mine or ranch that comes with a company's tile, if any."""
    constants = game.rules.constants
    if company.id in constants["MINE_COMPANIES"]:
        return MINE
    return RANCH if company.id in constants["RANCH_COMPANIES"] else None


def _on_own_track(game: State, ability: Ability, payer: Entity | None, allowed: Mapping[Hex, int]) -> Mapping[Hex, int]:
    marker = trackside_marker(game, ability.holder)
    if marker is None:
        return allowed
    reached = reach.of(game, as_operator(game.owner[ability.holder])).edges
    return {
        hex: reached[hex] for hex in allowed if hex in reached and not (marker == RANCH and _by_big_city(game, hex))
    }


def _must_point_at_stop(
    game: State, company: Entity, laid: LaidTile, tile: Tile, usual: str | None, objection: str | None
) -> str | None:
    if objection is None and trackside_marker(game, company):
        if not any(_points_at_stop(game, company, laid.hex, edge) for edge in tile.exits):
            return "it must point at a neighbouring stop that it joins or could come to join"
    return objection


def _mark_companys_tile(game: State, action: LayTile) -> None:
    """Any other company's tile is a city, which ousts the ranches around it."""
    if not isinstance(action.entity, Company):
        return
    if marker := trackside_marker(game, action.entity):
        markers.move_marker(game, marker, action.hex, ())
    else:
        for neighbor in filter(None, game.neighbors[action.hex]):
            markers.unmark(game, neighbor, RANCH)


def _none_over_markers(game: State, layer: Entity, laid: LaidTile, tiles: Sequence[Tile]) -> Sequence[Tile]:
    return tiles if _TRACKSIDE.isdisjoint(game.markers.get(laid.hex, ())) else ()


def _by_big_city(game: State, hex: Hex) -> bool:
    return any(game.laid[neighbor].tile.label == "B" for neighbor in filter(None, game.neighbors[hex]))


def _points_at_stop(game: State, layer: Entity, hex: Hex, edge: int) -> bool:
    neighbor = game.neighbors[hex][edge]
    if neighbor is None or not (laid := game.laid[neighbor]).stops:
        return False
    return (edge + 3) % 6 in laid.tile.exits or any(
        game.supply.get(tile.name) for tile in upgrades.successors(game, laid, layer)
    )


@rule
def assign(game: State, ability: Ability, hex: Hex) -> None:
    """A company uses its ability on a hex. Usually it builds a bridge."""
    build(game, ability, hex, BRIDGE)


def build(game: State, ability: Ability, hex: Hex, marker: str) -> None:
    if markers.is_marked(game, hex, marker):
        raise IllegalAction(f"{hex} already has that marker")
    markers.move_marker(game, marker, hex, ())
    abilities.use(game, ability)


class MarkerStep(AssignStep):
    """A marker stays where it is put."""

    @override
    def on_assign(self, game: State, action: Assign) -> None:
        company, hex = action.entity, action.target
        ability = abilities.first_usable(game, company, "assign_hexes")
        if not (
            ability and isinstance(hex, Hex) and (game.trusting or hex in company_steps.assignable_hexes(game, ability))
        ):
            raise IllegalAction(f"{company} cannot put its marker on {hex} now")
        assign(game, ability, hex)
