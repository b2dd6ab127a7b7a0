"""Reading and writing users' files: JSON as editors save it, and writes that are whole or absent."""

import json
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

from convert18.errors import Convert18Error

# What is left after the last whole value or comma, where a file stops inside a word, a number or an escape.
_UNFINISHED_VALUE = re.compile(r"(t|tr|tru|f|fa|fal|fals|n|nu|nul|-|\.|[eE][-+]?|u[0-9a-fA-F]{0,4})?\s*")


def read_json(path: Path, error: type[Convert18Error] = Convert18Error) -> Any:
    """Parse a file in any Unicode encoding, with or without a byte-order mark."""
    try:
        content = path.read_bytes()
        if not content.strip():
            raise error(f"{path}: the file is empty")
        return json.loads(content)
    except OSError as fault:
        raise error(f"{path}: {fault.strerror}") from None
    except json.JSONDecodeError as fault:
        ends_early = fault.msg.startswith("Unterminated") or _UNFINISHED_VALUE.fullmatch(fault.doc, fault.pos)
        cause = "the file is cut short" if ends_early else f"not valid JSON ({fault.msg})"
        raise error(f"{path}:{fault.lineno}:{fault.colno}: {cause}") from None
    except UnicodeDecodeError as fault:
        if fault.reason in ("unexpected end of data", "truncated data"):
            raise error(f"{path}: the file is cut short") from None
        raise error(f"{path}: byte {fault.start} is not {fault.encoding} text; save the file as UTF-8") from None
    except (RecursionError, ValueError):
        raise error(f"{path}: the JSON is nested too deeply or holds too long a number") from None


def write_atomically(path: Path, text: str) -> None:
    with replacing(path) as file:
        file.write(text)


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """A file that takes the place of `path` once it is whole, so that an error or Ctrl-C leaves the earlier one."""
    try:
        if path.exists() and not path.is_file():  # A pipe or a device is written to. A folder fails here.
            with _open(path) as file:
                yield file
            return
        target = Path(os.path.realpath(path))  # A link stays a link.
        draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with _open(draft) as file:
                if target.exists():
                    shutil.copymode(target, draft)
                yield file
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except BrokenPipeError:
        raise  # Of standard output, while the file was open.
    except FileExistsError as fault:
        raise Convert18Error(f"cannot write {path}: {fault.filename} is not a folder") from None
    except OSError as fault:
        raise Convert18Error(f"cannot write {path}: {fault.strerror}") from None


def _open(path: Path) -> TextIO:
    return path.open("w", encoding="utf-8", errors="backslashreplace", newline="")
