"""Exchange tokens: stations that a major cannot place until it acquires a minor, or a company frees one."""

from convert18.kit import Entity, GameTable, Operator, State, stations
from convert18.mechanics.figures import Figures

LEFT = GameTable[Entity, int](0)  # How many exchange tokens each major has.


def deal(game: State) -> None:
    for symbol, count in game.rules.constants["EXCHANGE_TOKENS"].items():
        LEFT[game, game.rules.corporations[symbol]] = count


def show(game: State) -> Figures:
    return ((major, "Exchange tokens", str(count)) for major, count in LEFT.items(game) if count)


def release(game: State, major: Operator) -> None:
    """One becomes an ordinary token, at the ordinary price."""
    LEFT[game, major] -= 1
    stations.add_token(game, major, game.rules.constants["TOKEN_PRICE"])
    game.note("{} moves a token from the exchange to those that it may place", major)


def put_back(game: State, major: Operator) -> None:
    """The next ordinary token becomes an exchange token."""
    token = stations.next_token(game, major)
    assert token
    stations.strike_off(game, major, token)
    LEFT[game, major] += 1
    game.note("{} moves a token to the exchange", major)
