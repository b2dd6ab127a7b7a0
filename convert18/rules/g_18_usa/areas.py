"""The red areas, whose values are dealt at random, and the metropolises."""

from dataclasses import replace

from convert18.kit import GameVar, Hex, Rulebook, State, board, chance
from convert18.title import tile as printed
from convert18.title.board import hexes_from_json
from convert18.title.tile_language import parse_tile

_COLORS = ("yellow", "green", "brown", "gray")
_DRAWN_METROPOLISES = 3
METROPOLISES = GameVar(frozenset({"D28"}))  # New York always is one.

# The title file lacks these hexes, since chance gives them their values. They are in the order of dealing.
_AREAS: tuple[tuple[str, dict[str, tuple[int, ...]]], ...] = (
    ("offboard", {"A27": (5, 0)}),
    ("offboard", {"J20": (2,)}),
    ("offboard", {"I5": (2, 3), "I7": (2, 3), "I9": (2, 3), "I11": (2, 3, 4), "J12": (3, 4), "K13": (3,)}),
    ("town", {"A15": (0, 5)}),
    ("town", {"B2": (4, 5)}),
    ("town", {"J24": (2, 3)}),
    ("town", {"E1": (4, 5, 3)}),
)


def add_red_areas(book: Rulebook) -> None:
    setup = book.setup
    entries: list[dict[str, object]] = [{"id": hex.id, "color": "empty"} for hex in setup.hexes]
    for kind, hexes in _AREAS:
        stop = f"{kind}=revenue:0" + (f",groups:{next(iter(hexes))}" if len(hexes) > 1 else "")
        for name, edges in hexes.items():
            parts = parse_tile(";".join([stop, *(f"path=a:{edge},b:_0" for edge in edges)]))
            entries.append({"id": name, "color": "red", "parts": parts})
    laid_out = hexes_from_json(entries, setup.layout, setup.axes, setup.location_names)
    inland = [replace(hex, adjacent=twin.adjacent) for hex, twin in zip(setup.hexes, laid_out, strict=False)]
    book.setup = replace(setup, hexes=(*inland, *laid_out[len(inland) :]))


def area_of(game: State, hex: Hex) -> list[Hex]:
    """The hexes that make up one red area."""
    return next([game.rules.hexes[name] for name in hexes] for _, hexes in _AREAS if hex.id in hexes)


def set_value(game: State, hex: Hex, values: list[int]) -> None:
    revenue = dict(zip(_COLORS, values, strict=True))
    for each in area_of(game, hex):
        parts = game.laid[each].tile.design.parts
        board.redraw(
            game, each, tuple(replace(p, revenue=revenue) if isinstance(p, printed.Stop) else p for p in parts)
        )


def deal_values(game: State) -> None:
    for (_, hexes), values in zip(_AREAS, chance.shuffled(game, game.rules.constants["OFFBOARD_VALUES"]), strict=False):
        set_value(game, game.rules.hexes[next(iter(hexes))], values)


def draw_metropolises(game: State) -> None:
    for name in chance.shuffled(game, game.rules.constants["METROPOLIS_HEXES"])[:_DRAWN_METROPOLISES]:
        found_metropolis(game, game.rules.hexes[name])


def found_metropolis(game: State, hex: Hex) -> None:
    name, rotation = game.rules.constants["METROPOLIS_TILE_FOR_HEX"][hex.id]
    tile = game.rules.tiles[name].rotations[rotation]
    board.exchange_with_supply(game, tile, 0, game.laid[hex])
    board.lay(game, hex, tile, 0)
    METROPOLISES[game] |= {hex.id}
    game.note("{} becomes a metropolis", hex)
