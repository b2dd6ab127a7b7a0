"""The report on a game, in a browser and as data."""

import json
import re

import pytest
from tables import BUNDLED, first_operating_round

from convert18 import Corpus
from convert18.engine.notation import snapshot
from convert18.simulation import simulate
from convert18.study import game_report

HOSTILE = "</script><img src=x onerror='document.title=1'>"
FIRST_ID = 101


@pytest.fixture(scope="module")
def story(tmp_path_factory):
    """The address of a report, and the best run that its last action passed up. A name and a message look like code."""
    record = simulate(BUNDLED["18Lakes"], seed=2, players=3).record()
    record["players"][0]["name"] = HOSTILE
    best = [action for action in record["actions"] if action.get("routes")][3]
    actions = [
        {"type": "message", "entity": 1, "entity_type": "player", "message": HOSTILE},
        *record["actions"][: record["actions"].index(best)],
        {"type": "run_routes", "entity": best["entity"], "entity_type": "corporation", "routes": []},
    ]
    record |= {"status": "active", "actions": [each | {"id": id} for id, each in enumerate(actions, FIRST_ID)]}
    path = tmp_path_factory.mktemp("report") / "game.html"
    path.write_text(game_report(BUNDLED.replay(record)), encoding="utf-8")
    return path.as_uri(), best


def action_id(page):
    return page.input_value("#action-id")


def test_a_moment_is_kept_in_the_address(visit, story):
    page = visit(f"{story[0]}#at={FIRST_ID}")
    assert page.inner_text("#log .new") == f"{HOSTILE}: {HOSTILE}"
    assert (page.title(), page.locator("img").count()) == ("A game of 18Lakes", 0)
    page.click("#players")
    page.keyboard.press("ArrowRight")
    page.reload()
    assert action_id(page) == "102"
    page.fill("#action-id", "110")
    page.keyboard.press("Enter")
    assert page.evaluate("location.hash") == "#at=110"
    page.fill("#action-id", "9999")
    page.keyboard.press("Enter")
    assert "There is no action 9999" in page.inner_text("#status")
    page.keyboard.press("Home")
    page.keyboard.press("]")
    assert "SR 1" in page.inner_text("#status")


def test_one_screen_has_the_position_and_a_chart_leads_to_another(visit, story):
    page = visit(story[0])
    page.keyboard.press("End")
    for part in ("#board", "#log .new >> nth=-1", "#bank", "#players", "#operators"):
        box = page.locator(part).bounding_box()
        assert 0 < box["y"] < box["y"] + box["height"] <= 800, part
    assert "Trains for sale" in page.inner_text("#bank")
    at_the_end, marked = action_id(page), page.get_attribute("#lead .now", "transform")
    page.click("#lead .plot")
    assert f"action {action_id(page)}" in page.inner_text("#lead .values")
    assert int(action_id(page)) < int(at_the_end)
    assert page.get_attribute("#lead .now", "transform") != marked


def test_on_a_phone_a_missed_run_is_drawn_beside_the_best(visit, story):
    address, best = story
    page, revenue = visit(address, width=375), sum(route["revenue"] for route in best["routes"])
    page.click("[data-sort=missed]")
    assert page.locator("#runs tbody tr").first.locator("td").all_inner_texts()[2:] == ["0", *[str(revenue)] * 2]
    page.check("[name=short]")
    assert page.locator("#runs tbody tr:visible").count() == 1
    assert sum(map(int, page.locator("#best [data-layer=tags] text").all_text_contents())) == revenue
    assert all(hex in page.inner_text("#best ul") for route in best["routes"] for hex in route["hexes"])
    assert page.locator("#taken [data-layer=routes] *").count() == 0
    page.click("#go-to-run")
    assert page.locator("#board [data-layer=routes] [stroke-dasharray]").count() == len(best["routes"])
    names = page.locator("#operators tbody th").first
    left = names.bounding_box()["x"]
    assert page.locator(".scroll:has(#operators)").evaluate("box => (box.scrollLeft = 99, box.scrollLeft)") > 0
    assert names.bounding_box()["x"] == left
    assert page.is_visible(".scroll-hint:has(+ .scroll > #operators)")


def film_of(page):
    """The data of a report, and each frame's fields by name."""
    film = json.loads(re.search('<script id="film" type="application/json">(.*?)</script>', page, re.S)[1])
    return film, [dict(zip(film["fields"], frame, strict=True)) for frame in film["frames"]]


@pytest.fixture
def report_on(imported, upstream):
    def report(folder, game, at=None):
        record = json.loads((upstream / "public/fixtures" / game).read_text(encoding="utf-8"))
        return game_report(Corpus(imported(folder)).replay(record, at=at), seconds_a_run=0.05)

    return report


def test_markers_are_stacked_as_they_arrived(report_on):
    film, frames = film_of(report_on("g_1830", "1830/1830_game_end_bank.json", at=141))
    assert [party for cell, party in film["pool"][frames[100]["markers"]] if cell.startswith("112,")] == [
        f"corporation:{sym}" for sym in ("B&O", "NYNH", "PRR")
    ]


def test_draft_picks_are_told_only_when_the_game_is_over(report_on):
    finished = report_on("g_1846", "1846/1846_game_end_reason_bankrupt.json")
    assert re.search(r"In secret, Player \d chooses Mail Contract", finished)
    assert "The game is over. All players but one go bankrupt" in finished
    assert "Mail Contract" not in report_on("g_1846", "1846/1846_game_end_reason_bankrupt.json", at=2)


def test_a_title_brings_its_own_figures(report_on):
    film, frames = film_of(report_on("g_1817", "1817/15528.json", at=150))
    assert {"Size", "Loans"} <= set(film["columns"]["operators"])
    assert dict(film["pool"][frames[0]["bank"]]).items() >= {"Loans left": "70", "Interest": "$5 a loan"}.items()


def test_loans_escrow_and_destinations_have_columns(report_on):
    film, _ = film_of(report_on("g_1856", "1856/hotseat005.json", at=150))
    assert {"Loans", "Escrow", "Destination"} <= {*film["columns"]["operators"], *film["columns"]["notes"]}


def test_figures_too_wide_for_the_table_go_below_it(visit, tmp_path, monkeypatch):
    long = "a figure that is far too long to fit beside all of the usual columns of the table"
    monkeypatch.setattr(snapshot, "figures", lambda game: {each: {"Lore": long} for each in game.price})
    path = tmp_path / "game.html"
    path.write_text(game_report([first_operating_round()]), encoding="utf-8")
    page = visit(path.as_uri())
    assert f"Lore {long}" in page.inner_text("#notes")
    assert page.locator(".scroll:has(#operators)").evaluate("box => box.scrollWidth - box.clientWidth") == 0
