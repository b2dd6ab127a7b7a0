"""Trains of 18Lakes that count hexes, on a line of three hexes from a station to a city."""

import pytest

from convert18 import Corpus
from convert18.engine.board import changes, links
from convert18.engine.entities import Player
from convert18.engine.play import opening
from convert18.engine.rulebook import Rulebook
from convert18.engine.ruleset import Ruleset
from convert18.kit import routes
from convert18.mechanics import hex_trains


@pytest.mark.parametrize(("free", "length"), [(None, 2), ("D6", 1)])
def test_a_link_is_as_long_as_the_hexes_that_it_enters_and_are_not_free(free, length):
    book = Rulebook(Corpus.bundled()["18Lakes"].setup(players=3))
    hex_trains.count_hexes(book, free and (lambda game, hex: hex.id == free))
    game = opening.new_game(Ruleset(book), [Player(name) for name in "ABC"], 1)
    for hex, tile in (("D4", "57"), ("D6", "9")):
        changes.lay(game, game.rules.hexes[hex], game.rules.tiles[tile].rotations[1], 0)
    city, model = changes.tile_on(game, "D4").cities[0], game.upcoming[0].front
    link = next(each for each in links.links_from(game, city, 100)[0] if each.end.hex.id == "D8")
    assert routes.link_length(game, link, model) == length
    assert routes.stop_length(game, city, model) == 0
