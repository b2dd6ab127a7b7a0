"""Merging the tokens of two corporations of 18Lakes, with a limit of two."""

import pytest

from convert18 import Corpus, IllegalAction
from convert18.engine.actions import RemoveToken
from convert18.engine.board import stations
from convert18.engine.entities import Player
from convert18.engine.play import opening
from convert18.engine.rulebook import Rulebook
from convert18.engine.ruleset import Ruleset
from convert18.mechanics import token_merging

STEP = token_merging.ReduceTokensStep()


@pytest.fixture(scope="module")
def rules():
    book = Rulebook(Corpus.bundled()["18Lakes"].setup(players=3))
    book.replace(token_merging.limit, lambda game, survivor: 2)
    return Ruleset(book)


@pytest.fixture
def game(rules):
    game = opening.new_game(rules, [Player(name) for name in "ABC"], 1)
    game.reserved.clear()
    return game


def cities(game):
    """One on each hex."""
    return list({city.hex: city for city in game.slots}.values())


def station(game, corporation, city):
    stations.place(game, stations.add_token(game, corporation), city, squeeze=True)


def test_stations_within_the_limit_change_hands_at_once(game):
    (survivor, other, *_), (here, there, *_) = game.corporations, cities(game)
    station(game, survivor, here)
    station(game, other, there)
    token_merging.merge_tokens(game, survivor, [other])
    assert not STEP.is_active(game)
    assert (stations.cities_of(game, survivor), stations.cities_of(game, other)) == ([here, there], [])
    assert stations.unplaced(game, survivor) == []


def test_the_survivor_chooses_which_station_to_give_up(game):
    (survivor, other, *_), (here, there, beyond, *_) = game.corporations, cities(game)
    for corporation, city in ((survivor, here), (other, there), (other, beyond)):
        station(game, corporation, city)
    token_merging.merge_tokens(game, survivor, [other])
    choices = list(STEP.list_remove_token(game, survivor))
    assert [choice.city for choice in choices] == [here, there, beyond]
    STEP.perform(game, choices[0])
    assert (STEP.is_active(game), stations.cities_of(game, survivor)) == (False, [there, beyond])


def test_a_shared_hex_must_be_settled_first(game):
    (survivor, other, *_), (here, there, *_) = game.corporations, cities(game)
    for corporation, city in ((survivor, here), (other, here), (other, there)):
        station(game, corporation, city)
    token_merging.merge_tokens(game, survivor, [other])
    assert {choice.city for choice in STEP.list_remove_token(game, survivor)} == {here}
    for action in (RemoveToken(survivor, there, 0), RemoveToken(survivor, here, 9)):
        with pytest.raises(IllegalAction, match="holds no station that may be given up"):
            STEP.perform(game, action)


def test_a_duplicate_in_one_city_returns_to_the_charter(game):
    (survivor, other, *_), (here, *_) = game.corporations, cities(game)
    station(game, survivor, here)
    station(game, other, here)
    token_merging.lift_duplicates(game, survivor, [other])
    token_merging.merge_tokens(game, survivor, [other])
    assert (stations.cities_of(game, survivor), len(stations.unplaced(game, survivor))) == ([here], 1)
