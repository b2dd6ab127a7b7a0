from collections import Counter

import pytest
from tables import BUNDLED

from convert18.engine import events, journal, money
from convert18.engine.entities import BANK
from convert18.simulation import simulate


@pytest.fixture(scope="module")
def played():
    return simulate(BUNDLED["18Lakes"], 3, players=3)


def told(happen):
    state = BUNDLED["18Lakes"].new_game(["Ann", "Bob", "Cy"]).state.copy()
    before = state.journal
    happen(state, *state.players)
    journal.close_chapter(state)
    return [(each["text"], [paid["amount"] for paid in each["payments"]]) for each in journal.events(state, before)]


def test_the_log_is_written_from_the_events(played):
    assert played.log == [event["text"] for event in played.events]


def test_every_action_has_an_event(played):
    assert {event["action"] for event in played.events} == set(range(len(played.record()["actions"]) + 1))


def test_payments_lead_from_the_set_up_to_everyones_cash(played):
    def cash(snapshot):
        players = {f"player:{id}": each["cash"] for id, each in snapshot["players"].items()}
        corporations = {f"corporation:{id}": each["cash"] for id, each in snapshot["corporations"].items()}
        return Counter({"bank": snapshot["bank"], **players, **corporations})

    balances = cash(BUNDLED["18Lakes"].new_game(3).snapshot())
    for payment in (payment for event in played.events for payment in event["payments"]):
        balances[payment["from"]] -= payment["amount"]
        balances[payment["to"]] += payment["amount"]
    assert balances == cash(played.snapshot())


def test_a_purchase_says_who_bought_what_from_whom(played):
    first = next(event for event in played.events if event["kind"] == "train_bought")
    buyer = f"corporation:{first['buyer']}"
    assert (first["train"], first["seller"], first["round"]) == ("2", "depot", "Operating round 1.1")
    assert first["payments"] == [{"from": buyer, "to": "bank", "amount": first["price"]}]


def test_a_payment_that_nothing_tells_of_gets_its_own_line():
    def happen(game, ann, bob, _):
        game.note("{} looks at {:$}", bob, 7)
        money.pay(game, BANK, 7, ann)
        money.pay(game, ann, -3, bob)

    assert told(happen) == [("Bob looks at £7", []), ("The bank pays £7 to Ann", [7]), ("Bob pays £3 to Ann", [3])]


def test_a_note_explains_a_payment_before_or_after_it_once():
    def happen(game, ann, bob, _):
        money.pay(game, BANK, 5, ann)
        game.note("{} finds {:$}", ann, 5)
        game.note("{} loses {:$}", bob, 9)
        money.pay(game, bob, 9)
        money.pay(game, bob, 9)

    assert told(happen) == [("Ann finds £5", [5]), ("Bob loses £9", [9]), ("Bob pays £9 to the bank", [9])]


def test_a_dividend_lists_who_gets_and_who_owes_what():
    def happen(game, ann, bob, _):
        game.tell(events.DividendDeclared(game.corporations[0], "payout", 100, 0))
        money.pay(game, BANK, 60, ann)
        money.force_payment(game, bob, 10)

    assert told(happen) == [("ALD pays out £100 and keeps £0: £60 to Ann, £10 from Bob to the bank", [60, 10])]


def test_changing_what_was_read_changes_no_game(played):
    played.log.clear()
    played.events[0].clear()
    assert played.log[0] == played.events[0]["text"] == "Phase 2 begins"
