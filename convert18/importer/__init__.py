"""Turns the Ruby source of a title into a title file, without running it."""

from convert18.importer.conversion import convert, extract, import_title
from convert18.importer.loader import find_titles

__all__ = ["convert", "extract", "find_titles", "import_title"]
