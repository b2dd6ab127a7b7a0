"""Minors that come with companies, the ban on early sales, unrecorded income and the nationalization round."""

from functools import partial

from boards import Board, row

from convert18 import Corpus
from convert18.engine import routes
from convert18.engine.actions import RunRoutes
from convert18.engine.entities import Minor, Player
from convert18.engine.play import opening, schedule
from convert18.engine.rulebook import Rulebook
from convert18.engine.ruleset import Ruleset
from convert18.engine.stock import certificates, company_sales, market, sale_timing
from convert18.engine.stock.certificates import Bundle
from convert18.mechanics import company_minors, early_sales, nationals, unrecorded_income
from convert18.mechanics.unrecorded_income import Income
from convert18.solver import best_routes
from convert18.solver.best import run_within


def game_with(mechanic):
    book = Rulebook(Corpus.bundled()["18Lakes"].setup())
    mechanic(book)
    return opening.new_game(Ruleset(book), [Player(name) for name in "ABCD"], 1)


def test_the_buyer_of_a_company_runs_the_minor_of_its_name():
    game = game_with(partial(company_minors.minors_come_with_companies, with_treasury=True))
    (company, other, *_), player = game.companies, game.players[1]
    minor = Minor(company.id)
    game.minors, game.cash[minor] = (minor,), 0
    company_sales.sell_to_player(game, company, player, 0)
    assert (game.owner[minor], game.cash[minor]) == (player, game.rules.setup.companies[0].treasury)
    assert minor in game.floated
    assert company_minors.minor_of(game, other) is None


def test_nothing_is_sold_in_the_first_stock_round():
    def rules(book):
        book.set(sell_after="any_time")
        early_sales.no_sales_in_first_stock_round(book)

    game = game_with(rules)
    schedule.begin_round(game, "stock", 1)
    bundle = Bundle.of(game.players[0], certificates.in_ipo(game, game.corporations[0])[1])
    assert not sale_timing.is_time_to_sell(game, game.players[0], bundle)
    game.turn = 2
    assert sale_timing.is_time_to_sell(game, game.players[0], bundle)


def mail(book):
    unrecorded_income.add_to_each_run(book, "mail", lambda game, operator, revenue: Income(20, 5))


def test_unrecorded_income_is_paid_but_not_written_down():
    made = Board(row(("city", 10), ("city", 30)), mail).station("D2").train(2)
    best = best_routes(made.game, made.operator, 10)
    assert (best.revenue, best.paid, best.action.extra_revenue) == (40, 60, 0)
    routes.TAKINGS[made.game] = made.run("D2 D4")
    for listener in made.game.rules.action_listeners[RunRoutes]:
        listener(made.game, best.action)
    assert (routes.TAKINGS[made.game].revenue, routes.TAKINGS[made.game].subsidy) == (60, 5)


def test_a_nationalization_round_goes_in_operating_order():
    game = game_with(lambda book: book.set_round("offers", nationals.NationalizationRound([])))
    dear, *_, cheap = game.rules.market.par_cells
    first, second = game.corporations[:2]
    market.set_par(game, first, cheap)
    market.set_par(game, second, dear)
    game.floated |= {first, second}
    schedule.begin_round(game, "offers", 1)
    assert (game.round.kind, game.order) == ("operating", (second, first))


def test_the_listed_run_avoids_a_route_that_the_site_cannot_find():
    def rules(book):
        book.replace(routes.site_finds, lambda game, route: len(route.stops) < 3)

    made = Board(row(("city", 10), ("city", 30), ("city", 50)), rules).station("D2").train(3)
    assert best_routes(made.game, made.operator, 10).revenue == 90
    assert [claim.revenue for claim in run_within(made.game, made.operator, 10**6).routes] == [40]
