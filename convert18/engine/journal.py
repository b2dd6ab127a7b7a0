"""The game log: a linked list of unformatted lines, which copies of a game share."""

from __future__ import annotations

from string import Formatter
from typing import Any, TypeAlias

from typing_extensions import override

from convert18.engine.money import as_text
from convert18.engine.state import State

Entry: TypeAlias = "tuple[Entry | None, str, tuple[object, ...]]"


class _LineFormatter(Formatter):
    def __init__(self, game: State) -> None:
        self.game = game

    @override
    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec == "$":
            return as_text(self.game, value)
        if isinstance(value, tuple | list):
            return ", ".join(map(str, value))
        return format(value, format_spec)


def lines(game: State, since: Entry | None = None) -> list[str]:
    """The log, oldest line first; or only what came after an earlier value of `game.journal`."""
    formatter = _LineFormatter(game)
    found = []
    entry = game.journal
    while entry is not None and entry is not since:
        entry, template, values = entry
        found.append(formatter.format(template, *values))
    return found[::-1]
