"""Corporate loans, added to 18Mesa: five in the bank, three for a corporation, at 100 less a fee of 10."""

import pytest

from convert18 import Corpus, IllegalAction
from convert18.engine import money
from convert18.engine.entities import Player
from convert18.engine.notation import snapshot
from convert18.engine.play import opening
from convert18.engine.rulebook import Rulebook
from convert18.engine.ruleset import Ruleset
from convert18.mechanics import loans


@pytest.fixture(scope="module")
def rules():
    book = Rulebook(Corpus.bundled()["18Mesa"].setup(players=3))
    loans.offer_loans(book, loans.LoanTerms(value=100, supply=5, fee=10))
    book.replace(loans.limit, lambda game, corporation: 3)
    book.replace(loans.interest_due, lambda game, borrower: 20 * loans.HELD[game, borrower])
    loans.on_credit(book, "track")
    return Ruleset(book)


@pytest.fixture
def game(rules):
    return opening.new_game(rules, [Player(name) for name in "ABC"], 1)


def test_a_payment_borrows_no_more_than_it_needs(game):
    first = game.corporations[0]
    money.raise_cash(game, first, 1000, "station")
    money.raise_cash(game, first, 91, "track")
    assert (game.cash[first], snapshot.loan_count(game, first), loans.in_bank(game)) == (180, 2, 3)
    loans.repay_all_affordable(game, first)
    assert (game.cash[first], snapshot.loan_count(game, first), loans.in_bank(game)) == (80, 1, 4)


def test_the_limit_and_the_supply_both_stop_borrowing(game):
    first, second, *_ = game.corporations
    for corporation in (first, second):
        loans.borrow_up_to(game, corporation, 1000)
        with pytest.raises(IllegalAction, match="cannot take another loan"):
            loans.take(game, corporation)
    assert loans.HELD.items(game) == [(first, 3), (second, 2)]
    assert not loans.can_take(game, game.players[0])


def test_interest_is_borrowed_and_the_new_loan_bears_it_too(game):
    first = game.corporations[0]
    loans.take(game, first)
    game.cash[first] = 0
    assert loans.pay_interest(game, first) == 0
    assert (game.cash[first], loans.HELD[game, first]) == (50, 2)


def test_interest_that_cannot_be_raised_is_not_paid_in_part(game):
    first = game.corporations[0]
    loans.borrow_up_to(game, first, 1000)
    game.cash[first] = 59
    assert (loans.pay_interest(game, first), game.cash[first]) == (60, 59)


def test_inherited_loans_over_the_limit_count_against_borrowing_power_but_not_cash(game):
    first, second, *_ = game.corporations
    loans.borrow_up_to(game, first, 270)
    loans.take(game, second)
    assert loans.transfer(game, second, first) == 1
    assert (money.budget(game, first, "track"), money.funds(game, first, "track")) == (180, 270)
