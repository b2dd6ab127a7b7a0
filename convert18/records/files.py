"""Game files on disk."""

import json
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from convert18.errors import RecordError, naming
from convert18.files import ObjectMaker, read_json
from convert18.records.header import Header

_DOWNLOAD_ADVICE = "The Download button of 18xx.games cuts a game at its first '#': use Copy, and save that as a file"


def read_record(path: PathLike[str] | str) -> dict[str, Any]:
    """Parse a game file, and make sure that it is one. `-` is standard input."""
    record: dict[str, Any] = read_unchecked(Path(path))
    with naming(path):
        Header.of(record)
    return record


def read_unchecked(path: Path, objects: ObjectMaker | None = None) -> Any:
    """Parse a file that may hold a game."""
    return read_json(path, RecordError, if_cut_in_text=_DOWNLOAD_ADVICE, objects=objects)


def dumps(record: Mapping[str, Any]) -> str:
    """A game file with one action to a line."""
    head = "".join(f"  {json.dumps(key)}: {json.dumps(value)},\n" for key, value in record.items() if key != "actions")
    actions = ",\n".join(f"    {json.dumps(action)}" for action in record.get("actions", ()))
    return f'{{\n{head}  "actions": [\n{actions}\n  ]\n}}\n'
