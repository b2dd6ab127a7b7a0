"""Simulated games that are no result, or that the site could not load."""

import pytest

from convert18 import Corpus
from convert18.engine.actions import EndGame
from convert18.engine.entities import BANK
from convert18.engine.play import flow
from convert18.engine.quirks.faults import SITE_FAULT
from convert18.simulation import conformance, deal

LAKES = Corpus.bundled()["18Lakes"]


def quits(game):
    return EndGame(game.players[0])


@pytest.fixture
def after_each_action(monkeypatch):
    def install(effect):
        perform = flow.perform
        monkeypatch.setattr(flow, "perform", lambda state, action: (perform(state, action), effect(state)))

    return install


def test_a_game_that_loads_otherwise_is_dealt_again_a_few_times_and_then_warns(after_each_action):
    after_each_action(lambda state: state.trusting and state.cash.update({BANK: 0}))
    game, discards, is_stuck = deal(LAKES, 1, 3, [], quits)
    assert game.warnings == ["the game does not load as 18xx.games loads it: action 1: it leads to other bank"]
    assert ([each.cause for each in discards], is_stuck) == (game.warnings * 3, False)


def test_a_game_that_loads_otherwise_does_not_conform(after_each_action, monkeypatch):
    monkeypatch.setattr(flow, "LAST_TURN", 1)
    after_each_action(lambda state: state.trusting and state.cash.update({BANK: 5_000}))
    with pytest.raises(conformance.Nonconformance, match="seed 1: the game does not load"):
        conformance.check_game(LAKES, seed=1)


def test_a_fault_of_the_site_is_given_as_the_cause(after_each_action):
    faults = iter(["it is down"])
    after_each_action(lambda state: SITE_FAULT.__setitem__(state, next(faults, None)))
    game, discards, _ = deal(LAKES, 1, 3, [], quits)
    assert (discards, game.warnings) == (((1, "18xx.games fails: it is down", True),), [])
