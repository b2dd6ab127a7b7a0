"""replay, simulate, routes and crosscheck."""

import copy
import json
import os
import signal
import subprocess
import sys
import time
from functools import cache, partial
from pathlib import Path

import pytest

from convert18 import Corpus
from convert18.simulation import simulate


@cache
def played():
    return simulate(Corpus.bundled()["18Lakes"], seed=1, players=3, optional_rules=[])


@pytest.fixture
def record():
    return copy.deepcopy(played().record())


def save(record, name="game.json"):
    Path(name).write_text(json.dumps(record))
    return name


def first_run(record):
    return next(action for action in record["actions"] if action.get("routes"))


def files_in(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def test_replay_prints_the_scores(cli, record):
    record["players"][0]["name"] = "[red]\x1b[31mEve"
    run = cli("replay", save(record))
    assert (run.status, run.err) == (0, "")
    assert f"{played().result()[str(record['players'][0]['id'])]}  [red]\\x1b[31mEve" in run.out
    assert cli("replay", "game.json", "--json").json[0]["result"] == played().result()


def test_a_raised_revenue_is_refused_with_both_figures_and_loads_on_trust(cli, record):
    action = first_run(record)
    del record["actions"][record["actions"].index(action) + 1 :]
    revenue = action["routes"][0]["revenue"]
    action["routes"][0]["revenue"] += 10
    run = cli("replay", save(record))
    assert (run.status, run.out) == (1, "")
    assert all(str(word) in run.err for word in ("game.json", action["id"], revenue, revenue + 10))
    trusted = cli("replay", "game.json", "--trust")
    assert (trusted.status, "unfinished" in trusted.out) == (0, True)


def test_a_recorded_score_is_never_taken(cli, record):
    record["result"] = dict.fromkeys(record["result"], 1)
    run = cli("replay", save(record), "--json")
    assert run.json[0]["result"] == played().result()
    assert "a score of 1" in run.err


def test_bad_files_do_not_stop_a_batch(cli, record):
    Path("a.json").write_text(json.dumps(record)[:500])
    save([], "b.json")
    save(record | {"title": "18Lake"}, "c.json")
    save(record, "d.json")
    run = cli("replay", ".", "absent.json", "--json", "-j", 1)
    assert (run.status, ["error" in entry for entry in run.json]) == (1, [True, True, True, False, True])
    assert "cut short" in run.err
    assert "Did you mean '18Lakes'" in run.err
    assert "unexpected" not in run.err


def test_simulate_is_the_same_in_one_process_in_two_and_on_a_cluster(cli):
    call = ["simulate", "18Mesa", "--games", 2, "--seed", 5, "--players", 2, "--rule", "short_game", "--json", "--out"]
    alone = cli(*call, "alone", "--jobs", 1)
    assert (alone.status, sum(alone.json["end_reasons"].values())) == (0, 2)
    assert sum(alone.json["wins_by_seat"]["2"]) >= 2
    assert sorted(files_in("alone")) == ["g_18_mesa-5.json", "g_18_mesa-6.json"]
    assert (cli(*call, "pool", "--jobs", 2).out, files_in("pool")) == (alone.out, files_in("alone"))

    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=2, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as cluster:
        clustered = cli(*call, "cluster", "--scheduler", cluster.scheduler_address)
    assert (clustered.out, files_in("cluster")) == (alone.out, files_in("alone"))


def test_a_malformed_scheduler_address_is_refused(cli):
    pytest.importorskip("distributed")
    run = cli("replay", "game.json", "--scheduler", "bogus://")
    assert (run.status, "no Dask scheduler answers at bogus://" in run.err) == (1, True)


def test_a_stuck_game_has_no_winner_and_fails_the_command(cli):
    Path("mine.py").write_text("def stumped(game): return None")
    run = cli("simulate", "18Lakes", "--seed", 4, "--player", "mine.py:stumped")
    assert (run.status, "No result, stuck: seed 4" in run.out, "Wins" in run.out) == (1, True, False)


def test_a_game_that_reaches_turn_100_has_no_winner(cli, monkeypatch):
    monkeypatch.setattr("convert18.engine.play.flow.LAST_TURN", 1)
    run = cli("simulate", "18Lakes", "--seed", 4, "--json")
    assert (run.status, run.json["no_result"], run.json["wins_by_seat"]) == (0, {"stuck": [], "turn_100": [4]}, {})


def test_simulate_with_a_users_player(cli):
    Path("mine.py").write_text(
        "def quits(game):\n"
        "    return {'type': 'end_game', 'entity': game.record()['players'][0]['id'], 'entity_type': 'player'}"
    )
    assert cli("simulate", "18Lakes", "--player", "mine.py:quits", "--json").json["actions"]["max"] == 1
    run = cli("simulate", "18Lakes", "--player", "mine.py:quit")
    assert (run.status, "Did you mean 'quits'" in run.err) == (1, True)


@pytest.mark.skipif(not hasattr(os, "killpg"), reason="needs process groups")
def test_ctrl_c_keeps_whole_files(tmp_path):
    command = [sys.executable, "-m", "convert18", "simulate", "18Lakes", "--games", "9999", "-j", "2", "--out", "."]
    heed_it = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # A shell's background jobs start out deaf to it.
    options = {"stderr": subprocess.PIPE, "text": True, "start_new_session": True, "preexec_fn": heed_it}
    with subprocess.Popen(command, cwd=tmp_path, **options) as run:
        try:
            while run.poll() is None and not any(tmp_path.glob("*.json")):
                time.sleep(0.05)
            os.killpg(run.pid, signal.SIGINT)
            assert "Traceback" not in run.communicate(timeout=30)[1]
        finally:
            run.kill()
    assert run.returncode == 130
    assert {json.loads(content)["title"] for content in files_in(tmp_path).values()} == {"18Lakes"}


def test_routes(cli, record):
    action = first_run(record)
    best = cli("routes", save(record), "--at", action["id"] - 1, "--json").json
    assert (best["optimal"], best["action"]["entity"]) == (True, action["entity"])
    assert best["revenue"] == sum(run["revenue"] for run in best["runs"])
    assert best["revenue"] >= sum(route["revenue"] for route in action["routes"])
    assert f"runs for {best['revenue']} (proven best)" in cli("routes", "game.json", "--at", action["id"] - 1).out


@pytest.mark.parametrize("at", [1, 999_999])
def test_routes_needs_a_position_where_trains_run(cli, record, at):
    run = cli("routes", save(record), "--at", at)
    assert (run.status, run.out, run.err.startswith("error: game.json: ")) == (1, "", True)


def test_crosscheck_needs_a_checkout(cli):
    run = cli("crosscheck", "--upstream", ".", "18Lakes")
    assert (run.status, "not a checkout" in run.err) == (1, True)


def test_crosscheck_takes_titles_and_games_together(cli, record, upstream, ruby):
    action = first_run(record)
    del record["actions"][record["actions"].index(action) + 1 :]
    save(record, "good.json")
    action["routes"][0]["revenue"] += 10
    save(record, "bad.json")
    call = ["crosscheck", "--upstream", upstream, "--ruby", ruby, "--players", 3, "-j", 1]
    run = cli(*call, "--json", "18Mesa", ".", "18Nowhere")
    assert (run.status, [entry["verdict"] for entry in run.json]) == (1, ["agree", "invalid", "agree", "error"])
    assert cli(*call, "good.json").status == 0


def test_a_table_never_replaces_a_game(cli, record):
    first, second = save(record, "first.json"), save(record, "second.json")
    assert cli("replay", "--csv", first, second).status == 2
    assert json.loads(Path(first).read_text()) == record


def test_a_table_of_no_games_leaves_the_earlier_one(cli):
    Path("rounds.csv").write_text("earlier")
    assert cli("replay", "missing.json", "--csv", "rounds.csv").status == 1
    assert Path("rounds.csv").read_text() == "earlier"


def test_a_finished_game_that_lacks_its_last_actions_gets_a_warning(cli, record):
    del record["actions"][20:]
    run = cli("replay", save(record))
    assert (run.status, "stop before the end" in run.err) == (0, True)


def test_render_tells_files_and_ruby_folders_from_names(cli, record):
    record["actions"] = []
    assert cli("render", save(record, "game.txt"), "--out", "board.svg").status == 0
    assert "not an 18xx.games game file" in cli("render", save(None), "--out", "board.svg").err
    Path("g_mine").mkdir()
    Path("g_mine/game.rb").touch()
    assert "g_mine/game.rb" in cli("render", "g_mine", "--out", "map.svg").err


def test_a_title_file_cannot_steer_a_game_out_of_its_folder(cli):
    Path("generated").mkdir()
    save(Corpus.bundled()["18Lakes"].data.document | {"folder": "../stray"}, "generated/g_18_lakes.json")
    cli("simulate", "g_18_lakes", "--out", "games")
    assert not list(Path().glob("stray*"))


def test_a_users_player_can_import_the_files_beside_it(cli, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    Path("my_moves.py").write_text("END = {'type': 'end_game', 'entity': 1, 'entity_type': 'player'}")
    Path("mine.py").write_text("from my_moves import END\ndef quits(game): return END")
    assert cli("simulate", "18Lakes", "--player", "mine.py:quits").status == 0


def test_crosscheck_needs_a_finite_timeout(cli):
    assert cli("crosscheck", "18Lakes", "--timeout", "inf").status == 2
