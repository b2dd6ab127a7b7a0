"""The tables by name, and as CSV that a spreadsheet opens safely."""

from __future__ import annotations

import csv
import io
import shutil
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import Any, NamedTuple, TextIO

from convert18.game import Game
from convert18.study import history, runs, tables

Rows = Iterable[Mapping[str, Any]]

_FORMULA_MARKS = ("=", "+", "-", "@", "\t", "\r", "\n")
_BYTE_ORDER_MARK = "\ufeff"


class Table(NamedTuple):
    columns: tuple[str, ...]
    rows: Callable[[Iterable[Game], str], Iterator[dict[str, Any]]]
    """From what `Corpus.replay` yields, and a label for the column `game`."""


def _at_the_end(columns: tuple[str, ...], rows: Callable[[Game, str], Iterator[dict[str, Any]]]) -> Table:
    return Table(columns, lambda positions, label: rows(deque(positions, maxlen=1).pop(), label))


TABLES = {
    "rounds": Table(tables.COLUMNS, tables.round_rows),
    "events": _at_the_end(history.EVENT_COLUMNS, history.event_rows),
    "payments": _at_the_end(history.PAYMENT_COLUMNS, history.payment_rows),
    "runs": Table(runs.RUN_COLUMNS, runs.run_rows),
    "seats": _at_the_end(history.SEAT_COLUMNS, history.seat_rows),
}


def csv_text(rows: Rows, *, header: bool = True, table: str = "rounds") -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe before it."""
    text, columns = io.StringIO(), TABLES[table].columns
    writer = csv.writer(text)
    if header:
        writer.writerow(columns)
    writer.writerows([_inert(row[column]) for column in columns] for row in rows)
    return text.getvalue()


def _inert(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and value.lstrip(" ").startswith(_FORMULA_MARKS) else value


@contextmanager
def csv_writer(file: TextIO, table: str) -> Iterator[Callable[[Rows], None]]:
    """A function that adds rows to a table.

    Excel reads UTF-8 only after a byte order mark, which other programs take for part of the first column's name. So
    the rows are held back until it is known whether any needs the mark.
    """
    is_ascii = True
    with TemporaryFile("w+", encoding="utf-8", errors="backslashreplace", newline="") as held_back:

        def add(rows: Rows) -> None:
            nonlocal is_ascii
            text = csv_text(rows, header=False, table=table)
            is_ascii &= text.isascii()
            held_back.write(text)

        yield add
        file.write(("" if is_ascii else _BYTE_ORDER_MARK) + csv_text([], table=table))
        held_back.seek(0)
        shutil.copyfileobj(held_back, file)
