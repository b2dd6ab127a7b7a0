"""The register of holdings, on an 18Lakes corporation whose president lacks the president's certificate."""

import pytest

from convert18 import Corpus
from convert18.engine.entities import POOL, Player
from convert18.engine.play import opening
from convert18.engine.rulebook import Rulebook
from convert18.engine.ruleset import Ruleset
from convert18.engine.stock import certificates, market, trading
from convert18.engine.stock.certificates import Bundle
from convert18.mechanics.share_register import follow_the_register, registered_stakes


@pytest.fixture
def table():
    """Ann presides with 20%, having given Bob the president's certificate."""
    book = Rulebook(Corpus.bundled()["18Lakes"].setup())
    follow_the_register(book)
    ann, bob, cy, _ = players = [Player(name) for name in ("Ann", "Bob", "Cy", "Di")]
    game = opening.new_game(Ruleset(book), players, 1)
    corporation = game.corporations[0]
    market.set_par(game, corporation, game.rules.market.par_cells[0])
    office, *ordinary = certificates.held(game, corporation, corporation)
    trading.buy(game, ann, Bundle.of(corporation, office, *ordinary[:2]), 0)
    trading.transfer(game, Bundle.of(ann, office), bob)
    return game, corporation, office, ann, bob, cy


def test_whole_trades_keep_the_register_true(table):
    game, corporation, _, ann, bob, _ = table
    assert registered_stakes(game, corporation) == certificates.player_stakes(game, corporation) == {ann: 20, bob: 20}
    assert game.owner[corporation] is ann


def test_a_part_sale_with_no_change_stays_on_the_register(table):
    game, corporation, office, _, bob, _ = table
    trading.sell(game, Bundle(corporation, bob, (office,), 10))
    assert certificates.percent_held(game, bob, corporation) == 0
    assert registered_stakes(game, corporation)[bob] == 10


def test_taking_over_from_the_market_costs_shares_but_not_the_registered_stake(table):
    game, corporation, office, ann, bob, cy = table
    trading.sell(game, Bundle.of(bob, office))
    trading.buy(game, cy, certificates.one_of_each_size(game, corporation, corporation)[0], 0)
    trading.buy(game, cy, Bundle.of(POOL, office), 0)
    assert game.owner[corporation] is cy
    assert certificates.player_stakes(game, corporation) == {ann: 30, bob: 0, cy: 20}
    assert registered_stakes(game, corporation) == {ann: 20, bob: 0, cy: 30}
