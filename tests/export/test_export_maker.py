import json
import os
from pathlib import Path

import jsonschema_rs
import pytest

from convert18 import Corpus
from convert18.export import export_maker
from convert18.resources import cache_folder
from convert18.title import TitleData, parse_tile


@pytest.fixture(scope="session")
def maker_schema():
    folder = Path(os.environ.get("CONVERT18_MAKER") or cache_folder() / "18xx-maker") / "src/schemas"
    if not folder.is_dir():
        pytest.skip("needs a checkout of 18xx-maker/18xx-maker: set CONVERT18_MAKER")

    def read(address):
        return json.loads((folder / address.rpartition("/")[2]).read_bytes())

    return jsonschema_rs.Draft7Validator(read("game.schema.json"), retriever=read)


def exported(title, **options):
    title = title if isinstance(title, TitleData) else TitleData.from_json(title)
    made = export_maker(title, title.setup(), **options)
    return json.loads(made.files[""]), made.left_out


def one_hex(lakes, layout, code, coordinate="A1"):
    place = {"id": coordinate, "color": "gray", "parts": parse_tile(code)}
    lakes["base"] |= {"grid": {"layout": layout}, "hexes": [place], "location_names": {}}
    return exported(lakes | {"differences": []})


@pytest.mark.parametrize("folder", ["g_18_lakes", "g_18_mesa"])
def test_bundled_titles_pass_its_schema(maker_schema, folder):
    maker_schema.validate(exported(Corpus.bundled()[folder].data, other_player_counts=True)[0])


@pytest.mark.parametrize("folder", ["g_1846", "g_1860", "g_18_mex"])
def test_real_titles_pass_its_schema(maker_schema, imported, folder):
    maker_schema.validate(exported(Corpus(imported(folder))[folder].data)[0])


def test_odd_figures_pass_its_schema_and_are_listed(maker_schema, lakes):
    base = lakes["base"]
    base["money"] |= {"bank": 0, "cert_limit": None}
    base["companies"][0] |= {"value": -5, "revenue": -5}
    base["phases"][0] |= {"train_limit": 0, "tiles": [], "operating_rounds": 0}
    base["corporations"][0] |= {"shares": [100, 0], "float_percent": 101}
    game, left_out = one_hex(lakes, "flat", "city=revenue:10,slots:9;city=revenue:0,slots:0;path=a:1,b:1", "a-2")
    maker_schema.validate(game)
    assert {"a bank of 0", "a city's slots, where there are none or more than 6: a-2"} <= set(left_out)


def test_the_pieces_are_there(export, lakes):
    status, said = export("18Lakes", "--format", "18xx-maker", "--out", "a.json")
    game, setup = json.loads(Path("a.json").read_bytes()), TitleData.from_json(lakes).setup()
    assert (status, game["bank"], game["info"]["currency"]) == (0, 7000, "£#")
    assert [(row["number"], row["capital"]) for row in game["players"]] == [(2, 900), (3, 620), (4, 480), (5, 400)]
    assert game["trains"][0] | {"quantity": 5, "price": 80, "rust": "4"} == game["trains"][0]
    assert (game["trains"][-1]["quantity"], game["tiles"]["57"]["quantity"]) == ("∞", 3)
    assert game["stock"]["market"][0][3:5] == [90, {"value": 100, "par": True}]
    assert sorted(name for group in game["map"]["hexes"] for name in group["hexes"]) == sorted(
        h.id for h in setup.hexes
    )
    assert [each["abbrev"] for each in game["companies"]] == [each.sym for each in setup.corporations]
    assert game["privates"][0]["abilities"] == lakes["base"]["companies"][0]["abilities"]
    assert "left out: rules that are not the standard ones: SELL_BUY_ORDER" in said


@pytest.mark.parametrize(
    ("layout", "code", "track"),
    [
        ("flat", "path=a:5,b:0", [{"type": "sharp", "side": 6}]),
        ("flat", "path=a:0,b:4,track:narrow", [{"type": "gentle", "side": 5, "gauge": "narrow"}]),
        ("pointy", "town=revenue:10;path=a:1,b:_0;path=a:4,b:_0", [{"type": "straight", "side": 1}]),
        ("pointy", "offboard=revenue:10;path=a:0,b:_0", [{"type": "offboard", "side": 6}]),
        ("flat", "city=revenue:20;path=a:0,b:_0;path=a:2,b:_0", [{"side": 1}, {"side": 3}]),
    ],
)
def test_track_runs_to_the_same_sides(lakes, layout, code, track):
    assert one_hex(lakes, layout, code)[0]["map"]["hexes"][0]["track"] == track


def test_lanes_are_paths_of_their_own(lakes):
    track = one_hex(lakes, "pointy", "path=a:1,b:4,lanes:2")[0]["map"]["hexes"][0]["track"]
    assert [(line["sides"], line["path"].split()[:3]) for line in track] == [
        ([1, 4], ["M", "-7.4", "75"]),
        ([1, 4], ["M", "7.4", "75"]),
    ]


def test_a_map_that_starts_before_a1_is_moved_and_keeps_its_coordinates_in_print(lakes):
    game, left_out = one_hex(lakes, "flat", "", "b0")
    (place,) = game["map"]["hexes"]
    assert (place["hexes"], place["names"][0]["name"]) == (["A1"], "b0")
    assert any(part.startswith("the map's axes") for part in left_out)


def test_a_field_that_has_no_place_is_listed(lakes):
    lakes["base"]["trains"][0] |= {"salvage": 20, "rusts_on": ["9"], "extra": {"cargo": 2}}
    game, left_out = exported(lakes)
    assert {"`salvage` of trains: 2", "`cargo` of trains: 2", "rusting on what is no train's name: 2"} <= set(left_out)
    assert "`salvage` of trains: 2" in game["info"]["notes"]
