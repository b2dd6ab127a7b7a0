"""Simulated games, honest and doctored, against the live engine."""

import copy
from functools import cache

import pytest

from convert18 import Corpus
from convert18.crosscheck import Verdict, check_game
from convert18.crosscheck.games import without_revenues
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


def test_the_revenue_of_a_last_run_is_compared(process, record, with_method):
    ending_on_a_run = cut_after(record, first(record, lambda action: action.get("routes")))
    assert check_game(ending_on_a_run, CORPUS, process).verdict is Verdict.AGREE
    richer = with_method("def revenue_for(route, stops) = super + 10")
    report = check_game(ending_on_a_run, CORPUS, process, sources=[richer])
    assert report.verdict is Verdict.DIFFER
    assert report.difference.ruby == [revenue + 10 for revenue in report.difference.ours]
