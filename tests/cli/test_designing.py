"""`new`, titles that are given by their path, and the manual's page for designers."""

import io
import json
import re
import shlex
from pathlib import Path

import pytest

from convert18 import Corpus

PAGE = Path(__file__).resolve().parents[2] / "docs/designing.md"
AWKWARD_NAME = "Bob's #{exit} \\ $module <b>"


def edit(file, old, new):
    text = Path(file).read_text(encoding="utf-8")
    assert old in text
    Path(file).write_text(text.replace(old, new), encoding="utf-8")


def test_the_manual_leads_from_new_to_a_report_and_an_export(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO())
    for kind, block in re.findall(r"```(console|diff)\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL):
        for old, new in re.findall(r"^-(.*)\n\+(.*)", block, re.MULTILINE) if kind == "diff" else ():
            edit("g_18_valley/game.rb", old, new)
        for command, printed in re.findall(r"^\$ convert18 (.*)\n((?:[^$].*\n)*)", block, re.MULTILINE):
            run = cli(*shlex.split(command), *(["--jobs", 1] if command.startswith("simulate") else []))
            assert (run.status, "warning:" in run.err + run.out) == (command.startswith("diff"), False), command
            assert run.out == printed or not printed
    assert Path("balance.html").read_text(encoding="utf-8").count("<svg") > 10
    assert json.loads(Path("valley-4p.json").read_text())["money"]["players"] == [350] * 4


@pytest.mark.parametrize(
    ("name", "folder"),
    [
        ("18AB", "g_18_ab"),
        ("1999: Éire's côte", "g_1999_eires_cote"),
        ("東京 18", "g_18_titlecf19f2"),
        ("../..", "g_title[0-9a-f]{6}"),
        (AWKWARD_NAME, "g_bobs_exit_module_b"),
    ],
)
def test_a_new_title_keeps_its_name_as_text(cli, name, folder):
    written = Path(cli("new", name, "--out", "designs").out.strip())
    assert (written.parent.name, bool(re.fullmatch(folder, written.name))) == ("designs", True)
    assert cli("show", written, "--json").json["title"] == name


def test_ruby_agrees_on_a_new_title_and_its_game(cli, upstream, ruby):
    folder = cli("new", AWKWARD_NAME).out.strip()
    cli("simulate", folder, "--out", "games")
    run = cli("crosscheck", folder, "games", "--source", folder, "--upstream", upstream, "--ruby", ruby, "-j", 1)
    assert (run.status, "2 of 2 agree" in run.err) == (0, True)


@pytest.mark.parametrize("name", ["", " ", "two\nlines", "x" * 101])
def test_what_is_no_name_is_refused(cli, name):
    assert (cli("new", name).status, list(Path().iterdir())) == (1, [])


@pytest.mark.parametrize("taken", ["g_18_a", "g_18_a.rb"])
def test_new_replaces_nothing(cli, taken):
    Path(taken).write_text("mine")
    run = cli("new", "18A")
    assert (run.status, f"{taken} exists" in run.err) == (1, True)
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [(taken, "mine")]


@pytest.mark.parametrize("path", ["d", "d/g_18_a", "d/g_18_a/", "d/g_18_a.rb", "d/g_18_a/map.rb", "j/g_18_a.json"])
def test_a_title_is_found_by_its_path(cli, path):
    cli("new", "18A", "--out", "d")
    cli("import", "d", "--out", "j")
    assert cli("rules", path, "--json").json["title"] == "18A"
    assert cli("render", path, "--out", "map.svg").status == 0


def test_a_path_that_holds_no_one_title_says_so(cli):
    cli("new", "18A", "--out", "d")
    cli("new", "18B", "--out", "d")
    assert "d holds 2 titles" in cli("show", "d").err
    assert "d/g_18_c: there is no such file or folder" in cli("show", "d/g_18_c").err
    assert "no title is called" in cli("show", "x" * 5000).err


def test_a_name_comes_before_a_folder_and_says_so(cli):
    cli("new", "18A")
    cli("import", "g_18_a")
    edit("g_18_a/game.rb", "4_000", "5_000")
    by_name, by_path = (cli("show", subject, "--json") for subject in ("g_18_a", "./g_18_a"))
    assert [run.json["money"]["bank"] for run in (by_name, by_path)] == [4000, 5000]
    assert ("write ./g_18_a" in by_name.err, by_path.err) == (True, "")


def test_a_game_outlives_the_design_that_it_was_played_on(cli, monkeypatch):
    cli("new", "18A")
    cli("simulate", "g_18_a", "--players", 2, "--out", "games")
    edit("g_18_a/game.rb", "price: 80", "price: 90")
    assert Corpus().load_game("games/g_18_a-1.json").warnings == []
    cli("import", "g_18_a")
    run = cli("replay", "games")
    assert (run.status, "than 18A now has: it differs in trains; it is replayed on" in run.err) == (0, True)

    record = json.loads(Path("games/g_18_a-1.json").read_text())
    for change, cause in (({"title": "18Lakes"}, "but its title_file is '18A'"), ({"title_file": 3}, "title_file")):
        Path("bad.json").write_text(json.dumps(record | change))
        run = cli("replay", "bad.json")
        assert (run.status, cause in run.err) == (1, True)


def test_a_game_begun_from_a_json_file_resumes(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO())
    cli("new", "18A")
    cli("import", "g_18_a", "--out", "j")
    assert cli("play", "j/g_18_a.json", "--players", 2, "--bot", 1).status == 0
    assert cli("play", "g_18_a-game-1.json").status == 0
    assert Corpus().load_game("g_18_a-game-1.json").last_action
