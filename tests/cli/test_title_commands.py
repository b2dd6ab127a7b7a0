"""import, extract, validate, list and show."""

import json
import shutil
import signal
import subprocess
import sys

import pytest

from convert18.resources import BUNDLED_SOURCES, bundled_titles

LAKES = BUNDLED_SOURCES / "g_18_lakes"


@pytest.fixture
def document():
    return json.loads(bundled_titles()[0].read_bytes())


def save(document, path):
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(document))


def in_new_process(*arguments):
    """What a command prints, and the modules that it loads."""
    program = "import sys; from convert18.cli import main; main(); print(*sys.modules, file=sys.stderr)"
    run = subprocess.run([sys.executable, "-c", program, *arguments], capture_output=True, text=True, check=True)
    return run.stdout, set(run.stderr.split())


def test_replaying_one_game_loads_only_what_plays_it(cli):
    cli("simulate", "18Lakes", "--out", ".")
    printed, loaded = in_new_process("replay", "g_18_lakes-1.json")
    assert "18Lakes, " in printed
    assert not loaded & {"tree_sitter", "jinja2", "rich", "pydantic", "multiprocessing", "importlib.metadata"}
    assert not loaded & {f"convert18.{name}" for name in ("importer", "render", "simulation", "study", "cli.show")}


def test_an_interrupted_command_exits_with_130(cli, monkeypatch):
    monkeypatch.setattr("convert18.cli.list._title_files", lambda _: signal.raise_signal(signal.SIGINT))
    assert cli("list") == (130, "", "")


def test_a_time_limit_must_be_a_number(cli):
    run = cli("routes", "game.json", "--time-limit", "nan")
    assert (run.status, "nan is not a number" in run.err) == (2, True)


def test_help_loads_nothing_heavy():
    printed, loaded = in_new_process("--help")
    assert "crosscheck" in printed
    assert not loaded & {"tree_sitter", "jsonschema", "rich", "convert18.title", "convert18.engine", "multiprocessing"}


@pytest.mark.parametrize(
    "call", ["", "nonsense", "show", "list --bogus", "simulate 18Lakes --games 0", "replay a -j 2 --scheduler b"]
)
def test_a_wrong_call_exits_with_2(cli, call):
    run = cli(*call.split())
    assert run.status == 2
    assert "Usage:" in run.out + run.err


@pytest.mark.parametrize("command", ["import", "extract", "show", "replay", "simulate", "routes", "play"])
def test_a_missing_argument_is_named(cli, command):
    run = cli(command)
    assert (run.status, "Missing argument" in run.err) == (2, True)


@pytest.mark.parametrize("jobs", [1, 2])
def test_import_gives_the_bundled_files_with_any_number_of_workers(cli, tmp_path, jobs):
    run = cli("import", BUNDLED_SOURCES, "--jobs", jobs, "--json")
    assert (run.status, [entry["title"] for entry in run.json]) == (0, ["18Lakes", "18Mesa"])
    for bundled in bundled_titles():
        fresh = (tmp_path / "generated" / bundled.name).read_bytes() == bundled.read_bytes()
        assert fresh, "run: convert18 import vendor_titles"


def test_a_bad_title_stops_no_other_and_keeps_its_earlier_file(cli, tmp_path):
    shutil.copytree(BUNDLED_SOURCES, "titles")
    (tmp_path / "titles/g_18_lakes/game.rb").write_text("module Engine\n  TRAINS = [\n")
    save("earlier", tmp_path / "out/g_18_lakes.json")
    run = cli("import", "titles", "absent", "--out", "out", "-j", 1)
    assert run.status == 1
    assert "game.rb:" in run.err
    assert "absent" in run.err
    assert (tmp_path / "out/g_18_lakes.json").read_text() == '"earlier"'
    assert (tmp_path / "out/g_18_mesa.json").is_file()


def test_two_titles_of_one_name_do_not_overwrite_each_other(cli):
    run = cli("import", LAKES, shutil.copytree(LAKES, "other/g_18_lakes"), "-j", 1)
    assert run.status == 1
    assert "not written, since generated/g_18_lakes.json was made from" in run.err


def test_extract(cli):
    constants = cli("extract", LAKES, "BANK_CASH", "LAYOUT", "HEXES").json
    assert (list(constants), constants["BANK_CASH"], constants["LAYOUT"]) == (
        ["BANK_CASH", "LAYOUT", "HEXES"],
        7000,
        "pointy",
    )
    assert constants["HEXES"]["blue"] == {"C7 E11": ""}
    run = cli("extract", LAKES, "TRAIN")
    assert (run.status, run.out) == (1, "")
    assert "Did you mean 'TRAINS'" in run.err


def test_validate_reports_each_kind_of_fault(cli, document, tmp_path):
    save(document, tmp_path / "titles/a_good.json")
    document["base"]["trains"][0]["rusts_on"] = ["44"]
    save(document, tmp_path / "titles/b_reference.json")
    document["base"]["trains"][0]["price"] = "cheap"
    save(document, tmp_path / "titles/c_schema.json")
    (tmp_path / "titles/d_short.json").write_text('{"name": ')
    assert cli("validate", "titles/a_good.json").status == 0
    run = cli("validate", "titles", "--json")
    good, reference, schema, short = ("".join(entry["faults"]) for entry in run.json)
    assert (run.status, good) == (1, "")
    assert "rusts_on names no train: '44'" in reference
    assert "$.base.trains[0].price" in schema
    assert "cut short" in short


def test_list_goes_on_past_a_broken_file(cli, tmp_path, monkeypatch):
    save({}, tmp_path / "corpus/g_broken.json")
    monkeypatch.setenv("CONVERT18_CORPUS", "corpus")
    run = cli("list", "--json")
    assert [(entry["title"], entry["players"]) for entry in run.json] == [("18Lakes", [2, 5]), ("18Mesa", [2, 4])]
    assert run.status == 1
    assert "g_broken.json" in run.err


def test_show(cli):
    setup = cli("show", "18LAKES", "--players", 2, "--rule", "extra_4_train", "--json").json
    assert (setup["money"]["players"], setup["trains"][2]["count"]) == ([900, 900], 4)
    assert "bank 7000, 520 for each player, certificate limit 15" in cli("show", "18mesa", "--players", 3).out


@pytest.mark.parametrize(
    ("call", "words"),
    [("18Lake", "Did you mean '18Lakes'"), ("18Lakes --players 9", "2 to 5"), ("18Lakes --rule x", "no optional rule")],
)
def test_show_refuses(cli, call, words):
    run = cli("show", *call.split())
    assert (run.status, run.out) == (1, "")
    assert words in run.err


def test_text_from_a_title_is_neither_markup_nor_escapes(cli, document, tmp_path):
    document["base"]["companies"][0]["name"] = "[/bold]:smile:\x1b[2J\n"
    save(document, tmp_path / "generated/g_18_lakes.json")
    assert "[/bold]:smile:\\x1b[2J\\n" in cli("show", "18Lakes").out


def test_a_markdown_list_keeps_a_name_as_text(cli, document, tmp_path):
    (tmp_path / "g_odd.json").write_text(json.dumps(document | {"name": "<b>[a](b:c) | *y*\\"}), encoding="utf-8")
    assert r"| \<b\>\[a\](b\:c) \| \*y\*\\ |" in cli("list", "--markdown", "--corpus", tmp_path).out
