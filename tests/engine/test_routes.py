"""Reading, judging and pricing routes."""

import random
from itertools import combinations

import pytest
from boards import LARGE, Board, express, plus, row, stop

from convert18 import IllegalAction
from convert18.engine import routes
from convert18.engine.routes import Bonus, BonusTooLarge, RunBonus, claims
from convert18.engine.trains import Allowance

LINE = row(("city", 10), ("town", 10), ("city", 30), ("town", 20), ("city", 50), ("offboard", 70))
TWIN_CITIES = "city=revenue:20;city=revenue:60;path=a:1,b:_0;path=a:1,b:_1"


def along(last):
    return ",".join(f"D{at} D{at + 2}" for at in range(2, last, 2))


def with_rule(hook, answer):
    return lambda book: book.replace(hook, lambda *_: answer)


@pytest.mark.parametrize(
    ("hexes", "revenue"),
    [
        ("D2 D4 D6 D8", 70),
        ("D8 D6 D4 D2", 70),
        ("D2 D8", 70),
        ("D4 D2 D4 D6 D8", 70),
        ("D2 D6 D4 D8", None),
        ("D2 D4", None),
    ],
)
def test_a_route_may_list_every_hex_that_it_crosses(hexes, revenue):
    bypass = "town=revenue:10;path=a:0,b:_0;path=a:1,b:4"
    made = Board({"D2": stop("city", 20, 4), "D4": "path=a:1,b:4", "D6": bypass, "D8": stop("city", 50, 1)})
    game, operator = made.station("D2").train(2).game, made.operator
    written = [claims.Claim(game.trains[operator][0], hexes=hexes.split())]
    if revenue:
        assert routes.priced(game, operator, claims.read(game, operator, written)).revenue == revenue
    else:
        with pytest.raises(IllegalAction, match="connected track"):
            claims.read(game, operator, written)


@pytest.mark.parametrize(
    ("distance", "last", "revenue"),
    [(3, 6, 50), (plus(2, 2), 8, 70), (express(3, 3), 10, 90), (express(2, 4), 12, 80)],
)
def test_what_a_train_is_paid_for(distance, last, revenue):
    assert Board(LINE).station("D2").train(distance, "T").run(along(last)).revenue == revenue


@pytest.mark.parametrize(
    ("ways", "reason"),
    [
        ([along(10)], "too long"),
        (["D4 D6"], "must include a station"),
        (["D2 D4", "D4 D2"], "used twice"),
        (["D2 D6"], "does not follow connected track"),
        (["D2 Z9"], "not a hex of the map"),
        (["D2 D4, D4 D2"], "visit a stop twice"),
    ],
)
def test_refusals_say_why(ways, reason):
    with pytest.raises(IllegalAction, match=reason):
        Board(LINE).station("D2").train(4).train(4).run(*ways)


def test_a_full_city_ends_a_route():
    made = Board(LINE).station("D2").train(6)
    made.station("D6", owner=made.rival)
    assert made.run(along(6)).revenue == 50
    with pytest.raises(IllegalAction, match="may not run through D6"):
        made.run(along(8))


def test_connections_may_be_written_from_either_end():
    assert Board(LINE).station("D2").train(4).run("D4 D2, D6 D4, D6 D8").revenue == 70


def test_towns_top_up_a_train():
    made = Board(LINE, with_rule(routes.tops_up, True)).station("D2").train(express(4, 4), "4")
    assert [each.hex.id for each in made.run(along(10)).routes[0].paid] == ["D2", "D6", "D8", "D10"]


@pytest.mark.parametrize(
    ("bonus", "earned"),
    [
        (Bonus(5, "D2", ("D10", "D12")), 5),
        (Bonus(5, "D2", "D12"), 0),
        (Bonus(5, "D4"), 0),
        (Bonus(-5, "D4", over="visited"), -5),
        (Bonus(5, "D8", over="track"), 5),
        (Bonus(9, worth=lambda route, paid: len(paid)), 3),
    ],
)
def test_bonuses(bonus, earned):
    made = Board(LINE, with_rule(routes.route_bonuses, [bonus])).station("D2").train(express(3, 3), "3")
    assert made.run(along(10)).revenue == 90 + earned


@pytest.mark.parametrize(
    "rules",
    [
        with_rule(routes.route_bonuses, [Bonus(1, worth=lambda route, paid: 2)]),
        with_rule(routes.run_bonuses, [RunBonus.for_one_route(1, lambda route: 2)]),
    ],
)
def test_a_bonus_may_not_pass_its_declared_limit(rules):
    with pytest.raises(BonusTooLarge, match="at most 1"):
        Board(LINE, rules).station("D2").train(2).run("D2 D4")


def test_a_stop_can_be_made_to_pay_once():
    made = Board(LINE, with_rule(routes.stops_pay_once, True)).station("D6").train(2).train(2)
    assert [route.revenue for route in made.run("D4 D6", "D6 D8").routes] == [40, 20]


@pytest.mark.parametrize("seed", range(40))
def test_the_paid_stops_are_the_best_of_all_choices(seed):
    lot = random.Random(seed)
    kinds = ["city", *lot.choices(["city", "town"], k=6)]
    bonuses = [Bonus(lot.choice([-30, 40]), *lot.sample(["D2", "D4", "D6", "D8", "D10"], 2))]
    made = Board(row(*[(kind, 10 * lot.randint(4, 7)) for kind in kinds]), with_rule(routes.route_bonuses, bonuses))
    made.station("D2").train((Allowance((*LARGE, "town"), 3, 99),), "3E")
    (route,) = made.run(along(14)).routes
    choices = [(route.stops[0], *others) for others in combinations(route.stops[1:], 2)]
    assert route.paid == max(choices, key=lambda paid: routes.route_revenue(made.game, route, paid))


def test_nodes_settle_an_ambiguous_connection_that_upstream_reads_its_own_way():
    made = Board({"D2": stop("city", 10, 4), "D4": TWIN_CITIES}).station("D2").train(2)
    assert made.run("D2 D4").revenue == 30
    (route,) = made.run("D2 D4", nodes=["D2-0", "D4-1"]).routes
    assert route.revenue == 70
    (theirs,) = claims.read_as_upstream(made.game, made.operator, [claims.write(route)])
    assert theirs[0].end.revenue == 20
