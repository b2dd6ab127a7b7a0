"""The end: three more rounds once the last phase begins or a token tops the market; none if a corporation does."""

from convert18.kit import (
    Ending,
    Entity,
    GameTable,
    GameVar,
    Operator,
    RoundVar,
    Rulebook,
    State,
    ending,
    operating_round,
    turns,
)
from convert18.rules.g_1866 import regions, turn_tokens

SHARES_FROZEN = GameTable[Entity, bool](False)  # It has had its last chance to issue or redeem shares.
_TRIGGERED_BY = RoundVar[Entity | None](None)  # It gets one more chance.
_LAST_ROUND = GameVar[int | None](None)

_LONG_NOTICE, _EXTRA_ROUNDS = "three_rounds", 3


def add_to(book: Rulebook) -> None:
    book.end_when("stock_market", lambda game: any(regions.is_public(game, each) for each in _at_the_top(game)))
    book.end_when("stock_market_st", lambda game: any(turn_tokens.is_token(game, each) for each in _at_the_top(game)))
    book.replace(ending.schedule, _schedule)
    book.replace(ending.is_due, lambda game, due: game.turn == _LAST_ROUND[game])
    book.after(operating_round.end_operating, _freeze_shares)


def is_last_round(game: State) -> bool:
    """Whether this is the last of the extra rounds, in which nothing is built."""
    return game.turn == _LAST_ROUND[game] and game.ending is not None and game.ending.timing == _LONG_NOTICE


def _at_the_top(game: State) -> list[Operator]:
    return [each for each, cell in game.price.items() if cell.type == "endgame"] if game.market_topped else []


def _schedule(game: State, due: Ending) -> None:
    if _LAST_ROUND[game] is None:
        _LAST_ROUND[game] = game.turn + _EXTRA_ROUNDS * (due.timing == _LONG_NOTICE)
        topped = [each for each in _at_the_top(game) if not regions.is_national(game, each)]
        _TRIGGERED_BY[game] = topped[0] if topped else turns.acting(game)
        game.note("Operating round {} will be the last", _LAST_ROUND[game])


def _freeze_shares(game: State, operator: Operator) -> None:
    if game.ending and regions.is_public(game, operator) and operator is not _TRIGGERED_BY[game]:
        SHARES_FROZEN[game, operator] = True
