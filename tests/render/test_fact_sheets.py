"""What a fact sheet says of a title's rules."""

import re

import pytest

from convert18.corpus import Corpus
from convert18.engine.settings import choices
from convert18.engine.track.upgrades import successors
from convert18.render import fact_sheet, map_svg
from convert18.render.palette import chip_colors, contrast
from convert18.render.upgrades import upgrade_chart
from convert18.render.wording.powers import destinations, powers
from convert18.render.wording.stock_rules import stock_rules


@pytest.mark.parametrize(
    ("fill", "ink"),
    [("#notAColour", "black"), ("nosuchname", None), ("white", None), ("#ffe600", "#fff"), ("navy", "black")],
)
def test_text_on_a_chip_can_be_read(fill, ink):
    assert contrast(*chip_colors(fill, ink)) >= 3


@pytest.mark.parametrize(
    ("card", "constants"),
    [
        ({"destination_coordinates": ["A3"]}, {}),
        ({"extra": {"destination": "A3"}}, {}),
        ({"abilities": [{"type": "assign_hexes", "hexes": ["A3"]}]}, {}),
        ({}, {"DESTINATIONS": {"X": "A3"}}),
    ],
)
def test_a_destination_is_listed_and_marked(title_with, card, constants):
    corporations = [{"sym": "X", "name": "X", **card}]
    title = title_with(
        {"A1": "", "A3": ""}, corporations=corporations, constants=constants, location_names={"A3": "Far"}
    )
    setup = title.setup()
    assert destinations(setup, setup.corporations[0]) == ["A3"]
    assert "Far (A3)" in fact_sheet(title, setup)
    assert "→ X" in map_svg(setup)


def test_a_corporations_power_is_that_for_the_player_count(title_with):
    constants = {"CORPORATE_POWERS": {"X": "Usual"}, "CORPORATE_POWERS_2P": {"X": "For two"}}
    title = title_with({"A1": ""}, corporations=[{"sym": "X", "name": "X"}], constants=constants)
    assert [powers(setup, setup.corporations[0]) for setup in map(title.setup, (2, 3))] == [["For two"], ["Usual"]]


def test_a_private_with_no_text_has_its_powers_in_words(title_with):
    abilities = [
        {"type": "blocks_hexes", "hexes": ["A1"], "owner_type": "player"},
        {"type": "shares", "shares": ["X_0"]},
        {"type": "close", "when": ["bought_train"], "corporation": "X"},
    ]
    setup = title_with({"A1": ""}, companies=[{"sym": "P", "name": "P", "value": 1, "abilities": abilities}]).setup()
    assert powers(setup, setup.companies[0]) == [
        "Blocks A1 while a player owns it",
        "Comes with the presidency of X",
        "Closes when X buys a train",
    ]


@pytest.mark.parametrize("setting", ["sell_after", "sell_buy_order", "sell_movement", "next_sr_player_order"])
def test_each_value_of_a_stock_setting_has_its_own_sentence(title_with, setting):
    values = choices()[setting]
    told = {str(stock_rules(title_with({"A1": ""}, rules={setting.upper(): value}).setup())) for value in values}
    assert len(told - {"{}"}) == len(values)


@pytest.mark.parametrize("name", ["18Lakes", "18Mesa"])
def test_the_upgrade_chart_agrees_with_play(name):
    game = Corpus.bundled()[name].new_game(3).state
    setup = game.rules.setup
    chart = upgrade_chart(setup, [supply.tile for supply in setup.tiles.values()])
    charted = {place.id: {tile.name for tile in row.successors} for row in chart for place in row.hexes}
    played = {
        hex.id: {tile.name for tile in successors(game, laid, game.corporations[0])} for hex, laid in game.laid.items()
    }
    assert charted == {hex: names for hex, names in played.items() if names}


def test_nothing_is_told_by_hover_alone():
    title = Corpus.bundled()["18Lakes"].data
    page = fact_sheet(title, title.setup())
    assert not re.search(r"\stitle=", page)
    assert title.setup().constants["EVENTS_TEXT"]["close_companies"][-1] in page
