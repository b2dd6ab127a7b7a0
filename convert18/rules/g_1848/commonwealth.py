"""The Commonwealth Railways start in Sydney and Adelaide, once track joins the two or the 6-trains have come."""

from convert18.kit import (
    Entity,
    GameVar,
    Offers,
    Operator,
    Rulebook,
    State,
    Step,
    as_operator,
    operating_round,
    override,
    reach,
    stations,
    turns,
)
from convert18.mechanics import moves
from convert18.mechanics.moves.track import DestinationConnection
from convert18.mechanics.places import hex_named

_COMMONWEALTH = "COM"
_EAST, _WEST = "Sydney", "Adelaide"

_IS_JOINED = GameVar(False)
_MAY_OPERATE = GameVar(False)


def add_to(book: Rulebook) -> None:
    moves.use(book, DestinationConnection)
    book.use_steps(CheckCOMFormation=ConnectionStep)
    book.on_event("com_operates", _let_operate)
    book.adjust(
        operating_round.sits_out,
        lambda game, operator, usual: usual or (operator.id == _COMMONWEALTH and not _MAY_OPERATE[game]),
    )
    book.before(stations.place_home_token, _place_both_homes)


def _let_operate(game: State) -> None:
    _MAY_OPERATE[game] = True


def _place_both_homes(game: State, operator: Operator) -> None:
    """Even where a city is full."""
    if operator.id == _COMMONWEALTH and game.tokens[operator][0] not in game.placed:
        for token, name in zip(game.tokens[operator], (_EAST, _WEST), strict=False):
            stations.place(game, token, game.laid[hex_named(game, name)].cities[0], squeeze=True)


class ConnectionStep(Step):
    """The site takes its action unasked, and game files record that."""

    task = f"note that {_EAST} and {_WEST} are connected"
    is_automatic = True
    blocks = False

    @override
    def is_active(self, game: State) -> bool:
        return not _IS_JOINED[game]

    @override
    def waits(self, game: State) -> bool:
        operator, west = as_operator(turns.current(game)), game.laid[hex_named(game, _WEST)]
        east = hex_named(game, _EAST)
        if operator in game.closed or not game.laid[east].legs:
            return False
        return east in reach.traced(game, operator, starts=west.cities, through_tokens=True).hexes

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (DestinationConnection,) if entity is self.actor(game) and self.waits(game) else ()

    def on_destination_connection(self, game: State, action: DestinationConnection) -> None:
        game.note("{} and {} are connected, so {} may operate", _EAST, _WEST, _COMMONWEALTH)
        _IS_JOINED[game] = _MAY_OPERATE[game] = True
