"""How far track lies from an operator's stations, for titles in which an upgrade must be within a train's range."""

from collections import deque
from collections.abc import Callable

from convert18.kit import Leg, Operator, State, Stop, reach, stations

__all__ = ["stops_before"]


def stops_before(game: State, operator: Operator, counts: Callable[[Stop], bool]) -> dict[Leg | Stop, int]:
    """For each stop and leg in reach, the fewest stops that `counts` on the way to it. The station is one of them."""
    homes = stations.cities_of(game, operator)
    found: dict[Leg | Stop, int] = dict.fromkeys(homes, 0)
    waiting = deque((leg, int(counts(home)), 0) for home in homes for leg in home.legs)
    while waiting:
        leg, distance, used = waiting.popleft()
        if used & leg.mask or (leg in found and found[leg] <= distance):
            continue
        found[leg] = distance
        if isinstance(leg.node, Stop):
            found[leg.node] = min(distance, found.get(leg.node, distance))
            distance += counts(leg.node)
        waiting += [(onward, distance, used | leg.mask) for onward in reach.legs_after(game, leg, operator)]
    return found
