from xml.etree import ElementTree

import pytest
from tables import first_operating_round

from convert18 import TitleError
from convert18.picture import position_of
from convert18.render import LaidTile, MapDrawer, Position, Route, Token, map_svg
from convert18.title.tile import Border, Icon


def texts(picture):
    return [element.text for element in ElementTree.fromstring(picture).findall(".//{*}text")]


def test_a_map_shows_names_revenues_homes_and_coordinates(title_with):
    title = title_with(
        {"C7": "city=revenue:yellow_35|brown_55;label=Q;upgrade=cost:85;border=edge:0,type:water,cost:15"},
        location_names={"C7": "Elm"},
        corporations=[{"sym": "NR", "name": "Northern", "coordinates": ["C7"]}],
    )
    assert set(texts(map_svg(title.setup()))) == {"C", "7", "Elm", "35", "55", "Q", "85", "15", "NR"}


@pytest.mark.parametrize(
    ("axes", "wide"), [({"x": "letter", "y": "number"}, True), ({"x": "number", "y": "letter"}, False)]
)
def test_axes_decide_which_way_letters_run(title_with, axes, wide):
    title = title_with({"A1": "", "K1": ""}, grid={"layout": "flat", "axes": axes})
    size = ElementTree.fromstring(map_svg(title.setup())).attrib
    assert (int(size["width"]) > int(size["height"])) == wide


def test_a_position_changes_only_its_own_pieces_and_defines_each_tile_once(title_with):
    drawer = MapDrawer(title_with({"A1": "", "A3": "", "A5": "city=revenue:20"}).setup())
    before = drawer.pieces(Position({"A1": LaidTile("9")}))
    definitions = drawer.picture("")
    after = drawer.pieces(Position({"A1": LaidTile("9"), "A3": LaidTile("9")}))
    assert len(set(before) - set(after)) == 1
    assert drawer.picture("") == definitions


def test_a_route_follows_the_rotated_track(title_with):
    position = Position({"A1": LaidTile("9", rotation=3)}, routes=[Route([("A1", 0)], "teal")])
    picture = ElementTree.fromstring(map_svg(title_with({"A1": ""}).setup(), position))
    assert picture.find(".//{*}path[@stroke='teal']").get("d") == "M0,-86.6C0,-28.9 0,28.9 0,86.6"


def test_a_minor_with_no_tokens_keeps_no_slot(title_with):
    minors = [{"sym": sym, "name": sym, "coordinates": ["A1"], "tokens": [0] * n} for sym, n in (("M", 0), ("R", 1))]
    opening = Position.opening(title_with({"A1": "city=revenue:0"}, minors=minors).setup())
    assert [(token.text, token.city, token.slot) for token in opening.tokens] == [("M", None, 0), ("R", 0, 0)]


def test_no_token_hides_another(title_with):
    tokens = [Token("A1", "ONE"), Token("A1", "TWO"), Token("A1", "TEN", slot=9)]
    picture = ElementTree.fromstring(map_svg(title_with({"A1": "city=revenue:0"}).setup(), Position(tokens=tokens)))
    assert len({group.get("transform") for group in picture.findall("{*}g/{*}g")}) == 3


@pytest.mark.parametrize(
    ("position", "message"),
    [
        (Position({"Z9": LaidTile("9")}), "no hex 'Z9'"),
        (Position({"A1": LaidTile("99")}), "no tile '99'"),
        (Position(routes=[Route([("A1", 0)])]), "no path 0"),
    ],
)
def test_a_position_that_does_not_fit_is_refused(title_with, position, message):
    with pytest.raises(TitleError, match=message):
        map_svg(title_with({"A1": ""}).setup(), position)


def test_a_title_without_a_map_says_so(title_with):
    with pytest.raises(TitleError, match="Tiny has no map"):
        map_svg(title_with({}, layout="none").setup())


def test_icons_and_borders_are_drawn_as_they_now_are(title_with):
    setup = title_with({"C7": "icon=image:gold;border=edge:0,type:water,cost:15"}).setup()
    assert {"gold", "15"} <= set(texts(map_svg(setup)))
    changed = Position(icons={"C7": [Icon("tin", "tin")]}, borders={"C7": [Border(1, "water", 25)]})
    assert set(texts(map_svg(setup, changed))) == {"C", "7", "tin", "25"}


def test_the_outline_of_a_region_outlasts_a_tile(title_with):
    assert "teal" in map_svg(title_with({"A1": "frame=color:teal"}).setup(), Position({"A1": LaidTile("9")}))


def test_a_game_is_drawn_with_the_icons_and_borders_that_play_has_left():
    state = first_operating_round().state
    assert (position_of(state).icons, position_of(state).borders) == ({}, {})
    marked, river = next(iter(state.icons)), next(iter(state.borders))
    state.icons[marked], state.borders[river] = (), ()
    assert (position_of(state).icons, position_of(state).borders) == ({marked.id: ()}, {river.id: ()})
