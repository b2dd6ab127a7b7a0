"""The base defaults and the tile catalogue. In a checkout, the checkout's own catalogue replaces ours."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from typing_extensions import override

from convert18.ruby import read_program, to_plain
from convert18.ruby.core import top_level
from convert18.ruby.objects import Module
from convert18.ruby.program import Program
from convert18.ruby.values import Value, symbol
from convert18.title import format_tile
from convert18.title.tile_language import shared_parts

_HERE = Path(__file__).parent

# The catalogue's tables in the order in which they are searched, each with its tiles' colour and stripes.
_CATALOGUE_TABLES = {
    "WHITE": ("white", None),
    "YELLOW": ("yellow", None),
    "GREEN": ("green", None),
    "GREENBROWN": ("green", "brown"),
    "BROWN": ("brown", None),
    "BROWNGRAY": ("brown", "gray"),
    "GRAY": ("gray", None),
    "RED": ("red", None),
    "BLUE": ("blue", None),
    "BROWNSEPIA": ("brown", "sepia"),
}

Parts = list[dict[str, Any]]
Catalogue = Mapping[str, tuple[str, Parts]]
"""The colour and parts of each standard tile."""


@dataclass(frozen=True, slots=True)
class Defaults:
    """Names and values of upstream's base game. In game.json, text that starts with a colon is a symbol."""

    constants: dict[str, Value]
    meta: dict[str, Value]
    methods: list[str]
    attributes: list[str]
    variables: list[str]
    steps: list[str]
    rounds: list[str]
    mixins: dict[str, list[str]]
    """The modules that titles share, with the methods of each."""


def _as_ruby(value: Any) -> Value:
    if isinstance(value, list):
        return [_as_ruby(item) for item in value]
    if isinstance(value, dict):
        return {_as_ruby(key): _as_ruby(item) for key, item in value.items()}
    return symbol(value[1:]) if isinstance(value, str) and value.startswith(":") else value


@cache
def defaults() -> Defaults:
    return Defaults(**_as_ruby(json.loads((_HERE / "game.json").read_bytes())))


@cache
def standard_catalogue() -> Catalogue:
    tiles = json.loads((_HERE / "tiles.json").read_bytes())
    return {name: (tile["color"], tile["parts"]) for name, tile in tiles.items()}


class _CheckoutCatalogue(Catalogue):
    def __init__(self, program: Program) -> None:
        root = top_level()
        program.run(root)
        tables = root.constant("Engine").constant("Config").constant("Tile")
        self._codes: dict[str, tuple[str, str]] = {}
        for table, (color, stripes) in _CATALOGUE_TABLES.items():
            for name, code in to_plain(tables.constant(table)).items() if table in tables.constants else ():
                self._codes.setdefault(name, (color, f"stripes=color:{stripes};{code}" if stripes else code))

    @override
    def __getitem__(self, name: str) -> tuple[str, Parts]:
        color, code = self._codes[name]
        return color, shared_parts(code)

    @override
    def __contains__(self, name: object) -> bool:
        return name in self._codes

    @override
    def __iter__(self) -> Iterator[str]:
        return iter(self._codes)

    @override
    def __len__(self) -> int:
        return len(self._codes)


def define_catalogue(root: Module, titles_folder: Path) -> None:
    """Define `Engine::Config::Tile`, for the titles that build their own tiles from its text."""
    if (path := _catalogue_file(titles_folder)).is_file():
        read_program(path).run(root)
        return
    tables = root.constant("Engine").nested("Config").nested("Tile")
    tables.constants = {table: {} for table in _CATALOGUE_TABLES}
    by_look = {look: table for table, look in _CATALOGUE_TABLES.items()}
    for name, (color, parts) in standard_catalogue().items():
        stripes = parts[0]["color"] if parts and parts[0]["kind"] == "stripes" else None
        striped = by_look.get((color, stripes)) if stripes else None
        tables.constants[striped or by_look[color, None]][name] = format_tile(parts[1:] if striped else parts)


def _catalogue_file(titles_folder: Path) -> Path:
    return titles_folder.parent / "config" / "tile.rb"


_checkout_catalogue = lru_cache(maxsize=4)(_CheckoutCatalogue)


def catalogue(titles_folder: Path) -> Catalogue:
    path = _catalogue_file(titles_folder)
    return _checkout_catalogue(read_program(path)) if path.is_file() else standard_catalogue()
