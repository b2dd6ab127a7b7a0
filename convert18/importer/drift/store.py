"""The names and digests of the pinned commit's code, with a line for each engine file, title and class of a title."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from convert18.importer.drift.outline import Digests

FILE = Path(__file__).with_name("pinned.json")

_MEMBER = re.compile(r"[#.].*|::[A-Z][A-Z_\d]+$|$")


class PinnedFile(NamedTuple):
    digest: str
    code: Digests


class PinnedTitle(NamedTuple):
    folder: str
    name: str
    module: str
    fingerprint: str | None
    digest: str
    """Of all its rule code as written. While that is the same, no piece needs a look."""
    code: Digests


class Store:
    """An entry is unpacked only when it is asked for, since most imports need a few."""

    def __init__(self, text: str) -> None:
        stored = json.loads(text)
        self._files, self._titles, self._classes = stored["engine"], stored["titles"], stored["classes"]
        self.file_digests: dict[str, str] = {name: entry["digest"] for name, entry in self._files.items()}
        self.modules: dict[str, str] = {folder: entry["module"] for folder, entry in self._titles.items()}
        self.names: dict[str, str] = {folder: entry["name"] for folder, entry in self._titles.items()}

    def file_code(self, name: str) -> Digests:
        return _unpacked(self._files[name]["code"].items()) if name in self._files else {}

    def title(self, folder: str) -> PinnedTitle:
        entry = self._titles[folder]
        code = _unpacked((owner, self._classes[owner]) for owner in entry["classes"].split())
        for name in _names(entry["without"]):
            del code[name]
        return PinnedTitle(folder, entry["name"], entry["module"], entry["fingerprint"], entry["digest"], code)

    def has_piece(self, name: str) -> bool:
        """Whether the rule code of any title has it."""
        owner = owner_of(name)
        return owner in self._classes and name in _unpacked([(owner, self._classes[owner])])


@cache
def pinned() -> Store:
    return Store(FILE.read_text(encoding="utf-8"))


def text(files: Mapping[str, PinnedFile], titles: Sequence[PinnedTitle]) -> str:
    every_piece: dict[str, str] = {}
    for title in titles:
        for name, digest in title.code.items():
            if every_piece.setdefault(name, digest) != digest:
                raise ValueError(f"{name} of {title.folder} is not that of an earlier title")
    sections: dict[str, Mapping[str, Any]] = {
        "engine": {name: {"digest": file.digest, "code": _packed(file.code)} for name, file in files.items()},
        "titles": {title.folder: _title_entry(title, every_piece) for title in titles},
        "classes": _packed(every_piece),
    }
    blocks = (
        f'"{section}": {{\n' + ",\n".join(json.dumps({key: entries[key]})[1:-1] for key in sorted(entries)) + "\n}"
        for section, entries in sections.items()
    )
    return "{\n" + ",\n".join(blocks) + "\n}\n"


@lru_cache(maxsize=20_000)  # Titles of a family ask about the same pieces.
def owner_of(piece: str) -> str:
    return _MEMBER.sub("", piece, count=1)


def _title_entry(title: PinnedTitle, every_piece: Digests) -> dict[str, Any]:
    owners = set(map(owner_of, title.code))
    unused = _by_owner(name for name in every_piece if name not in title.code and owner_of(name) in owners)
    return {
        "name": title.name,
        "module": title.module,
        "fingerprint": title.fingerprint,
        "digest": title.digest,
        "classes": " ".join(sorted(owners)),
        "without": {owner: " ".join(members) for owner, members in unused.items()},
    }


def _by_owner(names: Iterable[str]) -> dict[str, list[str]]:
    members = defaultdict(list)
    for name in sorted(names):
        owner = owner_of(name)
        members[owner].append(name.removeprefix(owner))
    return members


def _names(members: Mapping[str, str]) -> list[str]:
    return [owner + member for owner, listed in members.items() for member in listed.split(" ")]


def _packed(code: Digests) -> dict[str, str]:
    by_owner = _by_owner(code).items()
    return {owner: " ".join(f"{member}={code[owner + member]}" for member in members) for owner, members in by_owner}


def _unpacked(lines: Iterable[tuple[str, str]]) -> dict[str, str]:
    return {name: digest for name, _, digest in (each.rpartition("=") for each in _names(dict(lines)))}
