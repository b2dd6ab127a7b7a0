"""The tables of a balance report. A figure is found by its table, row and column."""

from typing import NamedTuple


class Column(NamedTuple):
    key: str
    heading: str
    is_share: bool = False
    """Each game counts as yes or no."""


class Table(NamedTuple):
    key: str
    heading: str
    rows: str
    columns: tuple[Column, ...]
    note: str = ""


_MEAN = (Column("mean", "Mean"),)

TABLES = (
    Table("length", "Length", "Counted in", _MEAN),
    Table("end_reasons", "End reasons", "Reason", (Column("share", "Games", True),)),
    Table(
        "phases",
        "Phases",
        "Phase",
        (Column("reached", "Reached", True), Column("operating_round", "In operating round")),
        "Operating rounds are counted from the start of the game.",
    ),
    Table("scores", "Scores", "Score", _MEAN, "The lead is over the second player, and the spread over the last."),
    Table(
        "seats", "Seats", "Seat", (Column("wins", "Wins", True), Column("score", "Score")), "A tie is a win for each."
    ),
    Table(
        "corporations",
        "Corporations",
        "Corporation",
        (
            Column("floats", "Floats", True),
            Column("stock_round", "In stock round"),
            Column("revenue", "Total revenue"),
            Column("final_price", "Final price"),
            Column("president_wins", "Last president wins", True),
        ),
        "Each figure after the first is of the games in which it floated.",
    ),
    Table(
        "privates",
        "Private companies",
        "Private",
        (
            Column("bought", "Bought", True),
            Column("price", "Price"),
            Column("income", "Total income"),
            Column("buyer_wins", "Buyer wins", True),
        ),
        "The price and the buyer are of its first sale to a player. The income is what it paid to all its owners.",
    ),
)
COLUMNS = {(table.key, column.key): column for table in TABLES for column in table.columns}
