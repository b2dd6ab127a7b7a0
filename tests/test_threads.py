"""Games in several threads share titles, rulesets, tiles and, as copies of one game, its state."""

import gc
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from convert18 import Corpus
from convert18.caching import interned, interned_property
from convert18.engine.board.tiles import tile_at
from convert18.engine.stock.stock_turn import StockTurnStep
from convert18.engine.variables import GameVar
from convert18.simulation import BuiltInPlayer

THREADS = 4


@pytest.fixture
def at_once():
    """Calls a function in several threads, which change places as often as they can."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    with ThreadPoolExecutor(THREADS) as pool:
        yield lambda work: list(pool.map(lambda _: work(), range(THREADS)))
    sys.setswitchinterval(usual)


class Slow:
    """No thread finishes building one before all have begun."""

    def __init__(self, barrier):
        barrier.wait(timeout=30)
        self.barrier = barrier

    @interned_property
    def twin(self):
        return Slow(self.barrier)


def test_threads_that_all_miss_get_one_object(at_once):
    build, barrier = interned(Slow), Barrier(THREADS)
    [first] = set(at_once(lambda: build(barrier)))
    assert set(at_once(lambda: first.twin)) == {first.twin}


def test_a_tile_in_use_outlasts_its_place_in_the_cache():
    tile = next(iter(Corpus.bundled()["18Lakes"].ruleset().tiles.values()))
    tile_at.cache_clear()
    gc.collect()
    assert tile_at(tile.design, 0) is tile


def test_threads_that_open_a_title_together_get_one_ruleset(at_once):
    corpus = Corpus.bundled()
    assert len(set(at_once(lambda: corpus["18Lakes"].ruleset().printed))) == 1


def played_on(game, decisions):
    game, player = game.copy(), BuiltInPlayer(1)
    for _ in range(decisions):
        game.apply(player(game))
    return game


def test_copies_of_one_game_go_alike_in_threads(at_once):
    start = played_on(Corpus.bundled()["18Mesa"].new_game(), 60)
    in_threads = at_once(lambda: played_on(start, 40).snapshot())
    assert in_threads == [played_on(start, 40).snapshot()] * THREADS


def test_what_a_rule_notes_while_actions_are_listed_is_not_kept(monkeypatch):
    game = Corpus.bundled()["18Lakes"].new_game()
    while game.state.round.kind != "stock":
        game = played_on(game, 1)
    was_asked = GameVar(False)
    monkeypatch.setattr(StockTurnStep, "list_par", lambda step, state, player: was_asked.__setitem__(state, True) or ())
    assert game.legal_actions()
    assert not was_asked[game.state]
