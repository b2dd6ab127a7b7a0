"""Simulated games, honest and doctored, against the live engine."""

import copy
from functools import cache

import pytest

from convert18 import Corpus
from convert18.crosscheck import Verdict, check_game
from convert18.crosscheck.replays import without_revenues
from convert18.simulation import simulate

CORPUS = Corpus.bundled()


@cache
def simulated(name):
    return simulate(CORPUS[name], seed=1, players=3, optional_rules=[]).record()


@pytest.fixture
def record():
    return copy.deepcopy(simulated("18Lakes"))


def first(record, wanted):
    return next(action for action in record["actions"] if wanted(action))


def cut_after(record, action):
    return record | {"actions": record["actions"][: record["actions"].index(action) + 1], "result": {}}


def test_revenues_are_removed_from_automatic_actions_too():
    def run(**route):
        return {"type": "run_routes", "routes": [{"train": "2-0", **route}]}

    record = {"actions": [run(revenue=5, subsidy=1) | {"auto_actions": [run(revenue=7, revenue_str="A1")]}]}
    assert without_revenues(record) == {"actions": [run() | {"auto_actions": [run()]}]}
    assert record["actions"][0]["routes"][0]["revenue"] == 5


@pytest.mark.parametrize("name", ["18Lakes", "18Mesa"])
def test_a_simulated_game_agrees(process, name):
    report = check_game(simulated(name), CORPUS, process)
    assert str(report) == f"agrees: {len(simulated(name)['actions']):,} actions"


def test_a_doctored_revenue_is_the_files_fault(process, record):
    run = first(record, lambda action: action.get("routes"))
    run["routes"][0]["revenue"] += 10
    report = check_game(cut_after(record, run), CORPUS, process)
    assert (report.verdict, report.action["id"]) == (Verdict.INVALID, run["id"])
    assert str(run["routes"][0]["revenue"]) in report.detail


def test_an_action_that_both_refuse_is_the_files_fault(process, record):
    lay = first(record, lambda action: action["type"] == "lay_tile")
    lay["hex"] = "C7"
    report = check_game(record, CORPUS, process)
    assert (report.verdict, report.action["id"]) == (Verdict.INVALID, lay["id"])


def test_a_doctored_score_is_the_files_fault(process, record):
    record["result"][next(iter(record["result"]))] += 1
    report = check_game(record, CORPUS, process)
    assert (report.verdict, report.place) == (Verdict.INVALID, "at the end")


def test_a_difference_names_the_action_the_field_and_both_values(process, record, with_method):
    source = with_method("def action_processed(action) = action.type == 'par' && @bank.add_cash(1)")
    par = first(record, lambda action: action["type"] == "par")
    report = check_game(cut_after(record, par), CORPUS, process, sources=[source])
    assert (report.verdict, report.action, report.difference.field) == (Verdict.DIFFER, par, "bank")
    assert report.difference.ruby == report.difference.ours + 1


@pytest.mark.parametrize(
    ("error", "verdict", "words"),
    [("GameError", Verdict.DIFFER, "Ruby refuses it: no\n  at "), ("TypeError", Verdict.UNVERIFIED, "TypeError: no")],
)
def test_a_refusal_by_ruby_is_told_from_its_own_fault(process, record, with_method, error, verdict, words):
    source = with_method(f"def preprocess_action(action) = action.type == 'par' && raise({error}, 'no')")
    report = check_game(record, CORPUS, process, sources=[source.parent])
    assert (report.verdict, report.action["type"]) == (verdict, "par")
    assert words in report.detail


@pytest.fixture
def through_a_dividend(record):
    run = first(record, lambda action: action.get("routes"))
    return cut_after(record, record["actions"][run["id"]])


@pytest.mark.parametrize(
    "zero",
    [
        "helper(1, 2, 3)",
        "helper",
        "itself.helper(1)",
        "{ a: 0 }['a'] + { 'a' => 0 }[:a] + { a: { b: 0 } }.dig('a', 'b') + { a: 0 }.fetch('a')",
        "({ a: 1 }.key?('a') && %w[a].include?(:a) && :a == 'a' && 'a' == :a && :a != 'b' ? 0 : 10)",
        "(%i[a] - %w[a]).size + (%i[a] & %w[a]).size - 1",
        "(case :a when 'a' then 0 else 10 end) + (case 'a' when :a then 0 else 10 end)",
    ],
)
def test_a_route_is_priced_as_in_a_browser(process, through_a_dividend, with_method, zero):
    source = with_method(f"def revenue_for(route, stops) = super + {zero}\nprivate def helper(_one) = 0")
    assert check_game(through_a_dividend, CORPUS, process, sources=[source]).verdict is Verdict.AGREE


def test_outside_a_route_a_symbol_is_no_string(process, through_a_dividend, with_method):
    source = with_method("def action_processed(_) = (:a == 'a' || { a: 1 }['a']) && @bank.add_cash(1)")
    assert check_game(through_a_dividend, CORPUS, process, sources=[source]).verdict is Verdict.AGREE


@pytest.mark.parametrize(("also", "verdict"), [("", Verdict.UNVERIFIED), ("@bank.add_cash(1)", Verdict.DIFFER)])
def test_the_rest_is_compared_where_ruby_cannot_price_a_run(process, through_a_dividend, with_method, also, verdict):
    source = with_method(
        f"def revenue_for(*) = nil + 1\ndef action_processed(action) = ({also} if action.type == 'dividend')"
        if also
        else "def revenue_for(*) = nil + 1"
    )
    report = check_game(through_a_dividend, CORPUS, process, sources=[source])
    assert (report.verdict, report.action["type"]) == (verdict, "dividend" if also else "run_routes")


def test_a_game_is_held_to_the_way_that_the_site_loads_it(process, through_a_dividend, with_method):
    source = with_method("def action_processed(action) = loading && action.type == 'par' && @bank.add_cash(1)")
    report = check_game(through_a_dividend, CORPUS, process, sources=[source])
    assert (report.verdict, report.action["type"]) == (Verdict.DIFFER, "par")
    assert report.detail.startswith("when loaded as the site loads it: bank")


@pytest.mark.parametrize("seed", ["7", 7.0, 2.0**60 + 2**20])
def test_ruby_is_given_a_seed_as_a_browser_reads_it(process, record, with_method, seed):
    source = with_method(f"def setup = @seed.eql?({int(seed)}) || raise('another seed')")
    record |= {"actions": [], "result": {}, "settings": {"seed": seed}}
    assert check_game(record, CORPUS, process, sources=[source]).verdict is Verdict.AGREE


def test_the_revenue_of_a_last_run_is_compared(process, record, with_method):
    ending_on_a_run = cut_after(record, first(record, lambda action: action.get("routes")))
    assert check_game(ending_on_a_run, CORPUS, process).verdict is Verdict.AGREE
    richer = with_method("def revenue_for(route, stops) = super + 10")
    report = check_game(ending_on_a_run, CORPUS, process, sources=[richer])
    assert report.verdict is Verdict.DIFFER
    assert report.difference.ruby == [revenue + 10 for revenue in report.difference.ours]
