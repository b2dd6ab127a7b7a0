from itertools import combinations

import pytest

from convert18.render import tile_svg
from convert18.render.arrangement import arrange
from convert18.render.shapes import Frame
from convert18.render.space import Space
from convert18.title import Tile
from convert18.title.geometry import STEPS, opposite


def arranged(code, frame):
    return arrange(Tile.from_code("x", "gray", code), frame)


@pytest.mark.parametrize("layout", STEPS)
@pytest.mark.parametrize("edge", range(6))
def test_lanes_meet_their_neighbours(layout, edge):
    frame = Frame(layout == "pointy")
    here = arranged("path=a:0,b:2,a_lane:3.0", Frame(frame.pointy, rotation=edge))
    there = arranged(f"junction;path=a:_0,b:{opposite(edge)},b_lane:3.2", frame)
    across = frame.centre(*STEPS[layout][edge])
    assert here.lines[0].curve.start == pytest.approx(there.lines[0].curve.start + across)


@pytest.mark.parametrize("rotation", range(6))
@pytest.mark.parametrize(
    "code",
    [
        "city=revenue:0;city=revenue:0;town=revenue:0",
        "town=revenue:10;town=revenue:10;path=a:0,b:_0;path=a:3,b:_0;path=a:1,b:_1;path=a:4,b:_1",
        "city=revenue:10,slots:2;city=revenue:10,slots:2;path=a:0,b:_0;path=a:1,b:_0;path=a:2,b:_1;path=a:3,b:_1",
        ";".join(f"city=revenue:10;path=a:{n},b:_{n}" for n in range(6)),
    ],
)
def test_stops_stay_inside_and_apart_and_their_track_reaches_them(code, rotation):
    frame = Frame(False, rotation)
    found = arranged(code, frame)
    assert all(frame.margin(disc) >= place.radius for place in found.places for disc in place.discs)
    for one, other in combinations(found.places, 2):
        assert min(abs(a - b) for a in one.discs for b in other.discs) >= one.radius + other.radius
    for line in found.lines:
        assert line.curve.end == pytest.approx(found.places[line.path.nodes[0]].point)


def test_a_stop_keeps_off_track_that_passes_it_by():
    found = arranged("city=revenue:10;path=a:1,b:_0;path=a:0,b:3", Frame(False))
    [city] = found.places
    assert min(abs(point - city.point) for point in found.lines[1].curve.points(2)) > city.radius + 5


def test_signs_are_not_put_on_each_other():
    space = Space(pointy=True)
    first, second = space.claim(60, 20, 0), space.claim(60, 20, 0)
    assert first == 0
    assert abs(second.imag) >= 20


@pytest.mark.parametrize(
    "part",
    [
        *("city=revenue:0,slots:7", "pass=revenue:0", "halt=symbol:H", "town=revenue:0,boom:1", "stub=edge:1"),
        *("offboard=revenue:yellow_10|diesel_90,rows:2", "label=Q", "future_label=label:Q,color:green"),
        *("upgrade=cost:10,terrain:lava", "border=edge:1,type:water", "border=edge:1", "icon=image:x/y"),
        *("partition=a:0+,b:3-,type:water", "frame=color:red,color2:blue", "stripes=color:brown"),
        *("path=a:0,b:3,track:future", "junction;path=a:0,b:_0,terminal:1"),
    ],
)
def test_every_part_leaves_a_mark(part):
    assert tile_svg(Tile.from_code("x", "gray", part)) != tile_svg(Tile("x", "gray"))


def test_gauges_look_different():
    gauges = ("broad", "narrow", "dual", "thin", "future")
    assert len({tile_svg(Tile.from_code("x", "gray", f"path=a:0,b:3,track:{gauge}")) for gauge in gauges}) == 5
