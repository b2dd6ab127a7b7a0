"""The stock market as printed, and the language of its cells (`100p`, `60yb`)."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

CELL_TYPES: Mapping[str, str] = {
    "a": "acquisition",
    "b": "multiple_buy",
    "c": "close",
    "e": "endgame",
    "f": "only_president",
    "i": "ignore_one_sale",
    "j": "ignore_two_sales",
    "l": "liquidation",
    "m": "max_price",
    "n": "max_price_1",
    "o": "unlimited",
    "p": "par",
    "r": "repar",
    "s": "safe_par",
    "t": "type_limited",
    "u": "phase_limited",
    "w": "par_3",
    "x": "par_1",
    "y": "no_cert_limit",
    "z": "par_2",
    "B": "pays_bonus",
    "C": "convert_range",
    "P": "par_overlap",
    "S": "share_split",
    "W": "pays_bonus_1",
    "X": "pays_bonus_2",
    "Y": "pays_bonus_3",
    "Z": "pays_bonus_4",
}
PAR_TYPES = frozenset({"par", "par_1", "par_2", "par_3", "par_overlap"})
UNKNOWN_TYPE = "unknown"
_CELL = re.compile("([0-9]{0,18})([a-zA-Z]*)")


def parse_cell(
    code: str | None, report: Callable[[str], object] | None = None, meanings: Mapping[str, str] = CELL_TYPES
) -> dict[str, Any] | None:
    """A cell as a title file holds it. Mistakes that the Ruby engine passes over are told to `report`."""
    if not code:
        return None
    match = _CELL.match(code)
    assert match, "the pattern matches the empty text"
    digits, letters = match.groups()
    # An unknown letter keeps its place, since only a cell's first type decides what it does.
    types = [meanings.get(letter, UNKNOWN_TYPE) for letter in letters]
    if report and (not digits or match.end() < len(code) or UNKNOWN_TYPE in types):
        report(f"market cell {code!r} is not a price followed by letters from {''.join(meanings)}")
    return {"price": int(digits or 0)} | ({"types": types} if types else {})


@dataclass(frozen=True, slots=True)
class Cell:
    row: int
    column: int
    price: int
    types: tuple[str, ...] = ()
    info: str | None = None

    @property
    def id(self) -> str:
        """As game files name it."""
        return f"{self.price},{self.row},{self.column}"

    @property
    def type(self) -> str | None:
        """The first type, which decides what the standard rules do here."""
        return self.types[0] if self.types else None

    @property
    def can_par(self) -> bool:
        return self.type in PAR_TYPES


@dataclass(frozen=True, slots=True)
class Market:
    rows: tuple[tuple[Cell | None, ...], ...]
    zigzag: bool | str = False
    """True, or `flip` where the first cell is drawn on the other line."""
    ledge_movement: bool = False
    hex_market: bool = False

    @classmethod
    def from_json(cls, market: Mapping[str, Any]) -> "Market":
        rows = tuple(
            tuple(
                Cell(r, c, cell["price"], tuple(cell.get("types", ())), cell.get("info")) if cell else None
                for c, cell in enumerate(row)
            )
            for r, row in enumerate(market["rows"])
        )
        return cls(**{**market, "rows": rows})

    @property
    def shape(self) -> str:
        """How prices move: `hex`, `zigzag`, `line` or `grid`."""
        if self.hex_market:
            return "hex"
        if self.zigzag:
            return "zigzag"
        return "line" if len(self.rows) == 1 else "grid"

    def cells(self) -> Iterator[Cell]:
        return (cell for row in self.rows for cell in row if cell)

    @property
    def par_cells(self) -> tuple[Cell, ...]:
        """From the highest price down."""
        pars = (cell for cell in self.cells() if cell.can_par)
        return tuple(sorted(pars, key=lambda cell: (cell.price, cell.column, cell.row), reverse=True))
