"""1824 Cisleithania for two has a gap in its trains, because a draw decides which of them carries an event."""

import pytest

from convert18 import Corpus
from convert18.simulation import BuiltInPlayer

FOLDER = "g_1824_cisleithania"


@pytest.mark.parametrize(("seed", "phase"), [(1, "4"), (2, "5")])
def test_the_draw_decides_which_train_closes_the_construction_railways(imported, seed, phase):
    game, player = Corpus(imported(FOLDER))[FOLDER].new_game(players=2, seed=seed), BuiltInPlayer(seed)
    while not any(
        card.type == "construction_railway" and each in game.state.closed for each, card in game.state.charter.items()
    ):
        game.apply(player(game))
    assert game.state.phase.name == phase
