"""Trust skips the site's live checks, but never takes an action that the game cannot go on from."""

import pytest
from tables import BUNDLED, second_stock_round

from convert18 import IllegalAction
from convert18.engine.step import Step
from convert18.engine.stock import certificates
from convert18.engine.stock.stock_turn import StockTurnStep


@pytest.fixture
def game():
    return second_stock_round()


@pytest.fixture
def purchase(game):
    return next(
        each for each in game.legal_actions() if (each.type, each.entity) == ("buy_shares", game.acting)
    ).to_dict()


def every_way_to_trust(game, action):
    record = game.record()
    record["actions"].append(action)
    return (
        lambda: game.copy().apply(action, trust=True),
        lambda: BUNDLED.load_game(record, trust=True),
        lambda: list(BUNDLED.replay(record, trust=True)),
    )


def assert_refused(game, action, cause):
    for attempt in every_way_to_trust(game, action):
        with pytest.raises(IllegalAction, match=cause):
            attempt()


@pytest.mark.parametrize("percent", [-10, 0, 11, 10**14])
def test_a_percentage_must_fit_its_certificates(game, purchase, percent):
    assert_refused(game, purchase | {"percent": percent}, "do not come to")


def test_a_share_has_no_negative_price(game, purchase):
    assert_refused(game, purchase | {"share_price": -100}, "not a price")


def test_a_share_of_a_corporation_that_has_not_started_is_refused(game, purchase):
    state = game.state
    waiting = next(each for each in state.corporations if each not in state.started)
    assert_refused(game, purchase | {"shares": [certificates.held(state, waiting, waiting)[1].id]}, "not been started")


@pytest.fixture
def fragile_rules(monkeypatch):
    """Rules that fail on a purchase at a stated price, once it is past the checks."""
    usual = StockTurnStep.on_buy_shares

    def on_buy_shares(step, state, action):
        usual(step, state, action)
        if action.shares.share_price is not None:
            raise ZeroDivisionError

    monkeypatch.setattr(StockTurnStep, "on_buy_shares", on_buy_shares)


def test_rules_that_count_on_a_skipped_check_give_its_refusal(game, purchase, fragile_rules):
    assert_refused(game, purchase | {"share_price": 1}, "the price of a share is .*even on trust")


def test_a_fault_in_a_legal_action_is_not_passed_off_as_a_refusal(game, purchase, fragile_rules):
    price = game.state.par[game.state.rules.corporations[purchase["shares"][0].partition("_")[0]]].price
    with pytest.raises(ZeroDivisionError):
        game.apply(purchase | {"share_price": price}, trust=True)


def test_an_unchecked_action_must_leave_a_move(game, purchase, monkeypatch):
    cheap = purchase | {"share_price": 1}
    for attempt in every_way_to_trust(game, cheap):
        attempt()
    monkeypatch.setattr(Step, "choices", lambda *_: ())
    assert_refused(game, cheap, "even on trust")
