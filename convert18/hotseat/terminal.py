"""What the table needs of a terminal."""

from collections.abc import Sequence
from typing import Protocol


class Terminal(Protocol):
    @property
    def width(self) -> int: ...

    def say(self, line: str) -> None:
        """A line that is too long is wrapped."""

    def table(self, headings: Sequence[str], rows: Sequence[Sequence[object]]) -> None: ...

    def ask(self, prompt: str) -> str: ...

    def hand_over(self, prompt: str) -> None:
        """Wipe the screen, and wait for somebody else to sit down at it."""


def filled_table(terminal: Terminal, headings: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """A table without the columns that are empty. With no rows, nothing."""
    kept = [column for column in range(len(headings)) if any(row[column] not in (None, "") for row in rows)]
    if kept:
        terminal.say("")
        terminal.table([headings[column] for column in kept], [[row[column] for column in kept] for row in rows])
