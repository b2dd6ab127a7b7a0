"""A title's own state, as the report and the terminal word it."""

import pytest
from tables import first_operating_round

from convert18.engine import money
from convert18.study.figures import Figures


def test_debts_markers_and_stakes_in_others_need_no_words_from_the_title():
    game = first_operating_round()
    state, player, operator = game.state, game.decider, game.acting
    other = next(each for each in state.corporations if each is not operator)
    assert Figures(state, game.position()).of(operator) == {}
    position = game.position()
    money.DEBT[state, player] = 150
    state.markers[operator] = frozenset({"coal_rights", "ferry"})
    state.percent[other] = {**state.percent[other], operator: 20}
    figures = Figures(state, position)
    assert figures.of(player) == {"Debt": "£150"}
    assert figures.of(operator) == {"Holds": f"{other} 20%", "Markers": "coal rights, ferry"}


@pytest.mark.parametrize(
    ("name", "value", "expected"),
    [
        ("g_1.mines.dug", {"player:1": 2}, [("Mines dug", "Player 1 2", True)]),
        ("g_1.fleet.spare", ["2-0"], [("Fleet spare", "2-0", False)]),
        ("g_1.stock.par", "100,1,3", [("Stock par", "100,1,3", False)]),
        ("g_1.stock.zones", ["par_1"], [("Stock zones", "par_1", False)]),
        ("track.construction.lays_used", 1, []),
        ("g_1.loans.taken", 3, []),
        ("g_1.finance.loans_left", 7, []),
    ],
)
def test_variables_are_shown_unless_they_are_bookkeeping_or_worded_already(name, value, expected):
    position = {"figures": {"bank": {"Loans left": "7"}}, "variables": {name: value}}
    assert list(Figures(first_operating_round().state, position).variables()) == expected
