import json
import shutil
from pathlib import Path

import jsonschema
import jsonschema_rs
import pytest

from convert18 import Corpus
from convert18.cli import main
from convert18.export import whole_setup
from convert18.resources import SCHEMAS, bundled_titles
from convert18.title import TitleData

SCHEMA = json.loads((SCHEMAS / "setup.schema.json").read_bytes())


def whole(title, *choice):
    found = whole_setup(title, title.setup(*choice))
    jsonschema_rs.validate(SCHEMA, found)
    return found


def is_within(summary, full):
    if isinstance(summary, dict):
        return all(is_within(value, full[key]) for key, value in summary.items())
    if isinstance(summary, list):
        return len(summary) == len(full) and all(map(is_within, summary, full))
    return summary == full


def test_the_schema_is_one():
    jsonschema.Draft202012Validator.check_schema(SCHEMA)


def test_defaults_and_positions_are_filled_in(lakes):
    del lakes["base"]["rules"]["SELL_AFTER"]
    found = whole(TitleData.from_json(lakes), 2, ["extra_4_train"])
    assert (found["money"]["starting_cash"], found["trains"][2]["count"]) == (900, 4)
    assert found["trains"][-1]["discount"] == {"4": 180, "5": 180, "6": 180}
    assert found["rules"]["SELL_AFTER"] == "first"
    dredgers = found["companies"]["MD"]
    assert (dredgers["name"], dredgers["max_price"], dredgers["abilities"][0]["connect"]) == ("Mere Dredgers", 80, True)
    assert [found["hexes"]["B4"][key] for key in ("x", "y", "location_name")] == [3, 1, "Aldermere"]
    terrains = {kind for place in found["hexes"].values() for p in place["parts"] for kind in p.get("terrain", ())}
    assert "mountain" in terrains


def test_what_is_unknown_is_null_and_what_is_partly_known_is_set_apart(lakes):
    lakes["gaps"] = [{"section": "market", "reason": "?"}, {"section": "trains", "reason": "drawn", "partial": True}]
    found = whole(TitleData.from_json(lakes))
    assert (found["market"], found["market_layout"], found["trains"]) == (None, None, None)
    assert [train["name"] for train in found["partial"]["trains"]] == list("23456D")


def test_entries_that_share_a_name_are_all_kept(lakes):
    lakes["base"]["companies"].append({"sym": "PT", "name": "Second", "value": 1})
    names = [company["name"] for company in whole(TitleData.from_json(lakes))["duplicates"]["companies"]]
    assert names == ["Pikewell Tramway", "Second"]


@pytest.mark.parametrize("folder", ["g_1846", "g_1882", "g_18_mex"])
def test_real_titles_fit_the_schema_and_hold_the_set_up_form(imported, folder):
    title = Corpus(imported(folder))[folder].data
    assert is_within(title.setup().to_dict(), whole(title))


def test_show_prints_what_export_writes(export, capsys):
    assert export("18Mesa", "--format", "setup", "--players", 3, "--out", "a.json") == (0, "wrote a.json\n")
    written = json.loads(Path("a.json").read_bytes())
    main(["show", "18Mesa", "--players", "3", "--json"])
    shown = json.loads(capsys.readouterr().out)
    for each in (written, shown):
        jsonschema_rs.validate(SCHEMA, each)
    assert {key for key in written | shown if written.get(key) != shown.get(key)} == {"written_by", "status", "notes"}


def test_a_corpus_gives_a_file_for_each_title_and_goes_on_past_a_bad_one(export):
    Path("titles").mkdir()
    for file in bundled_titles():
        shutil.copy(file, "titles")
    Path("titles/broken.json").write_text("{")
    status, said = export("titles", "--out", "setups")
    assert (status, "broken.json" in said) == (1, True)
    assert sorted(path.name for path in Path("setups").iterdir()) == ["g_18_lakes.json", "g_18_mesa.json"]
    assert "replace the input" in export("titles", "--out", "titles", "--force")[1]


def test_only_an_unedited_export_is_replaced_without_force(export):
    out = Path("a.json")
    assert [export("18Lakes", "--players", count, "--out", out)[0] for count in (2, 3)] == [0, 0]
    edited = out.read_text(encoding="utf-8").replace("Aldermere", "Mine")
    out.write_text(edited, encoding="utf-8")
    status, said = export("18Lakes", "--out", out)
    assert (status, "--force" in said, out.read_text(encoding="utf-8")) == (1, True, edited)
    assert export("18Lakes", "--out", out, "--force")[0] == 0


def test_the_input_is_never_replaced(export):
    shutil.copy(bundled_titles()[0], "mine.json")
    status, said = export("mine.json", "--out", "./mine.json", "--force")
    assert (status, "would replace the input" in said) == (1, True)
