"""Broad, narrow and dual track."""

import pytest
from boards import Board

from convert18 import IllegalAction
from convert18.engine.board.tiles import tile_at
from convert18.engine.track import lookahead, reach
from convert18.mechanics import gauges
from convert18.solver import best_routes
from convert18.title.tile import Tile

BROAD_DUAL_NARROW = {
    "D2": "city=revenue:10;path=a:4,b:_0",
    "D4": "city=revenue:20;path=a:1,b:_0;path=a:4,b:_0,track:dual",
    "D6": "city=revenue:30;path=a:1,b:_0,track:dual;path=a:4,b:_0,track:narrow",
    "D8": "city=revenue:40;path=a:1,b:_0,track:narrow",
}


def tile(code):
    return tile_at(Tile.from_code("x", "green", code), 0)


@pytest.mark.parametrize(("gauge", "revenue"), [("broad", 60), ("narrow", 90)])
def test_a_train_runs_on_its_own_gauge_and_on_dual_track(gauge, revenue):
    made = Board(BROAD_DUAL_NARROW, gauges.trains_keep_to_their_gauge).station("D4").train(4, gauge=gauge)
    assert best_routes(made.game, made.operator, 10)[:2] == (revenue, True)
    with pytest.raises(IllegalAction, match="may not use the track"):
        made.run("D2 D4, D4 D6, D6 D8")


def test_only_the_track_that_a_tile_adds_says_whether_it_is_narrow():
    old = tile("path=a:0,b:3")
    assert gauges.adds_only_narrow(old, tile("path=a:0,b:3;path=a:1,b:4,track:narrow"))
    assert not gauges.adds_only_narrow(old, tile("path=a:0,b:3,track:dual;path=a:1,b:4,track:narrow"))
    assert not gauges.adds_only_narrow(old, old)


def test_new_track_is_reached_over_one_gauge_and_not_the_other():
    made = Board(BROAD_DUAL_NARROW).station("D4")
    longer = tile("city=revenue:40;path=a:1,b:_0,track:narrow;path=a:4,b:_0,track:dual")
    asked = (made.game, made.operator, made.laid("D8"), longer, [1])
    assert lookahead.would_reach(*asked, "broad")
    assert not lookahead.would_reach(*asked, "narrow")


def test_a_reach_spreads_from_plain_track():
    made = Board(BROAD_DUAL_NARROW | {"D4": "path=a:1,b:4"})
    found = reach.traced(made.game, made.operator, from_track=made.laid("D4").legs, skip_gauge="narrow")
    assert sorted(stop.hex.id for stop in found.stops) == ["D2", "D6"]


def test_tiles_may_join_track_of_any_gauge():
    line = {"D2": "city=revenue:10;path=a:4,b:_0", "D4": "city=revenue:20;path=a:1,b:_0,track:narrow"}
    for rules, reached in ((None, 1), (gauges.tiles_join_any_gauge, 2)):
        made = Board(line, rules).station("D2")
        assert len(reach.of(made.game, made.operator).stops) == reached


def test_shapes_are_compared_whatever_the_gauge():
    narrow, broad = tile("path=a:0,b:3,track:narrow"), tile("path=a:0,b:3;path=a:1,b:4")
    assert not narrow.fits_under(broad)
    assert gauges.as_broad(narrow).fits_under(broad)
