"""Where titles are looked for, and what is said of one that is not there or does not play."""

import json
import shutil
from pathlib import Path

import pytest
from tables import BUNDLED

from convert18 import Corpus, TitleError, UnplayableTitle, resources
from convert18.importer import remote


def add(name, folder="generated", **fields):
    file = Path(folder, f"g_{name.lower()}.json")
    file.parent.mkdir(exist_ok=True)
    file.write_text(json.dumps(BUNDLED["18Lakes"].data.document | {"name": name, "folder": file.stem} | fields))


def game_of(name):
    return BUNDLED["18Lakes"].new_game(3).record() | {"title": name}


def test_python_looks_where_the_commands_do(cli, monkeypatch):
    add("1701")
    add("1702", "elsewhere")
    assert list(Corpus()) == [entry["folder"] for entry in cli("list", "--json").json] == ["g_1701", *BUNDLED]
    monkeypatch.setenv("CONVERT18_CORPUS", "elsewhere")
    assert list(Corpus()) == [entry["folder"] for entry in cli("list", "--json").json] == ["g_1702", *BUNDLED]
    assert list(Corpus.bundled()) == ["g_18_lakes", "g_18_mesa"]


def test_titles_from_upstreams_url_are_known_from_any_folder(cli, monkeypatch, tmp_path):
    shutil.copytree(resources.BUNDLED_SOURCES / "g_18_lakes", "clone/g_18_ponds")
    monkeypatch.setattr(resources, "cached_titles", lambda: tmp_path / "cached")
    monkeypatch.setattr(resources, "cached_upstream", lambda: tmp_path / "clone")
    monkeypatch.setattr(remote, "fetch", lambda url, report: tmp_path / "clone")
    assert (cli("import", "clone", "--out", "first").status, "g_18_ponds" in Corpus()) == (0, False)
    assert cli("import", resources.UPSTREAM_URL).status == 0
    Path("far").mkdir()
    monkeypatch.chdir("far")
    assert (cli("simulate", "g_18_ponds").status, "g_18_ponds" in Corpus()) == (0, True)
    assert "g_18_ponds" not in Corpus("another")
    add("18_Ponds")
    assert Corpus()["g_18_ponds"].name == "18_Ponds"


def test_an_unknown_title_gets_the_nearest_and_a_way_to_get_it(cli):
    for name in ("1710", "1712", "1761", "1791"):
        add(name)
    error = cli("show", "1711").err
    assert "Did you mean '1710'?" in error
    assert f"`convert18 import {resources.UPSTREAM_URL}`" in error


def test_a_word_finds_the_one_title_that_has_it(cli):
    add("1701", meta={"display_title": "Avalon Isle 1701", "location": "Atlantis"})
    add("1702", aliases=["Lyonesse Isle"])
    corpus = Corpus()
    assert [corpus[words].name for words in ("avalon", "1701 Avalon Isle", "Lyonesse")] == ["1701", "1701", "1702"]
    assert ("Avalon" in corpus, "Isle" in corpus, "1701 Avalon" in corpus) == (True, False, False)
    assert "Did you mean '1701' or '1702'?" in cli("show", "Isle").err
    assert "Did you mean '1701'?" in cli("show", "Atlantis").err
    assert cli("render", "Avalon", "--out", "map.svg").status == 0
    with pytest.raises(TitleError, match="no title is called 'Avalon'"):
        corpus.load_game(game_of("Avalon"))


def test_a_game_of_a_title_that_does_not_play_gets_one_short_line(cli):
    add("1701", rule_code={"fingerprint": "0" * 16, "items": [{"kind": "method", "name": "revenue_for"}]})
    with pytest.raises(UnplayableTitle, match=r"^1701 cannot be played: convert18 does not have its rules yet$"):
        Corpus().load_game(game_of("1701"))
    assert "revenue_for" in cli("show", "1701").out


@pytest.mark.parametrize("asked", ["g_18_vale", "18Vale", "The Vale"])
def test_a_file_that_does_not_parse_is_not_taken_for_a_missing_title(cli, tmp_path, asked):
    (tmp_path / "g_18_vale.JSON").write_text('{"name": "18Vale",\n"aliases": ["The Vale"],, }')
    run = cli("show", asked, "--corpus", tmp_path)
    assert run.status == 1 and "g_18_vale.JSON:2:25: not valid JSON" in run.err
