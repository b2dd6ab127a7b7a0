"""Mines, ranches and bridges: markers that companies put on the map, and that add to every route that uses them."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from convert18.errors import IllegalAction
from convert18.kit import (
    Assign,
    AssignStep,
    Bonus,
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
    company_track,
    laying,
    markers,
    override,
    reach,
    routes,
    stations,
    trains,
    upgrades,
)
from convert18.mechanics import bonuses

BONUS = 10
BRIDGE, FARM, MINE, RANCH = "bridge", "farm", "mine", "ranch"
_TRACKSIDE = frozenset((FARM, MINE, RANCH))  # These pay any train that passes, and their tile stays for good.
_MODERN_TRAIN_BONUS = {7: 10, 8: 20}  # For each of the corporation's stations, by the train's distance.


def route_rules(book: Rulebook) -> None:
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


class TrackStep(laying.TrackStep):
    @override
    def candidate_tiles(self, game: State, layer: Entity, laid: LaidTile) -> Iterable[Tile]:
        if _TRACKSIDE.isdisjoint(game.markers.get(laid.hex, ())):
            return super().candidate_tiles(game, layer, laid)
        return ()


class MarkerStep(AssignStep):
    """A company builds a bridge, which then stays where it is."""

    def marker(self, company: Entity) -> str:
        return BRIDGE

    @override
    def operators(self, game: State, company: Entity) -> Sequence[Operator]:
        return ()

    @override
    def on_assign(self, game: State, action: Assign) -> None:
        builder, hex, marker = action.entity, action.target, self.marker(action.entity)
        ability = abilities.first_usable(game, builder, "assign_hexes")
        if ability is None or not isinstance(hex, Hex) or not (game.trusting or hex.id in ability.hexes):
            raise IllegalAction(f"{builder} cannot put its marker on {hex} now")
        if markers.is_marked(game, hex, marker):
            raise IllegalAction(f"{hex} already has that marker")
        markers.move_marker(game, marker, hex, ())
        abilities.use(game, ability)


class CompanyTrackStep(company_track.CompanyTrackStep):
    """A mine or ranch lies on the corporation's own track and points at a stop. A company's city ousts ranches."""

    def marker(self, game: State, company: Entity) -> str | None:
        constants = game.rules.constants
        if company.id in constants["MINE_COMPANIES"]:
            return MINE
        return RANCH if company.id in constants["RANCH_COMPANIES"] else None

    @override
    def open_edges(self, game: State, layer: Entity) -> Mapping[Hex, int]:
        allowed, marker = super().open_edges(game, layer), self.marker(game, layer)
        if marker is None:
            return allowed
        reached = reach.of(game, as_operator(game.owner[layer])).edges
        return {
            hex: reached[hex] for hex in allowed if hex in reached and not (marker == RANCH and _by_big_city(game, hex))
        }

    @override
    def rotation_objection(self, game: State, layer: Entity, laid: LaidTile, tile: Tile, open_edges: int) -> str | None:
        objection = super().rotation_objection(game, layer, laid, tile, open_edges)
        if objection is None and self.marker(game, layer):
            if not any(_points_at_stop(game, layer, laid.hex, edge) for edge in tile.exits):
                return "it must point at a neighbouring stop that it joins or could come to join"
        return objection

    @override
    def on_lay_tile(self, game: State, action: LayTile) -> None:
        super().on_lay_tile(game, action)
        if marker := self.marker(game, action.entity):
            markers.move_marker(game, marker, action.hex, ())
        else:
            for neighbor in filter(None, game.neighbors[action.hex]):
                markers.unmark(game, neighbor, RANCH)


def _by_big_city(game: State, hex: Hex) -> bool:
    return any(game.laid[neighbor].tile.label == "B" for neighbor in filter(None, game.neighbors[hex]))


def _points_at_stop(game: State, layer: Entity, hex: Hex, edge: int) -> bool:
    neighbor = game.neighbors[hex][edge]
    if neighbor is None or not (laid := game.laid[neighbor]).stops:
        return False
    return (edge + 3) % 6 in laid.tile.exits or any(
        game.supply.get(tile.name) for tile in upgrades.successors(game, laid, layer)
    )
