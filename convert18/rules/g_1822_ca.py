"""1822CA: 1822 across Canada, with grain for the ports, and a southern line that opens with the green phase."""

from convert18.kit import Ending, GameVar, Operator, Rulebook, State, Token, board, ending, opening, stations
from convert18.rules.families.g_1822.canada import canadian_rules

FINGERPRINT = "96f19f0e0bf86ab4"
_LAST_SET_IS_LONGER = GameVar(False)


def rules(book: Rulebook) -> None:
    canadian_rules(book, floating_home="QMOO")
    book.after(opening.prepare, _block_the_southern_line)
    book.on_event("open_detroit_duluth", _open_the_southern_line)
    book.after(ending.schedule, _one_more_round_when_the_bank_breaks)


def _block_the_southern_line(game: State) -> None:
    barrier = Operator("DD")
    for name in game.rules.constants["DETROIT_TO_DULUTH_HEXES"]:
        stations.put(game, Token(barrier), board.tile_on(game, name).cities[0])


def _open_the_southern_line(game: State) -> None:
    """Plain track replaces the two barriers."""
    for name in game.rules.constants["DETROIT_TO_DULUTH_HEXES"]:
        laid = board.tile_on(game, name)
        tile = next(tile for tile in game.rules.tiles.values() if tile.name.endswith(f"-{name}"))
        for token in stations.tokens_in(game, laid.cities[0]):
            stations.lift(game, token)
        board.exchange_with_supply(game, tile, 0, laid)
        board.lay(game, laid.hex, tile, 0)


def _one_more_round_when_the_bank_breaks(game: State, due: Ending) -> None:
    if due == ("bank", "full_or") and not _LAST_SET_IS_LONGER[game]:
        _LAST_SET_IS_LONGER[game] = True
        game.set_length += 1
