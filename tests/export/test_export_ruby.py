import json
import subprocess
from pathlib import Path

import pytest

from convert18 import Corpus
from convert18.crosscheck import Ruby, RubyProcess, check_game
from convert18.errors import TitleError
from convert18.export import export_ruby, whole_setup
from convert18.export.ruby.syntax import Symbol, comment, literal
from convert18.importer import convert, import_title
from convert18.simulation import simulate
from convert18.title import TitleData

AWKWARD = [
    "#{raise}",
    "`ls`",
    "it's",
    'a "b"',
    "back\\",
    "\\'",
    "a b]",
    "#{1}\n=begin\n#$0 #@a",
    "\0\r\u202e",
    "£東",
    "",
]


def taken_back(title, out, *choice, **options):
    made = export_ruby(title, title.setup(*choice), **options)
    (game,) = (path for path in made.write(out) if path.name == "game.rb")
    return TitleData.from_json(convert(game)), "\n".join(made.left_out)


def data_of(title, *choice):
    whole = whole_setup(title, title.setup(*choice))
    return {key: value for key, value in whole.items() if key not in ("optional_rules", "constants")}


@pytest.mark.parametrize("name", ["18Lakes", "18Mesa"])
def test_a_title_of_data_comes_back_the_same_for_every_player_count(name, tmp_path):
    title = Corpus.bundled()[name].data
    back, _ = taken_back(title, tmp_path, other_player_counts=True)
    assert (back.rule_code, back.player_range) == ((), title.player_range)
    for players in title.player_counts:
        assert data_of(back, players) == data_of(title, players)
    assert title.setup().constants.items() <= back.setup().constants.items()


def test_chosen_rules_are_built_in(lakes, tmp_path):
    title = TitleData.from_json(lakes)
    back, left_out = taken_back(title, tmp_path, 3, ["causeway"])
    assert data_of(back, 3) == data_of(back, 3, ["causeway"]) == data_of(title, 3, ["causeway"])
    assert left_out == "the set-ups for 2, 4, 5 players\noptional rules that were not chosen: extra_4_train"


@pytest.mark.parametrize("folder", ["g_1846", "g_1860"])
def test_real_titles_come_back_and_their_rule_code_is_named(imported, folder, tmp_path):
    title = Corpus(imported(folder))[folder].data
    back, left_out = taken_back(title, tmp_path, other_player_counts=True)
    for players in title.player_counts:
        assert back.setup(players).to_dict() == title.setup(players).to_dict()
    assert all(item.name in left_out for item in title.rule_code)
    assert "differ" not in left_out


@pytest.mark.parametrize("name", ["18Lakes", "18Mesa"])
def test_ruby_plays_an_export(upstream, ruby, name, tmp_path):
    title = Corpus.bundled()[name]
    export_ruby(title.data, title.setup(3)).write(tmp_path)
    source = tmp_path / title.data.folder
    import_title(source, tmp_path / "corpus")
    with RubyProcess(Ruby(upstream, ruby)) as process:
        record = simulate(title, 1, players=3, optional_rules=[]).record()
        report = check_game(record, Corpus(tmp_path / "corpus"), process, sources=[source])
    assert str(report).startswith("agrees")


def test_text_stays_text_in_ruby(ruby):
    value = [AWKWARD, list(map(Symbol, AWKWARD)), {Symbol(text): text for text in AWKWARD}]
    program = f"{comment(' '.join(AWKWARD))}\nrequire 'json'\nputs JSON.generate({literal(value)})"
    run = subprocess.run([ruby, "-EUTF-8"], input=program.encode(), capture_output=True, check=True)
    assert json.loads(run.stdout) == value


def test_awkward_names_come_back_or_are_named(lakes, tmp_path):
    text = " ".join(AWKWARD)
    lakes |= {"name": text, "folder": "my title!"}
    lakes["rule_code"] = {"items": [{"kind": "method", "name": "a\nraise"}]}
    base = lakes["base"]
    base["companies"][0] |= {"name": text, "extra": {text: 1}}
    base["constants"] |= {"END": 1, "X = raise #": 2, "GOOD": {text: [text]}}
    base["rounds"]["stock"]["steps"].append({"name": "raise"})
    back, left_out = taken_back(TitleData.from_json(lakes), tmp_path)
    company = back.setup().companies[0]
    assert (back.name, back.folder, company.name, company.extra) == (text, "g_my_title", text, {text: 1})
    assert back.setup().constants["GOOD"] == {text: [text]}
    assert all(words in left_out for words in ("END, X = raise #", "the stock round", "g_my_title"))


def test_what_tile_text_cannot_hold_is_named_or_refused(lakes, tmp_path):
    parts = lakes["base"]["hexes"][0].setdefault("parts", [])
    parts.append({"kind": "label", "text": "a=b"})
    assert f"hexes.{lakes['base']['hexes'][0]['id']}" in taken_back(TitleData.from_json(lakes), tmp_path)[1]
    parts.append({"kind": "label", "text": "a;b"})
    with pytest.raises(TitleError, match=r"cannot be written in Ruby: g_18_lakes.map.rb:\d+"):
        taken_back(TitleData.from_json(lakes), tmp_path)


def test_a_designers_own_ruby_is_left_alone(export):
    own = Path("out/g_18_lakes/game.rb")
    own.parent.mkdir(parents=True)
    own.write_text("# mine")
    status, said = export("18Lakes", "--format", "ruby", "--out", "out")
    assert (status, str(own) in said, list(Path("out").rglob("*.rb"))) == (1, True, [own])


def test_titles_with_one_folder_name_do_not_replace_each_other(export, lakes):
    Path("titles").mkdir()
    for name in ("First", "Second"):
        Path(f"titles/{name}.json").write_text(json.dumps(lakes | {"name": name}))
    status, said = export("titles", "--format", "ruby", "--out", "out")
    assert (status, "First was written there" in said) == (1, True)
    assert "'First'" in Path("out/g_18_lakes/meta.rb").read_text(encoding="utf-8")
