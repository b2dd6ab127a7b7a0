import csv
import json

import pytest
from tables import BUNDLED, second_stock_round

from convert18.cli import main
from convert18.records import dumps
from convert18.simulation import simulate
from convert18.study import event_rows, payment_rows, run_rows, seat_rows
from convert18.study.spreadsheets import TABLES


@pytest.fixture(scope="module")
def played():
    return simulate(BUNDLED["18Lakes"], seed=2, players=3)


@pytest.fixture
def idle(played):
    """The game as far as its first run, which is not made; and what that run earned."""
    record = played.record()
    run = next(action for action in record["actions"] if action.get("routes"))
    actions = [*record["actions"][: run["id"] - 1], {**run, "routes": []}]
    return record | {"status": "active", "result": {}, "actions": actions}, sum(r["revenue"] for r in run["routes"])


def test_events_keep_their_fields_and_gain_the_phase(played):
    rows = list(event_rows(played))
    assert [row["text"] for row in rows] == played.log
    first_three = next(row for row in rows if (row["kind"], row["train"]) == ("train_ran", "3"))
    assert first_three["phase"] != rows[0]["phase"] == "2"
    assert first_three["revenue"] > 0 and ", " in first_three["stops"] and first_three["buyer"] is None


def test_payments_add_up_to_a_players_cash(played):
    rows = list(payment_rows(played))
    gained = sum(row["amount"] * ((row["to"] == "player:1") - (row["from"] == "player:1")) for row in rows)
    start = played.title.setup(3).to_dict()["money"]["players"][0]
    assert start + gained == played.snapshot()["players"]["1"]["cash"]


def test_seats_have_ranks_and_first_corporations(played):
    rows = sorted(seat_rows(played), key=lambda row: row["rank"])
    assert [(row["player"], row["score"]) for row in rows] == list(played.result().items())
    assert [row["rank"] for row in seat_rows(played.title.new_game(3))] == [1, 1, 1]
    assert [row["first_corporation"] for row in seat_rows(second_stock_round())] == [None, None, "BEL"]


def test_a_run_below_the_best_is_listed(idle, tmp_path, capsys):
    record, best = idle
    row = list(run_rows(BUNDLED.replay(record)))[-1]
    assert (row["taken"], row["best"], row["missed"], row["proven"]) == (0, best, best, True)
    (tmp_path / "game.json").write_text(dumps(record))
    assert main(["replay", str(tmp_path), "--missed"]) == 0
    last_line = capsys.readouterr().out.splitlines()[-1].split()
    assert [last_line[0], *last_line[-3:]] == [str(len(record["actions"])), "0", str(best), str(best)]
    assert main(["replay", str(tmp_path), "--missed", "--json"]) == 0
    assert [run["missed"] for run in json.loads(capsys.readouterr().out)[0]["missed"]] == [best]


@pytest.mark.parametrize("table", TABLES)
def test_a_table_with_accents_is_marked_for_excel_and_has_no_formula(table, idle, tmp_path):
    record, _ = idle
    record["players"] = [player | {"name": f"=Zoë {player['id']}"} for player in record["players"]]
    (tmp_path / "partie-é.json").write_text(dumps(record), encoding="utf-8")
    out = tmp_path / "table.csv"
    assert main(["replay", str(tmp_path), "--csv", str(out), "--table", table]) == 0
    assert out.read_bytes().startswith(b"\xef\xbb\xbfgame,")
    with out.open(newline="", encoding="utf-8-sig") as file:
        cells = [cell for row in csv.reader(file) for cell in row]
    assert not any(cell.startswith("=") for cell in cells)
    assert table == "payments" or any(cell.startswith("'=Zoë") for cell in cells)


def test_a_table_needs_a_file():
    assert main(["replay", "game.json", "--table", "runs"]) == 2
