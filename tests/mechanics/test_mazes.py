import pytest
from ruled import lakes_with

from convert18.mechanics import mazes
from convert18.simulation import simulate


def switches_at_the_end(most):
    game = simulate(lakes_with(lambda book: mazes.built_in_player_stops_at(book, most)), seed=1)
    return mazes.switches(laid.tile for laid in game.state.laid.values() if not laid.preprinted)


@pytest.mark.parametrize(("name", "count"), [("9", 0), ("57", 0), ("23", 1)])
def test_a_switch_is_where_plain_track_divides(name, count):
    assert mazes.switches([lakes_with(lambda book: None).new_game(3).state.rules.tiles[name]]) == count


def test_the_built_in_player_builds_no_switch_past_the_limit():
    assert switches_at_the_end(0) == 0 < switches_at_the_end(99)
