"""What `validate` says of a title file with one mistake, and whether a game of it may start."""

import json
from functools import reduce
from operator import getitem

import pytest

from convert18 import Corpus
from convert18.cli import main
from convert18.errors import TitleError, UnplayableTitle
from convert18.resources import bundled_titles
from convert18.title import TitleData
from convert18.title.checks import flaws_of

ABSENT = object()
LAKES = next(file for file in bundled_titles() if file.stem == "g_18_lakes").read_text(encoding="utf-8")


def changed(path, value):
    document = json.loads(LAKES) | {"differences": []}
    *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
    holder = reduce(getitem, steps, document["base"])
    if value is ABSENT:
        del holder[last]
    else:
        holder[last] = value(document["base"]) if callable(value) else value
    return document


@pytest.fixture
def validate(tmp_path, capsys):
    def faults(document):
        (tmp_path / "g_18_lakes.json").write_text(json.dumps(document), encoding="utf-8")
        status = main(["validate", str(tmp_path), "--json"])
        [report] = json.loads(capsys.readouterr().out)
        assert status == bool(report["faults"])
        return "\n".join(report["faults"])

    return faults


def plain_hex(base):
    return [next(place["id"] for place in base["hexes"] if not place.get("parts"))]


def limit_by_type(base):
    base["corporations"][0]["type"] = "major"
    return {"major": 4}


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ("corporations.0.coordinates", ABSENT, "it has no home"),
        ("corporations.0.coordinates", plain_hex, "has no city"),
        ("corporations.0.coordinates", lambda base: base["corporations"][1]["coordinates"], "but has room for 1"),
        ("corporations.0.shares", [20, 10, 10], "add up to 40%"),
        ("market.rows", [[{"price": 60}]], "no par cell"),
        ("money.starting_cash", 0, "starts no corporation"),
        ("money", {"bank": 9000, "starting_cash": 400, "cert_limit": 0}, "hold no certificate"),
        ("phases.1.on", ABSENT, "nothing starts it"),
        ("phases.0.train_limit", limit_by_type, "allows no train to"),
        ("hexes.0.id", "A100", "off the grid"),
        ("companies.0.abilities", [{"type": "shares", "shares": ["XX_1"]}], "XX_1 is of no corporation"),
    ],
)
def test_a_mistake_that_spoils_a_game_is_told_before_one_starts(validate, tmp_path, path, value, words):
    assert words in validate(changed(path, value))
    with pytest.raises(UnplayableTitle, match=words):
        Corpus(tmp_path)["g_18_lakes"].new_game(4, seed=1)


def without_green(base):
    return [tile for tile in base["tiles"] if tile["color"] != "green"]


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ("phases.1.status", ["can_buy_company"], "Did you mean 'can_buy_companies'"),
        ("tiles", without_green, "there is no green tile for"),
        ("companies.0.abilities", [{"type": "blocks_hexes", "hexes": ["Z99"]}], "names no hex: 'Z99'"),
    ],
)
def test_a_lesser_mistake_is_an_error_and_the_title_still_plays(validate, tmp_path, path, value, words):
    assert words in validate(changed(path, value))
    assert not Corpus(tmp_path)["g_18_lakes"].new_game(4, seed=1).finished


def many_trains(base):
    return [base["trains"][0] | {"name": str(number), "count": 1_000} for number in range(6)]


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ("trains.0.count", 10**9, r"trains\[0\].count: .*limit of 1,000"),
        ("trains", many_trains, "limit of 5,000 trains"),
        ("tiles.0.count", 1_001, r"tiles\[0\].count: .*limit of 1,000"),
        ("hexes.0.parts", [{"kind": "city", "revenue": 0, "slots": 10**8}], "slots: .*limit of 50"),
        ("corporations.0.tokens", [0] * 201, "tokens: .*limit of 200"),
        ("money.bank", 10**400, "bank: .*limit of 1,000,000,000,000"),
        ("constants", {"DEEP": reduce(lambda inner, _: [inner], range(50), [])}, "nested more than 40 deep"),
    ],
)
def test_a_title_past_a_limit_does_not_load(path, value, words):
    with pytest.raises(TitleError, match=words):
        TitleData.from_json(changed(path, value))


def test_a_title_may_name_its_schema(validate):
    assert validate({"$schema": "../schemas/title.schema.json", **json.loads(LAKES)}) == ""


def test_thousands_of_wrong_names_do_not_each_get_a_hint():
    document = changed("location_names", {f"A{number}": "Nowhere" for number in range(100, 5_100)})
    flaws = [str(flaw) for flaw in flaws_of(TitleData.from_json(document))]
    assert len(flaws) == 5_000
    assert 0 < sum("Did you mean" in flaw for flaw in flaws) < 1_500


def test_set_ups_that_are_not_checked_are_owned_up_to(monkeypatch):
    monkeypatch.setattr("convert18.title.checks.MAX_SETUPS_CHECKED", 2)
    [flaw] = flaws_of(TitleData.from_json(changed("money.bank", 9_000)))
    assert (flaw.severity, str(flaw)) == ("warning", "only the first 2 of its 4 set-ups are checked")
