"""`diff`, on edits to a bundled title."""

import json
import shutil
from pathlib import Path

import pytest

from convert18.resources import BUNDLED_SOURCES

METHOD = "def num_trains"
CHEAPER_FOR_FOUR = """def game_trains
  super.map { |train| train[:name] == 'D' && players.size == 4 ? train.merge(price: 600) : train }
end
"""


def variant(folder, *edits):
    copy = shutil.copytree(BUNDLED_SOURCES / "g_18_lakes", Path(folder, "g_18_lakes"))
    for old, new in edits:
        (file,) = (path for path in copy.iterdir() if old in path.read_text(encoding="utf-8"))
        file.write_text(file.read_text(encoding="utf-8").replace(old, new, 1), encoding="utf-8")
    return copy


@pytest.mark.parametrize(
    ("old", "new", "lines"),
    [
        (METHOD, CHEAPER_FOR_FOUR + METHOD, ["the D-train costs 600, was 680, for 4 players"]),
        ("train[:num] + 1", "train[:num] + 2", ["the count of the 4-train is 5, was 4, with extra_4_train"]),
        ("'4' => 180", "'4' => 200", ["the discount of the D-train for 4 is 200, was 180"]),
        ("3 => 16", "3 => 15", ["the certificate limit is 15, was 16, for 3 players"]),
        ("[2, 5]", "[2, 4]", ["the title is for 2 to 4 players, was 2 to 5"]),
        ("float_percent: 50,", "", ["the corporation NOR floats at 60%, was 50"]),
        ("free: true,", "", ["the switch free of the tile_lay ability of the private MD is false, was true"]),
        ("SELL_AFTER = :first", "SELL_AFTER = :operate", ["the rule SELL_AFTER is operate, was first"]),
        ("290 330e", "290 350", ["the market's cell in row 1, column 15 is 350, was 330 (endgame)"]),
        ("city=revenue:30;", "city=revenue:40;", ["the city on hex D8 pays 40, was 30"]),
        ("b:_0;label=B", "b:_0;path=a:_0,b:5", ["hex D8 gains track from edge 5 to the city, and loses the label B"]),
        ("'70' => 1, ", "", ["tile 70 is gone"]),
        ("Engine::Step::SpecialToken,", "", ["the operating round loses Step::SpecialToken"]),
        (METHOD, f"def revenue_for(*)\n 1\nend\n{METHOD}", ["the method revenue_for is new"]),
        ("sym: 'ALD',", "float_percent: 60, sym: 'ALD',", []),
        ("path=a:0,b:5", "path=a:5,b:0", []),
        ("BANK_CASH", "# A comment\n\nBANK_CASH", []),
    ],
)
def test_a_change_is_told_once_in_a_players_words(cli, old, new, lines):
    run = cli("diff", "18Lakes", variant("new", (old, new)))
    assert (run.out.splitlines(), run.status) == (lines, bool(lines))


def test_rule_code_is_told_by_name_whatever_its_line(cli):
    def methods(figure, space):
        return METHOD, f"{space}def revenue_for(*)\n {figure}\nend\ndef can_par?(*)\n true\nend\n{METHOD}"

    old, moved, changed = (variant(f"v{n}", methods(*how)) for n, how in enumerate([(1, ""), (1, "\n\n"), (2, "\n")]))
    assert cli("diff", old, moved)[:2] == (0, "")
    assert cli("diff", old, changed).out == "the method revenue_for has changed\n"


def test_what_the_first_release_did_not_write_is_no_change(cli):
    cli("import", variant("ruby", (METHOD, f"def revenue_for(*)\n %w[A1 B2]\nend\n{METHOD}")), "--out", "new")
    document = json.loads(Path("new/g_18_lakes.json").read_text(encoding="utf-8"))
    del document["digest"], document["base"]["constants"]["G18Lakes::Game#revenue_for"]
    document["rule_code"]["items"] = [{"kind": "method", "name": "revenue_for"}]
    Path("old.json").write_text(json.dumps(document))
    assert cli("diff", "old.json", "new/g_18_lakes.json")[:2] == (0, "")
    document["rule_code"]["fingerprint"] = "0"
    Path("old.json").write_text(json.dumps(document))
    assert "import both titles again" in cli("diff", "old.json", "new/g_18_lakes.json").out


def test_two_corpora(cli):
    cli("import", BUNDLED_SOURCES, "--out", "old", "-j", 1)
    cli("import", variant("ruby", (METHOD, CHEAPER_FOR_FOUR + METHOD)), "--out", "new")
    assert cli("diff", "old", BUNDLED_SOURCES)[:2] == (0, "")
    run = cli("diff", "old", "new", "--json")
    (title,) = run.json["changed"]
    assert (run.status, run.json["added"], run.json["removed"]) == (1, [], ["g_18_mesa"])
    change = {"section": "trains", "path": ["D", "price"], "old": 680, "new": 600, "when": [{"players": [4]}]}
    assert title["changes"] == [{"text": "the D-train costs 600, was 680, for 4 players", **change}]

    Path("new/g_18_mesa.json").write_text("{")
    run = cli("diff", "old", "new")
    assert (run.status, "g_18_mesa.json" in run.err, "18Lakes\n  the D-train" in run.out) == (1, True, True)
    assert cli("diff", "old", "18Lakes").status == 2
