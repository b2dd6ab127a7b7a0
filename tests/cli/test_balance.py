"""The balance report, and its intervals."""

from pathlib import Path

import pytest

from convert18 import Corpus, intervals
from convert18.balance import Balance, Comparison, measure
from convert18.simulation import simulate


def test_intervals_match_the_tables():
    assert intervals.of_share(10, 20) == pytest.approx((0.2993, 0.7007), abs=1e-4)
    assert intervals.of_mean(6, 14, 3) == pytest.approx((-0.484, 4.484), abs=1e-3)  # Of 1, 2 and 3.
    assert intervals.of_mean(0, 110, 11) == pytest.approx((-2.228, 2.228), abs=1e-3)
    assert intervals.of_mean(5, 25, 1) is None
    assert intervals.of_paired_shares(0, 0, 8) == pytest.approx((-0.196, 0.196), abs=1e-3)


def test_a_games_measures_agree_with_its_last_position():
    game = simulate(Corpus.bundled()["18Lakes"], seed=1, players=3, optional_rules=[])
    measures, end, scores = measure(game), game.snapshot(), game.result()
    assert [measures["seats", f"{seat} of 3", "score"] for seat in "123"] == [scores[seat] for seat in "123"]
    assert measures["length", "actions", "mean"] == len(game.record()["actions"])
    assert measures["phases", end["phase"], "reached"] == 1
    assert end["corporations"]
    for sym, corporation in end["corporations"].items():
        assert measures["corporations", sym, "final_price"] == int(corporation["price"].split(",")[0])
        assert measures["corporations", sym, "president_wins"] == (scores[corporation["owner"]] == max(scores.values()))


def test_a_game_counts_against_the_reasons_that_it_did_not_end_for():
    bank, bankrupt = ({("end_reasons", reason, "share"): 1} for reason in ("bank", "bankrupt"))
    first, second, comparison = Balance(), Balance(), Comparison()
    for one, other in [(bank, bank)] * 3 + [(bankrupt, bank)]:
        first.add(one)
        second.add(other)
        comparison.add(one, other)
    second.align(first)
    shares = [tally.to_dict()["end_reasons"]["bankrupt"]["share"] for tally in (first, second, comparison)]
    assert [(share["value"], share["games"]) for share in shares] == [(0.25, 4), (0, 4), (-0.25, 4)]


def test_a_title_does_not_differ_from_itself_and_its_name_stays_text(cli):
    folder = cli("new", "<script>18").out.strip()
    run = cli("simulate", folder, "--against", folder, "--games", 2, "--report", "r.html", "--json", "-j", 1)
    assert (run.json["player"], run.json["players"]) == (["builtin"], 4)
    assert run.json["balance"] == run.json["against"]["balance"]
    rows = [row for table in run.json["difference"].values() for row in table.values()]
    assert {figure["value"] for row in rows for figure in row.values()} == {0}
    page = Path("r.html").read_text(encoding="utf-8")
    assert ("<script>18" in page, "&lt;script&gt;18" in page, "builtin" in page) == (False, True, True)


def test_an_optional_rule_is_compared_with_its_absence(cli):
    run = cli("simulate", "18Mesa", "--against-rule", "short_game", "--players", 2, "--json", "-j", 1)
    assert (run.json["optional_rules"], run.json["against"]["optional_rules"]) == ([], ["short_game"])
    before, after = (side["balance"]["length"]["actions"]["mean"]["value"] for side in (run.json, run.json["against"]))
    assert run.json["difference"]["length"]["actions"]["mean"]["value"] == after - before != 0
