"""What an operator can reach, against the enumeration of every trail."""

import random
import re
import time
from itertools import combinations

import pytest
from boards import PATCH, Board, random_board, random_loops, row, stop

from convert18.engine import board
from convert18.engine.board import stations
from convert18.engine.board.graph import Stop
from convert18.engine.board.tiles import tile_at
from convert18.engine.track import lookahead, probes, reach
from convert18.title.tile import Tile


def every_trail(game, operator):
    """The paths and stops at which some trail from a station ends."""
    homes = stations.cities_of(game, operator)
    paths, stops = set(), set(homes)

    def follow(leg, used, passed):
        if leg.mask & used:
            return
        paths.add(frozenset((leg, leg.reverse)))
        if isinstance(leg.node, Stop):
            stops.add(leg.node)
        if leg.node not in passed:
            for onward in reach.legs_after(game, leg, operator):
                follow(onward, used | leg.mask, passed | {leg.node} - {None})

    for home in homes:
        for leg in home.legs:
            follow(leg, 0, set(homes))
    return paths, stops


@pytest.mark.parametrize("seed", range(150))
def test_reach_is_where_some_trail_ends(seed):
    lot = random.Random(seed)
    made = random_loops(lot) if seed % 2 else random_board(lot, lot.randint(7, 12))
    found = reach.of(made.game, made.operator)
    assert ({frozenset((leg, leg.reverse)) for leg in found.legs}, set(found.stops)) == every_trail(
        made.game, made.operator
    )


@pytest.mark.parametrize("seed", range(60))
def test_prospects_are_what_laying_the_tile_shows(seed):
    lot = random.Random(seed)
    made = random_loops(lot) if seed % 2 else random_board(lot, 10)
    for name in PATCH[:10]:
        old, code = made.laid(name), made.tiles[name]
        a, b = lot.sample(range(6), 2)
        if "slots" not in code and lot.random() < 0.5:
            code = re.sub(r"city=revenue:\d+", r"\g<0>,slots:2", code)
        added = f"{code};path=a:{a},b:{'_0' if old.tile.nodes else b}"
        tile = tile_at(Tile.from_code("new", "gray", added), 0)
        trial = made.game.copy()
        board.replace_tile(trial, laid := old.hex.with_tile(tile, 0))
        for index in (0, len(tile.paths) - 1):
            reached = any(
                leg.path is tile.paths[index] and leg.hex is laid.hex for leg in reach.of(trial, made.operator).legs
            )
            reach.forget(made.game)
            assert lookahead.would_reach(made.game, made.operator, old, tile, [index]) == reached
            reach.of(made.game, made.operator)  # With a reach at hand, it goes another way about it.
            assert lookahead.would_reach(made.game, made.operator, old, tile, [index]) == reached


@pytest.mark.parametrize("seed", range(100))
def test_a_probe_agrees_with_the_whole_reach(seed):
    lot = random.Random(seed)
    made = random_loops(lot) if seed % 2 else random_board(lot, lot.randint(7, 12))
    game, operator = made.game, made.operator
    whole = reach.of(game.copy(), operator)
    for hex, edges in probes.plain_edges(game, operator).items():
        assert not edges & ~whole.edges[hex]
    for hex, laid in game.laid.items():
        for edge in range(6):
            if port := probes.way_in(game, operator, hex, 1 << edge):
                assert port.edge == edge
                assert whole.edges[hex] & 1 << edge
        for wanted in laid.stops:
            reach.forget(game)
            assert probes.any_stop(game, operator, {wanted}.__contains__) == (wanted in whole.stops)


def test_no_train_turns_round_by_a_loop():
    fork = "path=a:1,b:4;path=a:4,b:0"  # The branch to E3 is open only to a train that comes back from the east.
    loop = {"D6": "path=a:1,b:3;path=a:1,b:4", "C7": "path=a:0,b:5", "D8": "path=a:2,b:1"}
    made = Board({"D2": stop("city", 10, 4), "D4": fork, "E3": stop("city", 50, 3), **loop}).station("D2")
    assert {hex.id for hex in reach.of(made.game, made.operator).hexes} == {"D2", "D4", *loop}
    assert not reach.can_run(made.game, made.operator)


def test_a_full_city_is_reached_but_not_passed():
    made = Board(row(("city", 10), ("city", 20), ("city", 30))).station("D2")
    assert len(reach.of(made.game, made.operator).stops) == 3
    made.station("D4", owner=made.rival)
    assert [each.hex.id for each in reach.of(made.game, made.operator).stops] == ["D2", "D4"]


def test_a_map_of_all_possible_track_does_not_explode():
    maze = ";".join(f"path=a:{a},b:{b}" for a, b in combinations(range(6), 2))
    names = Board({}).game.rules.hexes
    made = Board({**dict.fromkeys(names, maze), "D6": stop("city", 10, 4)}).station("D6")
    started = time.process_time()
    assert len(reach.of(made.game, made.operator).hexes) == len(names)
    assert not reach.can_run(made.game, made.operator)
    assert time.process_time() - started < 5


def test_a_town_in_the_centre_of_a_crowded_tile_has_no_shared_approach():
    track = "city=revenue:10;path=a:0,b:_1;path=a:1,b:_0;path=a:3,b:_0;path=a:4,b:_0"
    aside, central = (
        tile_at(Tile.from_code("new", "gray", f"town=revenue:10{place};{track}"), 0) for place in ("", ",loc:center")
    )
    assert len(aside.shared_approach(aside.towns[0])) == 2
    assert not central.shared_approach(central.towns[0])
