"""Where titles are looked for, and which one a word of its name stands for."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, Self

from convert18 import resources
from convert18.errors import TitleError
from convert18.files import read_json
from convert18.title import Library

_MOST_NAMED = 8


class Places(NamedTuple):
    folder: Path
    upstream_titles: Path | None

    @classmethod
    def of(cls, folder: Path | str | None) -> Self:
        """A corpus that someone has put elsewhere holds just what they put in it."""
        chosen = Path(folder or os.environ.get(resources.CORPUS_VARIABLE) or resources.DEFAULT_CORPUS)
        is_default = chosen.absolute() == resources.DEFAULT_CORPUS.absolute()
        return cls(chosen, resources.cached_titles() if is_default else None)

    def library(self) -> Library:
        return Library(self.folder, self.upstream_titles)


class Search(NamedTuple):
    """Folder names, for words that are no title's exact name."""

    named: list[str]
    """The titles that have the words in a name or subtitle."""
    located: list[str]

    @classmethod
    def through(cls, library: Library, text: str) -> Self:
        words, named, located = _words(text), [], []
        if any(word.isalpha() for word in words):
            # 18Chesapeake is not short for 18Chesapeake: Off the Rails, so words with a number must be a whole name.
            fits = words.__le__ if all(word.isalpha() for word in words) else words.__eq__
            for folder, names, location in _descriptions(library):
                if any(fits(_words(name)) for name in names):
                    named.append(folder)
                elif fits(_words(location)):
                    located.append(folder)
        return cls(named, located)

    @property
    def found(self) -> str | None:
        return self.named[0] if len(self.named) == 1 else None

    def suggestion(self, library: Library) -> str:
        folders = self.named + self.located
        names = [repr(library.load(folder).name) for folder in folders[:_MOST_NAMED]]
        more = [f"{len(folders) - len(names)} more"] if len(folders) > len(names) else []
        return f"Did you mean {' or '.join(names + more)}?" if names else ""


def _descriptions(library: Library) -> Iterator[tuple[str, list[object], object]]:
    for folder in library:
        try:
            document = read_json(library.path(folder), TitleError)
        except TitleError:
            continue
        match document:
            case {"name": name, **rest}:
                meta, aliases = rest.get("meta"), rest.get("aliases")
                meta = meta if isinstance(meta, dict) else {}
                others = [meta.get(key) for key in ("display_title", "full_title", "subtitle")]
                yield folder, [name, *others, *(aliases if isinstance(aliases, list) else ())], meta.get("location")


def _words(text: object) -> set[str]:
    return set(re.findall(r"\d+|[^\W\d_]+", text.casefold())) if isinstance(text, str) else set()
