"""Messina loses its tile and its stations for good, and cannot be rebuilt before the next stock round."""

from convert18.kit import GameVar, Hex, Rulebook, State, board, closing, stations, upgrades
from convert18.mechanics import shut_out
from convert18.mechanics.places import hex_named

_IN_RUINS = GameVar[Hex | None](None)


def add_to(book: Rulebook) -> None:
    book.on_event("earthquake", _strike)
    book.adjust(upgrades.named_upgrades, lambda game, laid, usual: () if laid.hex is _IN_RUINS[game] else usual)
    book.round("stock").on_begin(_clear_ruins)


def _strike(game: State) -> None:
    messina = _IN_RUINS[game] = hex_named(game, "Messina")
    game.note("An earthquake destroys {}", messina)
    (city,) = game.laid[messina].cities
    for token in stations.tokens_in(game, city):
        if stations.cities_of(game, token.owner) == [city]:
            closing.close(game, token.owner)
        else:
            stations.lift(game, token)
            stations.strike_off(game, token.owner, token)
    board.replace_tile(game, game.rules.printed.laid[messina])
    shut_out.look_again(game)


def _clear_ruins(game: State) -> None:
    _IN_RUINS[game] = None
