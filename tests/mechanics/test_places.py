"""Finding a hex of 18Mesa by the name of its place."""

import pytest

from convert18 import Corpus
from convert18.errors import UnplayableTitle
from convert18.mechanics.places import hex_named


@pytest.fixture(scope="module")
def game():
    return Corpus.bundled()["18Mesa"].new_game().state


def test_each_place_is_found(game):
    names = set(game.rules.setup.location_names.values())
    assert names and {hex_named(game, name).location_name for name in names} == names


def test_a_place_that_the_map_lacks_is_named(game):
    with pytest.raises(UnplayableTitle, match="18Mesa need a place called Atlantis"):
        hex_named(game, "Atlantis")
