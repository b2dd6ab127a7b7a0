"""Editing rounds, watching actions, and adding to the order of rounds."""

import pytest
from ruled import lakes_with
from tables import act, first_operating_round, first_stock_round, listed, pass_round, refused

from convert18.kit import (
    BuyCompanyStep,
    BuyTrain,
    GameVar,
    LayTile,
    Pass,
    RoundVar,
    RouteStep,
    Step,
    TokenStep,
    TrackStep,
    TurnRound,
    TurnVar,
    schedule,
)
from convert18.simulation import conformance


class NodStep(Step):
    def offers(self, game, entity):
        return (Pass,) if entity is self.actor(game) else ()


class OtherBuyCompanyStep(BuyCompanyStep):
    pass


def steps_of(title, name="operating"):
    return [type(step).__name__.removesuffix("Step") for step in title.ruleset(3).rounds[name].steps]


def lay_and_reach_trains(game):
    act(game, "lay_tile", hex="C9", tile="9-0", rotation=0)
    return game


def rounds_begun(game):
    return [line.strip("- ") for line in game.log if line.startswith("--")]


def test_edits_are_made_in_order_and_keep_a_steps_options():
    def rules(book):
        turn = book.round("operating").remove(TokenStep).insert_before(RouteStep, NodStep())
        turn.insert_after(NodStep, TokenStep()).replace("BuyCompany", OtherBuyCompanyStep).remove("Exchange")

    title = lakes_with(rules)
    assert steps_of(title) == [
        *("Bankrupt", "CompanyTrack", "CompanyToken", "OtherBuyCompany", "HomeToken", "Track", "Nod", "Token"),
        *("Route", "Dividend", "DiscardTrain", "BuyTrain", "OtherBuyCompany"),
    ]
    assert [step.blocks for step in title.ruleset(3).rounds["operating"].steps if "Other" in repr(step)] == [
        False,
        True,
    ]


def test_a_condition_skips_a_step_and_outlasts_its_replacement():
    def rules(book):
        book.round("operating").only_if(TrackStep, lambda game, entity: entity.id != "BEL").replace(
            TrackStep, TrackStep
        )

    game = first_operating_round(lakes_with(rules))
    assert (listed(game, "lay_tile"), bool(listed(game, "buy_train"))) == ([], True)


def test_a_forbidden_action_is_neither_listed_nor_taken():
    def rules(book):
        book.forbid(LayTile, lambda game, lay: "C9 is sacred" if lay.hex.id == "C9" else None)

    game = first_operating_round(lakes_with(rules))
    assert listed(game, "lay_tile")
    assert not listed(game, "lay_tile", hex="C9")
    refused(game, "C9 is sacred", "lay_tile", hex="C9", tile="9-0", rotation=0)


def test_a_listener_hears_an_action_before_play_moves_on():
    def rules(book):
        book.after_taking(LayTile, lambda game, lay: game.note("heard {}", lay.hex.id))

    log = lay_and_reach_trains(first_operating_round(lakes_with(rules))).log
    assert "lays tile" in log[log.index("heard C9") - 1]


class Mergers(TurnRound):
    title = "Mergers"


class Audit(TurnRound):
    title = "Audit"


class Vote(TurnRound):
    title = "Vote"


def test_several_mechanics_add_rounds_and_the_usual_order_goes_on():
    def rules(book):
        book.add_round("mergers", Mergers([NodStep()]), after="operating")
        book.add_round("audit", Audit([NodStep()]), after="operating", when=lambda game: game.turn > 1)
        book.add_round("vote", Vote([NodStep()]), after="mergers")

    title = lakes_with(rules)
    game = first_operating_round(title)
    while game.state.turn < 3:
        game.apply((listed(game, "pass") or listed(game, "buy_train") or game.legal_actions())[0])
    assert rounds_begun(game)[2:] == [
        *("Operating round 1.1", "Mergers 1", "Vote 1", "Stock round 2"),
        *("Operating round 2.1", "Mergers 2", "Vote 2", "Audit 2", "Stock round 3"),
    ]
    assert conformance.check_game(title, 1, 3).finished


def test_a_round_is_played_once_on_demand_and_listeners_frame_it():
    def rules(book):
        book.set_round("vote", Vote([NodStep()]))
        book.round("initial").on_end(lambda game: schedule.play_next(game, "vote"))
        book.round("vote").on_begin(lambda game: game.note("{} vote", len(game.order)))

    game = first_stock_round(lakes_with(rules))
    assert game.log[-2:] == ["-- Vote 1 --", "3 vote"]
    pass_round(game)
    assert rounds_begun(game)[-2:] == ["Vote 1", "Stock round 1"]


IN_ROUND, IN_TURN, ASKED = RoundVar(0), TurnVar(0), GameVar(False)


def stock_round_after_a_train(book):
    def interrupt(game, action):
        IN_ROUND[game], IN_TURN[game] = 1, 2
        schedule.interrupt(game, "stock")

    book.after_taking(BuyTrain, interrupt)


def test_a_suspended_round_goes_on_where_it_stopped():
    game = lay_and_reach_trains(first_operating_round(lakes_with(stock_round_after_a_train)))
    act(game, "buy_train", train="2-0", price=80)
    assert (game.snapshot()["round"], IN_ROUND[game.state]) == ("stock", 0)
    earlier = game.copy()
    pass_round(game)
    assert (game.snapshot()["round"], game.acting.id) == ("operating", "BEL")
    assert (IN_ROUND[game.state], IN_TURN[game.state], listed(game, "lay_tile")) == (1, 2, [])
    assert listed(game, "buy_train")
    assert earlier.snapshot()["round"] == "stock"


class BellStep(Step):
    """It needs no decision, and calls a vote once."""

    def skip(self, game):
        self.finish(game)
        if not ASKED[game]:
            ASKED[game] = True
            schedule.interrupt(game, "vote")


def test_a_skipped_step_can_interrupt_before_the_next_is_skipped():
    def rules(book):
        book.set_round("vote", Vote([NodStep()]))
        book.round("operating").insert_before(RouteStep, BellStep())

    game = lay_and_reach_trains(first_operating_round(lakes_with(rules)))
    assert game.snapshot()["corporations"]["BEL"]["price"].startswith("100,")
    pass_round(game)
    assert game.snapshot()["corporations"]["BEL"]["price"].startswith("90,")


def test_whole_games_with_interruptions_conform():
    assert conformance.check_game(lakes_with(stock_round_after_a_train), 2, 3).finished


def test_conformance_finds_an_answer_that_has_gone_stale():
    def hide_the_depot(game, action):
        game.upcoming = game.upcoming[::-1]

    title = lakes_with(lambda book: book.after_taking(LayTile, hide_the_depot))
    with pytest.raises(conformance.Nonconformance, match="trains on offer is stale"):
        conformance.check_game(title, 1, 3)
