"""Finds title files by name, in a corpus folder and among the bundled titles."""

import json
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from convert18.errors import TitleError, did_you_mean
from convert18.files import json_files_in, json_stem, read_json
from convert18.resources import UPSTREAM_URL, bundled_titles
from convert18.title.data import TitleData

_HEAD_BYTES = 1024
_AFTER_NAMES = b',\n  "meta":'


class UnknownTitle(TitleError, KeyError):
    """No title has this name."""

    __str__ = Exception.__str__  # KeyError would quote the message.


class Library:
    """Iterates over folder names. A title in the corpus folder hides a bundled one with the same folder name."""

    def __init__(self, folder: Path | str | None = None, fallback: Path | None = None) -> None:
        """The titles in `fallback` are hidden by all others."""
        self.folder = None if folder is None else Path(folder)
        # Of two files for one title, the one that `import` writes comes last, and so counts.
        own = sorted(json_files_in(self.folder), key=lambda path: path.suffix == ".json") if self.folder else []
        spare = json_files_in(fallback) if fallback else []
        self._files = {json_stem(path).casefold(): path for path in (*spare, *bundled_titles(), *own)}
        self._has_fallback = fallback is not None
        self._loaded: dict[Path, TitleData] = {}

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(map(json_stem, self._files.values())))

    def __len__(self) -> int:
        return len(self._files)

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and self._find(name) is not None

    def files(self) -> list[Path]:
        return list(self._files.values())

    def path(self, name: str) -> Path:
        """The file of a title, by folder name, title or alias in any letter case."""
        path = self._find(str(name))
        if path is None:
            if self._unreadable:
                raise UnknownTitle(self._among_unreadable(str(name)))
            hint = did_you_mean(str(name), [*self._names, *self])
            raise UnknownTitle(f"no title is called {name!r:.80}{self._where()}.{hint} {self._how_to_add()}")
        return path

    def _where(self) -> str:
        if self.folder is None or self._has_fallback:
            return ""
        return f" in {self.folder}{'' if self.folder.is_dir() else ', which is not a folder'}"

    def _how_to_add(self) -> str:
        out = f" --out {self.folder}" if self._where() else ""
        return f"`convert18 import {UPSTREAM_URL}{out}` adds the site's titles, and `convert18 import FOLDER` your own."

    def load(self, name: str) -> TitleData:
        """A title, read and validated once."""
        path = self.path(name)
        if path not in self._loaded:
            self._loaded.setdefault(path, TitleData.load(path))
        return self._loaded[path]

    def _find(self, name: str) -> Path | None:
        folded = name.casefold()
        if folded in self._files:
            return self._files[folded]
        return self._names.get(name) or next((p for n, p in self._names.items() if n.casefold() == folded), None)

    def _among_unreadable(self, name: str) -> str:
        """The title that is asked for may well be in a file whose names cannot be read."""
        for path, fault in self._unreadable.items():
            if _squashed(json_stem(path)) in (_squashed(name), _squashed(f"g{name}")):
                return str(fault)
        first, *others = self._unreadable.values()
        more = f" (and {len(others)} more)" if others else ""
        hint = did_you_mean(name, self._names)
        return f"no title that can be read is called {name!r}.{hint} This file cannot be read: {first}{more}"

    @cached_property
    def _heads(self) -> dict[Path, dict[str, Any] | TitleError]:
        return {path: _head(path) for path in reversed(self._files.values())}

    @property
    def _unreadable(self) -> dict[Path, TitleError]:
        return {path: head for path, head in self._heads.items() if isinstance(head, TitleError)}

    @cached_property
    def _names(self) -> dict[str, Path]:
        """Titles before aliases, so that an alias never hides another title."""
        heads = {path: head for path, head in self._heads.items() if isinstance(head, dict)}
        titles = [(head.get("name"), path) for path, head in heads.items()]
        aliases = [
            (a, p) for p, head in heads.items() if isinstance(head.get("aliases"), list) for a in head["aliases"]
        ]
        names: dict[str, Path] = {}
        for name, path in titles + aliases:
            if isinstance(name, str):
                names.setdefault(name, path)
        return names


def _squashed(name: str) -> str:
    return "".join(filter(str.isalnum, name)).casefold()


def _head(path: Path) -> dict[str, Any] | TitleError:
    """The names in a title file. We write them first, so only a file that was reformatted is read whole."""
    with suppress(OSError, ValueError, RecursionError), path.open("rb") as file:
        names, found, _ = file.read(_HEAD_BYTES).partition(_AFTER_NAMES)
        head = json.loads(names + b"}") if found else {}
        if "name" in head and "aliases" in head:
            return dict(head)
    try:
        head = read_json(path, TitleError)
    except TitleError as fault:
        return fault
    return {key: head.get(key) for key in ("name", "aliases")} if isinstance(head, dict) else {}
