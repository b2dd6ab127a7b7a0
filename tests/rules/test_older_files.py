"""Title files from before the importer kept the data that stands inside rule code."""

import json

import pytest

from convert18 import Corpus
from convert18.errors import UnplayableTitle


def without_rule_code_data(imported, folder, corpus):
    def drop(entries):
        return {key: value for key, value in entries.items() if "::" not in key}

    document = json.loads((imported(folder) / f"{folder}.json").read_bytes(), object_hook=drop)
    (corpus / f"{folder}.json").write_text(json.dumps(document), encoding="utf-8")
    return Corpus(corpus)[folder]


@pytest.mark.parametrize(
    ("folder", "lacking"),
    [
        ("g_18_usa", "the red areas"),
        ("g_18_norway", "the city of Bodø"),
        ("g_1822_ca", "tiles' rotations"),
        ("g_18_ny", "the core minors"),
    ],
)
def test_a_title_that_needs_that_data_loads_and_says_to_import_it_again(imported, tmp_path, folder, lacking):
    title = without_rule_code_data(imported, folder, tmp_path)
    assert title.setup().hexes
    with pytest.raises(UnplayableTitle, match=f"lacks {lacking}, so import it again"):
        title.new_game()


@pytest.mark.parametrize("folder", ["g_1817_wo", "g_1867"])
def test_a_title_that_finds_its_places_by_name_still_plays(imported, tmp_path, folder):
    assert without_rule_code_data(imported, folder, tmp_path).new_game().state.placed


def test_18zoo_without_its_powers_says_to_import_it_again(imported, tmp_path):
    name = "g_18_zoo_map_a.json"
    document = json.loads((imported("g_18_zoo_map_a") / name).read_bytes())
    document["base"]["companies"] = None
    for gap in document["gaps"]:
        del gap["partial"]
    (tmp_path / name).write_text(json.dumps(document), encoding="utf-8")
    with pytest.raises(UnplayableTitle, match="import it again"):
        Corpus(tmp_path)["g_18_zoo_map_a"].new_game()


@pytest.mark.parametrize("folder", ["g_1880", "g_1880_romania", "g_1848", "g_1862", "g_18_mag", "g_18_rhl"])
def test_permits_dividends_and_mines_need_a_new_import(imported, tmp_path, folder):
    with pytest.raises(UnplayableTitle, match="so import it again"):
        without_rule_code_data(imported, folder, tmp_path).new_game()
