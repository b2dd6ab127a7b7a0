"""Tiles with another on their backs."""

from boards import Board

from convert18.engine import board
from convert18.mechanics.two_sided_tiles import tiles_have_backs


def test_both_sides_leave_the_supply_and_come_back():
    made = Board({}, lambda book: tiles_have_backs(book, [["57", "6"]]))
    game, hex = made.game, made.laid("C9").hex
    board.replace_tile(game, game.rules.printed.laid[hex])
    before = set(game.supply["57"]), set(game.supply["6"])

    def lay(name):
        board.exchange_with_supply(game, game.rules.tiles[name], 0, game.laid[hex])
        board.lay(game, hex, game.rules.tiles[name], 0)

    lay("57")
    assert 0 not in (*game.supply["57"], *game.supply["6"])
    lay("7")
    assert (set(game.supply["57"]), set(game.supply["6"])) == before
