"""Repaying a debt in a stock turn of 18Lakes."""

import pytest

from convert18 import Corpus
from convert18.engine import money, turns
from convert18.engine.entities import Player
from convert18.engine.play import opening, schedule
from convert18.engine.rulebook import Rulebook
from convert18.engine.ruleset import Ruleset
from convert18.engine.stock import certificates, market, sale_timing, trading
from convert18.engine.stock.certificates import Bundle
from convert18.mechanics import player_debts


@pytest.mark.parametrize("before_forced_sales", [False, True])
def test_a_title_says_whether_a_debtor_who_must_sell_may_repay_first(before_forced_sales):
    book = Rulebook(Corpus.bundled()["18Lakes"].setup(players=3))
    book.replace(schedule.first_round, lambda game: schedule.begin_round(game, "stock", 1))
    book.replace(sale_timing.is_time_to_sell, lambda game, seller, bundle: True)
    player_debts.repaid_in_stock_turns(book, before_forced_sales=before_forced_sales)
    game = opening.new_game(Ruleset(book), [Player(name) for name in "ABC"], 1)
    debtor, corporation = turns.acting(game), game.corporations[0]
    market.set_par(game, corporation, game.rules.market.par_cells[0])
    trading.buy(game, debtor, Bundle.of(corporation, *certificates.in_ipo(game, corporation)[:2]), 0)
    game.cert_limit, money.DEBT[game, debtor] = 1, 50

    repayments = {"payoff_player_debt", "payoff_player_debt_partial"} if before_forced_sales else set()
    assert {move.type for move in game.round.moves(game)} == {"sell_shares", *repayments}
