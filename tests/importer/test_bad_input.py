"""Untidy source gives the same result; wrong source gives a file and a line, and loses nothing."""

import re
import shutil

import pytest

from convert18 import SourceError
from convert18.importer import convert, find_titles, import_title
from convert18.resources import BUNDLED_SOURCES

LAKES = BUNDLED_SOURCES / "g_18_lakes"


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\ufeff" + text,
        lambda text: re.sub(r"(?m)^ +", "\t", text),
        lambda text: re.sub(r"(?m)([,{]|end)$", r"\1 # a 'comment' }", text),
        lambda text: re.sub(r"(?m)(^ +|[{,] )([a-z_]+): ", r"\1:\2 => ", text),
    ],
    ids=["crlf", "byte-order mark", "tabs", "comments", "hash rockets"],
)
def test_untidy_source_gives_the_same_title(tmp_path, change):
    folder = shutil.copytree(LAKES, tmp_path / "mes jeux é" / LAKES.name)
    for file in folder.glob("*.rb"):
        file.write_bytes(change(file.read_text(encoding="utf-8")).encode())
    assert convert(folder / "game.rb") == convert(LAKES)


def test_titles_are_found_in_any_kind_of_source(make_title, tmp_path):
    folders = [make_title(name=name, within="lib/engine/game").folder for name in ("a", "b")]
    (folders[0].parent / "base.rb").touch()
    assert find_titles(tmp_path) == find_titles(folders[0].parent) == folders
    assert find_titles(folders[0]) == find_titles(folders[0] / "game.rb") == folders[:1]
    with pytest.raises(SourceError, match="no such file or folder"):
        find_titles(tmp_path / "nowhere")


@pytest.mark.parametrize(
    ("constant", "value", "reason"),
    [
        ("TRAINS", "[{ name: '2',, }]", "syntax error"),
        ("TRAINS", "`touch never`", "never run"),
        ("MARKET", "MARKET + []", "refers to itself"),
        ("TRAINS", "loop { }", "steps"),
        ("TRAINS", "[0] * 10**10", "items or characters"),
        ("TRAINS", "[" * 500 + "]" * 500, "nesting"),
        ("TRAINS", "5", "must be an array"),
        ("TRAINS", "['2']", "must be a hash"),
        ("TRAINS", "[{ name: '2', distance: 2, num: 1 }]", "needs `price:`"),
        ("TRAINS", "[{ name: '2', distance: 2, price: 'cheap', num: 1 }]", "trains '2' price: .*integer"),
        ("TRAINS", "[{ name: '2', distance: 2, price: 5, num: 'six' }]", "must be an integer"),
        ("TRAINS", "[{ name: '2', distance: 2, price: 5, num: -1 }]", "negative"),
        ("TRAINS", "[{ name: '2', distance: 2, price: 5, num: 10**9 }]", "items or characters"),
        ("TRAINS", "[{ name: '2', distance: 2, price: 5, num: 1, events: 'boom' }]", "form"),
        ("PHASES", "[{ name: '2', train_limit: 'many' }]", "train_limit"),
        ("PHASES", "nil", "must be an array"),
        ("MARKET", "[[50, 60]]", "must be a string"),
        ("MARKET", "%w[50 60]", "must be an array"),
        ("TILES", "{ '9' => 'lots' }", "must be an integer"),
        ("TILES", "{ 9 => 1 }", "must be a string"),
        ("TILES", "{ '5777' => 1 }", "no tile '5777'.*Did you mean"),
        ("HEXES", "{ white: { 'A1' => '' } }", "array of strings"),
        ("HEXES", "{ white: { ['A1'] => 5 } }", "described by a string"),
        ("HEXES", "{ white: { ['11'] => '' } }", "not a hex coordinate"),
        ("HEXES", "{ white: { ['A1'] => 'ctiy=revenue:0' } }", "Did you mean 'city'"),
        ("GAME_END_CHECK", "{ bank: 3 }", "string"),
        ("BANK_CASH", "'plenty'", "bank"),
        ("COMPANIES", "[{ sym: 'F', name: 'F', value: 5, revenue: 'five' }]", "revenue"),
        ("CORPORATIONS", "[{ sym: 'N', name: 'N', tokens: ['free'] }]", "tokens"),
        ("MIN_BID_INCREMENT", "[]", "integer"),
        ("LAYOUT", ":round", "layout"),
    ],
    ids=lambda value: value[:25],
)
def test_wrong_source_is_refused_with_its_place(make_title, tmp_path, monkeypatch, constant, value, reason):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("convert18.ruby.limits.MAX_STEPS", 100_000)
    earlier = import_title(make_title().folder, "out")
    before = earlier.read_bytes()
    title = make_title(**{constant: value})
    with pytest.raises(SourceError, match=f"game.rb:{title.line_of(f' {constant} = ')}: .*{reason}"):
        import_title(title.folder, "out")
    assert earlier.read_bytes() == before
    assert sorted(path.name for path in tmp_path.iterdir()) == ["g_tiny", "out"]


def test_a_wrong_value_is_placed_on_its_own_line(make_title):
    title = make_title(
        TRAINS="[\n{ name: '2', distance: 2, price: 1, num: 1 },\n{ name: '3', distance: 3, price: [], num: 1 }]"
    )
    with pytest.raises(SourceError, match=f"game.rb:{title.line_of('price: []')}: trains '3' price"):
        title.document()


def test_a_missing_parent_is_named(make_title):
    with pytest.raises(SourceError, match=r"game\.rb:2: .*the title g_absent"):
        make_title(parent="absent").document()


def test_a_statement_that_cannot_be_run_is_not_passed_over(make_title):
    title = make_title("include Nowhere")
    with pytest.raises(SourceError, match=f"game.rb:{title.line_of('Nowhere')}: the constant Nowhere"):
        title.document()


@pytest.mark.parametrize(
    ("content", "reason"),
    [(b"", "no class Game"), (b"\n'\xff'", "2: .*UTF-8"), (b"#" * 4_000_001, "limit of 4,000,000 bytes")],
    ids=["empty", "not text", "too large"],
)
def test_a_file_that_is_no_title(make_title, content, reason):
    title = make_title()
    title.file.write_bytes(content)
    with pytest.raises(SourceError, match=reason):
        title.document()


def test_a_name_never_steers_the_write(make_title, tmp_path):
    written = import_title(make_title(meta="GAME_TITLE = '../../escape'").folder, tmp_path / "out")
    assert written == tmp_path / "out/g_tiny.json"
    assert list(tmp_path.rglob("*.json")) == [written]


def test_require_reads_nothing_outside_the_titles(make_title, tmp_path):
    title = make_title(within="titles")
    (tmp_path / "outside.rb").write_text("this is ,, not Ruby")
    title.file.write_text("require_relative '../../outside'\n" + title.file.read_text())
    assert title.document()["name"] == "Tiny"


def test_a_map_ten_times_the_largest_imports(make_title):
    letters = [*"ABCDEFGHIJKLMNOPQRSTUVWXYZ"]
    hexes = ",\n".join(f"['{a}{n}'] => 'city=revenue:{n};path=a:0,b:_0'" for a in letters for n in range(1, 800, 2))
    assert len(make_title(HEXES=f"{{ gray: {{ {hexes} }} }}").document()["base"]["hexes"]) == 10_400
