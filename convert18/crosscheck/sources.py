"""Finds a title's Ruby source."""

from collections.abc import Iterable
from pathlib import Path

from convert18.crosscheck.ruby import Ruby
from convert18.errors import SourceError
from convert18.resources import BUNDLED_SOURCES


def is_title_folder(path: Path) -> bool:
    return (path / "game.rb").is_file()


def find_source(folder_name: str, ruby: Ruby, sources: Iterable[Path] = ()) -> Path:
    """Look in `sources` (titles, or folders of titles), then in the checkout, then among the bundled titles."""
    for place in (*sources, ruby.titles_folder, BUNDLED_SOURCES):
        if is_title_folder(place) and place.resolve().name == folder_name:
            return place
        if is_title_folder(place / folder_name):
            return place / folder_name
    raise SourceError(f"{ruby.titles_folder} has no title {folder_name}: say where its Ruby is with --source")
