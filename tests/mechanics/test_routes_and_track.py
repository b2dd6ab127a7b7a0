"""The small rules of routes and track, on boards drawn for each."""

from functools import partial

import pytest
from boards import Board, row, stop

from convert18 import IllegalAction
from convert18.engine.board.tiles import tile_at
from convert18.kit import abilities, upgrades
from convert18.mechanics import bonuses, connection_runs, gauges, meeting_routes, named_upgrades, places, stubs
from convert18.solver import best_routes
from convert18.title.tile import Tile

TWIN_TOWNS = "town=revenue:10;town=revenue:10;path=a:1,b:_0;path=a:_0,b:_1;path=a:_1,b:4"


def tile(code, rotation=0):
    return tile_at(Tile.from_code("new", "yellow", code), rotation)


@pytest.mark.parametrize(("once_a_hex", "revenue"), [(True, 70), (False, 100)])
def test_a_hex_bonus_is_paid_for_the_hex_or_for_each_stop_on_it(once_a_hex, revenue):
    made = Board({**row(("city", 20)), "D4": TWIN_TOWNS}, partial(bonuses.hex_bonuses, once_a_hex=once_a_hex))
    made.station("D2").train(3)
    abilities.grant(made.game, abilities.new(made.operator, "hex_bonus", hexes=("D4",), amount=30))
    assert best_routes(made.game, made.operator, 10).revenue == revenue


@pytest.mark.parametrize(("rules", "revenue"), [(None, 40), (bonuses.one_stop_a_hex, 30)])
def test_a_route_may_be_held_to_one_stop_of_a_hex(rules, revenue):
    made = Board({**row(("city", 20)), "D4": TWIN_TOWNS}, rules).station("D2").train(3)
    assert best_routes(made.game, made.operator, 10).revenue == revenue


def test_routes_that_must_meet_share_a_stop():
    made = Board(row(*[("city", 20)] * 4), meeting_routes.routes_must_meet)
    made.station("D4").station("D6").train(2).train(2)
    assert made.run("D2 D4", "D4 D6").revenue == 80
    with pytest.raises(IllegalAction, match="must meet"):
        made.run("D2 D4", "D6 D8")


def test_a_run_that_must_connect_gives_up_a_better_route():
    def rules(book):
        connection_runs.one_train_must_connect(
            book,
            lambda game, operator: (game.rules.hexes["D4"], game.rules.hexes["D2"]),
            lambda game, route: {each.hex.id for each in route.stops} == {"D2", "D4"},
        )

    made = Board(row(("city", 10), ("city", 20), ("city", 60)), rules).station("D4").train(2)
    best = best_routes(made.game, made.operator, 10)
    assert (best.revenue, best.optimal) == (30, True)
    with pytest.raises(IllegalAction, match="from the home to the destination"):
        made.run("D4 D6")


def test_a_tile_must_have_an_exit_at_a_stub():
    made = Board({"D6": "stub=edge:1"}, stubs.stubs_must_be_joined)
    turned = (tile("path=a:0,b:3", rotation) for rotation in range(3))
    objections = [upgrades.rotation_objection(made.game, made.laid("D6"), each, made.operator) for each in turned]
    assert [each is None for each in objections] == [False, True, False]


def test_a_tile_that_changes_the_stops_keeps_the_exits_and_stays_on_the_map():
    made = Board({"D6": stop("town", 10, 1, 4)})
    objection = partial(named_upgrades.exits_objection, made.game, made.laid("D6"))
    assert objection(tile(stop("city", 20, 1, 2, 4))) is None
    assert "keep the exits" in objection(tile(stop("city", 20, 1, 2)))
    hex = made.laid("D6").hex
    made.game.neighbors[hex] = (*hex.adjacent[:2], None, *hex.adjacent[3:])
    assert "off the map" in objection(tile(stop("city", 20, 1, 2, 4)))


def test_the_gauge_at_an_edge_is_that_of_the_track_there():
    crossing = tile("path=a:0,b:3;path=a:1,b:4,track:narrow")
    assert [gauges.at_edge(crossing, edge) for edge in range(3)] == ["broad", "narrow", None]


def test_only_cities_with_a_free_slot_have_room_for_a_home():
    made = Board(row(*[("city", 20)] * 3))
    made.station("D4", owner=made.rival)
    with_room = partial(places.hexes_with_room, made.game, made.operator)
    assert [hex.id for hex in with_room()] == ["D2", "D6"]
    assert [hex.id for hex in with_room(made.laid(name).cities[0] for name in ("D4", "D6"))] == ["D6"]
