"""Tile strings, hex colours and market cells."""

from collections.abc import Iterator
from typing import Any

from convert18.errors import did_you_mean
from convert18.importer.base_game.pieces import cell_types
from convert18.lint.findings import Finding, misspelling_of
from convert18.lint.subject import Subject
from convert18.title import TileSyntaxError, parse_tile
from convert18.title.market import parse_cell
from convert18.title.tile_language import Mistake

COLORS = (
    *("white", "yellow", "green", "brown", "gray", "red", "blue", "purple", "orange", "salmon", "sepia", "black"),
    *("navy", "pink", "gray60", "gray50", "gray40", "empty", "none", "diesel"),
)


def check(subject: Subject) -> Iterator[Finding]:
    catalogue = subject.title.catalogue
    checked = set()
    for board in subject.values("hexes"):
        for color, coordinates, code in subject.hex_groups(board):
            if coordinates and isinstance(code, str) and code not in catalogue and (coordinates, code) not in checked:
                checked.add((coordinates, code))
                yield from _check_code(subject, "hex", coordinates, code)
            yield from check_color(subject, "the map", color)
    for tile in subject.entries("tiles"):
        name = tile["name"]
        if isinstance(tile.get("code"), str):
            yield from _check_code(subject, "tile", (name,), tile["code"])
            yield from check_color(subject, f"tile {name}", tile["color"])
        elif "code" not in tile and name not in catalogue:
            message = f"there is no tile {str(name)!r} in the catalogue.{did_you_mean(name, catalogue)}"
            yield subject.finding("error", message, name, constant="TILES")
    meanings = cell_types(subject.title.game)
    for cell in (cell for market in subject.values("market") for row in market["rows"] for cell in row):
        messages: list[str] = []
        parse_cell(cell if isinstance(cell, str) else None, messages.append, meanings)
        yield from (subject.finding("error", message, cell, constant="MARKET") for message in messages)


def check_color(subject: Subject, owner: str, color: Any, *near: Any) -> Iterator[Finding]:
    """Colours are an open set, so only one that is close to a usual colour is a mistake."""
    if isinstance(color, str) and color not in COLORS and color not in subject.code_words:
        meant = "gray" if color == "grey" else misspelling_of(color, COLORS)
        if meant:
            yield subject.finding(
                "error", f"{owner}: no colour is called {str(color)!r}. Did you mean {meant!r}?", color, *near
            )


def _check_code(subject: Subject, kind: str, names: tuple[str, ...], code: str) -> Iterator[Finding]:
    mistakes: list[Mistake] = []
    owner = f"{kind} {', '.join(names)}"
    try:
        parts = parse_tile(code, mistakes.append)
    except TileSyntaxError as error:
        yield subject.finding("error", f"{kind} {names[0]}: {error}", code, names[0])
        return
    # Whatever else is wrong with a part that runs into the next follows from that.
    run_on = tuple(m.message.partition(": a ';'")[0] for m in mistakes if m.kind == "missing_semicolon")
    for mistake in (m for m in mistakes if m.kind == "missing_semicolon" or not m.message.startswith(run_on)):
        yield subject.finding("warning" if mistake.harmless else "error", f"{owner}: {mistake.message}", code, names[0])
    for revenue in (part["revenue"] for part in parts if isinstance(part.get("revenue"), dict)):
        for color in revenue:
            yield from check_color(subject, owner, color, code, names[0])
