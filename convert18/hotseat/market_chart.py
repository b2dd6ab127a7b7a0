"""The stock market as a chart, cut into bands that fit the terminal."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest

from convert18.engine.state import State
from convert18.engine.stock import market
from convert18.hotseat.terminal import Terminal
from convert18.render.market import Zone, zones_of

_Stack = list[str]  # A cell's price, and the markers on it from the top down.


def show_market(terminal: Terminal, game: State) -> None:
    zones = zones_of(game.rules.setup)
    rows = [[_stack(game, cell, zones) for cell in row] for row in game.rules.market.rows]
    columns = zip_longest(*rows, fillvalue=[""])
    widths = [max(len(text) for stack in column for text in stack) + 1 for column in columns]
    for band in _bands(widths, terminal.width):
        terminal.say("")
        for row in rows:
            for texts in zip_longest(*row[band], fillvalue=""):
                if any(texts):
                    terminal.say("".join(map(str.ljust, texts, widths[band])).rstrip())
    terminal.say("")
    if game.rules.market.shape == "zigzag":
        terminal.say("A move left or right is two cells, and one up or down is one.")
    for zone in zones.values():
        terminal.say(f"{zone.letter:>4}  {zone.meaning}")


def _stack(game: State, cell: market.Cell | None, zones: Mapping[str, Zone]) -> _Stack:
    if cell is None:
        return [""]
    markers = market.by_share_price(game, [each for each, place in game.price.items() if place is cell])
    letters = "".join(zones[name].letter for name in cell.types if name in zones)
    return [f"{cell.price}{letters}", *(each.id for each in markers if each not in game.closed)]


def _bands(widths: Sequence[int], room: int) -> Iterator[slice]:
    first = 0
    for column in range(1, len(widths)):
        if sum(widths[first : column + 1]) > room + 1:
            yield slice(first, column)
            first = column
    yield slice(first, None)
