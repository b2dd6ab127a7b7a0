"""The board form as people type it: its shape, and names in any letter case."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import jsonschema_rs

from convert18.errors import BoardError, did_you_mean
from convert18.records.files import read_unchecked
from convert18.resources import SCHEMAS

_Piece = TypeVar("_Piece")
_MOST_NAMES_SHOWN = 16


class _WithRepeat(dict[str, Any]):
    """A JSON object in which one key stands twice."""

    repeated: str


def read(path: Path) -> Any:
    """Parse a file that may hold a board, so that `check` can tell of a key that was typed twice."""

    def noting_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(table := dict(pairs)) < len(pairs):
            table = _WithRepeat(table)
            table.repeated = Counter(key for key, _ in pairs).most_common(1)[0][0]
        return table

    return read_unchecked(path, noting_repeats)


def is_board(document: object) -> bool:
    """Whether a file is meant as a board, and not as a game or a title."""
    if not isinstance(document, Mapping) or "actions" in document or "format_version" in document:
        return False
    return any(key.casefold() in ("phase", "tiles", "tokens", "trains") for key in document)


def check(document: Any) -> None:
    """Raise BoardError unless it has the shape of a board."""
    if not isinstance(document, Mapping):
        raise BoardError("a board is a JSON object, with a title and a phase")
    known = _schema()["properties"]
    for key in document:
        if key not in known:
            raise BoardError(f"a board has no key {key!r:.60}.{did_you_mean(str(key), known)}")
    for place, table in (("the board", document), *document.items()):
        if isinstance(table, _WithRepeat):
            raise BoardError(f"{table.repeated!r:.60} stands twice in {place}")
    try:
        fault = next(jsonschema_rs.iter_errors(_schema(), dict(document)), None)
    except ValueError as error:
        raise BoardError(f"the board is not plain JSON ({error})") from None
    if fault:
        place = ".".join(map(str, fault.instance_path))
        raise BoardError(f"{place or 'the board':.100}: {fault.message:.200}")


def text(name: str | float) -> str:
    """A name may be typed as a number."""
    return name.strip() if isinstance(name, str) else str(int(name))


def named(name: str | int, pieces: Mapping[str, _Piece], what: str, title: str) -> _Piece:
    """The piece of that name, in any letter case where that leaves no doubt."""
    name = text(name)
    matches = [name] if name in pieces else [known for known in pieces if known.casefold() == name.casefold()]
    if len(matches) == 1:
        return pieces[matches[0]]
    hint = f" It has {', '.join(pieces)}." if 0 < len(pieces) <= _MOST_NAMES_SHOWN else did_you_mean(name, pieces)
    raise BoardError(f"{title} has no {what} {name!r:.60}.{hint}")


def dumps(written: Mapping[str, Any]) -> str:
    """A board file to edit: one hex or corporation to a line."""

    def lines(table: Mapping[str, Any], indent: str) -> str:
        entries = (
            f"{indent}  {json.dumps(key, ensure_ascii=False)}: "
            + (lines(value, "  ") if value and isinstance(value, Mapping) else json.dumps(value, ensure_ascii=False))
            for key, value in table.items()
        )
        return "{\n" + ",\n".join(entries) + f"\n{indent}}}"

    return lines(written, "") + "\n"


@cache
def _schema() -> dict[str, Any]:
    loaded: dict[str, Any] = json.loads((SCHEMAS / "board.schema.json").read_bytes())
    return loaded
