"""A connection in 18Lakes, from a station at D8 through a city at D4 to E1."""

import pytest

from convert18 import Corpus
from convert18.engine.entities import Player
from convert18.engine.play import opening
from convert18.kit import board, depot
from convert18.mechanics.connection_runs import could_connect


@pytest.mark.parametrize(("trains", "is_in_range"), [((), False), (("2-0",), False), (("2-0", "3-0"), True)])
def test_a_connection_needs_a_train_that_is_long_enough(trains, is_in_range):
    game = opening.new_game(Corpus.bundled()["18Lakes"].ruleset(3), [Player(name) for name in "ABC"], 1)
    for hex, tile, rotation in (("D2", "8", 4), ("D4", "57", 1), ("D6", "9", 1)):
        board.lay(game, game.rules.hexes[hex], game.rules.tiles[tile].rotations[rotation], 0)
    operator = game.rules.corporations["BEL"]
    for train in trains:
        depot.give(game, game.rules.trains[train], operator)
    home, goal = (board.tile_on(game, hex).stops[0] for hex in ("D8", "E1"))
    assert could_connect(game, operator, home, goal) is is_in_range
