"""What players can do on 18xx.games, though no recorded game does it and the built-in player seldom would."""

import pytest

from convert18 import Corpus, IllegalAction
from convert18.kit import POOL, board, certificates, companies, market, phases, presidency, routes, schedule, turns
from convert18.rules.families.g_18_zoo.stock_powers import CLAIMED_PRIORITY
from convert18.rules.g_18_fl.tokens import HOTELS
from convert18.rules.g_18_rhl import running
from convert18.simulation import BuiltInPlayer


def test_the_owner_of_1893s_fund_buys_its_corporation_past_the_limit(imported):
    game, choose = Corpus(imported("g_1893"))["g_1893"].new_game(3, seed=1), BuiltInPlayer()
    while not (game.state.round.name == "stock" and game.state.turn == 1):
        moves = game.legal_actions()
        game.apply(next((each for each in moves if each.type == "bid"), None) or choose(game))
    state, buyer = game.state, game.acting
    corporation, fund = state.rules.corporations["RAG"], state.rules.companies["FdSD"]
    market.set_par(state, corporation, state.rules.market.par_cells[-1])
    state.started |= {corporation}
    presidency.appoint(state, corporation, buyer)
    certs = certificates.in_ipo(state, corporation)
    certificates.hand_over(state, certs[:5], corporation, buyer)
    certificates.hand_over(state, certs[5:], corporation, POOL)
    state.cash[buyer] = 1000
    purchase = {"type": "buy_shares", "entity": buyer.id, "entity_type": "player", "shares": [certs[5].id]}

    companies.give(state, fund, next(each for each in game.players if each is not buyer))
    with pytest.raises(IllegalAction, match="limit on holdings"):
        game.apply(purchase)
    companies.give(state, fund, buyer)
    game.apply(purchase)
    assert certificates.percent_held(game.state, buyer, corporation) == 70


def test_a_change_of_program_passes_the_presidents_choice_on(imported):
    game = Corpus(imported("g_18_co"))["g_18_co"].new_game(3, seed=1)
    state = game.state
    stock, *holders = state.corporations[:4]
    market.set_par(state, stock, state.rules.market.par_cells[0])
    state.started |= {stock}
    for player, holder, cert in zip(game.players, holders, certificates.in_ipo(state, stock)[1:], strict=False):
        presidency.appoint(state, holder, player)
        certificates.hand_over(state, [cert], stock, holder)
    schedule.begin_round(state, "choice", 1)
    first, second, third = state.order

    game.apply({"type": "message", "entity": third.id, "entity_type": "player", "message": "Hello"})
    assert game.acting is first
    game.apply({"type": "program_disable", "entity": third.id, "entity_type": "player", "reason": "user"})
    assert game.acting is second


def test_the_rheingold_pays_no_ferry_toll_for_the_town_of_a_metropolis(imported):
    state = Corpus(imported("g_18_rhl"))["g_18_rhl"].new_game(3, ["promotion_tiles"], seed=1).state
    hex = state.rules.hexes[state.rules.constants["RHINE_METROPOLIS_HEXES"][0]]
    board.replace_tile(state, hex.with_tile(state.rules.tiles["949"], 0))
    city, town = state.laid[hex].stops
    trains = {train.symbol: train for train in state.upcoming}
    assert running._fares(state, trains["8"], [city, town]) == city.revenue
    assert running._fares(state, trains["6"], [city, town]) == city.revenue - 10


def test_a_hotel_in_florida_pays_no_express(imported):
    state = Corpus(imported("g_18_fl"))["g_18_fl"].new_game(3, seed=1).state
    owner, stop = state.corporations[0], next(iter(state.slots))
    train = next(each for each in state.upcoming if "3E" in each.models)
    HOTELS[state, stop.hex] = owner
    assert routes.stop_bonus(state, owner, train, stop) == 10
    state.train_models[train] = train.models["3E"]
    assert routes.stop_bonus(state, owner, train, stop) == 0


def test_a_new_phase_cancels_a_claim_to_the_priority_in_the_zoo(imported):
    state = Corpus(imported("g_18_zoo_map_a"))["g_18_zoo_map_a"].new_game(3, seed=1).state
    midas = state.rules.companies["MIDAS"]
    companies.give(state, midas, state.players[0])
    CLAIMED_PRIORITY[state] = state.players[0]
    phases.begin(state, state.rules.phases[1])
    assert midas in state.closed
    assert CLAIMED_PRIORITY[state] is None


def test_a_president_in_1849_who_lacks_the_cash_for_interest_may_go_bankrupt_rather_than_sell(imported):
    game, choose = Corpus(imported("g_1849"))["g_1849"].new_game(4, ["bonds"], seed=1), BuiltInPlayer()
    while not (game.state.turn > 1 and game.state.operator):
        game.apply(choose(game))
    state, debtor = game.state, game.state.operator
    president = state.owner[debtor]
    certificates.hand_over(state, certificates.singles(state, debtor, debtor)[:1], debtor, president)
    state.last_run[debtor] = state.last_run[debtor]._replace(ordinal=2)
    state.cash[debtor], state.cash[president] = -5, 5
    turns.reconsider(state)
    bankrupt = {"type": "bankrupt", "entity": debtor.id, "entity_type": "corporation"}
    with pytest.raises(IllegalAction, match="can raise"):
        game.apply(bankrupt)

    game.state.cash[president] = 4
    assert {move.type for move in game.legal_actions()} == {"sell_shares"}
    game.apply(bankrupt)
    assert debtor not in game.state.started
