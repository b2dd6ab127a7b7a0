"""The built-in player chooses from a shortlist, which must stand for the legal actions."""

from collections import Counter
from random import Random

import pytest
from ruled import lakes_with

from convert18 import Corpus
from convert18.engine.actions import LayTile, Pass, RunRoutes
from convert18.engine.trains import depot
from convert18.engine.trains.buying import BuyTrainStep
from convert18.simulation import BuiltInPlayer, shortlist, simulate

CORPUS = Corpus.bundled()


@pytest.mark.parametrize("name", ["18Lakes", "18Mesa"])
def test_playing_in_place_gives_the_game_that_the_player_would(name):
    in_place, applied = (simulate(CORPUS[name], 5, 3, [], player) for player in (None, BuiltInPlayer(5)))
    assert (in_place.record()["actions"], in_place.log) == (applied.record()["actions"], applied.log)


@pytest.mark.parametrize("name", ["18Lakes", "18Mesa"])
def test_a_shortlist_leaves_out_only_some_tile_lays(name):
    random, seen = Random(1), Counter()
    for game in CORPUS.replay(simulate(CORPUS[name], 2, 3, []).record()):
        if game.finished:
            break
        state = game.state.scratch()
        legal = list(state.round.moves(state))
        main, sidelines = shortlist.moves_and_sidelines(state, random)
        assert all(move in legal for move in (*main, *sidelines))
        assert all(move in main or move in sidelines for move in legal if type(move) is not LayTile)
        quick = list(shortlist.main_moves(state, random))
        assert [move for move in quick if type(move) is not LayTile] == [m for m in main if type(m) is not LayTile]
        seen.update(map(type, quick))
    assert all(seen[kind] for kind in (LayTile, Pass, RunRoutes))


def test_it_keeps_to_the_actions_that_it_is_offered():
    game = CORPUS["18Lakes"].new_game(3, [], 1)
    last = game.legal_actions()[-1]
    assert {BuiltInPlayer(seed)(game.offering([last])).type for seed in range(20)} == {last.type}


def test_a_deal_that_it_chooses_names_who_must_agree():
    player, asked = BuiltInPlayer(3), []

    def watch(game):
        action = player(game)
        if action.type == "buy_train":
            listed = next(each for each in game.legal_actions() if getattr(each, "train", None) is action.train)
            assert action.consent is listed.consent
            asked.append(action.consent)
        return action

    for seed in range(3):
        simulate(CORPUS["18Lakes"], seed, 3, [], watch)
    assert any(asked)


def test_a_subclass_with_its_own_choose_is_given_every_legal_action():
    class Last(BuiltInPlayer):
        def choose(self, game, among):
            return among[-1]

    game = CORPUS["18Lakes"].new_game(3, [], 1)
    assert Last()(game) == game.legal_actions()[-1]


def test_a_president_sells_no_shares_that_rule_out_the_cheapest_train():
    def rules(book):
        book.set(ebuy_depot_train_must_be_cheapest=False, ebuy_sell_more_than_needed_sets_purchase_min=True)
        book.set(ebuy_from_others="value")
        book.adjust(depot.on_offer, lambda game, usual: (*usual, *game.upcoming[1:][-1:]))

    def leaves_the_cheapest(state, sale):
        after, step = state.copy(), state.round.step(BuyTrainStep)
        step.on_sell_shares(after, sale)
        return depot.cheapest(after) in step.depot_trains(after, after.operator)

    def watch(game):
        buyer = game.state.operator
        if buyer and not game.state.trains[buyer] and any(each.type == "buy_train" for each in game.legal_actions()):
            poor = game.state.copy()
            poor.cash[buyer], poor.cash[poor.owner[buyer]] = 0, depot.min_price(poor) - 1
            sales = [each for each in poor.round.moves(poor) if each.type == "sell_shares"]
            if {leaves_the_cheapest(poor, sale) for sale in sales} == {True, False}:
                kept.extend(leaves_the_cheapest(poor, BuiltInPlayer(seed).choose(poor, sales)) for seed in range(50))
        return player(game)

    player, kept = BuiltInPlayer(), []
    simulate(lakes_with(rules), 1, 3, [], watch)
    assert set(kept) == {True}
