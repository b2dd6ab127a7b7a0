"""Convert the Ruby titles of 18xx.games to JSON, and play them exactly in Python."""

from importlib import import_module
from typing import TYPE_CHECKING

from convert18.errors import (
    BoardError,
    Convert18Error,
    IllegalAction,
    RecordError,
    SourceError,
    TitleError,
    UnplayableTitle,
)

if TYPE_CHECKING:
    from convert18.boards import Board
    from convert18.corpus import Corpus, Title
    from convert18.engine.actions import Action
    from convert18.game import Game
    from convert18.importer import extract

__all__ = [
    "Action",
    "Board",
    "BoardError",
    "Convert18Error",
    "Corpus",
    "Game",
    "IllegalAction",
    "RecordError",
    "SourceError",
    "Title",
    "TitleError",
    "UnplayableTitle",
    "extract",
]

# Loaded on first use, so that playing never imports tree-sitter and `--help` imports nothing.
_HOMES = {
    "Action": "convert18.engine.actions",
    "Board": "convert18.boards",
    "Corpus": "convert18.corpus",
    "Game": "convert18.game",
    "Title": "convert18.corpus",
    "extract": "convert18.importer",
}


def __dir__() -> list[str]:
    return __all__


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'convert18' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
