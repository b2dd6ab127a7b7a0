"""The site remembers that a corporation had no city for a station, even after a closure has freed one."""

from convert18.kit import (
    GameVar,
    Operator,
    Rulebook,
    State,
    TokenStep,
    as_operator,
    closing,
    construction,
    override,
    stations,
    tokens,
)

_SHUT_OUT = GameVar[frozenset[Operator]](frozenset())  # Until anyone lays a tile or places a station.


def rules(book: Rulebook) -> None:
    book.round("operating").replace(TokenStep, StationStep)
    book.adjust(tokens.has_free_city, lambda game, operator, usual: usual and operator not in _SHUT_OUT[game])
    book.after(construction.after_lay, lambda game, work: _forget(game))
    book.after(tokens.after_placing, lambda game, operator, token, city: _forget(game))
    book.after(closing.close, _forget_one)


class StationStep(TokenStep):
    @override
    def finish(self, game: State) -> None:
        operator = as_operator(self.actor(game))
        spare = [] if tokens.TOKENED[game] else stations.unplaced(game, operator)
        if spare and spare[0].price <= game.cash[operator] and not tokens.has_free_city(game, operator):
            _SHUT_OUT[game] |= {operator}
        super().finish(game)


def _forget(game: State) -> None:
    _SHUT_OUT[game] = frozenset()


def _forget_one(game: State, operator: Operator) -> None:
    _SHUT_OUT[game] -= {operator}
