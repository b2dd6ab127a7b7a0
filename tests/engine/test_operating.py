import pytest
from tables import (
    BUNDLED,
    act,
    first_operating_round,
    listed,
    pass_round,
    play_until,
    refused,
    second_stock_round,
    variant,
)

from convert18 import IllegalAction
from convert18.engine.trains import depot, fleet
from convert18.simulation import simulate


def bel(game):
    return game.snapshot()["corporations"]["BEL"]


def train(base, name):
    return next(entry for entry in base["trains"] if entry["name"] == name)


def ready_to_run(title=None):
    """BEL has a 2-train and track from Bellwater (30) to Rushholm (20)."""
    game = first_operating_round(title)
    act(game, "lay_tile", hex="D6", tile="9-0", rotation=1)
    act(game, "buy_train", train="2-0", price=80)
    pass_round(game)
    pass_round(game)
    act(game, "lay_tile", hex="D4", tile="57-0", rotation=1)
    act(game, "pass")
    return game


def run(game, **route):
    act(game, "run_routes", routes=[{"train": "2-0", "connections": [["D8", "D6", "D4"]], **route}])


def test_terrain_is_paid_for():
    game = first_operating_round()
    act(game, "lay_tile", hex="D6", tile="9-0", rotation=1)
    assert (bel(game)["cash"], game.snapshot()["tiles"]) == (960, {"D6": "9:1"})


def test_a_city_keeps_its_groups_under_a_new_tile():
    def group(base):
        next(hex for hex in base["hexes"] if hex["id"] == "D4")["parts"][0]["groups"] = ["West"]

    state = ready_to_run(variant(edit=group)).state
    assert state.laid[state.rules.hexes["D4"]].cities[0].groups == ("West",)


def test_illegal_tiles():
    game = first_operating_round()
    refused(game, "would not join track", "lay_tile", hex="F6", tile="9-0", rotation=1)
    refused(game, "off the map or into an impassable edge", "lay_tile", hex="D6", tile="7-0", rotation=3)
    refused(game, "green tiles are not available in phase 2", "lay_tile", hex="D8", tile="53-0", rotation=1)
    refused(game, "no upgrade", "lay_tile", hex="D6", tile="14-0", rotation=1)
    refused(game, "not in the supply", "lay_tile", hex="D6", tile="9-5", rotation=1)
    refused(game, "from 0 to 5", "lay_tile", hex="D6", tile="9-0", rotation=7)
    refused(game, "is to lay track, and can only lay tile or pass", "buy_train", train="2-0", price=80)


def test_every_rotation_is_listed():
    lays = listed(first_operating_round(), "lay_tile", hex="D6", tile="9-0")
    assert [lay["rotation"] for lay in lays] == [1, 4]


def test_trusting_skips_the_reach_check():
    game = first_operating_round()
    game.apply(
        {"type": "lay_tile", "entity": "BEL", "entity_type": "corporation", "hex": "F6", "tile": "9-0", "rotation": 1},
        trust=True,
    )
    assert game.snapshot()["tiles"] == {"F6": "9:1"}


def test_a_dividend_is_shared_out_and_raises_the_price():
    game = ready_to_run()
    before = game.snapshot()["players"]
    run(game)
    act(game, "dividend", kind="payout")
    assert {id: player["cash"] - before[id]["cash"] for id, player in game.snapshot()["players"].items()} == {
        "1": 10,
        "2": 5,
        "3": 15,
    }
    assert bel(game)["price"] == "100,0,4"


def test_withholding_keeps_the_revenue_and_lowers_the_price():
    game = ready_to_run()
    run(game)
    act(game, "dividend", kind="withhold")
    assert (bel(game)["cash"], bel(game)["price"]) == (930, "80,0,2")


def test_a_wrong_revenue_is_refused_with_both_figures():
    with pytest.raises(IllegalAction, match=r"recorded as earning 60, but its route earns 50"):
        run(ready_to_run(), revenue=60)


def test_a_company_closes_when_its_corporation_buys_a_train():
    assert second_stock_round().snapshot()["players"]["3"]["companies"] == ["EF"]


def test_depot_trains_go_in_order_and_at_their_price():
    game = first_operating_round()
    act(game, "pass")
    refused(game, "not for sale", "buy_train", train="3-0", price=160)
    refused(game, "costs £80", "buy_train", train="2-0", price=1)


def test_a_rebuilt_train_is_sold_as_it_is():
    def second_hand(game):
        return [each for each in game.legal_actions() if each.type == "buy_train" and each.max_price]

    game = play_until(BUNDLED["18Lakes"].new_game(3), second_hand)
    rebuilt = second_hand(game)[0].train
    game.state = game.state.copy()
    fleet.amend(game.state, rebuilt, name="9X")
    game.apply(next(each for each in second_hand(game) if each.train is rebuilt).to_dict())
    assert fleet.model(game.state, rebuilt).name == "9X"


def test_a_new_train_starts_a_phase_rusts_old_ones_and_lowers_the_limit():
    def shorten(base):
        train(base, "2")["count"] = 1
        train(base, "3").update(count=3, price=100)

    game = first_operating_round(variant(edit=shorten))
    act(game, "pass")
    for name, price in (("2-0", 80), ("3-0", 100), ("3-1", 100), ("3-2", 100)):
        act(game, "buy_train", train=name, price=price)
    assert game.snapshot()["phase"] == "3"
    assert not listed(game, "buy_train")

    train_rush = first_operating_round(variant(edit=lambda base: [train(base, name).update(count=1) for name in "23"]))
    act(train_rush, "pass")
    for name, price in (("2-0", 80), ("3-0", 160), ("4-0", 260)):
        act(train_rush, "buy_train", train=name, price=price)
    assert (train_rush.snapshot()["phase"], bel(train_rush)["trains"]) == ("4", ["3-0", "4-0"])


def emergency(price, **rules):
    """BEL has 1000 and must buy a train at this price. Its president has 310 and three shares."""
    game = first_operating_round(
        variant(edit=lambda base: train(base, "2").update(price=price), MUST_BUY_TRAIN="always", **rules)
    )
    act(game, "pass")
    return game


def test_the_president_makes_up_the_price():
    game = emergency(1100)
    refused(game, "has no train, and must buy one", "pass")
    refused(game, "can be raised", "bankrupt")
    act(game, "buy_train", train="2-0", price=1100)
    assert bel(game)["cash"] == 0


def test_the_president_sells_no_more_than_is_needed_and_keeps_the_presidency():
    game = emergency(1350)
    assert [sale["percent"] for sale in listed(game, "sell_shares")] == [10]
    refused(game, "cannot make up", "buy_train", train="2-0", price=1350)
    game.apply(listed(game, "sell_shares")[0])
    act(game, "buy_train", train="2-0", price=1350)
    assert bel(game)["trains"] == ["2-0"]


def test_bankruptcy_ends_the_game():
    game = emergency(5000)
    act(game, "bankrupt")
    assert (game.finished, game.end_reason, game.snapshot()["players"]["3"]["cash"]) == (True, "bankrupt", 0)
    assert game.legal_actions() == []


def test_a_player_loan_counts_against_the_score():
    game = emergency(1410, EBUY_CAN_TAKE_PLAYER_LOAN=True)
    act(game, "buy_train", train="2-0", price=1410)
    assert "Player 3 borrows £100 and now owes £150" in game.log


@pytest.mark.parametrize(
    ("timing", "round_number", "extra_turns"), [("current_or", 1, 0), ("full_or", 2, 0), ("one_more_full_or_set", 2, 1)]
)
def test_end_timings(timing, round_number, extra_turns):
    def end_at_once(base):
        base["game_end"] = {"final_phase": timing}
        base["phases"] = base["phases"][:1]
        base["trains"] = base["trains"][:1]

    state = simulate(variant("18Mesa", end_at_once), seed=1, players=3, optional_rules=[]).state
    assert (state.end_reason, state.turn, state.round_number) == ("final_phase", 1 + extra_turns, round_number)


def test_an_obsolete_train_runs_once_more():
    game = play_until(BUNDLED["18Mesa"].new_game(3), lambda game: game.state.obsolete & game.state.train_owner.keys())
    old = game.state.obsolete & game.state.train_owner.keys()
    assert {each.symbol for each in old} == {"2"}
    turn = game.state.turn
    play_until(game, lambda game: game.state.turn > turn + 1)
    assert not old & game.state.train_owner.keys()


def test_a_new_round_frees_only_the_trains_of_those_who_operate_in_it():
    game = second_stock_round()
    state = game.state = game.state.copy()
    (owned,), unowned = next(held for held in state.trains.values() if held), state.upcoming[0]
    state.has_run = frozenset({owned, unowned})
    pass_round(game)
    assert game.state.has_run == {unowned}


def test_a_train_that_leaves_the_game_makes_room():
    state = first_operating_round().state.copy()
    operator = state.operator
    for each in state.upcoming[: fleet.limit(state, operator) + 1]:
        depot.give(state, each, operator)
    assert fleet.crowded(state) == (operator,)
    depot.remove(state, state.trains[operator][0])
    assert fleet.crowded(state) == ()
