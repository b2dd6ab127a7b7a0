"""A hidden draft in place of the auction of 18Lakes."""

import pytest
from tables import BUNDLED

from convert18 import Title
from convert18.kit import Round, opening
from convert18.mechanics import draft
from convert18.rules import RulesModule
from convert18.simulation import BuiltInPlayer, seat_checks
from convert18.simulation.match import Match


def drafted(step):
    def rules(book):
        book.set_round("initial", Round([step()]))
        book.after(opening.prepare, draft.shuffle)
        book.before(opening.prepare, lambda game: game.abilities.update(dict.fromkeys(game.companies, ())))

    title = Title(BUNDLED["18Lakes"].data)
    title._module = RulesModule("a test", rules, title.data.fingerprint)
    return title


@pytest.fixture(scope="module")
def title():
    return drafted(draft.HiddenDraftStep)


def after_picking(title, index):
    game = title.new_game(3, seed=5)
    game.apply(game.legal_actions()[index])
    return game


def test_a_pick_is_seen_by_its_taker_alone(title):
    one, other = after_picking(title, 0), after_picking(title, 1)
    assert one.key() != other.key()
    assert one.position("3") == other.position("3")
    assert one.position("1")["variables"]["draft.picks"] == {"player:1": [f"company:{one.last_action['company']}"]}
    assert one.position("1")["variables"]["draft.hand"] == []
    assert len(one.position("2")["variables"]["draft.hand"]) == 5


def test_a_fresh_deal_keeps_what_is_seen_and_no_trace_of_the_rest(title):
    one, other = after_picking(title, 0), after_picking(title, 1)
    assert one.redeal("3", 1).position("3") == one.position("3")
    for read in (lambda game: game.key(), lambda game: game.record(), lambda game: game.events):
        assert read(one.redeal("3", 1)) == read(other.redeal("3", 1))
    assert len({str(one.redeal("3", seed).position()) for seed in range(5)}) > 1
    assert one.redeal("1", 1).last_action == one.last_action


def test_a_bot_in_a_match_is_given_a_fresh_deal(title):
    game, given = after_picking(title, 0), []

    def spy(view):
        given.append(view)
        return BuiltInPlayer()(view)

    game.apply(Match([spy] * 3, 1)(game))
    assert given[0].last_action == {"type": "bid", "entity": 1, "entity_type": "player"}
    assert given[0].record()["settings"]["seed"] != 5
    assert given[0].state.random != after_picking(title, 0).state.random


def test_conformance_finds_a_log_that_gives_a_pick_away(title):
    class Careless(draft.HiddenDraftStep):
        def take(self, game, player, company):
            game.note("{} takes {}", player, company)
            super().take(game, player, company)

    discreet, careless = title.new_game(3), drafted(Careless).new_game(3)
    assert seat_checks.leaked_secret(discreet, discreet.legal_actions()) is None
    assert "the log tells" in seat_checks.leaked_secret(careless, careless.legal_actions())
