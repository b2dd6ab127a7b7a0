"""The search for Harzbahn 1873's best run, against trying every run."""

from functools import reduce
from itertools import product
from operator import or_
from random import Random

import pytest

from convert18.rules.g_1873.covering import Covering, Option


def prizes(chosen):
    return reduce(or_, (route.prizes for _, route in chosen), 0).bit_count()


def all_meet(routes):
    reached = routes[0].junctions if routes else 0
    for route in routes * len(routes):
        reached |= route.junctions if route.junctions & reached else 0
    return all(route.junctions & reached for route in routes)


def is_legal(chosen, rooms):
    tracks = [route.track for _, route in chosen]
    networks = [[route for runner, route in chosen if runner == train] for train in range(len(rooms))]
    return (
        sum(tracks) == reduce(or_, tracks, 0)
        and any(route.number == 0 for _, route in chosen)
        and all(len(routes) <= room and all_meet(routes) for routes, room in zip(networks, rooms, strict=True))
    )


def drawn_routes(random):
    def bits(count, among):
        return sum(1 << place for place in random.sample(range(among), count))

    return [Option(bits(random.randint(1, 4), 16), bits(2, 16), bits(2, 8), number) for number in range(7)]


@pytest.mark.parametrize("rooms", [[4], [2, 2], [3, 2]])
def test_it_proves_the_best_of_all_runs(rooms):
    for seed in range(8):
        routes = drawn_routes(Random(seed))
        runs = (
            [(train, route) for train, route in zip(runners, routes, strict=True) if train is not None]
            for runners in product([None, *range(len(rooms))], repeat=len(routes))
        )
        covering = Covering([routes] * len(rooms), rooms, [[0]], prizes, lambda work: True)
        assert covering.solve()
        assert is_legal(covering.best, rooms)
        assert prizes(covering.best) == max(prizes(run) for run in runs if is_legal(run, rooms))


def test_with_no_time_it_gives_a_legal_run_and_no_proof():
    covering = Covering([drawn_routes(Random(1))], [3], [[0]], prizes, lambda work: False)
    assert not covering.solve()
    assert is_legal(covering.best, [3])


def test_a_run_worth_less_than_its_prizes_proves_nothing():
    covering = Covering([drawn_routes(Random(1))], [3], [[0]], lambda run: prizes(run) - 1, lambda work: True)
    assert not covering.solve()
