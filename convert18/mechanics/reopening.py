"""Corporations that can be started afresh after they have closed."""

from convert18.kit import (
    Corporation,
    GameVar,
    Operator,
    Rulebook,
    State,
    closing,
    depot,
    rule,
    schedule,
    stations,
    stock_turn,
)

__all__ = ["closed_corporations_reopen", "reopen", "reopen_in_stock_round"]

_JUST_CLOSED = GameVar[tuple[Corporation, ...]](())


def closed_corporations_reopen(book: Rulebook, *, hold_home: bool = True) -> None:
    """Its home may be held for it at once. It stays closed until the round is over, so that it misses its turn."""
    if hold_home:
        book.after(closing.close, _reserve_home)
    book.after(closing.close, _note_closure)
    book.before(schedule.begin_round, _reopen_all)


@rule
def reopen(game: State, corporation: Corporation) -> None:
    """Put a closed corporation back as it was printed."""
    for train in game.trains[corporation]:
        depot.remove(game, train)
    closing.reset(game, corporation)
    game.closed -= {corporation}
    game.corporations += (corporation,)
    game.note("{} may be started again", corporation)


def _reserve_home(game: State, operator: Operator) -> None:
    if isinstance(operator, Corporation):
        for home in game.charter[operator].homes[:1]:
            stations.reserve(game, game.rules.hexes[home], operator, 0)


def _note_closure(game: State, operator: Operator) -> None:
    if isinstance(operator, Corporation):
        _JUST_CLOSED[game] += (operator,)


def _reopen_all(game: State, name: str, number: int) -> None:
    for corporation in _JUST_CLOSED[game]:
        if corporation in game.closed:
            reopen(game, corporation)
    _JUST_CLOSED[game] = ()


def reopen_in_stock_round(game: State, operator: Operator) -> None:
    """A corporation that closes in a stock round may start again, even by those who have just sold it."""
    if game.round.kind == "stock" and isinstance(operator, Corporation):
        reopen(game, operator)
        for player in game.players:
            stock_turn.SOLD[game, player] -= {operator}
