"""Files as people keep them, and files that no command may replace."""

import gzip
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from tables import BUNDLED, first_operating_round

from convert18 import IllegalAction, RecordError
from convert18.records import dumps
from convert18.resources import BUNDLED_SOURCES

posix = pytest.mark.skipif(os.name != "posix", reason="needs links and modes")

GAME = dumps(first_operating_round().record())
TITLE = json.dumps(BUNDLED["18Lakes"].data.document | {"name": "18Ponds", "folder": "g_18_ponds"})


def keep(text, name):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress(text.encode()) if path.suffix.lower() == ".gz" else text.encode())
    return path


@pytest.mark.parametrize("ending", [".JSON", ".json.gz", ".Json.GZ"])
def test_other_endings_count_as_json(cli, ending):
    game, title = keep(GAME, f"games/a{ending}"), keep(TITLE, f"titles/g_18_ponds{ending}")
    assert [entry["title"] for entry in cli("replay", "games", game, "--json", "-j", 1).json] == ["18Lakes"] * 2
    assert "1 of 1 file valid" in cli("validate", "titles").err
    assert cli("show", "18ponds", "--corpus", "titles", "--json").json["folder"] == "g_18_ponds"
    for subject, out in ((game, "a.svg"), (title, "b.svg"), ("titles", "gallery")):
        assert cli("render", subject, "--out", out).status == 0
    assert Path("gallery/g_18_ponds.svg").is_file()
    assert cli("replay", "--csv", f"b{ending}", game).status == 2
    assert "No such file" in cli("play", f"absent{ending}").err


def test_hidden_folders_are_passed_over_unless_named(cli):
    for name in ("games/a.json", "games/.ipynb_checkpoints/a.json", "games/._a.json", "games/b.json/a.json"):
        keep(GAME, name)
    assert len(cli("replay", "games", "--json", "-j", 1).json) == 2
    assert len(cli("replay", "games/.ipynb_checkpoints", "--json").json) == 1


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("replay - game.json -j 2", "2 of 2 games verified"),
        ("routes -", "runs for"),
        ("render - --out board.svg", "wrote board.svg"),
        ("play -", "The game is in g_18_lakes-game-1.json"),
        ("validate -", "1 of 1 file valid"),
    ],
)
def test_standard_input(tmp_path, call, words):
    keep(GAME, tmp_path / "game.json")
    command, text = [sys.executable, "-m", "convert18", *call.split()], TITLE if "validate" in call else GAME
    run = subprocess.run(command, input=text, cwd=tmp_path, capture_output=True, text=True)
    assert (run.returncode, words in run.stdout + run.stderr) == (0, True)


def test_python_takes_a_path_and_names_it_in_errors(tmp_path):
    path = keep(GAME, tmp_path / "game.json.gz")
    assert BUNDLED.load_game(str(path)).record() == list(BUNDLED.replay(path))[-1].record() == json.loads(GAME)
    with pytest.raises(IllegalAction, match=r"game\.json\.gz: action 1: "):
        BUNDLED.load_game(keep(GAME.replace('"price": 20', '"price": 1'), path))
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(RecordError, match="cut short"):
        BUNDLED.load_game(path)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (GAME + GAME, "several games"),
        (f"[{GAME}, {GAME}]", "several games"),
        (f'{{"games": [{GAME}, {GAME}]}}', "several games"),
        ('{"id": 5, "description": "League ', "Download button of 18xx.games cuts a game at its first '#': use Copy"),
        ('{"id": 5, "description": "League \n', "use Copy"),
        (json.dumps(json.loads(GAME) | {"actions": []}), "no actions, so there is nothing to verify"),
    ],
    ids=["lines", "list", "site's list", "download", "download, edited", "no actions"],
)
def test_what_is_not_one_whole_game_is_named(cli, text, words):
    run = cli("replay", keep(text, "game.json"))
    assert (run.status, run.out, words in run.err) == (1, "", True)


@posix
@pytest.mark.parametrize("link", [os.symlink, os.link])
@pytest.mark.parametrize(
    ("source", "output", "call"),
    [
        ("game.json", "out.csv", "replay game.json --csv out.csv"),
        ("game.json", "out.csv", "replay game.json --csv absent/../out.csv"),
        ("game.json", "out.html", "render game.json --out out.html"),
        ("game.json", "out.svg", "render out.svg --out ./out.svg"),
        ("game.json", "out.svg", "play game.json --picture out.svg"),
        ("game.json", "out.json", "play 18Lakes --out absent/../out.json"),
        ("titles/g_18_ponds.json", "out.csv", "replay game.json --corpus titles --csv out.csv"),
        ("titles/g_18_ponds.json", "out.svg", "render 18Ponds --corpus titles --out out.svg"),
        ("titles/g_18_ponds.json", "g_18_ponds.svg", "render titles --out ."),
        ("titles/g_18_ponds.json", "g_18_ponds-1.json", "simulate 18Ponds --corpus titles --out ."),
        ("g_18_mesa/game.rb", "g_18_mesa.json", "import g_18_mesa --out ."),
    ],
)
def test_no_command_replaces_its_input(cli, link, source, output, call):
    keep(GAME, "game.json")
    keep(TITLE, "titles/g_18_ponds.json")
    shutil.copytree(BUNDLED_SOURCES / "g_18_mesa", "g_18_mesa")
    before = Path(source).read_bytes()
    link(source, output)
    run = cli(*call.split())
    assert (run.status in (1, 2), output in run.err or "--picture" in run.err) == (True, True)
    assert Path(source).read_bytes() == Path(output).read_bytes() == before


def test_a_read_only_file_is_not_replaced(cli):
    keep("mine", "map.svg").chmod(0o444)
    run = cli("render", "18Lakes", "--out", "map.svg")
    assert (run.status, "read-only" in run.err, Path("map.svg").read_text()) == (1, True, "mine")
