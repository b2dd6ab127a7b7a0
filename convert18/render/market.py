"""Lays a stock market out on a grid of half cells, which suits rows, zigzags and hexagons alike."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from convert18.render.palette import WHITE, ZONE_COLORS, color
from convert18.title import Cell, Market, Setup
from convert18.title.market import CELL_TYPES

_CELLS_IN_A_LINE = 20
"""A market of one row is folded after so many cells."""
_LETTERS = {zone: letter for letter, zone in CELL_TYPES.items()}


@dataclass(frozen=True, slots=True)
class Zone:
    letter: str
    color: str
    meaning: str


@dataclass(frozen=True, slots=True)
class PlacedCell:
    cell: Cell
    row: int
    column: int
    """In half cells. Both count from 1, as in CSS."""
    zones: tuple[Zone, ...]

    @property
    def color(self) -> str:
        return next((zone.color for zone in self.zones if zone.color != WHITE), WHITE)


def zones_of(setup: Setup) -> dict[str, Zone]:
    """The legend: each type of cell that the market has, in the title's own colours and words if it has any."""
    colors, texts = setup.rules.get("STOCKMARKET_COLORS", {}), setup.constants.get("MARKET_TEXT")
    zones = {}
    for name in dict.fromkeys(name for cell in setup.market.cells() for name in cell.types):
        stated = colors.get(name)
        text = texts.get(name) if isinstance(texts, Mapping) else None
        meaning = text if isinstance(text, str) else name.replace("_", " ")
        zones[name] = Zone(_LETTERS.get(name, "?"), ZONE_COLORS.get(stated) or color(stated, WHITE), meaning)
    return zones


def placed_cells(market: Market, zones: Mapping[str, Zone]) -> Iterator[PlacedCell]:
    for cell in market.cells():
        row, column = _place(market, cell)
        yield PlacedCell(cell, row + 1, column + 1, tuple(zones[name] for name in cell.types))


def _place(market: Market, cell: Cell) -> tuple[int, int]:
    match market.shape:
        case "hex":
            return cell.row, 2 * cell.column + len(market.rows) - 1 - cell.row
        case "zigzag":
            fold, column = divmod(cell.column, 2 * _CELLS_IN_A_LINE)
            return 3 * fold + (column + (market.zigzag == "flip")) % 2, column
        case "line":
            fold, column = divmod(cell.column, _CELLS_IN_A_LINE)
            return 2 * fold, 2 * column
    return cell.row, 2 * cell.column
