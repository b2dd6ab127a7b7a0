"""Combinations of 1825's units and kits that its title file does not list."""

import pytest

from convert18 import Corpus
from convert18.errors import TitleError
from convert18.rules.g_1825 import complete_setup


@pytest.fixture
def title(imported):
    return Corpus(imported("g_1825"))["g_1825"]


@pytest.mark.parametrize("rules", [("unit_12", "r1", "k5"), ("unit_23", "unit_4", "db3"), ("unit_1", "k1", "db1")])
def test_the_sum_of_the_parts_is_what_the_importer_found(title, rules):
    listed = title.setup(4, rules)
    summed = complete_setup(title.data, listed)
    assert summed.to_dict() == listed.to_dict()
    assert {hex.id: hex.tile_index for hex in summed.hexes} == {hex.id: hex.tile_index for hex in listed.hexes}


def test_a_large_game_has_no_gap_and_plays(title):
    rules = ["unit_123", "unit_4", "r1", "r2", "r3", "k2", "k3", "k5", "k7", "d1"]
    assert not title.setup(9, rules).gaps
    assert title.new_game(9, rules).legal_actions()


@pytest.mark.parametrize(("players", "kit"), [(4, "k2"), (4, "k1"), (9, "k5")])
def test_a_large_game_that_the_site_refuses_is_refused(title, players, kit):
    with pytest.raises(TitleError, match="there is no 1825"):
        title.setup(players, ["unit_123", "d1", "k7", "db2", kit])
