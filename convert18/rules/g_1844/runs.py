"""Routes: trains that count hexes stay in Switzerland, and tunnels and crossings of the country earn more."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache
from itertools import product

from convert18.kit import (
    Bonus,
    LaidTile,
    Leg,
    Link,
    Operator,
    Route,
    Rulebook,
    State,
    Stop,
    Train,
    TrainModel,
    reach,
    routes,
    trains,
    upgrades,
)
from convert18.rules.g_1844 import alps
from convert18.rules.g_1844.kinds import REGIONAL, TUNNEL_GAUGE, counts_hexes, is_a

_ABROAD = "red"
_OPPOSITES = (("E", "W"), ("N", "S"))  # Groups of the offboards.
_TUNNEL_BONUS = 10  # For each stop that pays.


def route_rules(book: Rulebook) -> None:
    crossings = _crossing_bonuses(book)

    def bonuses(game: State, operator: Operator, train: Train) -> Sequence[Bonus]:
        model = trains.model(game, train)
        return [*(() if counts_hexes(model) else crossings), *_tunnel_bonus(game, model)]

    book.replace(routes.route_bonuses, bonuses)
    book.adjust(routes.running_model, lambda game, operator, train, model: _in_edges(model))
    book.adjust(routes.stop_length, lambda game, stop, model, usual: 0 if counts_hexes(model) else usual)
    book.replace(routes.link_length, lambda game, link, model: len(link.hexes) - 1 if counts_hexes(model) else 0)
    book.replace(routes.may_use_link, _may_use_link)
    book.replace(reach.closed_track, _regionals_stay_at_home)
    book.replace(upgrades.named_upgrades, _twin_cities_merge)


@cache
def _in_edges(model: TrainModel) -> TrainModel:
    """A route crosses one edge fewer than it has hexes."""
    if counts_hexes(model) and isinstance(model.distance, int):
        return replace(model, distance=model.distance - 1, no_local=True)
    return model


def _may_use_link(game: State, link: Link, model: TrainModel) -> bool:
    """No train runs to a stop that pays nothing, such as a mountain with no railway."""
    return all(
        routes.stop_revenue(game, end, model) and not (end.laid.tile.color == _ABROAD and counts_hexes(model))
        for end in (link.start, link.end)
    )


def _regionals_stay_at_home(game: State, operator: Operator) -> Collection[Leg]:
    if not is_a(game, operator, REGIONAL):
        return ()
    return {leg for laid in game.laid.values() if laid.tile.color == _ABROAD for leg in laid.legs}


def _twin_cities_merge(game: State, laid: LaidTile) -> tuple[str, ...] | None:
    """Two printed cities with no label become any plain green one."""
    if len(laid.cities) < 2 or laid.tile.label:
        return None
    plain = (tile for tile in game.rules.tiles.values() if tile.color == "green" and not tile.label)
    return tuple(tile.name for tile in plain if tile.cities)


def _crossing_bonuses(book: Rulebook) -> list[Bonus]:
    """A route between opposite sides of the map earns the figures that are printed at its two ends."""
    offboards = [(hex, stop) for hex in book.setup.hexes for stop in hex.tile.stops if stop.groups]
    areas: dict[str, list[tuple[int, list[str]]]] = {}
    for hex, stop in offboards:
        for icon in hex.tile.icons:
            side, *name = sorted(stop.groups, key=len)
            parts = [other.id for other, each in offboards if name and name[0] in each.groups] or [hex.id]
            areas.setdefault(side, []).append((int(icon.name.removeprefix("bonus_")), parts))
    return [
        Bonus(first + second, here, there)
        for side, opposite in _OPPOSITES
        for (first, here), (second, there) in product(areas[side], areas[opposite])
    ]


def _tunnel_bonus(game: State, model: TrainModel) -> list[Bonus]:
    hexes = [
        name for name in game.rules.constants["TUNNEL_HEXES"] if alps.has_tunnel(game.laid[game.rules.hexes[name]])
    ]
    most_stops = model.distance if isinstance(model.distance, int) else model.distance[0].pay
    bonus = Bonus(_TUNNEL_BONUS * most_stops, hexes, over="track", worth=_through_a_tunnel, by_count=True)
    return [bonus] if hexes else []


def _through_a_tunnel(route: Route, paid: Sequence[Stop]) -> int:
    uses_one = any(leg.path.track == TUNNEL_GAUGE for link in route.links for leg in link.legs)
    return _TUNNEL_BONUS * len(paid) if uses_one else 0
