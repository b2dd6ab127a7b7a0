"""The examples of the release's manual run, on the corpus and the game files that it wrote."""

import doctest
import io
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from released import RELEASE, examples, game_file

from convert18 import Corpus
from convert18.cli import main
from convert18.resources import BUNDLED_SOURCES

# These need the network, a checkout, or a title of the reader's own.
NOT_AT_HAND = re.compile(r"https:|18xx|1830|g_18_mine|crosscheck|TITLE")


def commands_of(page):
    text = (RELEASE / "manual" / page).read_text(encoding="utf-8")
    commands = re.findall(r"(?:^|^\$ |\.venv/bin/)convert18 (.*)", text, re.MULTILINE)
    return [command.replace("--games 20", "--games 1") for command in commands if not NOT_AT_HAND.search(command)]


def run(example, **names):
    exec(example, names)
    return names


@pytest.fixture(autouse=True)
def readers_folder(tmp_path, monkeypatch):
    shutil.copytree(BUNDLED_SOURCES, tmp_path / "vendor_titles")
    shutil.copytree(RELEASE / "generated", tmp_path / "generated")
    shutil.copy(RELEASE / "games/g_18_lakes.json", tmp_path / "my_game.json")
    (tmp_path / "more_games").mkdir()
    shutil.copy(RELEASE / "games/g_18_mesa.json", tmp_path / "more_games")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("CONVERT18_CORPUS", raising=False)
    monkeypatch.setattr("sys.stdin", io.StringIO())


@pytest.mark.parametrize("folder", ["g_18_lakes", "g_18_mesa"])
def test_its_games_replay_on_its_corpus_and_on_todays(folder):
    record = game_file(folder)
    for corpus in (Corpus("generated"), Corpus()):
        game = corpus.load_game(record)
        assert (game.finished, game.result(), game.warnings) == (True, record["result"], [])


def test_its_corpus_is_valid():
    assert main(["validate", "generated"]) == 0


@pytest.mark.parametrize("page", ["readme.md", "python.md"])
def test_doctests(page):
    outcome = doctest.testfile(str(RELEASE / "manual" / page), module_relative=False, encoding="utf-8")
    assert (outcome.failed, outcome.attempted > 0) == (0, True)


@pytest.mark.parametrize(("page", "count"), [("readme.md", 7), ("commands.md", 8), ("pictures.md", 5)])
def test_commands(page, count):
    commands = commands_of(page)
    assert len(commands) == count
    for command in commands:
        assert main(shlex.split(command, comments=True)) == 0, command


def test_a_player_of_ones_own():
    timid = run(examples("commands.md", "python")[0])["timid"]
    game = Corpus("generated")["18Lakes"].new_game(3)
    game.apply(timid(game))
    assert game.last_action["type"] == "pass"


def test_a_batch_on_an_executor():
    script = examples("commands.md", "python")[1].replace("range(100)", "range(1)")
    Path("batch.py").write_text(script, encoding="utf-8")
    printed = subprocess.run([sys.executable, "batch.py"], capture_output=True, text=True, check=True).stdout
    assert re.fullmatch(r"0 (bank|bankrupt|stock_market)\n", printed)


def test_importing():
    (example,) = examples("importing.md", "python")
    assert run(example)["folder"].name == "g_18_mesa"


def test_the_title_format():
    (document,) = examples("title-format.md", "json")
    Path("generated/g_1899.json").write_text(document, encoding="utf-8")
    setup = Corpus("generated")["1899"].setup(players=2, optional_rules=["long_game"])
    assert [train.name for train in setup.trains] == ["2", "3", "D"]
    assert setup.to_dict()["money"]["players"] == [600, 600]


def test_the_best_run():
    record = game_file("g_18_lakes")
    game = Corpus("generated").load_game(record, at=412)
    best = run(examples("routes.md", "python")[0], game=game)["best"]
    assert (best.optimal, best.revenue) == (True, sum(route["revenue"] for route in record["actions"][412]["routes"]))
    assert game.last_action["type"] == "run_routes"


def test_drawing_a_position():
    (example,) = examples("pictures.md", "python")
    assert "navy" in run(example)["picture"]


def test_cross_checking(upstream, ruby, capsys):
    (example,) = examples("crosscheck.md", "python")
    run(example.replace('"18xx"', repr(str(upstream))))
    assert "agree" in capsys.readouterr().out.lower()
