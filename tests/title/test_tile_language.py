import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from convert18.title import Tile, TileSyntaxError, format_tile, parse_tile
from convert18.title.geometry import Axes, position
from convert18.title.market import CELL_TYPES, parse_cell
from convert18.title.tile import End
from convert18.title.tile_language import KEYS


def test_lanes_count_as_parts_and_junctions_as_nodes():
    tile = Tile.from_code("x", "gray", "path=a:0,b:3,lanes:2;junction;town=revenue:10;city=revenue:30;path=a:1,b:_2")
    assert [(stop.index, stop.node) for stop in tile.stops] == [(3, 1), (4, 2)]
    assert (tile.paths[0].a, tile.paths[0].b) == (End(0, None, 2, 0), End(3, None, 2, 1))
    assert tile.nodes[tile.paths[2].b.node] is tile.cities[0]


@pytest.mark.parametrize(
    ("code", "last_part", "mistake"),
    [
        ("junction;path=a:1,b:_0border=edge:4", {"kind": "path", "a": 1, "b": "_0"}, "missing_semicolon"),
        ("path=a:6,b:2", {"kind": "path", "a": 0, "b": 2}, "bad_value"),
        ("city=revenue=40", {"kind": "city", "revenue": 0}, "missing_semicolon"),
        ("town=revenue:yellow_10", {"kind": "town", "revenue": 0}, "bad_value"),
        ("icon=image:x,sticky:0", {"kind": "icon", "image": "x", "sticky": True}, "bad_value"),
        ("city=revenue:10,slot:2", {"kind": "city", "revenue": 10}, "unknown_key"),
        ("offboard=revenue:10,groups:A,B", {"kind": "offboard", "revenue": 10, "groups": ["A", "B"]}, "pages_only"),
    ],
)
def test_tolerated_mistakes_are_read_and_reported(code, last_part, mistake):
    mistakes = []
    assert parse_tile(code, mistakes.append)[-1] == last_part
    assert mistakes[0].kind == mistake


@pytest.mark.parametrize("code", ["cty=revenue:0", "city=slots:2", "path=a:0,b:_0", "path=a:0,b", "junction;;junction"])
def test_text_that_is_no_tile_is_refused(code):
    with pytest.raises(TileSyntaxError):
        parse_tile(code)


VALUES = st.sampled_from(["0", "1", "2", "7", "_0", "2.1", "3+", "a|b", "yellow_10|green_20", "red_5|", "x", "|"])
PARTS = st.sampled_from(sorted(KEYS)).flatmap(
    lambda kind: st.fixed_dictionaries(
        dict.fromkeys(KEYS[kind][:2], VALUES), optional=dict.fromkeys(KEYS[kind][2:], VALUES)
    ).map(lambda values: f"{kind}=" + ",".join(f"{key}:{value}" for key, value in values.items()))
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(PARTS, max_size=3).map(";".join) | st.text("path=a:b,;_0|."))
def test_whatever_parses_survives_a_round_trip(code):
    parts = []
    with contextlib.suppress(TileSyntaxError):
        parts = parse_tile(code)
    assert parse_tile(format_tile(parts)) == parts
    assert len(Tile.from_json("x", "gray", parts).parts) == len(parts)


def test_market_cells():
    assert len(CELL_TYPES) == 28
    assert parse_cell("60yP") == {"price": 60, "types": ["no_cert_limit", "par_overlap"]}
    assert parse_cell("") is None


@pytest.mark.parametrize(
    ("coordinate", "place"), [("A1", (0, 0)), ("AB3", (27, 2)), ("b0", (-2, -1)), ("C-1", (2, -2))]
)
def test_coordinates(coordinate, place):
    assert position(coordinate, Axes.usual("flat")) == place
    assert position(coordinate, Axes.usual("pointy")) == place[::-1]
