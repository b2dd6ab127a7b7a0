"""The drafts, each in place of the auction of 18Lakes."""

from functools import cache

import pytest

from convert18 import Corpus, IllegalAction
from convert18.engine import turns
from convert18.engine.actions import Bid, Pass
from convert18.engine.entities import Player
from convert18.engine.play import flow, opening
from convert18.engine.rounds import Round
from convert18.engine.rulebook import Rulebook
from convert18.engine.ruleset import Ruleset
from convert18.mechanics import draft


@cache
def lakes():
    return Corpus.bundled()["18Lakes"].setup(players=3)


def drafting(step):
    book = Rulebook(lakes())
    book.set_round("initial", Round([step()]))
    book.after(opening.prepare, draft.shuffle)
    book.before(opening.prepare, lambda game: game.abilities.update(dict.fromkeys(game.companies, ())))
    return opening.new_game(Ruleset(book), [Player(name) for name in "ABC"], 1)


def take_first(game):
    bid = next(move for move in game.round.moves(game) if isinstance(move, Bid))
    flow.perform(game, bid)
    return bid


def decline(game):
    flow.perform(game, Pass(turns.acting(game)))


def test_hidden_picks_are_paid_for_only_at_the_end():
    game = drafting(draft.HiddenDraftStep)
    expected = {player: game.cash[player] for player in game.players}
    while game.round.name == "initial":
        assert not any(game.privates[player] for player in game.players)
        bid = take_first(game)
        expected[bid.entity] -= game.terms[bid.company].min_bid
    assert {player: game.cash[player] for player in game.players} == expected
    assert all(game.owner[company] for company in game.companies)


def test_a_hidden_draft_allows_no_pass_and_no_card_that_is_gone():
    game = drafting(draft.HiddenDraftStep)
    gone = take_first(game).company
    for action in (Pass(turns.acting(game)), Bid(turns.acting(game), 0, gone)):
        with pytest.raises(IllegalAction):
            flow.perform(game.copy(), action)


def test_the_last_company_gets_cheaper_until_someone_must_take_it():
    game = drafting(draft.HiddenDraftStep)
    while len(draft.DECK[game]) > 1:
        take_first(game)
    (last,), seat = draft.DECK[game], game.position
    refusals = game.terms[last].value // draft.PRICE_CUT
    taker = game.order[(seat + refusals) % 3]
    for _ in range(refusals):
        decline(game)
    assert (game.owner[last], game.terms[last].min_bid) == (taker, 0)


def test_a_snake_draft_gives_the_player_at_the_end_two_picks():
    game = drafting(draft.SnakeDraftStep)
    assert [take_first(game).entity.id for _ in range(4)] == ["A", "B", "C", "C"]


def test_a_pass_at_the_end_of_a_snake_draft_gives_up_both_picks():
    game = drafting(draft.SnakeDraftStep)
    take_first(game)
    take_first(game)
    decline(game)
    assert turns.acting(game).id == "B"


def test_what_is_left_when_all_have_passed_can_be_closed():
    game = drafting(draft.OpenDraftStep)
    taken = take_first(game).company
    for _ in game.players:
        decline(game)
    draft.close_undrafted(game)
    assert game.round.kind == "stock"
    assert [company for company in game.companies if company not in game.closed] == [taken]


def test_a_priced_draft_takes_a_bid_only_at_the_price():
    game = drafting(draft.PricedDraftStep)
    bid = next(move for move in game.round.moves(game) if isinstance(move, Bid))
    with pytest.raises(IllegalAction, match="costs"):
        flow.perform(game.copy(), Bid(bid.entity, bid.price + 5, bid.company))
    flow.perform(game, bid)
    assert game.owner[bid.company] is bid.entity
