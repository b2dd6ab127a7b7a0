"""System18, whose optional rules are maps: one simulated game covers only one of them."""

import json

import pytest

from convert18 import Corpus
from convert18.errors import UnplayableTitle
from convert18.simulation import simulate

FOLDER = "g_system18"


@pytest.fixture(scope="module")
def title(imported):
    return Corpus(imported(FOLDER))[FOLDER]


def test_every_map_starts_for_each_of_its_player_counts(title):
    for rule in title.data.optional_rules:
        for players in rule.players:
            assert title.new_game(players, [rule.sym]).legal_actions(), rule.sym


@pytest.mark.parametrize(
    ("name", "players"),
    [("Twisting_Tracks", 2), ("China_Rapid_Development", 2), ("Britain", 3), ("MS", 2), ("Gotland", 1)],
)
def test_a_map_with_no_recorded_game_plays_to_an_end_of_its_own(title, name, players):
    game = simulate(title, seed=1, players=players, optional_rules=[f"map_{name}"])
    assert game.state.end_reason in ("final_phase", "bankrupt", "bank")


def test_two_maps_are_refused(title):
    with pytest.raises(UnplayableTitle, match="a game has one map"):
        title.new_game(3, ["map_France", "map_Poland"])


def test_homes_are_dealt_by_the_seed_and_not_taken_from_the_file(title):
    games = (title.new_game(3, ["map_MS"], seed).state for seed in range(1, 4))
    assert len({tuple(city.hex.id for city in game.placed.values()) for game in games}) == 3


def test_a_file_with_no_outcome_of_a_draw_says_to_import_it_again(imported, tmp_path):
    document = json.loads((imported(FOLDER) / f"{FOLDER}.json").read_bytes())
    for gap in document["gaps"]:
        del gap["partial"]
    (tmp_path / f"{FOLDER}.json").write_text(json.dumps(document), encoding="utf-8")
    for players, rule in ((3, "map_MS"), (1, "map_Gotland")):
        with pytest.raises(UnplayableTitle, match="import it again"):
            Corpus(tmp_path)[FOLDER].new_game(players, [rule])
