"""More than one reach for an operator."""

from boards import Board, row

from convert18.engine.board import stations
from convert18.engine.stock import operators
from convert18.engine.track import reach
from convert18.simulation.conformance import stale_answer

LINE = row(*[("city", 20)] * 4)
NARROW_FROM_D4 = LINE | {
    "D4": "city=revenue:20;path=a:1,b:_0;path=a:4,b:_0,track:narrow",
    "D6": "city=revenue:20;path=a:1,b:_0,track:narrow",
}


def places(found):
    return sorted(stop.hex.id for stop in found.stops)


def test_a_reach_through_tokens_is_kept_beside_the_usual_one():
    made = Board(LINE).station("D2")
    made.station("D4", owner=made.rival)
    free = reach.traced(made.game, made.operator, through_tokens=True)
    assert places(reach.of(made.game, made.operator)) == places(reach.traced(made.game, made.operator)) == ["D2", "D4"]
    assert places(free) == ["D2", "D4", "D6", "D8"]
    assert reach.traced(made.game, made.operator, through_tokens=True) is free


def test_a_reach_for_each_gauge():
    made = Board(NARROW_FROM_D4).station("D4")
    assert places(reach.traced(made.game, made.operator, skip_gauge="narrow")) == ["D2", "D4"]
    assert places(reach.traced(made.game, made.operator, skip_gauge="broad")) == ["D4", "D6"]


def test_a_title_closes_a_gauge_to_an_operator():
    def no_narrow(book):
        book.replace(reach.closed_track, lambda game, operator: reach.track_of_gauge(game, "narrow"))

    made = Board(NARROW_FROM_D4, no_narrow).station("D6")
    assert not reach.can_run(made.game, made.operator)
    assert places(reach.traced(made.game, made.operator)) == ["D6"]
    assert places(reach.traced(made.game, made.operator, avoid=())) == ["D2", "D4", "D6"]


def test_a_reach_from_a_home_with_no_station_follows_the_board_and_the_charter():
    made = Board(LINE)
    game, operator = made.game, made.operator

    def from_home(name):
        operators.amend(game, operator, homes=(name,), home_cities=(None,))
        return places(reach.traced(game, operator, starts=reach.home_stops(game, operator)))

    assert from_home("D2") == ["D2", "D4", "D6", "D8"]
    made.station("D6", owner=made.rival)
    assert (from_home("D2"), from_home("D8")) == (["D2", "D4", "D6"], ["D6", "D8"])
    assert stale_answer(game) is None
    kept = game.reaches
    stations.lift(game, game.tokens[made.rival][-1])
    game.reaches = kept
    assert stale_answer(game) == "a remembered reach is stale"


def test_a_loop_back_to_a_stop_does_not_open_its_track_of_the_other_gauge():
    junction = "town=revenue:10;path=a:1,b:_0;path=a:3,b:_0;path=a:4,b:_0;path=a:0,b:_0,track:narrow"
    loop = {"D4": junction, "D6": "path=a:1,b:2", "C5": "path=a:5,b:0"}
    made = Board(LINE | loop | {"E3": "city=revenue:50;path=a:3,b:_0,track:narrow"}).station("D2")
    assert places(reach.of(made.game, made.operator)) == ["D2", "D4", "E3"]
    assert places(reach.traced(made.game, made.operator, skip_gauge="narrow")) == ["D2", "D4"]
