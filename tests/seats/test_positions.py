import dataclasses
import inspect
import os
import pickle
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from tables import BUNDLED, act, first_operating_round, play_until

from convert18 import Game
from convert18.engine import packing, position
from convert18.engine.notation import plain
from convert18.engine.play import opening
from convert18.engine.state import State
from convert18.kit import GameTable, GameVar, Token
from convert18.simulation import BuiltInPlayer, seat_checks

LAKES = BUNDLED["18Lakes"]


class Claim(NamedTuple):
    token: Token
    trains: frozenset


_CLAIMS = GameTable(None)
_CALLBACK = GameVar(None)


@pytest.fixture(scope="module")
def midgame():
    return play_until(LAKES.new_game(3), lambda game: game.state.phase.name == "4")


def editable(game):
    game = game.copy()
    game.state = game.state.copy()
    return game, game.state


def test_every_field_of_the_state_is_in_the_position_or_has_no_bearing():
    fixed = {"rules", "settings", "hooks"}
    past = {"trusting", "journal", "jottings", "rounds_just_ended", "price_moves"}
    remembered = {"waiting", "offered", "trains_on_offer", "over_train_limit", "reaches"}
    source = inspect.getsource(position) + inspect.getsource(plain)
    fields = {each.name for each in dataclasses.fields(State)}
    unread = {name for name in fields if f"game.{name}" not in source and f'"{name}"' not in source}
    assert unread - fixed - past - remembered == {"random"}


def test_each_action_changes_the_position():
    game, player, keys = LAKES.new_game(3), BuiltInPlayer(), set()
    for _ in range(120):
        keys.add(game.key())
        game.apply(player(game))
    assert len(keys) == 120


def test_two_ways_to_one_position_have_one_key():
    direct, chatty = LAKES.new_game(3, seed=1), LAKES.new_game(["A", "B", "C"], seed=2)
    act(chatty, "message", message="hello")
    for game in (direct, chatty):
        act(game, "bid", company="MD", price=45)
    assert direct.key() == chatty.key()
    assert direct.position()["bids"] == [{"bidder": "player:1", "lot": "company:MD", "price": 45}]


def test_the_position_has_what_the_snapshot_lacks():
    seen = first_operating_round().position()
    assert (seen["round"]["task"], seen["round"]["decider"], seen["cert_limit"]) == ("lay track", "3", 16)
    bel = seen["corporations"]["BEL"]
    assert (bel["par"], bel["offering"], bel["pool"], bel["train_limit"]) == ("100,0,4", 40, 0, 4)
    assert seen["depot"]["upcoming"][:2] == ["2-0", "2-1"]


def test_a_titles_variables_are_in_the_position_and_the_pickle():
    game, state = editable(first_operating_round())
    bel, (first, second) = state.operator, state.upcoming[:2]
    _CLAIMS[state, bel] = Claim(state.tokens[bel][0], frozenset({second, first, state.upcoming[-1].successor}))
    token = {"owner": "BEL", "price": 0, "kind": "normal", "city": state.placed[state.tokens[bel][0]].signature}
    expected = {"corporation:BEL": {"token": token, "trains": ["2-0", "2-1", "D-1"]}}
    assert game.position()["variables"][f"{__name__}.claims"] == expected

    state = pickle.loads(pickle.dumps(game)).state
    claim = _CLAIMS[state, state.operator]
    assert claim.token is state.tokens[state.operator][0]
    assert claim.trains == {*state.upcoming[:2], state.upcoming[-1].successor}


def test_a_corporation_made_in_play_is_pickled():
    game, state = editable(first_operating_round())
    opening.make_corporation(state, dataclasses.replace(state.rules.setup.corporations[0], sym="NEW"))
    assert pickle.loads(pickle.dumps(game)).position() == game.position()


def test_a_game_goes_to_another_process_and_plays_on_alike(midgame):
    code = (
        "import pickle, sys; game, action = pickle.load(sys.stdin.buffer); print(game.key()); "
        "game.apply(action); print(game.playout(1).key())"
    )
    game, action = midgame.copy(), midgame.legal_actions()[-1]
    sent, before = pickle.dumps((game, action)), game.key()
    run = subprocess.run(
        [sys.executable, "-c", code],
        input=sent,
        capture_output=True,
        check=True,
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PYTHONHASHSEED": "7"},
    )
    game.apply(action)
    assert run.stdout.decode().split() == [before, game.playout(1).key()]


def test_a_pickle_is_not_replayed(midgame, monkeypatch):
    sent = pickle.dumps(midgame)
    monkeypatch.delattr(Game, "_play")
    restored = pickle.loads(sent)
    assert (restored.log, restored.record()) == (midgame.log, midgame.record())


def test_a_state_that_cannot_be_packed_or_read_is_replayed(midgame):
    game, state = editable(midgame)
    _CALLBACK[state] = lambda: None
    assert packing.pack(state) is None
    assert pickle.loads(pickle.dumps(game)).key() == midgame.key()
    assert packing.unpack(packing.pack(midgame.state), BUNDLED["18Mesa"].ruleset()) is None


def test_a_pickled_action_is_small_and_keeps_its_kind():
    lay = next(action for action in first_operating_round().legal_actions() if action.type == "lay_tile")
    sent = pickle.dumps(lay)
    assert len(sent) < 1000
    assert (type(pickle.loads(sent)), pickle.loads(sent).tile) == (type(lay), lay.tile)


def test_money_that_no_event_tells_of_is_found():
    game = LAKES.new_game(3)
    before = game.state.cash
    act(game, "bid", company="PT", price=20)
    assert seat_checks.untold_payment(game, [before, game.state.cash]) is None
    assert "bank, player:1" in seat_checks.untold_payment(game, [before, before])
