"""The stock market: its cells, and how a share price moves over them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, TypeVar

from convert18.engine import events
from convert18.engine.entities import Operator
from convert18.engine.hooks import rule
from convert18.engine.state import State
from convert18.title.market import PAR_TYPES

__all__ = ["by_share_price", "cell_after", "move", "move_to", "next_cell", "put_marker", "set_par"]

# A move on the stock market.
Direction = Literal["left", "right", "up", "down", "up_left", "up_right", "down_left", "down_right"]
Listed = TypeVar("Listed", bound=Operator)

_OFFSETS = {"left": (0, -1), "right": (0, 1), "up": (-1, 0), "down": (1, 0)}
_DIAGONAL_OFFSETS = {"up_left": (-1, -1), "up_right": (-1, 0), "down_left": (1, 0), "down_right": (1, 1)}


@dataclass(frozen=True, slots=True, eq=False)
class Cell:
    """One space of the stock market."""

    price: int
    row: int
    column: int
    types: tuple[str, ...]
    type: str | None  # The first of the types, and the only one that the standard game reads.
    counts_for_limit: bool
    allows_multiple_buy: bool

    @property
    def id(self) -> str:
        return f"{self.price},{self.row},{self.column}"


class Market:
    def __init__(self, rows: Sequence[Sequence[Cell | None]], shape: str, *, ledge_movement: bool = False) -> None:
        self.rows = rows
        self.shape = shape  # "grid", "line", "zigzag" or "hex"
        self.ledge_movement = ledge_movement
        self.cells = {cell.id: cell for row in rows for cell in row if cell}
        self.has_close_cell = any(cell.type == "close" for cell in self.cells.values())
        pars = (cell for cell in self.cells.values() if cell.type in PAR_TYPES)
        self.par_cells = tuple(sorted(pars, key=lambda cell: (cell.price, cell.column, cell.row), reverse=True))
        self._of_type: dict[tuple[str, ...], list[Cell]] = {}

    def at(self, row: int, column: int) -> Cell | None:
        inside = 0 <= row < len(self.rows) and 0 <= column < len(self.rows[row])
        return self.rows[row][column] if inside else None

    def of_type(self, *types: str) -> list[Cell]:
        """The cells that have any of these types, dearest first."""
        if types not in self._of_type:
            cells = (cell for cell in self.cells.values() if any(kind in cell.types for kind in types))
            self._of_type[types] = sorted(cells, key=lambda cell: cell.price)
        return self._of_type[types][::-1]

    def at_most(self, price: int) -> Cell:
        """The dearest cell of the top row that does not pass a price."""
        return next(cell for cell in reversed(self.rows[0]) if cell and cell.price <= price)


@rule
def next_cell(game: State, corporation: Operator, cell: Cell, direction: Direction) -> Cell:
    """Where one move leads: the same cell if there is nowhere to go."""
    market = game.rules.market
    if market.shape == "zigzag":
        return _along_zigzag(market, cell, direction)
    if market.shape == "line" and direction in ("up", "down"):
        return next_cell(game, corporation, cell, "right" if direction == "up" else "left")
    if direction == "up" and cell.row == 0 and game.settings.sold_out_top_row_movement == "down_right":
        in_corner = cell.column == len(market.rows[0]) - 1
        return cell if in_corner else market.at(1, cell.column + 1) or market.at(0, cell.column) or cell
    down, right = _OFFSETS.get(direction) or _DIAGONAL_OFFSETS[direction]
    if beyond := market.at(cell.row + down, cell.column + right):
        return beyond
    if market.shape != "line" and direction == "left":
        return next_cell(game, corporation, cell, "down")
    if market.shape != "line" and direction == "right" and cell.column + 1 == len(market.rows[cell.row]):
        return next_cell(game, corporation, cell, "up")
    return cell


def _along_zigzag(market: Market, cell: Cell, direction: Direction) -> Cell:
    column = cell.column + {"left": -2, "right": 2, "down": -1, "up": 1}[direction]
    if market.ledge_movement:
        column = max(0, min(column, len(market.rows[cell.row]) - 1))
    return market.at(cell.row, column) or cell


def cell_after(game: State, corporation: Operator, direction: Direction, times: int = 1) -> Cell:
    """Where the price would be after some moves."""
    cell = game.price[corporation]
    for _ in range(times):
        cell = next_cell(game, corporation, cell, direction)
    return cell


def move(game: State, corporation: Operator, direction: Direction, times: int = 1) -> None:
    """Move a share price. It never drifts into a liquidation cell."""
    before = game.price[corporation]
    for _ in range(times):
        cell = next_cell(game, corporation, game.price[corporation], direction)
        if cell.type != "liquidation":
            move_to(game, corporation, cell)
    after = game.price[corporation]
    if after is not before:
        game.tell(events.PriceMoved(corporation, before.price, after.price))


@rule
def move_to(game: State, corporation: Operator, cell: Cell) -> None:
    """Move a share price to a cell. One that is there already keeps its place in the stack."""
    if game.price.get(corporation) is not cell:
        put_marker(game, corporation, cell)
        game.market_topped |= cell.type == "endgame"


def put_marker(game: State, corporation: Operator, cell: Cell) -> None:
    """Put the price marker under those that are already in the cell."""
    game.price[corporation] = cell
    game.price_moves += 1
    game.arrival[corporation] = game.price_moves


@rule
def set_par(game: State, corporation: Operator, cell: Cell) -> None:
    """Set a par price, and start the share price there."""
    game.par[corporation] = cell
    put_marker(game, corporation, cell)


def par_cell(game: State, corporation: Operator) -> Cell | None:
    """The cell whose price unsold shares cost."""
    return (game.price if game.charter[corporation].always_market_price else game.par).get(corporation)


def by_share_price(game: State, corporations: Iterable[Listed]) -> list[Listed]:
    """Dearest first; then rightmost, topmost and first to arrive. Those with no price lead."""

    def rank(corporation: Listed) -> tuple[int, ...]:
        cell = game.price.get(corporation)
        return (-cell.price, -cell.column, cell.row, game.arrival[corporation]) if cell else ()

    return sorted(corporations, key=rank)
