"""Stock markets on which a price in the top row still gains when it should rise."""

from convert18.kit import Cell, Direction, Operator, Rulebook, State, market

__all__ = ["top_row_moves_right"]


def top_row_moves_right(book: Rulebook, *, and_down: bool = False) -> None:
    """A price that cannot move up moves right, and on some markets a row down too."""

    def sideways(game: State, corporation: Operator, cell: Cell, direction: Direction, usual: Cell) -> Cell:
        if direction == "up" and usual is cell:
            return game.rules.market.at(cell.row + and_down, cell.column + 1) or cell
        return usual

    book.adjust(market.next_cell, sideways)
