"""The solver, against trying every run on small boards under every kind of route rule."""

import random
import time
from dataclasses import replace
from functools import cache
from itertools import combinations, product
from math import prod

import pytest
from boards import LARGE, PATCH, Board, express, plus, random_board, row, stop

from convert18.engine import routes
from convert18.engine.board.links import links_from
from convert18.engine.routes import Bonus, Route, RunBonus, claims
from convert18.engine.trains import Allowance
from convert18.solver import BestRunAction, best_routes, candidates, search

DISTANCES = [1, 2, 2, 3, 4, 99, plus(2, 1), express(2, 2), express(2, 4), (Allowance((*LARGE, "town"), 3, 99),)]


def every_route(game, operator, train):
    model = routes.running_model(game, operator, train)

    def extend(stops, links, used):
        route = Route(operator, train, model, stops, links)
        if stops[0].signature <= stops[-1].signature and not routes.why_illegal(game, route):
            yield route
        for link in links_from(game, stops[-1], 10_000)[0]:
            if link.end not in stops and not link.mask & used:
                yield from extend((*stops, link.end), (*links, link), used | link.mask)

    return [route for laid in game.laid.values() for start in laid.stops for route in extend((start,), (), 0)]


def small_position(seed, rules):
    """A random board with few enough runs to try them all, and the best one's revenue and subsidy."""
    lot = random.Random(seed)
    while True:
        made = random_board(lot, lot.randint(5, 8), rules)
        for distance in lot.choices(lot.sample(DISTANCES, 2), k=lot.randint(1, 3)):
            made.train(distance)
        game, operator = made.game, made.operator
        if sum(len(links_from(game, at, 10_000)[0]) for laid in game.laid.values() for at in laid.stops) > 40:
            continue
        choices = [[None, *every_route(game, operator, train)] for train in game.trains[operator]]
        if 10 < prod(map(len, choices)) < 1500:
            runs = ([route for route in choice if route] for choice in product(*choices))
            legal = (run for run in runs if not routes.why_illegal_together(game, run))
            takings = (routes.priced(game, operator, run) for run in legal)
            return made, max((each.revenue, each.subsidy) for each in takings)


def applied(made, action):
    """What the engine pays for an action."""
    takings = routes.priced(made.game, made.operator, claims.read(made.game, made.operator, action.routes))
    assert [route.revenue for route in takings.routes] == [claim.revenue for claim in action.routes]
    return takings.revenue


def hexes(stops):
    return {each.hex.id for each in stops}


RULES = {
    "standard": {},
    "tops up": {routes.tops_up: lambda game, model: True},
    "bonuses": {
        routes.route_bonuses: lambda game, operator, train: [
            Bonus(40, "D8", ("C5", "E7")),
            Bonus(30, "C7", over="track"),
            Bonus(25, "E5", "D4", over="track"),
            Bonus(20, "E7", over="visited"),
            Bonus(-30, "C5"),
            Bonus(45, "E5", worth=lambda route, paid: min(45, 15 * len(paid))),
        ],
    },
    "bonus by count": {
        routes.route_bonuses: lambda game, operator, train: [
            Bonus(40, ("C7", "D6"), over="track", worth=lambda route, paid: min(40, 10 * len(paid)), by_count=True)
        ],
    },
    "one train's bonus": {routes.stop_bonus: lambda game, operator, train, at: 20 if train.number == 1 else -15},
    "any revenue": {
        routes.route_revenue: lambda game, route, paid: (
            (7 * sum(each.revenue for each in paid) + route.train.number) % 97
        )
    },
    "any paid stops": {routes.paid_stops: lambda game, route: [at for at in route.stops if at.hex.id != "D8"]},
    "objections": {
        routes.route_objection: lambda game, route: "no" * ((len(route.hexes) + route.train.number) % 3 == 0),
        routes.run_objection: lambda game, run: "no" * (sum("D8" in hexes(route.stops) for route in run) > 1),
    },
    "mail": {
        routes.run_bonuses: lambda game, operator: [RunBonus.for_one_route(99, lambda route: 9 * len(route.hexes))]
    },
    "any shared bonus": {routes.shared_bonuses: lambda game, run: [200 * (len(route.links) == 1) for route in run]},
    "extra revenue": {routes.extra_revenue: lambda game, operator, run: 150 * (len(run) == 1)},
    "forfeit": {routes.forfeit: lambda game, operator, run: max([0, *(each.revenue for each in run)]) * (len(run) > 1)},
    "subsidies": {
        routes.stop_revenue: lambda game, at, model: 10 * (at.revenue > 30),
        routes.route_subsidy: lambda game, route: (
            5 * ("C7" in hexes(route.stops)) + route.train.number * len(route.hexes)
        ),
    },
    "a subsidy for the run": {
        routes.stop_revenue: lambda game, at, model: 10 * (at.revenue > 30),
        routes.run_subsidy: lambda game, operator, run: sum(len(route.hexes) for route in run) % 4,
    },
    "two pools": {routes.track_pool: lambda game, train, model: train.number % 2},
    "stops pay once": {routes.stops_pay_once: lambda game: True},
    "trams": {
        routes.stops_pay_once: lambda game: True,
        routes.track_pool: lambda game, train, model: train,
        routes.running_model: lambda game, operator, train: replace(train.front, distance=2 + train.number // 2),
        routes.stop_length: lambda game, at, model: 0,
        routes.link_length: lambda game, link, model: len(link.hexes) - 1,
    },
    "one passes a city": {routes.cities_passable: lambda game, operator, train: 1 - train.number % 2},
    "barred track": {routes.may_use_link: lambda game, link, model: "C7" not in [hex.id for hex in link.hexes]},
    "required stops": {routes.required_stops: lambda game, model: ("D8", "D2") if model.name != "2" else ()},
    "no blocking": {routes.is_dead_end: lambda game, operator, at: False},
}


@cache
def rulebook(name):
    def rules(book):
        for hook, policy in RULES[name].items():
            book.replace(hook, policy)

    return rules


@pytest.mark.parametrize("name", RULES)
@pytest.mark.parametrize("seed", range(8))
def test_no_run_earns_more(name, seed, monkeypatch):
    made, most = small_position(f"{name} {seed}", rulebook(name))
    if seed % 2:
        monkeypatch.setattr(candidates, "_FEW", 0)
        monkeypatch.setattr(search, "_EFFORTS", (search._Effort(5, 1), search._Effort(10_000, 1), *search._EFFORTS))
    best = best_routes(made.game, made.operator, 60)
    assert best.optimal
    assert applied(made, best.action) == best.paid
    assert (best.paid, best.subsidy) == most


@pytest.mark.parametrize("seed", range(40))
def test_upstream_reads_the_listed_run_as_it_is_meant(seed):
    made = random_board(random.Random(seed), 10).train(3).train(4).train(4)
    action = BestRunAction(made.game, made.operator)
    ours = claims.read(made.game, made.operator, action.routes)
    theirs = claims.read_as_upstream(made.game, made.operator, action.routes)
    assert [[link.legs for link in route.links] for route in ours] == [[link.legs for link in way] for way in theirs]
    assert applied(made, action) <= best_routes(made.game, made.operator, 60).revenue


def test_a_run_that_upstream_cannot_read_is_best_but_not_listed():
    twins = "city=revenue:20;city=revenue:60;path=a:1,b:_0;path=a:1,b:_1"
    made = Board({"D2": stop("city", 10, 4), "D4": twins}).station("D2").train(2)
    assert applied(made, best_routes(made.game, made.operator, 10).action) == 70
    assert applied(made, BestRunAction(made.game, made.operator)) == 30


def test_trains_that_share_track_list_the_best_run_that_upstream_can_read():
    twins = "city=revenue:20;city=revenue:60;path=a:1,b:_0;path=a:1,b:_1"
    made = Board({"D2": stop("city", 10, 4), "D4": twins}, rulebook("trams"))
    made.station("D2").train(2).train(2)
    assert applied(made, best_routes(made.game, made.operator, 10).action) == 90
    assert applied(made, BestRunAction(made.game, made.operator)) == 30


def test_a_train_that_tops_up_is_still_paid_for_no_more_than_it_has_places():
    made = Board(row(("city", 10), ("city", 20), ("city", 30), ("city", 60)), rulebook("tops up")).station("D2")
    assert best_routes(made.train(express(2, 4), "2/4").game, made.operator, 10).revenue == 70


def test_the_result_names_each_run():
    made = Board(row(("city", 10), ("city", 30), ("town", 10), ("city", 50))).station("D4").train(2).train(3)
    best = best_routes(made.game, made.operator, 10)
    assert best.revenue == 130
    assert {(run.train, frozenset(run.stops), run.revenue) for run in best.runs} == {
        ("2-0", frozenset({"D2", "D4"}), 40),
        ("3-1", frozenset({"D4", "D6", "D8"}), 90),
    }


@pytest.mark.parametrize("where", ["D2", "D6"])
def test_the_listed_run_takes_the_subsidy_too(where):
    def mine(book):
        book.replace(routes.route_subsidy, lambda game, route: 40 * (where in hexes(route.stops)))

    made = Board(row(("city", 30), ("city", 10), ("city", 30)), mine).station("D4").train(2)
    assert BestRunAction(made.game, made.operator).to_dict()["subsidy"] == 40


def test_a_train_runs_even_if_all_that_it_earns_is_forfeited():
    made = Board(
        row(("city", 30), ("city", 10), ("city", 50)),
        lambda book: book.replace(routes.forfeit, lambda game, operator, run: sum(each.revenue for each in run)),
    )
    best = best_routes(made.station("D4").train(2).game, made.operator, 10)
    assert (best.revenue, best.forfeit, best.paid, best.optimal) == (60, 60, 0, True)


@pytest.mark.parametrize("made", [Board(row(("city", 10))).station("D2").train(2), Board({}).train(2), Board({})])
def test_with_nothing_to_run_the_empty_run_is_proven(made):
    assert best_routes(made.game, made.operator, 10)[:2] == (0, True)


def hopeless_boards():
    names = Board({}).game.rules.hexes
    cities = {name: stop("city", 10 + at % 7 * 10, *range(6)) for at, name in enumerate(names)}
    maze = ";".join(f"path=a:{a},b:{b}" for a, b in combinations(range(6), 2))
    mazes = {**dict.fromkeys(names, maze), **{name: cities[name] for name in ("D6", *PATCH[-3:])}}
    return [Board(tiles).station("D6").train(99).train(99) for tiles in (cities, mazes)]


@pytest.mark.parametrize("made", hopeless_boards())
def test_the_time_limit_gives_the_best_so_far(made):
    started = time.process_time()
    best = best_routes(made.game, made.operator, 0.5)
    assert time.process_time() - started < 5  # With room for a garbage collection of all that other tests have left.
    assert not best.optimal
    assert applied(made, best.action) == best.revenue > 0


def test_the_listed_run_is_the_same_every_time(monkeypatch):
    monkeypatch.setattr("convert18.solver.best._LISTED_RUN_WORK", 20_000)
    first, second = (BestRunAction(made.game, made.operator) for made in (hopeless_boards()[0], hopeless_boards()[0]))
    assert first.routes
    assert first.to_dict() == second.to_dict()


def test_many_like_trains_do_not_wait_for_every_way_to_share_their_routes():
    made = Board(row(*[("city", 10)] * 6))
    for name in made.tiles:
        made.station(name)
    for _ in range(30):
        made.train(2)
    started = time.process_time()
    best = best_routes(made.game, made.operator, 10)
    assert (best.revenue, best.optimal) == (100, True)
    assert time.process_time() - started < 5
