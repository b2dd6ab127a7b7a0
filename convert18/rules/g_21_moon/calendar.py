"""The game has five turns. The space port grows twice, one corporation starts late, and the last turn is longer."""

from convert18.kit import (
    Corporation,
    GameVar,
    Rulebook,
    State,
    board,
    chance,
    companies,
    opening,
    operators,
    schedule,
)
from convert18.rules.g_21_moon import bases

LATECOMER = GameVar[Corporation | None](None)
_OPERATING_ROUNDS = GameVar(0)  # Begun so far.

_LATECOMER_STARTS = 3  # The turn.
_PORT_GROWS, _COMPANIES_CLOSE, _LAST_SET_BEGINS = (5, 9), 7, 9  # Operating rounds.


def add_to(book: Rulebook) -> None:
    book.after(opening.set_up, _hold_one_back)
    book.adjust(operators.can_start, lambda game, corporation, founder, can: can and corporation is not LATECOMER[game])
    book.adjust(schedule.set_length, lambda game, usual: usual + (_OPERATING_ROUNDS[game] + 1 >= _LAST_SET_BEGINS))
    book.round("stock").on_begin(_admit_latecomer)
    book.round("operating").on_begin(_keep_dates)
    book.end_when("fixed_round", lambda game: _OPERATING_ROUNDS[game] == game.rules.constants["LAST_OR"])


def _hold_one_back(game: State) -> None:
    LATECOMER[game] = chance.shuffled(game, game.corporations)[0]
    game.note("{} cannot start before stock round {}", LATECOMER[game], _LATECOMER_STARTS)


def _admit_latecomer(game: State) -> None:
    if game.turn == _LATECOMER_STARTS:
        game.note("{} may now start", LATECOMER[game])
        LATECOMER[game] = None


def _keep_dates(game: State) -> None:
    count = _OPERATING_ROUNDS[game] = _OPERATING_ROUNDS[game] + 1
    if count in _PORT_GROWS:
        _enlarge_space_port(game, game.rules.constants["SP_TILES"][_PORT_GROWS.index(count)])
    if count == _COMPANIES_CLOSE:
        companies.close_all(game)


def _enlarge_space_port(game: State, name: str) -> None:
    hex, tile, copy = bases.space_port(game), game.rules.tiles[name], game.supply[name][0]
    board.exchange_with_supply(game, tile, copy, game.laid[hex])
    board.lay(game, hex, tile, copy)
    game.note("The space port grows")
