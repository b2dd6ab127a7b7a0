"""Files from earlier versions of the site, and files that it has archived or pinned."""

import pytest
from tables import BUNDLED, first_stock_round, listed

from convert18 import IllegalAction, RecordError
from convert18.records import Header
from convert18.records.scores import result_fault

IN_2021, IN_2026 = 1_620_000_000, 1_780_000_000
PLAYERS = [{"id": 7, "name": "Ada"}, {"id": 8, "name": "Bo"}]


def record(*actions, **fields):
    return {"id": 42, "title": "18Lakes", "players": PLAYERS, "actions": list(actions), **fields}


def by(entity, kind, **fields):
    return {"type": kind, "entity": entity, "entity_type": "player", **fields}


def test_names_and_single_shares_are_read_and_written_back_as_today():
    game = first_stock_round()
    (share,) = listed(game, "buy_shares", entity=1)[0]["shares"]
    game.apply(by(1, "buy_shares", shares=[share]))
    modern, older = game.record(), game.record()
    names = {card.sym: card.name for card in game.title.setup(3).companies}
    older["actions"][-1] = by(1, "buy_share", share=share)
    for action in older["actions"]:
        action["entity"] = f"Player {action['entity']}"
        if "company" in action:
            action["company"] = names[action["company"]]
    assert BUNDLED.load_game(older).record() == modern


def test_a_name_that_is_another_players_id():
    players = [{"id": 7, "name": "8"}, {"id": 8, "name": "Bo"}]
    for first, second in (("8", "Bo"), ("7", "8"), (7, 8)):
        bids = by(first, "bid", company="PT", price=20), by(second, "bid", company="MD", price=40)
        assert BUNDLED.load_game(record(*bids, players=players)).snapshot()["players"]["7"]["companies"] == ["PT"]


def test_a_name_that_two_players_have_is_not_guessed():
    with pytest.raises(RecordError, match="more than one player is called 'Ada'"):
        BUNDLED.load_game(record(by("Ada", "pass"), players=[{"id": 7, "name": "Ada"}, {"id": 8, "name": "Ada"}]))


@pytest.mark.parametrize(
    ("fields", "seed"),
    [
        ({"settings": {"seed": 9}, "actions": [by(7, "pass", created_at=IN_2021)]}, 42),
        ({"settings": {"seed": 9}, "created_at": "2021-05-03"}, 42),
        ({"settings": {"seed": 9}, "created_at": IN_2021, "actions": [by(7, "pass", created_at=IN_2026)]}, 9),
        ({"settings": {"seed": 3**80}}, 42),
        ({"settings": {"seed": 3**80}, "id": f"hs_{3**80}"}, 3**80),
    ],
)
def test_the_site_once_seeded_from_the_id(fields, seed):
    assert Header.of(record(**fields)).seed == seed
    assert bool(BUNDLED.load_game(record(**fields)).warnings) == (seed == 42)


@pytest.mark.parametrize(
    ("refused", "cause"),
    [
        (record(by(8, "pass"), settings={"pin": "abc"}), r"pinned this game to older rules \(settings.pin is 'abc'"),
        (record(by(8, "pass", created_at=IN_2021)), r"from 2021, so it may have been played under older rules\)$"),
        (record(by("Bo", "pass")), "older format"),
        (record(by(7, "buy_tokens")), "older format"),
        (record(by(8, "pass"), settings={"seed": 2.5e38}), "older format.* seeded the set-up from the game's id"),
        (record(by(8, "pass", created_at=IN_2026)), r"^[^(]*$"),
    ],
)
def test_a_refusal_tells_of_the_files_age(refused, cause):
    with pytest.raises(IllegalAction, match=cause):
        BUNDLED.load_game(refused)
    with pytest.raises(IllegalAction, match=cause):
        list(BUNDLED.replay(refused))


def test_a_pinned_game_that_loads_has_a_warning():
    assert "pinned" in BUNDLED.load_game(record(settings={"pin": "abc"})).warnings[0]


def test_a_file_without_its_actions_is_not_taken_for_a_new_game():
    with pytest.raises(RecordError, match="archived this game and dropped its actions"):
        BUNDLED.load_game(record(status="archived", result={"7": 5000, "8": 4000}))
    with pytest.raises(RecordError, match="no 'actions'"):
        BUNDLED.load_game({"title": "18Lakes", "players": PLAYERS})


@pytest.mark.parametrize("last", ["end_game", "pass"])
@pytest.mark.parametrize(
    ("result", "warning"),
    [
        ({"7": 900, "8": "900"}, None),
        ({"Ada": 900.0, "Bo": 900}, None),
        ({"7": 999, "8": 900}, "gives Ada a score of 999, but the game gives 900"),
        ({"Ada": 900, "Bo": 999}, "gives Bo a score of 999"),
        ({7: 999}, "gives Ada a score of 999"),
        ({"Cy": 900}, "'Cy', who is not a player"),
        ([900, 900], "should give each player's score"),
    ],
)
def test_scores_that_differ_always_warn(last, result, warning):
    file = record(by(7, last), result=result)
    for game in (BUNDLED.load_game(file), list(BUNDLED.replay(file))[-1]):
        assert [warning in each for each in game.warnings] == ([True] if warning else [])


def test_a_player_whom_the_rules_add_may_have_a_score():
    file = record(result={"7": 900, "-1": 40})
    assert result_fault(file, {"7": 900, "-1": 40}) is None
    assert "score of 40, but the game gives 0" in result_fault(file, {"7": 900, "-1": 0})
