"""How the shared engine of a title's checkout differs from the pinned commit's, as far as that bears on the title."""

import os
import re
from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from operator import attrgetter
from pathlib import Path

from convert18.importer.base_game.tables import defaults
from convert18.importer.drift import store
from convert18.importer.drift.outline import Piece, differing, digests, outline, short_digest
from convert18.importer.rule_code import RuleCode
from convert18.ruby import Refused
from convert18.ruby.source import Source, read_source

_BASE_GAME, _BASE = "game/base.rb", "Game::Base"
_FOLDERS = ("", "helper", "part")
_OPTIONAL_FOLDERS = ("ability", "action", "game", "round", "step")
"""A file here counts only for a title that uses its class."""
_RUBY_FILE = re.compile(r"[^.].*\.rb")
_NOT_RULES = re.compile(
    r"(auto_router|debug|game_log|jaro_winkler|logger|player_info|publisher|test_tiles|game/meta|game/g_.*)\.rb"
)
_IMPORTED = {"SharePrice::TYPE_MAP"}


class _File:
    """A file of the engine. It is parsed only if its text, or another's, is not the pinned one."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._content: bytes | None = None
        with suppress(Refused):
            self._content = read_source(path)
        self.digest = "" if self._content is None else short_digest(self._content)

    @cached_property
    def pieces(self) -> list[Piece] | None:
        """None if it is not Ruby. Constants that are imported as a title's data are no part of the code."""
        if self._content is None:
            return None
        try:
            source = Source(self._path, self._content)
        except Refused:
            return None
        data = _IMPORTED | {f"{_BASE}::{name}" for name in defaults().constants}
        return [piece for piece in outline(source, source.root, "") if piece.name not in data]


@lru_cache(maxsize=1000)  # Every title of a checkout asks for the same files.
def _file(path: str, _size: int, _changed_at: int) -> _File:
    return _File(Path(path))


@lru_cache(maxsize=4)
def _files(titles_folder: Path, _batch: Hashable) -> dict[str, _File]:
    """By their paths within the engine's folder, as they were when a batch first asked."""
    found = {}
    for folder in (*_FOLDERS, *_OPTIONAL_FOLDERS):
        place = titles_folder if folder == "game" else titles_folder.parent / folder
        for entry in sorted(os.scandir(place), key=attrgetter("name")) if place.is_dir() else ():
            name = f"{folder}/{entry.name}".lstrip("/")
            if _RUBY_FILE.fullmatch(entry.name) and not _NOT_RULES.fullmatch(name) and entry.is_file():
                status = entry.stat()
                found[name] = _file(entry.path, status.st_size, status.st_mtime_ns)
    return found


def record(titles_folder: Path) -> dict[str, store.PinnedFile]:
    files = _files(titles_folder, object())
    return {name: store.PinnedFile(file.digest, digests(file.pieces or ())) for name, file in files.items()}


def _replaced(code: RuleCode) -> set[str]:
    """The base game's methods that this title never reaches."""
    names = {name for name, chain in code.title_methods.by_name.items() if not chain[-1].span.mentions("super")}
    if "init_round" in names and "new_auction_round" not in code.words:
        names.add("new_auction_round")
    return {f"{_BASE}#{name}" for name in names}


def _handles(class_paths: Iterable[str]) -> Iterator[str]:
    """`Engine::Step::BuyTrain` as `step/buytrain`, and a bare `BuyTrain` as `/buytrain`."""
    for path in class_paths:
        *_, namespace, name = f"::{path}".lower().split("::")
        yield f"{namespace}/{name}"


def _in_use(code: RuleCode, rounds: Iterable[str], files: dict[str, _File], every_file: set[str]) -> set[str]:
    """The files that every game needs, and those of the steps, rounds and so on that it or they name."""
    title, replaced = code.title, _replaced(code)
    spans = [method.span for method in code.methods] + [span for module in code.classes for span in module.spans]
    named = {*_handles([*rounds, *(path for span in spans for path in span.class_paths)])}
    named.update(_handles(module.name for module in title.game.ancestors))
    words = set(code.words)

    def is_needed(file: str) -> bool:
        folder, _, stem = file.removesuffix(".rb").rpartition("/")
        if folder in _FOLDERS or file == _BASE_GAME or (folder == "action" and stem in words):
            return True
        if folder == "ability" and any(stem.encode() in source.content for source in title.sources):
            return True
        return not named.isdisjoint(f"{namespace}/{stem.replace('_', '')}" for namespace in ("", folder))

    used: set[str] = set()
    while more := set(filter(is_needed, every_file - used)):
        used |= more
        for name, span in (piece for file in more & files.keys() for piece in files[file].pieces or ()):
            if name not in replaced:
                named.update(_handles(span.class_paths))
                words |= span.words
    return used


def engine_changes(code: RuleCode, rounds: Iterable[str]) -> list[str]:
    """`rounds` names the classes of the title's rounds and steps. Outside a checkout there is nothing to compare."""
    titles_folder = code.title.titles_folder
    if not (titles_folder / "base.rb").is_file():
        return []
    pinned, files = store.pinned().file_digests, _files(titles_folder, code.title.batch)
    altered = {name for name, file in files.items() if file.digest != pinned.get(name)}
    if "step/base.rb" in files:
        altered |= pinned.keys() - files.keys()
    else:  # Only the folder of titles was kept: the rest is not missing but elsewhere, and what is around is not it.
        altered = {name for name in altered if name.startswith("game/")}
    if not altered:
        return []
    changes: set[str] = set()
    for name in altered & _in_use(code, rounds, files, {*files, *pinned}):
        if name not in files or (pieces := files[name].pieces) is None:
            changes.add(name)
        else:
            changes |= differing(digests(pieces), store.pinned().file_code(name))
    return sorted(changes - _replaced(code))
