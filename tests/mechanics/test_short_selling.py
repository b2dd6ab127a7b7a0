"""Short sales, added to 18Lakes."""

import pytest

from convert18 import Corpus
from convert18.engine.entities import POOL, Player
from convert18.engine.play import ending, opening
from convert18.engine.rulebook import Rulebook
from convert18.engine.ruleset import Ruleset
from convert18.engine.stock import certificates, market, trading
from convert18.engine.stock.certificates import Bundle, held
from convert18.mechanics import short_selling


@pytest.fixture(scope="module")
def ruleset():
    book = Rulebook(Corpus.bundled()["18Lakes"].setup())
    short_selling.allow_shorts(book)
    return Ruleset(book)


@pytest.fixture
def table(ruleset):
    """The president holds 30% of BEL at 100, and the bear has sold one share short."""
    president, bear = Player("president"), Player("bear")
    game = opening.new_game(ruleset, [president, bear, Player("C"), Player("D")], 1)
    bel = ruleset.corporations["BEL"]
    market.set_par(game, bel, ruleset.market.cells["100,0,4"])
    for cert in held(game, bel, bel)[:2]:
        trading.buy(game, president, Bundle.of(bel, cert), 0)
    short_selling.sell_short(game, bear, bel)
    return game, bel, president, bear


def ids(game, holder, corporation):
    return [cert.id for cert in held(game, holder, corporation)]


def test_a_short_sale_brings_cash_and_a_debt_of_one_share(table):
    game, bel, _, bear = table
    start = game.rules.setup.money.starting_cash
    assert (game.cash[bear], ending.worth(game, bear)) == (start + 100, start)
    assert (ids(game, POOL, bel), ids(game, bear, bel)) == (["BEL_10"], ["BEL_11"])
    assert (short_selling.outstanding(game, bel), certificates.certificate_count(game, bear)) == (1, 0)
    market.move(game, bel, "right")
    assert ending.worth(game, bear) == start + 100 - game.price[bel].price


def test_a_purchase_covers_a_short_even_at_the_certificate_limit(table):
    game, bel, president, bear = table
    game.cert_limit = 0
    share = Bundle.of(POOL, *held(game, POOL, bel))
    assert "certificate limit" in trading.gain_objection(game, president, share, False)
    assert trading.gain_objection(game, bear, share, False) is None
    trading.buy(game, bear, share, 100)
    assert (ids(game, bear, bel), short_selling.outstanding(game, bel)) == ([], 0)


def test_a_short_cannot_be_traded(table):
    game, bel, _, bear = table
    assert certificates.bundles(game, bear, bel) == []
    assert short_selling.trade_objection(Bundle.of(bear, *held(game, bear, bel)))


def test_the_market_covers_its_shorts_after_a_sale(table):
    game, bel, president, bear = table
    certificates.hand_over(game, held(game, bear, bel), bear, POOL)
    trading.sell(game, certificates.bundles(game, president, bel)[0])
    assert ids(game, POOL, bel) == ["BEL_1"]


def test_the_bank_covers_the_markets_shorts_from_the_treasury(table):
    game, bel, president, bear = table
    certificates.hand_over(game, held(game, POOL, bel), POOL, president)
    certificates.hand_over(game, held(game, bear, bel), bear, POOL)
    short_selling.cover_from_treasury(game, bel)
    assert (ids(game, POOL, bel), game.cash[bel], certificates.percent_held(game, bel, bel)) == ([], 100, 60)


def test_each_short_is_senior_to_the_share_that_it_was_sold_as(table):
    game, bel, _, bear = table
    short_selling.sell_short(game, bear, bel)
    made = sorted((*held(game, POOL, bel), *held(game, bear, bel)), key=short_selling.seniority)
    assert [cert.number for cert in made] == [11, 10, 13, 12]
