import pytest
from tables import (
    act,
    buy,
    first_operating_round,
    first_stock_round,
    listed,
    pass_round,
    refused,
    second_stock_round,
    variant,
)

from convert18.engine.stock import market


def corporation(game, name="BEL"):
    return game.snapshot()["corporations"][name]


@pytest.mark.parametrize(("capitalization", "cash"), [("full", 1000), ("incremental", 600), ("none", 0)])
def test_capitalisation(capitalization, cash):
    assert corporation(first_operating_round(variant(CAPITALIZATION=capitalization)))["cash"] == cash


def test_nothing_is_sold_in_the_first_stock_round():
    game = first_stock_round()
    buy(game, "BEL_1", "BEL_2")
    assert not listed(game, "sell_shares")


def test_what_the_site_never_offers_is_refused():
    game = first_stock_round()
    refused(game, "has not been started", "buy_shares", shares=["ALD_1"])
    refused(game, "only one certificate", "buy_shares", shares=["BEL_1", "BEL_2"])
    refused(game, "price of a share is £100", "buy_shares", shares=["BEL_1"], share_price=1)
    refused(game, "bought whole", "buy_shares", shares=["BEL_1"], percent=1)
    refused(game, "not a par price", "par", corporation="ALD", share_price="330,0,14")
    refused(game, "waiting for Player 1", "pass", entity=2)


@pytest.mark.parametrize(
    ("movement", "price"),
    [
        ("down_share", "72,2,3"),
        ("down_block", "80,1,3"),
        ("left_share", "72,0,1"),
        ("left_block_pres", "90,0,3"),
        ("none", "90,0,3"),
    ],
)
def test_a_sale_moves_the_price(movement, price):
    game = second_stock_round(variant(SELL_MOVEMENT=movement))
    act(game, "pass")
    act(game, "pass")
    act(game, "sell_shares", shares=["BEL_1", "BEL_4"])
    assert (corporation(game)["price"], corporation(game)["pool"]) == (price, 20)
    refused(game, "after selling it", "buy_shares", shares=["BEL_5"])


def test_half_a_presidency_is_sold_by_handing_it_over():
    game = second_stock_round()
    act(game, "pass")
    act(game, "sell_shares", shares=["BEL_3", "BEL_0"], percent=20)
    assert corporation(game)["owner"] == "1"
    bel = game.state.rules.corporations["BEL"]
    holdings = {holder.id: [cert.id for cert in certs] for holder, certs in game.state.certs[bel].items()}
    assert (holdings["1"], holdings["3"], holdings["market"]) == (["BEL_0"], ["BEL_3"], ["BEL_1", "BEL_4"])


def test_the_presidency_passes_only_to_a_larger_holder():
    game = second_stock_round()
    for expected in ("3", "1"):
        act(game, "pass")
        act(game, "pass")
        game.apply(listed(game, "buy_shares", entity=1)[0])
        act(game, "pass")
        assert corporation(game)["owner"] == expected


def test_the_market_has_a_limit():
    game = second_stock_round(variant(MARKET_SHARE_LIMIT=10))
    act(game, "pass")
    act(game, "pass")
    refused(game, "cannot hold that much", "sell_shares", shares=["BEL_1", "BEL_4"])


@pytest.mark.parametrize(("counted", "turn"), [(True, 2), (False, 1)])
def test_the_certificate_limit_may_count_companies(counted, turn):
    """Players 2 and 3 each have two companies and a certificate, so at the limit they are skipped."""
    title = variant(edit=lambda base: base["money"].update(cert_limits={"3": 3}), CERT_LIMIT_INCLUDES_PRIVATES=counted)
    game = first_stock_round(title)
    act(game, "pass")
    assert game.state.turn == turn


def test_a_sold_out_corporation_rises_and_one_in_the_market_may_fall():
    game = second_stock_round(variant(POOL_SHARE_DROP="down_block", SELL_MOVEMENT="none"))
    act(game, "sell_shares", shares=["BEL_2"])
    pass_round(game)
    assert corporation(game)["price"] == "80,1,3"


def test_a_company_is_exchanged_out_of_turn():
    game = first_stock_round()
    act(game, "pass")
    refused(game, "cannot be exchanged", "buy_shares", entity="FC", entity_type="company", shares=["BEL_1"])
    act(game, "buy_shares", entity="FC", entity_type="company", shares=["FEN_3"])
    assert game.snapshot()["players"]["1"] | {"worth": 0} == {
        "cash": 510,
        "worth": 0,
        "shares": {"FEN": 10},
        "companies": ["PT"],
    }
    assert game.acting.id == "2"


@pytest.mark.parametrize(
    ("start", "direction", "end"),
    [
        ("64,0,0", "left", "56,1,0"),
        ("225,1,12", "right", "255,0,12"),
        ("64,5,5", "down", "64,5,5"),
        ("20,6,1", "left", "20,6,1"),
    ],
)
def test_moves_at_the_edges_of_the_market(start, direction, end):
    state = first_stock_round().state
    assert market.next_cell(state, state.corporations[0], state.rules.market.cells[start], direction).id == end


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ("after_last_to_act", "231"),
        ("most_cash", "213"),
        ("least_cash", "321"),
        ("next_clockwise", "231"),
        ("first_to_pass", "231"),
    ],
)
def test_priority(order, expected):
    game = first_stock_round(variant(NEXT_SR_PLAYER_ORDER=order))
    if order in ("after_last_to_act", "first_to_pass"):
        buy(game, "BEL_1", "BEL_2", "BEL_3", "BEL_4")
        pass_round(game)
    elif order == "most_cash":
        buy(game, "BEL_1")
        pass_round(game)
    assert "".join(player.id for player in game.state.players) == expected
