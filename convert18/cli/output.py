"""Printing: results to standard output, messages and progress to standard error. Text from files stays text."""

import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

# Control characters other than a new line, and those that reorder the text around them.
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_UNLIMITED_WIDTH = 10_000


def printable(text: object) -> str:
    """The text, with whatever a terminal would obey spelled out."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], str(text))


def one_line(text: object) -> str:
    """Printable text that cannot start a line of its own: for names from a file."""
    return printable(text).replace("\n", "\\n")


def say(text: object = "") -> None:
    """Print a result."""
    print(printable(text), flush=True)


def tell(text: object) -> None:
    """Print a message."""
    print(printable(text), file=sys.stderr, flush=True)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2), flush=True)


@contextmanager
def json_array(wanted: bool = True) -> Iterator[Callable[[object], None]]:
    """Print an array an item a line, as the items come. It is closed even if the command is interrupted."""
    separator = "["

    def add(item: object) -> None:
        nonlocal separator
        if wanted:
            print(f"{separator} {json.dumps(item)}", flush=True)
            separator = ","

    try:
        yield add
    finally:
        if wanted:
            print("[]" if separator == "[" else "]", flush=True)


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Columns of numbers are set to the right. Only a terminal's width wraps a cell."""
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    rows = list(rows)
    table = Table(box=None, pad_edge=False, header_style="bold")
    for column, heading in enumerate(headings):
        numeric = bool(rows) and all(isinstance(row[column], int | float | None) for row in rows)
        table.add_column(Text(one_line(heading)), justify="right" if numeric else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text("" if cell is None else one_line(cell)) for cell in row))
    console = Console(width=None if sys.stdout.isatty() else _UNLIMITED_WIDTH)
    with console.capture() as drawn:
        console.print(table)
    print("\n".join(line.rstrip() for line in drawn.get().splitlines()), flush=True)


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[], None]]:
    """A bar on standard error, where that is a terminal. Call the result after each item."""
    if total < 2 or not sys.stderr.isatty():
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    console = Console(stderr=True, markup=False, emoji=False, highlight=False)
    with Progress(*columns, console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        task = bar.add_task(label, total=total)
        yield lambda: bar.advance(task)
