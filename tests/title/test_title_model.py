import json
import pickle

import jsonschema
import pytest

from convert18 import Corpus, TitleError
from convert18.resources import bundled_titles
from convert18.title import Ability, TitleData, Train, broken_references, dumps, schema_faults
from convert18.title.entries import entry, rules_entry, train_entry
from convert18.title.validation import schema


def test_the_schema_suits_a_plain_validator(document):
    jsonschema.validate(document, schema())
    assert json.loads(dumps(document)) == document


def test_a_setup_has_its_differences_and_defaults(document):
    title = TitleData.from_json(document)
    setup = title.setup(3, ["long_game"])
    assert setup is title.setup(3, ("long_game",))
    assert [(train.name, train.count) for train in setup.trains] == [("2", 4), ("3", 2), ("D", None)]
    assert (setup.companies[0].min_price, setup.corporations[0].min_price) == (23, 70)
    assert setup.to_dict()["hexes"]["A1"]["adjacent"] == [None, None, None, None, "A3", None]
    assert pickle.loads(pickle.dumps(setup)).to_dict() == setup.to_dict()


def test_a_gap_makes_its_section_unknown(document):
    setup = TitleData.from_json(document).setup(2)
    assert setup.to_dict()["companies"] is None
    assert setup.to_dict()["money"]["players"] == [600, 600]
    with pytest.raises(TitleError, match=r"game\.rb:40: drawn by chance"):
        setup.require()


@pytest.mark.parametrize(
    ("players", "rules", "message"),
    [(5, [], "2 to 4 players"), (3, ["long_gam"], "Did you mean 'long_game'"), (2, ["long_game"], "too few")],
)
def test_wrong_options_are_refused(document, players, rules, message):
    document["refusals"] = [{"when": {"players": [2], "with": ["long_game"]}, "reason": "too few"}]
    with pytest.raises(TitleError, match=message):
        TitleData.from_json(document).setup(players, rules)


def test_faults_name_their_path(document):
    document["base"]["hexes"][0]["parts"][0]["slot"] = 2
    with pytest.raises(TitleError, match=r"\$\.base\.hexes\[0\]\.parts\[0\]: unknown key 'slot'. Did you mean 'slots'"):
        TitleData.from_json(document)
    with pytest.raises(TitleError, match="newer"):
        TitleData.from_json({"format_version": 2})


def test_broken_references_load_and_are_reported(document):
    assert broken_references(TitleData.from_json(document)) == []
    document["base"]["trains"][0]["rusts_on"] = ["DD"]
    [broken] = broken_references(TitleData.from_json(document))
    assert str(broken) == "trains '2': rusts_on names no train: 'DD'. Did you mean 'D'?"


def test_entries_from_upstreams_shapes():
    variant = {"name": "2+", "rusts_on": None}
    shaped = train_entry({"name": "2", "price": 1, "distance": 2, "rusts_on": "4", "own": 1, "variants": [variant]})
    assert (shaped["count"], shaped["rusts_on"], shaped["extra"]) == ("unlimited", ["4"], {"own": 1})
    [other] = Train.from_json(shaped).variants
    assert (other.price, other.rusts_on) == (1, ())
    company = entry("company", {"abilities": [{"type": "tile_lay", "when": "track", "lay_count": 2}]})
    ability = Ability.from_json(company["abilities"][0])
    assert (ability.when, ability.count, ability.passive, ability["special"]) == (("track",), 2, False, True)
    assert rules_entry({"MUST_BUY_TRAIN": False, "OWN": 1}) == {"MUST_BUY_TRAIN": "never"}


@pytest.mark.parametrize("write", [dumps, json.dumps])
def test_titles_are_found_by_any_name_but_never_loosely(document, tmp_path, write):
    (tmp_path / "g_1899.json").write_text(write(document | {"aliases": ["Last Year"]}))
    (tmp_path / "g_broken.json").write_text("{")
    corpus = Corpus(tmp_path)
    assert corpus["G_1899"] is corpus["1899"] is corpus["last year"]
    assert corpus.get("189") is None
    with pytest.raises(TitleError, match="Did you mean '1899'"):
        corpus["189"]
    with pytest.raises(TitleError, match="cut short"):
        corpus["g_broken"]


def test_whole_numbers_may_have_a_point_but_none_may_be_nan():
    text = bundled_titles()[0].read_text(encoding="utf-8")
    pointed = json.loads(text, parse_int=float)
    assert repr(TitleData.from_json(pointed).setup().to_dict()) == repr(
        TitleData.from_json(json.loads(text)).setup().to_dict()
    )
    pointed["base"]["trains"][0]["multiplier"] = float("nan")
    pointed["base"]["trains"][0]["price"] = float("nan")
    assert any(fault.startswith("$.base.trains[0].price") for fault in schema_faults(pointed))


@pytest.mark.parametrize("folder", ["../x", "a\\b", ".."])
def test_a_folder_is_a_name_and_never_a_path(folder):
    document = json.loads(bundled_titles()[0].read_text(encoding="utf-8")) | {"folder": folder}
    with pytest.raises(TitleError, match=r"\$\.folder"):
        TitleData.from_json(document)
