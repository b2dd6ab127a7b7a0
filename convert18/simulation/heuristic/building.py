"""What track and stations are worth to an operator, judged from the map without a search for routes."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from convert18.kit import Hex, LaidTile, LayTile, Leg, Operator, Reach, State, Stop, reach, stations

_UNBUILT_CITY = 20  # What a city with no tile yet is expected to pay.
_UNBUILT_TOWN = 6
_TERRAIN_DISCOUNT = 0.1  # The revenue that one unit of building cost is as bad as.
_EACH_HEX_AWAY = 0.55  # What is left of a stop's appeal for each tile that is still missing.
_EACH_STOP_ON = 0.6  # The same, for each stop that a train must pass first.
_SIGHT = 4  # In hexes.


def stop_value(game: State, stop: Stop) -> int:
    if not isinstance(stop.revenue, int):
        return next((stop.revenue[color] for color in reversed(game.phase.tiles) if color in stop.revenue), 0)
    if stop.revenue or stop.legs:
        return stop.revenue if stop.is_city or stop.revenue > 10 else _UNBUILT_TOWN
    return _UNBUILT_CITY if stop.is_city else _UNBUILT_TOWN


def _hex_value(game: State, hex: Hex) -> float:
    laid = game.laid[hex]
    return max((stop_value(game, stop) for stop in laid.stops), default=0) - _TERRAIN_DISCOUNT * laid.tile.cost


def home_promise(game: State, operator: Operator) -> float:
    """What there is to earn at an operator's home and next to it."""
    homes = [game.rules.hexes[name] for name in game.charter[operator].homes[:1] if name in game.rules.hexes]
    near = sorted(_hex_value(game, hex) for home in homes for hex in game.neighbors[home] if hex)
    return sum(_hex_value(game, home) for home in homes) + sum(near[-2:])


class Surveyor:
    """One operator's view of the map."""

    def __init__(self, game: State, operator: Operator) -> None:
        self.game, self.operator = game, operator
        self._lures: dict[tuple[Hex, int, int], float] = {}

    @cached_property
    def _reach(self) -> Reach:
        return reach.of(self.game, self.operator)

    @cached_property
    def _stations(self) -> set[Hex]:
        return {city.hex for city in stations.cities_of(self.game, self.operator)}

    @cached_property
    def _approaches(self) -> dict[Hex, list[Leg]]:
        """For each hex, the operator's track that leads into it."""
        found: dict[Hex, list[Leg]] = {}
        for leg in self._reach.legs:
            if leg.node is None and (beyond := self.game.neighbors[leg.hex][leg.edge]):
                found.setdefault(beyond, []).append(leg)
        return found

    def tile_gain(self, lay: LayTile) -> float:
        """The revenue that a tile adds at once, and a part of what it leads towards."""
        game, old = self.game, self.game.laid[lay.hex]
        new = lay.hex.with_tile(lay.tile, lay.copy)
        legs, stops = self._usable_part(new)
        before = max(
            (stop_value(game, stop) for stop in old.stops if stop in self._reach.stops and stop.legs), default=0
        )
        after = max((stop_value(game, stop) for stop in stops), default=0)
        gain = (after - before) * (2.0 if lay.hex in self._stations else 1.0)
        known = {leg.edge for leg in old.legs if leg in self._reach.legs}
        onward = sorted((self._beyond(leg) for leg in legs if leg.node is None and leg.edge not in known), reverse=True)
        return gain + sum(value * _EACH_STOP_ON**rank for rank, value in enumerate(onward))

    def _usable_part(self, new: LaidTile) -> tuple[list[Leg], list[Stop]]:
        """The track and stops of a tile that the operator would get to."""
        stops = list(new.cities) if new.hex in self._stations else []
        legs = [leg for approach in self._approaches.get(new.hex, ()) for leg in new.entering[approach.port]]
        ways_in = {leg.reverse for leg in legs}
        legs += [leg for stop in stops for leg in stop.legs if leg not in ways_in]
        for leg in legs:
            if isinstance(leg.node, Stop):
                stops.append(leg.node)
            if leg.node:
                legs += [each for each in leg.node.legs if each not in legs and each.reverse not in legs]
        return legs, stops

    def _beyond(self, exit: Leg) -> float:
        return max(self._finds(exit), default=0)

    def _finds(self, exit: Leg) -> Iterator[float]:
        """Follow the track that a new exit joins, for the stops on it and the open ends where more could be laid."""
        game, seen = self.game, {exit}
        trails = [(exit, 0.0, 1.0)]
        for leg, value, weight in trails:
            onward = reach.legs_after(game, leg, self.operator)
            if isinstance(leg.node, Stop):
                is_new = leg.node not in self._reach.stops
                value += weight * stop_value(game, leg.node) * (1 if is_new else 0.2)
                weight *= _EACH_STOP_ON if is_new else 0
            elif leg.node is None and not onward and (hex := game.neighbors[leg.hex][leg.edge]):
                value += weight * _EACH_HEX_AWAY * self._lure(hex, leg.edge, _SIGHT)
            yield value
            for each in onward:
                if weight and each not in seen and each.hex is not exit.hex:
                    seen.add(each)
                    trails.append((each, value, weight))

    def _lure(self, hex: Hex, heading: int, sight: int) -> float:
        """The best that track could get to by entering a hex and going on more or less straight."""
        if (hex, heading, sight) not in self._lures:
            game, laid = self.game, self.game.laid[hex]
            is_joined = (heading + 3) % 6 in laid.tile.exits
            is_open = not laid.tile.paths or len(game.phase.tiles) > 1
            best = 0.0
            if (is_joined or is_open) and self._reach.stops.keys().isdisjoint(laid.stops):
                best = _hex_value(game, hex)
                if sight > 1 and not laid.tile.paths:
                    turns = ((heading + turn) % 6 for turn in (-1, 0, 1))
                    ahead = [self._lure(far, edge, sight - 1) for edge in turns if (far := game.neighbors[hex][edge])]
                    best += _EACH_HEX_AWAY * max(ahead, default=0)
            self._lures[hex, heading, sight] = max(best, 0)
        return self._lures[hex, heading, sight]

    def station_gain(self, city: Stop) -> float:
        """A rich city with many ways out gives more trains a route."""
        return stop_value(self.game, city) + 5 * len(city.legs)
