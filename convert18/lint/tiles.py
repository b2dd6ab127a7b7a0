"""Tile strings and market cells."""

from collections.abc import Iterator

from convert18.errors import did_you_mean
from convert18.importer.base_game.pieces import cell_types
from convert18.lint.findings import Finding
from convert18.lint.subject import Subject
from convert18.title import TileSyntaxError, parse_tile
from convert18.title.market import parse_cell
from convert18.title.tile_language import Mistake


def check(subject: Subject) -> Iterator[Finding]:
    catalogue = subject.title.catalogue
    checked = set()
    for board in subject.values("hexes"):
        for _, coordinates, code in subject.hex_groups(board):
            if coordinates and isinstance(code, str) and code not in catalogue and (coordinates, code) not in checked:
                checked.add((coordinates, code))
                yield from _check_code(subject, "hex", coordinates, code)
    for tile in subject.entries("tiles"):
        name = tile["name"]
        if isinstance(tile.get("code"), str):
            yield from _check_code(subject, "tile", (name,), tile["code"])
        elif "code" not in tile and name not in catalogue:
            message = f"there is no tile {str(name)!r} in the catalogue.{did_you_mean(name, catalogue)}"
            yield subject.finding("error", message, name, constant="TILES")
    meanings = cell_types(subject.title.game)
    for cell in (cell for market in subject.values("market") for row in market["rows"] for cell in row):
        messages: list[str] = []
        parse_cell(cell if isinstance(cell, str) else None, messages.append, meanings)
        yield from (subject.finding("error", message, cell, constant="MARKET") for message in messages)


def _check_code(subject: Subject, kind: str, names: tuple[str, ...], code: str) -> Iterator[Finding]:
    mistakes: list[Mistake] = []
    owner = f"{kind} {', '.join(names)}"
    try:
        parse_tile(code, mistakes.append)
    except TileSyntaxError as error:
        yield subject.finding("error", f"{kind} {names[0]}: {error}", code, names[0])
        return
    # Whatever else is wrong with a part that runs into the next follows from that.
    run_on = tuple(m.message.partition(": a ';'")[0] for m in mistakes if m.kind == "missing_semicolon")
    for mistake in (m for m in mistakes if m.kind == "missing_semicolon" or not m.message.startswith(run_on)):
        yield subject.finding("warning" if mistake.harmless else "error", f"{owner}: {mistake.message}", code, names[0])
