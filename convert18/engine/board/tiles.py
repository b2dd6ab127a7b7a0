"""A tile at one rotation, and what its shape alone says about upgrading it."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from functools import cached_property
from typing import Any

from typing_extensions import override

from convert18.caching import interned
from convert18.title import tile as printed

__all__ = ["COLORS", "tile_at"]

COLORS = ("white", "yellow", "green", "brown", "gray", "blue", "sepia")  # In the order of upgrades.
_CARRIES = {"broad": ("broad", "dual"), "narrow": ("narrow", "dual"), "dual": ("dual",)}


@interned
def tile_at(design: printed.Tile, rotation: int, /) -> Tile:
    """The one `Tile` for a design at a rotation."""
    return Tile(design, rotation)


class Tile:
    """A tile's design at one rotation."""

    def __init__(self, design: printed.Tile, rotation: int) -> None:
        self.design = design
        self.rotation = rotation
        self.name = design.name
        self.color = design.color
        self.label = design.labels[-1] if design.labels else None
        self.nodes = design.nodes
        self.cities = design.cities
        self.towns = design.towns
        self.paths = tuple(replace(path, a=self._turn(path.a), b=self._turn(path.b)) for path in design.paths)
        self.exits = tuple(dict.fromkeys(edge for path in self.paths for edge in path.edges))
        self.exit_mask = sum(1 << edge for edge in self.exits)
        self.cost = sum(upgrade.cost for upgrade in design.upgrades)
        self.terrain = tuple(dict.fromkeys(kind for upgrade in design.upgrades for kind in upgrade.terrain))
        self._could_become: dict[Tile, bool] = {}
        self._fits: dict[Tile, bool] = {}
        self._ways: dict[Tile, tuple[Tile, ...]] = {}
        self._successors: dict[Tile, tuple[int | None, ...]] = {}
        self._novelties: dict[tuple[Tile, bool], tuple[int, ...]] = {}

    def _turn(self, end: printed.End) -> printed.End:
        return end if end.edge is None else replace(end, edge=(end.edge + self.rotation) % 6)

    @cached_property
    def rotations(self) -> tuple[Tile, ...]:
        return tuple(tile_at(self.design, rotation) for rotation in range(6))

    @cached_property
    def blocks_lay(self) -> bool:
        return any(icon.blocks_lay for icon in self.design.icons)

    @cached_property
    def stubs(self) -> tuple[int, ...]:
        return tuple(stub.edge for stub in self.design.parts_of(printed.Stub))

    def exits_of(self, node: int) -> frozenset[int]:
        return frozenset(edge for path in self.paths if node in path.nodes for edge in path.edges)

    @cached_property
    def stop_exits(self) -> tuple[frozenset[int], ...]:
        """The exits of each city and town that has any."""
        return tuple(filter(None, (self.exits_of(stop.node) for stop in (*self.cities, *self.towns))))

    @cached_property
    def _path_ends(self) -> tuple[frozenset[int | str], ...]:
        """What each path joins: edges, and stops by kind. Through a junction it joins all that the junction does."""

        def joined(end: printed.End) -> set[int | str]:
            if end.node is None:
                return {end.edge or 0}
            node = self.nodes[end.node]
            if isinstance(node, printed.Stop):
                return {"town_or_city" if node.to_city else node.kind}
            branches = (path for path in self.paths if end.node in path.nodes)
            return {
                each for path in branches for far in (path.a, path.b) if far.node != end.node for each in joined(far)
            }

        return tuple(frozenset(joined(path.a) | joined(path.b)) for path in self.paths)

    def counterpart(self, index: int, other: Tile, *, any_gauge: bool = False) -> printed.Path | None:
        """The first path of the other tile that does all that this tile's path at `index` does."""
        ends, gauges = self._path_ends[index], _CARRIES.get(self.paths[index].track, ())
        for path, other_ends in zip(other.paths, other._path_ends, strict=True):
            if (any_gauge or path.track in gauges) and all(_is_kept(end, other_ends) for end in ends):
                return path
        return None

    def track_is_kept_by(self, other: Tile) -> bool:
        return all(self.counterpart(index, other) for index in range(len(self.paths)))

    def could_become(self, other: Tile) -> bool:
        """Whether some rotation of the other tile keeps this one's track."""
        if other not in self._could_become:
            if all(any(isinstance(node, printed.Junction) for node in tile.nodes) for tile in (self, other)):
                keeps = (not self.exit_mask & ~turned.exit_mask for turned in other.rotations)
            else:
                keeps = (self.track_is_kept_by(turned) for turned in other.rotations)
            self._could_become[other] = any(keeps)
        return self._could_become[other]

    def stops_match(self, other: Tile) -> bool:
        """Whether the other tile has the towns and cities that an upgrade of this one needs."""
        if len(self.towns) != len(other.towns) or (self.cities and not other.cities):
            return False
        cities_may_merge = self.label is not None and (self.color, self.label) != ("white", "OO")
        if len(self.cities) != len(other.cities) and not cities_may_merge:
            return False
        return len(self.cities) < 2 or len(other.cities) < 2 or self.stops_could_become(other)

    def stops_could_become(self, other: Tile) -> bool:
        """Whether some rotation of the other tile keeps the exits of each stop together."""
        return any(map(self.stops_keep_exits_on, other.rotations))

    def stops_keep_exits_on(self, other: Tile) -> bool:
        """The same for the other tile as it is turned."""
        return all([any(map(old.issubset, other.stop_exits)) for old in self.stop_exits])

    def ways_to_become(self, other: Tile) -> tuple[Tile, ...]:
        """The rotations of the other tile that this one `fits_under`."""
        if other not in self._ways:
            self._ways[other] = tuple(filter(self.fits_under, other.rotations))
        return self._ways[other]

    def fits_under(self, other: Tile) -> bool:
        """Whether the other tile, as it is turned, keeps this one's track and stops."""
        if other not in self._fits:
            self._fits[other] = self.track_is_kept_by(other) and self.stops_are_kept_by(other)
        return self._fits[other]

    def stops_are_kept_by(self, other: Tile) -> bool:
        old, new = self.stop_exits, other.stop_exits
        fresh = sum(all(exits.isdisjoint(before) for before in old) for exits in new)
        if fresh > max(0, len(new) - len(old)):
            return False
        if (
            len(self.cities) > 1
            and len(other.cities) > 1
            and any(sum(before <= exits for exits in new) != 1 for before in old)
        ):
            return False
        if len({city.slots for city in self.cities}) > 1:
            pairs = zip(self.cities, self.city_successors(other), strict=True)
            return all(after is not None and other.cities[after].slots >= city.slots for city, after in pairs)
        return True

    def city_successors(self, other: Tile) -> list[int | None]:
        """For each city, its place among the other tile's cities."""
        if other not in self._successors:
            self._successors[other] = tuple(self._match_cities(other))
        return list(self._successors[other])

    def _match_cities(self, other: Tile) -> list[int | None]:
        old = [self.exits_of(city.node) for city in self.cities]
        new = [other.exits_of(city.node) for city in other.cities]
        if len(old) == len(new) and not any(old):
            return list(range(len(old)))
        found = [next((at for at, exits in enumerate(new) if before and before <= exits), None) for before in old]
        for index, successor in enumerate(found):
            if successor is None:
                free = [at for at in range(len(new)) if at not in found]
                found[index] = index if index in free else next(iter(free), None)
        return found

    def novelties(self, old: Tile, count_revenue: bool) -> tuple[int, ...]:
        """The indexes of the paths that the old tile lacked or, if asked, whose stops are now worth something else."""
        if (old, count_revenue) not in self._novelties:
            self._novelties[old, count_revenue] = tuple(
                index
                for index, path in enumerate(self.paths)
                if (before := self.counterpart(index, old)) is None
                or (count_revenue and self._worth(path) != old._worth(before))
            )
        return self._novelties[old, count_revenue]

    def _worth(self, path: printed.Path) -> list[int]:
        stops = (stop for node in path.nodes if isinstance(stop := self.nodes[node], printed.Stop))
        return sorted(stop.revenue if isinstance(stop.revenue, int) else max(stop.revenue.values()) for stop in stops)

    def shared_approach(self, town: printed.Stop) -> frozenset[int]:
        """The exits that merge before they reach a town on one branch, so that one train alone may use them."""
        exits = self.exits_of(town.node)
        if town.loc == "center":
            return frozenset()
        if town.loc:
            seat = (float(town.loc) + self.rotation) % 6
        elif len(exits) > 2 and len(self.cities) + len(self.towns) > 1:
            crowding = Counter((edge + side) % 6 for each in self.stop_exits for edge in each for side in (-1, 1))
            seat = min(sorted(exits), key=lambda edge: crowding[edge] + (edge == 0))
        else:
            return frozenset()
        return frozenset(edge for edge in exits if edge != seat)

    @override
    def __reduce__(self) -> tuple[Any, ...]:
        return tile_at, (self.design, self.rotation)

    @override
    def __repr__(self) -> str:
        return f"<Tile {self.name}:{self.rotation}>"


def _is_kept(end: int | str, ends: frozenset[int | str]) -> bool:
    if end in ends:
        return True
    if end == "town_or_city":
        return "town" in ends or "city" in ends
    return (end == "halt" and "town" in ends) or (end in ("town", "halt") and "town_or_city" in ends)
