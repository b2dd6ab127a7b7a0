"""Reading and writing users' files: JSON as people keep it, and writes that are whole or absent."""

import gzip
import io
import json
import os
import re
import shutil
import stat
import threading
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

from convert18.errors import Convert18Error

STANDARD_INPUT = Path("-")
MOST_BYTES = 16_000_000

_JSON_ENDING = re.compile(r"\.json(\.gz)?\Z", re.IGNORECASE)
_GZIP_START = b"\x1f\x8b"
# What is left after the last whole value or comma, where a file stops inside a word, a number or an escape.
_UNFINISHED_VALUE = re.compile(r"(t|tr|tru|f|fa|fal|fals|n|nu|nul|-|\.|[eE][-+]?|u[0-9a-fA-F]{0,4})?\s*")

ObjectMaker = Callable[[list[tuple[str, Any]]], Any]


def is_json_name(path: Path) -> bool:
    """Whether it ends in `.json` or `.json.gz`, in any letter case."""
    return _JSON_ENDING.search(path.name) is not None


def names_json_file(argument: Path) -> bool:
    """Whether an argument can only be meant as a file, whether or not there is one."""
    return argument == STANDARD_INPUT or is_json_name(argument)


def json_stem(path: Path) -> str:
    return _JSON_ENDING.sub("", path.name) if is_json_name(path) else path.stem


def json_files_in(folder: Path, *, below: bool = False) -> list[Path]:
    """The JSON files in a folder, and those in its folders if `below`. Whatever is hidden is passed over."""
    found: list[Path] = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if below and not name.startswith(".")]
        found += [Path(parent, name) for name in names if not name.startswith(".")]
    return sorted(filter(is_json_name, found))


def read_json(
    path: Path,
    error: type[Convert18Error] = Convert18Error,
    *,
    if_cut_in_text: str = "",
    objects: ObjectMaker | None = None,
    fractions: Callable[[str], object] | None = None,
) -> Any:
    """Parse a file in any Unicode encoding, packed with gzip or not. `-` is standard input."""
    content = _content(path, error)
    try:
        return json.loads(content, object_pairs_hook=objects, parse_float=fractions)
    except json.JSONDecodeError as fault:
        raise error(f"{path}:{fault.lineno}:{fault.colno}: {_cause(fault, if_cut_in_text)}") from None
    except UnicodeDecodeError as fault:
        if fault.reason in ("unexpected end of data", "truncated data"):
            raise error(f"{path}: the file is cut short") from None
        raise error(f"{path}: byte {fault.start} is not {fault.encoding} text; save the file as UTF-8") from None
    except RecursionError:
        raise error(f"{path}: the JSON is nested too deeply") from None
    except ValueError:
        raise error(f"{path}: the JSON holds a number with too many digits") from None


def _content(path: Path, error: type[Convert18Error]) -> bytes:
    try:
        with open(0, "rb", closefd=False) if path == STANDARD_INPUT else path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
        if content.startswith(_GZIP_START) and len(content) <= MOST_BYTES:
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MOST_BYTES + 1)
    except EOFError:
        raise error(f"{path}: the file is cut short") from None
    except (gzip.BadGzipFile, zlib.error) as fault:
        raise error(f"{path}: the gzip file is damaged ({fault})") from None
    except OSError as fault:
        raise error(f"{path}: {fault.strerror}") from None
    if len(content) > MOST_BYTES:
        raise error(f"{path}: the file holds more than the limit of {MOST_BYTES // 10**6} MB")
    if not content.strip():
        raise error(f"{path}: the file is empty")
    return content


def _cause(fault: json.JSONDecodeError, if_cut_in_text: str) -> str:
    if fault.msg == "Extra data" and fault.doc[fault.pos] == "{":
        return "the file holds several games or titles, and the second starts here; give each a file of its own"
    in_text = fault.msg.startswith("Unterminated")
    if not in_text and not _UNFINISHED_VALUE.fullmatch(fault.doc, fault.pos):
        return f"not valid JSON ({fault.msg})"
    in_text |= fault.msg.startswith("Invalid control")  # An editor has added a line's end.
    return f"the file is cut short. {if_cut_in_text}" if in_text and if_cut_in_text else "the file is cut short"


def spare_inputs(outputs: Iterable[Path], inputs: Iterable[Path]) -> None:
    """Refuse an output that is one of the inputs, under any of its names."""
    if clash := replaced_input(outputs, inputs):
        raise Convert18Error(f"cannot write {clash[0]}: that would replace the input {clash[1]}")


def replaced_input(outputs: Iterable[Path], inputs: Iterable[Path]) -> tuple[Path, Path] | None:
    """An output and an input that are one file, if any are."""
    if existing := {identity: output for output in outputs if (identity := _identity(output))}:
        for source in inputs:
            if output := existing.get(_identity(source) or ()):
                return output, source
    return None


def _identity(path: Path) -> tuple[int, ...] | None:
    try:
        status = (
            os.fstat(0) if path == STANDARD_INPUT else (path if path.exists() else Path(os.path.realpath(path))).stat()
        )
    except OSError:
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


def is_read_only(path: Path) -> bool:
    """Renaming over a file does not ask for its permission, and neither does anything that an administrator does."""
    return path.is_file() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK))


def write_atomically(path: Path, text: str) -> None:
    with replacing(path) as file:
        file.write(text)


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """A file that takes the place of `path` once it is whole, so that an error or Ctrl-C leaves the earlier one."""
    with writing_to(path):
        if path.exists() and not path.is_file():  # A pipe or a device is written to. A folder fails here.
            with _open(path) as file:
                yield file
            return
        target = Path(os.path.realpath(path))  # A link stays a link.
        if is_read_only(target):
            raise Convert18Error(f"cannot write {path}: it is read-only")
        draft = target.with_name(f".{target.name}.{os.getpid()}.{threading.get_native_id()}.tmp")
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with _open(draft, packed=".gz" in (path.suffix.lower(), target.suffix.lower())) as file:
                if target.exists():
                    shutil.copymode(target, draft)
                yield file
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Put what the system refuses as an error about this file."""
    try:
        yield
    except BrokenPipeError:
        raise  # Of standard output, while the file was open.
    except FileExistsError as fault:
        raise Convert18Error(f"cannot write {path}: {fault.filename} is not a folder") from None
    except OSError as fault:
        raise Convert18Error(f"cannot write {path}: {fault.strerror}") from None


@contextmanager
def _open(path: Path, packed: bool = False) -> Iterator[TextIO]:
    with path.open("wb") as raw:
        # With no name and no time in it, the same text always packs to the same bytes.
        sink = gzip.GzipFile("", "wb", fileobj=raw, mtime=0) if packed else raw
        with io.TextIOWrapper(sink, encoding="utf-8", errors="backslashreplace", newline="") as file:
            yield file
