"""Keeps what `list` found out about each title file, under a digest of everything that the answer rests on."""

import hashlib
import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import entry_points, version
from pathlib import Path
from typing import Any

from convert18 import resources
from convert18.errors import Convert18Error
from convert18.files import MOST_BYTES, read_json, write_atomically

Entry = dict[str, Any]
Describe = Callable[[Path], Entry]

_MOST_KEPT = 1_000


@contextmanager
def remembering(describe: Describe) -> Iterator[Describe]:
    """`describe`, which is spared the files that it has seen before with this very code. A fault is never kept."""
    # The files of a plug-in are not known, and code that is loaded already may no longer be what its files hold.
    if "convert18.title" in sys.modules or entry_points(group=resources.RULES_ENTRY_POINTS):
        yield describe
        return
    store = resources.cache_folder() / "list.json.gz"  # With gzip's checksum, damage does not pass for an answer.
    code, kept = _code_digest(), _read(store)
    found: dict[str, Entry] = {}

    def recalled(path: Path) -> Entry:
        key = _key(code, path)
        entry = kept[key] if key in kept else describe(path)
        if key and (key in kept or key == _key(code, path)):
            found[key] = entry
        return entry

    yield recalled
    if found.keys() - kept.keys() and code == _code_digest():
        earlier = (pair for pair in kept.items() if pair[0] not in found)
        with suppress(Convert18Error):
            write_atomically(store, json.dumps(dict([*found.items(), *earlier][:_MOST_KEPT])))


def _read(store: Path) -> dict[str, Entry]:
    try:
        kept = read_json(store)
    except Convert18Error:
        return {}
    return kept if isinstance(kept, dict) else {}


def _key(code: bytes, title: Path) -> str | None:
    """None for what cannot be read twice, or at all."""
    with suppress(OSError):
        if title.is_file() and title.stat().st_size <= MOST_BYTES:
            return hashlib.sha256(code + title.read_bytes()).hexdigest()
    return None


def _code_digest() -> bytes:
    """Of Python, the validator, the schemas and every file of convert18."""
    digest = hashlib.sha256(f"{sys.version} {version('jsonschema-rs')}".encode())
    for root in (resources.PACKAGE, resources.SCHEMAS):
        for folder, folders, names in os.walk(root, followlinks=True):
            folders[:] = sorted(set(folders) - {"__pycache__"})
            for path in (f"{folder}/{name}" for name in sorted(names)):
                with suppress(OSError), open(path, "rb", buffering=0) as file:  # noqa: PTH123 - a Path costs as much
                    digest.update(os.fsencode(path) + hashlib.sha256(file.read()).digest())
    return digest.digest()
