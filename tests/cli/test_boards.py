"""Boards entered by hand, on the command line and in Python."""

import json
from itertools import pairwise
from pathlib import Path

import digests
import jsonschema
import pytest

from convert18 import Board, BoardError, Corpus
from convert18.resources import SCHEMAS
from convert18.simulation import simulate

# A line from E1 (20, or 40 in brown) through D4 (20) to D8 (30).
LINE = {
    "title": "18Lakes",
    "phase": "3",
    "tiles": {"D2": "8:4", "D4": "57:1", "D6": "9:1"},
    "tokens": {"BEL": ["D8"]},
    "trains": {"BEL": ["3"]},
}


def saved(**changes):
    Path("board.json").write_text(json.dumps(LINE | changes), encoding="utf-8")
    return "board.json"


def before_runs(corpus, record, trust=False):
    games = [game.copy() for game in corpus.replay(record, trust=trust)]
    return [game for game, after in pairwise(games) if after.last_action["type"] == "run_routes"]


@pytest.mark.parametrize(
    ("changes", "revenue"),
    [
        ({}, 70),
        ({"phase": "5"}, 90),
        ({"trains": {"BEL": ["2"]}}, 50),
        ({"tokens": {"BEL": ["D4"]}, "trains": {"BEL": ["2"] * 9}}, 90),
        ({"tokens": {"BEL": ["D8"], "FEN": ["D4-0"]}}, 50),
        ({"tokens": {"BEL": ["D8"], "nobody": ["D4"]}}, 50),
        ({"tokens": {"BEL": ["D8"], "nobody": ["D4:neutral"]}}, 70),
        ({"tokens": {"BEL": ["D8", "D4:beside"], "FEN": ["D4"]}}, 70),
        ({"tokens": {}}, 0),
        ({"title": "18lakes", "phase": 3, "tokens": {"bel": [" d8 "]}, "trains": {"Bel": [3]}}, 70),
    ],
)
def test_the_best_run_on_a_board(cli, changes, revenue):
    answer = cli("routes", saved(**changes), "--corporation", "BEL", "--json").json
    assert (answer["revenue"], answer["optimal"]) == (revenue, True)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"phase": "9"}, "phase: 18Lakes has no phase '9'. It has 2, 3, 4, 5, 6, D."),
        ({"tiles": {"Z99": "9:1"}}, "tiles.Z99: 18Lakes has no hex 'Z99'"),
        ({"tiles": {"D6": "999:1"}}, "tiles.D6: 18Lakes has no tile '999'"),
        ({"tiles": {"D6": "9:6"}}, "tiles.D6: there is no rotation '6'"),
        ({"tiles": {"D6": 9}}, "tiles.D6: '9' has no rotation"),
        ({"tiles": {"D6": "9:1", "d6": "9:2"}}, "D6 has two tiles"),
        ({"tokens": {"BEL": ["D6"]}}, "tokens.BEL: tile 9 on D6 has no city"),
        ({"tokens": {"BEL": ["D8-1"]}}, "D8 has no city 'D8-1': write D8-0 (towards D6 and C9)"),
        ({"tokens": {"BEL": ["B10"]}}, "B10 has several cities: write one of B10-0, B10-1"),
        ({"tokens": {"BEL": ["D8"], "FEN": ["D8"]}}, "tokens.FEN: D8-0 is full (BEL)"),
        ({"tokens": {"BEL": ["E1", "E1"]}}, "BEL has two tokens in E1-0"),
        ({"tokens": {"BEL": ["D8:big"]}}, "no kind of token 'big'"),
        ({"trains": {"BEL": ["7"]}}, "trains.BEL: 18Lakes has no train '7'"),
        ({"trains": {"PRR": ["2"]}}, "has no corporation 'PRR'"),
        ({"trains": {"BEL": "2"}}, 'trains.BEL: "2" is not of type "array"'),
        ({"trains": {"BEL": ["2"], "FEN": ["2"]}}, "name the corporation to run: BEL, FEN"),
        ({"companies": {"BEL": ["PT"], "FEN": ["PT"]}}, "PT already belongs to BEL"),
        ({"token": {}}, "a board has no key 'token'. Did you mean 'tokens'?"),
    ],
)
def test_a_mistake_is_named(cli, changes, message):
    run = cli("routes", saved(**changes))
    assert run.status == 1 and "board.json: " in run.err and message in " ".join(run.err.split())


def test_a_hex_typed_twice_is_not_taken_silently(tmp_path):
    (tmp_path / "board.json").write_text(json.dumps(LINE).replace('"D6"', '"D4"'), encoding="utf-8")
    with pytest.raises(BoardError, match="'D4' stands twice in tiles"):
        Corpus.bundled().load_board(tmp_path / "board.json")


def test_a_marker_that_does_nothing_is_pointed_out(cli):
    assert "the marker 'mien' is no company's" in cli("routes", saved(markers={"D6": ["mien"]})).err


def test_a_board_and_its_run_are_drawn(cli):
    assert cli("render", saved(), "--out", "board.svg").status == 0
    assert cli("routes", "board.json", "--out", "run.svg").status == 0
    assert cli("routes", "board.json", "--out", "run.html").status == 0
    bare, with_run, page = (Path(name).read_text(encoding="utf-8") for name in ("board.svg", "run.svg", "run.html"))
    assert "BEL" in bare and len(with_run) > len(bare) and "BEL runs for 70" in page and "<svg" in page


def test_a_games_position_is_written_as_a_board(cli):
    corpus = Corpus.bundled()
    game = before_runs(corpus, simulate(corpus["18Lakes"], 1).record(), trust=True)[-1]
    Path("game.json").write_text(json.dumps(game.record()), encoding="utf-8")
    assert cli("routes", "game.json", "--write-board", "game.json").status == 1
    assert "warning" not in cli("routes", "game.json", "--write-board", "board.json").err
    schema = json.loads((SCHEMAS / "board.schema.json").read_bytes())
    jsonschema.validate(json.loads(Path("board.json").read_bytes()), schema)
    typed = cli("routes", "board.json", "--corporation", game.acting.id, "--json").json
    assert typed["revenue"] == cli("routes", "game.json", "--json", "--out", "run.svg").json["revenue"] > 0


def test_nothing_is_removed_by_chance(imported):
    """With three players, most games of 1846 lack the steamboat or one of these corporations."""
    corpus = Corpus(imported("g_1846"))
    for sym in ("ERIE", "GT", "NYC", "PRR", "C&O", "B&O", "IC"):
        form = {"title": 1846, "players": 3, "phase": "I", "tokens": {sym: ["B16"]}, "trains": {sym: ["3/5"]}}
        form["tiles"] = {"B16": "57:1"}
        plain = corpus.load_board(form).best_routes().revenue
        mail = corpus.load_board(form | {"companies": {sym: ["MAIL"]}}).best_routes().revenue
        assert plain > 0 and mail == plain + 20


@pytest.mark.parametrize(
    ("folder", "name"), [("g_1846", "1846/3099"), ("g_1817", "1817/15528"), ("g_1822", "1822/33845")]
)
def test_a_real_position_keeps_its_best_run(upstream, imported, folder, name):
    corpus, record = Corpus(imported(folder)), digests.recorded_game(upstream, name)
    runs = [action["id"] for action in digests.counted_actions(record) if action["type"] == "run_routes"]
    game = corpus.load_game(record, trust=True, at=runs[len(runs) // 2])
    assert Board.of(game).warnings == []


def test_what_a_board_cannot_hold_is_said(upstream, imported):
    corpus = Corpus(imported("g_18_usa"))
    record = digests.recorded_game(upstream, digests.recorded_games(upstream, corpus, "g_18_usa")[0])
    runs = [action["id"] for action in digests.counted_actions(record) if action["type"] == "run_routes"]
    warnings = Board.of(corpus.load_game(record, trust=True, at=runs[len(runs) // 2])).warnings
    assert any("on the board, which cannot hold: " in warning for warning in warnings)


def test_a_pullman_is_attached_where_it_earns_most(upstream, imported):
    corpus = Corpus(imported("g_1822"))
    form = Board.of(corpus.load_game(digests.recorded_game(upstream, "1822/33845"), trust=True), 0).to_dict()
    alone, with_car = (corpus.load_board(form | {"trains": {"LNWR": fleet}}) for fleet in (["3"], ["3", "P+"]))
    best = with_car.best_routes()
    assert best.optimal and best.revenue > alone.best_routes().revenue and with_car.svg(best) != with_car.svg()


def test_a_station_that_comes_with_a_tile_is_there_unless_its_owner_is_listed(imported):
    corpus, form = Corpus(imported("g_1867")), {"title": "1867", "phase": "8", "tiles": {"L12": "639:0"}}
    board = corpus.load_board(form)
    assert ">CN<" in board.svg() and "tile 639 comes with a station of CN on L12" in board.warnings[0]
    board = corpus.load_board(form | {"tokens": {"CN": []}})
    assert ">CN<" not in board.svg() and board.warnings == []
