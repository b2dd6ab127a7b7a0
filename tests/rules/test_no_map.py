"""A title with no map, trains or phases."""

from tables import act, first_stock_round, listed, variant

from convert18.simulation.conformance import check_game


def shares_only(base):
    base |= {"grid": {"layout": "none"}, "hexes": [], "tiles": [], "location_names": {}, "trains": [], "phases": []}
    base["rules"] |= {"MUST_BUY_TRAIN": "never"}
    base["money"]["bank"] = 3000
    for corporation in base["corporations"]:
        corporation.pop("coordinates", None)
        corporation.pop("city", None)
        corporation["tokens"] = []
    for company in base["companies"]:
        company["abilities"] = [each for each in company.get("abilities", ()) if each["type"] == "shares"]


def test_it_plays_to_the_end():
    game = check_game(variant(edit=shares_only), seed=1, players=3)
    assert game.finished
    assert (game.snapshot()["tiles"], game.snapshot()["phase"]) == ({}, None)
    assert game.snapshot()["corporations"]


def test_it_trades_shares_and_shows_no_picture_in_a_notebook():
    game = first_stock_round(variant(edit=shares_only))
    act(game, "buy_shares", shares=["BEL_1"])
    assert listed(game, "buy_shares")
    assert game._repr_svg_() is None
