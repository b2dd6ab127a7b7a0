"""What a rules module works out from a title's file, against what the rule code writes out."""

from convert18 import Corpus
from convert18.engine import board
from convert18.title.tile import Tile


def test_the_home_that_the_l_and_n_leaves_becomes_the_offboard_in_the_rule_code(imported):
    title = Corpus(imported("g_18_al"))["g_18_al"]
    (code,) = title.setup().constants["G18AL::Game#move_ln_corporation"]
    game = title.new_game(3, optional_rules=["LN_home_city_moved"]).state
    laid = board.tile_on(game, "A4").tile
    assert laid.design.parts == Tile.from_code(laid.name, laid.color, code).parts
