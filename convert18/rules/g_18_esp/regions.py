"""The two halves of the map, and the passes between them."""

from convert18.kit import Entity, Hex, Operator, State, stations


def is_northern(game: State, operator: Entity) -> bool:
    return operator.id in game.rules.constants["NORTH_CORPS"]


def lies_north(game: State, hex: Hex) -> bool:
    row = int(hex.id[1:]) - 1
    return bool(row < game.rules.constants["NORTH_SOUTH_DIVIDE"])


def is_pass(game: State, hex: Hex) -> bool:
    return hex.id in game.rules.constants["MOUNTAIN_PASS_TOKEN_HEXES"]


def has_crossed(game: State, operator: Operator) -> bool:
    """Whether an operator has a station on a pass, or in the half that is not its own."""
    hexes = [city.hex for city in stations.cities_of(game, operator)]
    return any(is_pass(game, hex) or lies_north(game, hex) != is_northern(game, operator) for hex in hexes)


def is_last_round_of_northerner(game: State, operator: Operator) -> bool:
    """In the game's last round the north earns double."""
    return game.turn == game.final_turn and game.round_number == game.set_length and is_northern(game, operator)
