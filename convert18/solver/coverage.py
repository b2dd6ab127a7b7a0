"""Trains that may all share track, where a stop pays only once: the best run is the one that covers most."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache

from convert18.engine import routes
from convert18.engine.entities import Operator
from convert18.engine.hooks import is_standard
from convert18.engine.state import State
from convert18.solver.budget import Budget
from convert18.solver.fleets import IDLE, Fleet
from convert18.solver.network import Network, bits_of

_OTHER_EARNINGS = (routes.route_revenue, routes.paid_stops, routes.shared_bonuses, routes.extra_revenue, routes.forfeit)


def is_coverage(game: State, operator: Operator, fleets: Sequence[Fleet]) -> bool:
    """Whether a run earns just the values of the stops that it covers, and any legal routes go together."""
    models = {train: model for fleet in fleets for train, model in fleet.trains.items()}
    values = fleets[0].profile.stop_values
    return (
        routes.stops_pay_once(game)
        and len({fleet.pool for fleet in fleets}) == len(models)
        and is_standard(game, routes.run_objection, *_OTHER_EARNINGS)
        and not routes.run_bonuses(game, operator)
        and not any(routes.route_bonuses(game, operator, train) for train in models)
        and all(isinstance(model.distance, int) for model in models.values())
        and all(fleet.profile.stop_values == values for fleet in fleets)
        and min(values) >= 0
    )


def ever_better_covers(
    network: Network, fleets: Sequence[Fleet], to_beat: int, budget: Budget, may_run: Callable[[Fleet, int], bool]
) -> Iterator[list[int]]:
    """Runs that each earn more than the one before, with a route that `may_run` for each fleet's one train."""
    values = fleets[0].profile.stop_values
    choices = [_widest_routes(network, fleet, budget, may_run) for fleet in fleets]
    order = sorted(range(len(fleets)), key=lambda at: -fleets[at].ceiling)

    @cache
    def worth(stops: int) -> int:
        return sum([values[number] for number in bits_of(stops)])

    def extend(chosen: dict[int, int], covered: int) -> Iterator[list[int]]:
        nonlocal to_beat
        so_far, waiting = worth(covered), order[len(chosen) :]
        if not waiting:
            to_beat = so_far
            yield [chosen[at] for at in range(len(fleets))]
            return
        gains = [{stops & ~covered: route for stops, route in choices[at].items()} for at in waiting]
        budget.spend(sum([len(choices[at]) for at in waiting]) // 4 + 2)
        in_reach = 0
        for stops in (stops for gain in gains for stops in gain):
            in_reach |= stops
        later = sum([max(map(worth, gain)) for gain in gains[1:]])
        for stops in sorted(gains[0], key=worth, reverse=True):
            if so_far + min(worth(stops) + later, worth(in_reach)) <= to_beat:
                break
            yield from extend({**chosen, waiting[0]: gains[0][stops]}, covered | stops)

    return extend({}, 0)


def _widest_routes(
    network: Network, fleet: Fleet, budget: Budget, may_run: Callable[[Fleet, int], bool]
) -> dict[int, int]:
    """A legal route for each set of stops that no other takes in whole."""
    all_stops, first_stop = (1 << len(network.stops)) - 1, len(network.links)
    alike: dict[int, list[int]] = {}
    for route in fleet.found:
        alike.setdefault(route >> first_stop & all_stops, []).append(route)
    widest: dict[int, int] = {}
    for stops in sorted(alike, key=int.bit_count, reverse=True):
        budget.spend(len(widest) // 16 + 1)
        if stops not in map(stops.__and__, widest):
            legal = next((route for route in alike[stops] if may_run(fleet, route)), None)
            if legal is not None:
                widest[stops] = legal
    return {**widest, 0: IDLE}
