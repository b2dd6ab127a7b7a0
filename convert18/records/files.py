"""Game files on disk."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from convert18.errors import RecordError
from convert18.files import read_json
from convert18.records.header import Header


def read_record(path: Path | str) -> dict[str, Any]:
    """Parse a game file, and make sure that it is one."""
    record: dict[str, Any] = read_json(Path(path), RecordError)
    try:
        Header.of(record)
    except RecordError as error:
        raise RecordError(f"{path}: {error}") from None
    return record


def dumps(record: Mapping[str, Any]) -> str:
    """A game file with one action to a line."""
    head = "".join(f"  {json.dumps(key)}: {json.dumps(value)},\n" for key, value in record.items() if key != "actions")
    actions = ",\n".join(f"    {json.dumps(action)}" for action in record.get("actions", ()))
    return f'{{\n{head}  "actions": [\n{actions}\n  ]\n}}\n'
