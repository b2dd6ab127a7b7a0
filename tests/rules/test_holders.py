"""An initial offering apart from the treasury, certificates that count a half, and corporations made in play."""

import pickle
from dataclasses import replace

import pytest
from ruled import lakes_with
from tables import act, buy, first_stock_round, listed, play_until, refused

from convert18.errors import RulebookError
from convert18.kit import BANK, IPO, POOL, certificates, closing, market, opening, operators, payouts
from convert18.mechanics.treasury_shares import market_shares_pay_the_corporation
from convert18.picture import colors_of


def separate_offerings(book):
    def separate(game):
        for corporation in game.corporations:
            operators.separate_ipo(game, corporation)

    book.after(opening.prepare, separate)


def with_treasury_share():
    """BEL has a par of 100 and a dearer market price, with BEL_8 in its treasury."""
    game = first_stock_round(lakes_with(separate_offerings))
    state, bel = game.state, game.state.rules.corporations["BEL"]
    certificates.hand_over(state, certificates.in_ipo(state, bel)[-1:], IPO, bel)
    market.move(state, bel, "right")
    return game, bel


def test_the_offering_sells_at_par_for_the_bank_and_the_treasury_at_market_for_itself():
    game, bel = with_treasury_share()
    assert [each["shares"] for each in listed(game, "buy_shares", entity_type="player")] == [["BEL_1"], ["BEL_8"]]
    bank, price = game.state.cash[BANK], game.state.price[bel].price
    buy(game, "BEL_1", "BEL_8")
    assert price > 100
    assert (game.state.cash[BANK] - bank, game.state.cash[bel]) == (100, price)
    log = "\n".join(game.log)
    assert "from the initial offering for £100" in log
    assert f"from BEL for £{price}" in log


def test_only_what_is_left_in_the_offering_holds_up_floating():
    game, bel = with_treasury_share()
    buy(game, "BEL_1", "BEL_2")
    assert bel not in game.state.floated
    buy(game, "BEL_3")
    assert game.snapshot()["corporations"]["BEL"]["cash"] == 1000


def test_the_treasury_collects_dividends_and_the_offering_does_not():
    game, bel = with_treasury_share()
    state = game.state
    certificates.hand_over(state, certificates.in_ipo(state, bel)[:2], IPO, POOL)
    bank = state.cash[BANK]
    payouts.pay_shareholders(state, bel, 100)
    assert (state.cash[bel], bank - state.cash[BANK]) == (10, 30)


def test_the_offering_can_return_to_the_treasury():
    game, bel = with_treasury_share()
    operators.return_ipo_to_treasury(game.state, bel)
    assert certificates.held(game.state, IPO, bel) == ()
    assert len(certificates.in_ipo(game.state, bel)) == 8
    assert bel not in game.state.floated


def test_separate_offerings_change_nothing_while_the_treasuries_stay_empty():
    def as_usual(book):
        separate_offerings(book)
        market_shares_pay_the_corporation(book)

    games = (lakes_with(rules).new_game(3) for rules in (as_usual, lambda book: None))
    apart, together = (play_until(game, lambda game: game.state.turn == 5) for game in games)
    assert (apart.log, apart.snapshot()) == (together.log, together.snapshot())


def test_half_a_place_under_the_limit_takes_only_a_half_certificate():
    game = first_stock_round()
    state, bel, buyer = game.state, game.state.rules.corporations["BEL"], game.acting
    certificates.reprint(state, bel, lambda cert: cert._replace(weight=0.5 if cert.number in (1, 2) else 1))
    whole = certificates.certificate_count(state, buyer)
    state.cert_limit = whole + 1
    certificates.hand_over(state, certificates.in_ipo(state, bel)[:1], bel, buyer)
    assert certificates.certificate_count(state, buyer) == whole + 0.5
    refused(game, "certificate limit", "buy_shares", shares=["BEL_3"])
    act(game, "buy_shares", shares=["BEL_2"])
    assert certificates.certificate_count(game.state, buyer) == whole + 1


def test_a_corporation_can_double_its_certificates():
    game = first_stock_round()
    state, bel = game.state, game.state.rules.corporations["BEL"]
    certificates.reprint(state, bel, lambda cert: cert._replace(percent=cert.percent // 2))
    certificates.create(state, POOL, bel, [5] * 10, weight=0.5)
    assert sum(state.percent[bel].values()) == 100
    assert [cert.id for cert in certificates.held(state, POOL, bel)] == [f"BEL_{number}" for number in range(9, 19)]
    assert certificates.certificate_count(state, POOL) == 5


def make_newcomer(game):
    card = replace(game.rules.setup.corporations[-1], sym="NEW", name="Newcomer", color="pink")
    return opening.make_corporation(game, card)


def newcomer_at_first_par(book):
    book.after(operators.after_par, lambda game, corporation: corporation.id == "BEL" and make_newcomer(game))


def test_a_corporation_made_in_play_is_traded_copied_and_pickled():
    game = first_stock_round(lakes_with(newcomer_at_first_par))
    before = game.copy()
    game.apply(listed(game, "par", corporation="NEW")[0])
    buy(game, "NEW_1")
    assert [player["shares"].get("NEW") for player in game.snapshot()["players"].values()] == [20, 10, None]
    assert "NEW" not in before.snapshot()["corporations"]
    assert pickle.loads(pickle.dumps(game)).snapshot() == game.snapshot()
    assert colors_of(game.state, game.state.corporations[-1])[0] == "pink"
    assert "NEW" not in [each.id for each in game.title.new_game(3).state.corporations]


def test_a_corporation_made_in_play_can_be_reset_but_not_made_twice():
    game = first_stock_round(lakes_with(newcomer_at_first_par))
    game.apply(listed(game, "par", corporation="NEW")[0])
    state, newcomer = game.state, game.state.corporations[-1]
    closing.reset(state, newcomer)
    assert state.percent[newcomer] == {newcomer: 100}
    with pytest.raises(RulebookError, match="already a corporation NEW"):
        make_newcomer(state)
