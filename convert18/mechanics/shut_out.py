"""A fault of 18xx.games: it remembers that an operator had no city for a station, even after a closure has freed one.

Its station step is then skipped, so a game file has no pass for it.
"""

from convert18.kit import GameVar, Operator, Rulebook, State, board, closing, tokens
from convert18.mechanics import token_merging

__all__ = ["look_again", "until_someone_builds"]

_SHUT_OUT = GameVar[frozenset[Operator]](frozenset())


def until_someone_builds(book: Rulebook) -> None:
    """An operator that has found no city for a station finds none until a tile or station is placed, or a merger."""
    book.adjust(tokens.has_free_city, _as_remembered)
    book.after(board.lay, lambda game, hex, tile, copy: look_again(game))
    book.after(tokens.after_placing, lambda game, operator, token, city: look_again(game))
    book.after(token_merging.pool_tokens, lambda game, survivor, others: look_again(game))
    book.after(closing.close, _start_afresh)


def look_again(game: State) -> None:
    """For anything else after which the site surveys the map."""
    _SHUT_OUT[game] = frozenset()


def _as_remembered(game: State, operator: Operator, usual: bool) -> bool:
    if not usual:
        _SHUT_OUT[game] |= {operator}
    return operator not in _SHUT_OUT[game]


def _start_afresh(game: State, operator: Operator) -> None:
    _SHUT_OUT[game] -= {operator}
