"""Corporations that start with a station on each of several home hexes."""

from convert18.kit import Operator, Rulebook, State, board, stations

__all__ = ["station_on_every_home"]


def station_on_every_home(book: Rulebook) -> None:
    """A corporation gets a station on each of its homes."""
    book.before(stations.place_home_token, _place_all)


def _place_all(game: State, operator: Operator) -> None:
    homes, tokens = game.charter[operator].homes, game.tokens[operator]
    if len(homes) > 1 and tokens[0] not in game.placed:
        for home, token in zip(homes, tokens, strict=False):
            stations.place(game, token, board.tile_on(game, home).cities[0])
