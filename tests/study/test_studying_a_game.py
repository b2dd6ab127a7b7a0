import csv
import shutil
from xml.etree import ElementTree

import pytest
from tables import BUNDLED, second_stock_round

from convert18.cli import main
from convert18.records import dumps
from convert18.simulation import simulate
from convert18.study import round_rows

HOSTILE = "=1+1</script><img src=x onerror='document.title=1'>"


@pytest.fixture(scope="module")
def record():
    """A whole game in which one name and one message would be code, were they not kept as text."""
    played = simulate(BUNDLED["18Lakes"], seed=2, players=3).record()
    played["players"][0]["name"] = HOSTILE
    played["actions"].insert(0, {"type": "message", "entity": 1, "entity_type": "player", "message": HOSTILE})
    return played


@pytest.fixture
def file(record, tmp_path):
    path = tmp_path / "game.json"
    path.write_text(dumps(record))
    return path


def test_a_row_has_the_figures_at_the_end_of_its_round():
    rows = list(round_rows(BUNDLED.replay(second_stock_round().record())))
    assert list(dict.fromkeys(row["round"] for row in rows)) == ["Auction round", "SR 1", "OR 1.1", "SR 2"]
    first = next(row for row in rows if (row["round"], row["entity"]) == ("SR 1", "1"))
    assert (first["cash"], first["worth"], first["shares"], first["holdings"]) == (310, 620, 2, "BEL 20%")
    bel = next(row for row in rows if (row["round"], row["entity"]) == ("OR 1.1", "BEL"))
    assert (bel["cash"], bel["price"], bel["trains"], bel["revenue"], bel["president"]) == (880, 90, "2", 0, "Player 3")


def test_the_csv_of_a_folder_has_the_scores_and_no_formula(record, file, tmp_path):
    shutil.copy(file, tmp_path / "twin.json")
    assert main(["replay", str(tmp_path), "--csv", str(tmp_path / "rounds.csv"), "--jobs", "1"]) == 0
    with (tmp_path / "rounds.csv").open(newline="", encoding="utf-8") as table:
        rows = list(csv.DictReader(table))
    assert len({row["game"] for row in rows}) == 2
    assert {row["entity"]: int(row["worth"]) for row in rows if row["worth"]} == record["result"]
    assert not any(cell.startswith("=") for row in rows for cell in row.values())
    assert f"'{HOSTILE}" in {row["name"] for row in rows}


def test_a_position_is_drawn_with_what_has_been_laid(file, tmp_path):
    sizes = []
    for at in ("0", "150"):
        assert main(["render", str(file), "--at", at, "--out", str(tmp_path / "board.svg")]) == 0
        sizes.append(len(list(ElementTree.parse(tmp_path / "board.svg").iter())))
    assert sizes[0] < sizes[1]


def test_titles_and_games_display_themselves_in_a_notebook():
    assert "Bellwater" in BUNDLED["18Lakes"]._repr_svg_()
    assert second_stock_round()._repr_svg_() != BUNDLED["18Lakes"].new_game(3)._repr_svg_()
