"""What upstream's reference pages describe and its engine lacks, in play."""

from tables import act, first_operating_round, first_stock_round, listed, variant


def entry(base, section, name):
    return next(each for each in base[section] if name in (each.get("name"), each.get("sym")))


def with_event(event, more=lambda base: None):
    def edit(base):
        entry(base, "trains", "2")["events"] = [{"type": event}]
        more(base)

    return variant(edit=edit)


def buy_first_train(title):
    game = first_operating_round(title)
    act(game, "pass")
    act(game, "buy_train", train="2-0", price=80)
    return game


def startable(game):
    while game.snapshot()["round"] != "stock":
        act(game, "pass")
    return {par["corporation"] for par in listed(game, "par")}


def test_an_event_on_a_phase_fires_when_it_starts():
    def edit(base):
        entry(base, "phases", "3").update(on=["2"], events=[{"type": "close_companies"}])

    assert all(not player["companies"] for player in buy_first_train(variant(edit=edit)).snapshot()["players"].values())


def test_available_on_may_name_a_train():
    def edit(base):
        entry(base, "phases", "2")["name"] = "I"
        entry(base, "trains", "D")["available_on"] = "2"

    game = first_operating_round(variant(edit=edit))
    act(game, "pass")
    assert [each["train"] for each in listed(game, "buy_train")] == ["2-0"]
    assert [each["train"] for each in listed(buy_first_train(variant(edit=edit)), "buy_train")] == ["2-1", "D-0"]


def test_remove_reservations_frees_unstarted_homes():
    assert not any(
        any(holders) for holders in buy_first_train(with_event("remove_reservations")).state.reserved.values()
    )


def test_remove_bonuses():
    def bonus(base):
        entry(base, "companies", "PT")["abilities"] = [{"type": "hex_bonus", "hexes": ["D8"], "amount": 10}]

    state = buy_first_train(with_event("remove_bonuses", bonus)).state
    assert state.abilities[state.rules.companies["PT"]] == ()


def test_minors_cannot_start():
    title = with_event("minors_cannot_start", lambda base: entry(base, "corporations", "ALD").update(type="minor"))
    assert "ALD" in startable(first_stock_round(title))
    assert "ALD" not in startable(buy_first_train(title))


def test_majors_wait_for_their_event():
    title = with_event("majors_can_ipo", lambda base: entry(base, "corporations", "ALD").update(type="major"))
    assert "ALD" not in startable(first_stock_round(title))
    assert "ALD" in startable(buy_first_train(title))
