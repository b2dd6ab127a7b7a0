"""A title's own public figures, which reports, the terminal and `position` show beside cash and shares."""

from collections.abc import Callable, Iterator
from typing import TypeAlias

from convert18.kit import Entity, Rulebook, State, snapshot

__all__ = ["Figures", "show_figures"]

Figures: TypeAlias = Iterator[tuple[Entity, str, str]]  # Whose each figure is, its heading, and its text.


def show_figures(book: Rulebook, source: Callable[[State], Figures]) -> None:
    """Show what `source(game)` yields, after the figures of the rules added so far."""

    def with_these(game: State, shown: dict[Entity, dict[str, str]]) -> dict[Entity, dict[str, str]]:
        for whose, heading, text in source(game):
            shown = shown | {whose: shown.get(whose, {}) | {heading: text}}
        return shown

    book.adjust(snapshot.figures, with_these)
