import json

import pytest
from tables import BUNDLED

from convert18 import IllegalAction, RecordError, TitleError
from convert18.engine import chance
from convert18.records import Header, counted_actions, dumps, read_record

PLAYERS = [{"id": 7, "name": "Ada"}, {"name": "Bo"}]


def record(*actions, **fields):
    return {"id": "hs_abc_42", "title": "18Lakes", "players": PLAYERS, "actions": list(actions), **fields}


def by(entity, kind, **fields):
    return {"type": kind, "entity": entity, "entity_type": "player", **fields}


@pytest.mark.parametrize(
    ("kinds", "left"),
    [
        ("pass pass undo", [1]),
        ("pass pass undo undo redo", [1]),
        ("pass message undo", [2]),
        ("pass pass message pass undo:1", [1, 3]),
        ("pass pass undo:0 message redo", [1, 2, 4]),
        ("undo pass", [2]),
    ],
)
def test_undo_and_redo(kinds, left):
    actions = []
    for id, word in enumerate(kinds.split(), 1):
        kind, _, target = word.partition(":")
        actions.append({"type": kind, "id": id} | ({"action_id": int(target)} if target else {}))
    assert [action["id"] for action in counted_actions({"actions": actions})] == left


@pytest.mark.parametrize(
    ("fields", "seed"),
    [
        ({}, 42),
        ({"settings": {"seed": 9}}, 9),
        ({"settings": {"seed": ""}, "id": 13}, 13),
        ({"settings": {"seed": 2.5e38}}, 2.5e38),
        ({"settings": {"seed": 2**60 + 24}}, 2**60),
        ({"settings": {"seed": str(2**60 + 24)}}, 2**60 + 24),
        ({"settings": {"seed": 2**60 + 24}, "id": f"hs_{2**60 + 24}"}, 2**60 + 24),
    ],
)
def test_the_seed(fields, seed):
    assert Header.of(record(**fields)).seed == seed


def test_a_seed_that_javascript_would_round_is_written_as_a_small_one_with_the_same_draws():
    game = BUNDLED["18Lakes"].new_game(seed=2**60 + 24)
    assert game.record()["settings"]["seed"] == 24
    assert BUNDLED.load_game(game.record()).state.random == game.state.random


def test_a_float_seed_is_worked_out_exactly():
    states = [BUNDLED.load_game(record(settings={"seed": seed})).state for seed in (2.5e38, 0)]
    floating, whole = ([chance.draw(state) for _ in range(5)] for state in states)
    assert floating == whole


@pytest.mark.parametrize(
    ("times", "finished_at"), [({}, 1_767_225_600), ({"created_at": 1_790_000_000}, 1_790_000_000)]
)
def test_only_a_finished_game_says_when_it_finished(times, finished_at):
    assert BUNDLED.load_game(record(by(7, "end_game", **times))).record()["finished_at"] == finished_at
    assert "finished_at" not in BUNDLED.load_game(record(by(7, "pass", **times))).record()


def test_chat_programs_and_automatic_actions():
    game = BUNDLED.load_game(
        record(
            by("a visitor", "message", message="{hello}"),
            by("Bo", "program_share_pass"),
            by(7, "bid", company="PT", price=20, auto_actions=[by("Bo", "pass")]),
        )
    )
    assert "a visitor: {hello}" in game.log
    assert (game.acting.name, game.finished, game.result()) == ("Ada", False, {"7": 900, "Bo": 900})


def test_a_refused_automatic_action_takes_back_the_whole():
    game = BUNDLED.load_game(record())
    with pytest.raises(IllegalAction):
        game.apply(by(7, "bid", company="PT", price=20, auto_actions=[by(7, "pass")]))
    assert game.snapshot()["players"]["7"]["companies"] == []


def test_an_illegal_action_is_named():
    with pytest.raises(IllegalAction, match=r"^action 12: Ada cannot bid MD: the least bid for Mere Dredgers is £45$"):
        BUNDLED.load_game(record(by(7, "bid", company="MD", price=41, id=12)))


def test_a_game_ended_by_hand_takes_only_chat():
    game = BUNDLED.load_game(record(by(7, "end_game"), by(7, "message", message="gg")))
    assert (game.finished, game.end_reason) == (True, "manually_ended")
    with pytest.raises(IllegalAction, match="the game is over"):
        game.apply(by(7, "pass"))


def test_a_game_may_be_ended_in_the_name_of_an_operator_that_it_lacks():
    game = BUNDLED.load_game(record({"type": "end_game", "entity": "16", "entity_type": "minor"}))
    assert game.end_reason == "manually_ended"


def test_an_unknown_optional_rule_is_not_passed_over_in_silence():
    (warning,) = BUNDLED.load_game(record(settings={"optional_rules": ["causway"]})).warnings
    assert "Did you mean 'causeway'?" in warning


@pytest.mark.parametrize(
    ("bad", "error", "message"),
    [
        ([], RecordError, "not an 18xx.games game file"),
        ({"title": "18Lakes"}, RecordError, "no players"),
        (record(title="18Lake"), TitleError, "Did you mean '18Lakes'"),
        (record(players=PLAYERS[:1]), TitleError, "2 to 5 players, not 1"),
        (record(players=PLAYERS * 2), RecordError, r"players\[2\] has the same id"),
        (record(settings={"seed": "x"}), RecordError, "settings.seed"),
        (record(settings={"seed": 1.5}), RecordError, "settings.seed"),
        (record(settings={"seed": float("inf")}), RecordError, "settings.seed"),
        (record(3), RecordError, r"actions\[0\]"),
        (record({"type": "redo", "id": 4}), RecordError, "action 4 is a redo"),
        (record({"type": "undo", "id": 4, "action_id": 3}), RecordError, "no action with id 3"),
        (record(by(7, "pas")), IllegalAction, "Did you mean 'pass'"),
        (record(by(8, "pass")), IllegalAction, "not a player in this game"),
    ],
)
def test_bad_files(bad, error, message):
    with pytest.raises(error, match=message):
        BUNDLED.load_game(bad)


def test_a_saved_game_keeps_what_the_file_had(tmp_path):
    original = record(by(7, "pass", id=1, created_at=5), description="Friday", settings={"seed": 3, "unlisted": True})
    path = tmp_path / "game.json"
    path.write_text(dumps(BUNDLED.load_game(original).record()), encoding="utf-8-sig")
    saved = read_record(path)
    assert (saved["description"], saved["settings"]["unlisted"], saved["actions"]) == (
        "Friday",
        True,
        original["actions"],
    )


def test_a_file_that_is_cut_short(tmp_path):
    path = tmp_path / "game.json"
    path.write_text(json.dumps(record())[:-9])
    with pytest.raises(RecordError, match="cut short"):
        read_record(path)
