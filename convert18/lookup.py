"""What an argument stands for: a title of the corpus, a title's JSON file, its Ruby folder, or a folder of titles."""

# ruff: noqa: PTH110, PTH112, PTH113 - unlike those of a Path, these take a name that is too long to be a path
from collections.abc import Callable
from functools import partial
from os.path import exists, isdir, isfile
from pathlib import Path
from typing import Any

from convert18.corpus import Corpus, Title
from convert18.errors import TitleError
from convert18.files import json_files_in, json_stem, names_json_file, read_json
from convert18.title import TitleData


def find_title(subject: str, corpus: Corpus) -> Title:
    """Ruby is imported on the spot. The games of a title that is given by its path carry it with them."""
    if not is_path(subject, corpus):
        return corpus[subject]
    path = Path(subject)
    if not _is_ruby(path):
        return title_in(read_json(path, TitleError), subject)
    first, *others = _ruby_folders(path)
    if others:
        raise TitleError(f"{subject} holds {len(others) + 1} titles; name one, such as {first}")
    return Title(_imported(first), is_carried=True)


def title_in(document: Any, source: str) -> Title:
    """For a file that has been read already, as standard input can be only once."""
    return Title(TitleData.from_json(document, source), is_carried=True)


def is_title_file(document: Any) -> bool:
    return isinstance(document, dict) and "format_version" in document


def is_path(subject: str, corpus: Corpus) -> bool:
    """An exact name comes before a path, and a path that holds a title before a word of a name."""
    path = Path(subject)
    if subject in corpus.library:
        return False
    has_slash = len(path.parts) > 1 or subject.endswith("/")
    return names_json_file(path) or isfile(path) or _holds_ruby(path) or (has_slash and subject not in corpus)


def is_data_file(subject: str, corpus: Corpus) -> bool:
    """Whether it is a file of JSON, which may hold a title or a game."""
    return is_path(subject, corpus) and not _is_ruby(Path(subject))


def is_corpus(subject: str, corpus: Corpus) -> bool:
    """Whether it is a folder that is not meant as a title: one with no Ruby titles in it."""
    return subject not in corpus.library and isdir(subject) and not _holds_ruby(Path(subject))


def is_shadowed(subject: str, corpus: Corpus) -> bool:
    """Whether it is taken as a name, though a Ruby title's folder is called so too."""
    return subject in corpus.library and Path(subject, "game.rb").is_file()


def source_files(subject: str, corpus: Corpus) -> list[Path]:
    """What a command that reads this title must not write over."""
    path = Path(subject)
    if not is_path(subject, corpus):
        return corpus.library.files()
    own = [file for folder in _ruby_folders(path) for file in folder.rglob("*.rb")] if _is_ruby(path) else [path]
    return corpus.library.files() + own


def titles_in(subject: str, corpus: Corpus) -> dict[str, Callable[[], TitleData]] | None:
    """For a corpus, a checkout or a folder of Ruby titles, a way to read each by its folder's name. Else None."""
    path = Path(subject)
    if is_corpus(subject, corpus):
        if not (files := json_files_in(path)):
            raise TitleError(f"{path}: there are no titles in this folder")
        return {json_stem(file): partial(TitleData.load, file) for file in files}
    if subject in corpus.library or not _holds_ruby(path) or (path / "game.rb").is_file():
        return None
    return {folder.name: partial(_imported, folder) for folder in _ruby_folders(path)}


def _holds_ruby(path: Path) -> bool:
    """Whether it is a title's folder, a folder of those, or a checkout."""
    places = ("game.rb", "*/game.rb", "lib/engine/game/base.rb")
    return isdir(path) and any(any(path.glob(place)) for place in places)


def _is_ruby(path: Path) -> bool:
    return path.suffix == ".rb" or isdir(path) or not (names_json_file(path) or exists(path))


def _ruby_folders(path: Path) -> list[Path]:
    from convert18.importer import find_titles

    beside = path.with_suffix("") if path.suffix == ".rb" else path  # g_1830.rb stands beside g_1830.
    return find_titles(beside if (beside / "game.rb").is_file() else path)


def _imported(folder: Path) -> TitleData:
    from convert18.importer import convert

    return TitleData.from_json(convert(folder), str(folder))
