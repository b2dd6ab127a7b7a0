"""An edited title file is shown as edited, and a game knows the data that it was played on."""

import copy
import json

import pytest
from tables import BUNDLED

from convert18 import Corpus, IllegalAction
from convert18.cli import main

EDITED = "the JSON of 18Lakes was edited after it was imported"


@pytest.fixture
def document():
    return copy.deepcopy(BUNDLED["18Lakes"].data.document)


@pytest.fixture
def saved(tmp_path):
    def saved(document, **layout):
        (tmp_path / "g_18_lakes.json").write_text(json.dumps(document, **layout))
        return Corpus(tmp_path)

    return saved


def test_an_edit_shows_in_the_status_and_in_games(document, saved):
    document["base"]["trains"][0]["price"] += 10
    title = saved(document)["18Lakes"]
    assert (title.is_edited, title.status, title.new_game(3).warnings) == (True, ("plays", (EDITED,)), [EDITED])


def test_another_layout_of_the_same_json_is_no_edit(document, saved):
    document["base"]["trains"][0]["price"] *= 1.0
    assert saved(document, indent=8, sort_keys=True)["18Lakes"].status == ("plays", ())


def test_a_game_loaded_against_other_data_names_the_sections(document, saved):
    record = BUNDLED["18Lakes"].new_game(3).record()
    del document["digest"]
    document["meta"]["subtitle"] = "No part of a set-up"
    assert saved(document).load_game(record).warnings == []
    document["base"]["trains"][0]["price"] += 10
    game = saved(document).load_game(record)
    assert game.warnings == ["this game was played on other data than 18Lakes now has: it differs in trains"]
    assert game.record()["title_data"] == record["title_data"]
    record["actions"] = [{"type": "pass", "entity": 9, "entity_type": "player", "id": 1}]
    with pytest.raises(IllegalAction, match="played on other data"):
        saved(document).load_game(record)


def test_list_show_and_replay_tell_of_an_edit(document, saved, tmp_path, tmp_path_factory, capsys):
    document["base"]["trains"][-1]["price"] += 10
    saved(document)
    game = BUNDLED["18Lakes"].new_game(3)
    game.apply(game.legal_actions()[0])
    file = tmp_path_factory.mktemp("games") / "game.json"
    file.write_text(json.dumps(game.record()))
    for call in (["list"], ["show", "18Lakes"], ["replay", str(file), str(file), "-j1"]):
        assert main([*call, "--corpus", str(tmp_path)]) == 0
        assert EDITED in (printed := "".join(capsys.readouterr()))
    assert "2 of 2 games verified, 2 with a warning" in printed


@pytest.mark.parametrize("note", [None, 7, [], {}, {"unheard_of": "0"}])
def test_a_game_with_no_readable_note_loads_without_a_word(note):
    assert BUNDLED.load_game(BUNDLED["18Lakes"].new_game(3).record() | {"title_data": note}).warnings == []
