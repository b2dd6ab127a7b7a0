"""One module for each title that has rule code, named after the title's folder.

A module has `rules(book)`, which fills in a rulebook, and `FINGERPRINT`, that of the Ruby rule code that it was
verified against. With `EXTENDS`, the folder of another title, it supplies only what its title adds to that one.
Another package can add a module as an entry point in the group `convert18.rules`, named after the folder.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType
from typing import NamedTuple

from convert18 import resources
from convert18.errors import RulebookError, did_you_mean
from convert18.kit import Rulebook
from convert18.title import TitleData, provenance
from convert18.title.provenance import Basis
from convert18.title.setup import Setup

__all__ = ["Rulebook", "RulesModule", "find"]

ENTRY_POINT_GROUP = resources.RULES_ENTRY_POINTS


class RulesModule(NamedTuple):
    name: str
    rules: Callable[[Rulebook], None]
    fingerprint: str | None
    complete_setup: Callable[[TitleData, Setup], Setup] | None = None
    """For a title with more combinations of optional rules than its file can list."""


class Match(NamedTuple):
    """How a title's rule code stands to the modules that there are."""

    module: RulesModule | None = None
    is_borrowed: bool = False
    """Whether the module was written for another title."""
    changes: tuple[str, ...] | None = ()
    """Where the code is not what the module was verified against. None if it differs, and where is not known."""
    nearest: Basis | None = None
    """Where no module fits: the nearest title that has one, and what this title adds to it."""


def find(title: TitleData) -> RulesModule | None:
    """The rules module for a title's folder, else for its name, else for its rule code."""
    return match(title).module


def match(title: TitleData) -> Match:
    if not title.rule_code:
        return Match()
    bases = provenance.bases(title.document)
    if own := _named(title.folder) or _named(f"g{title.name}"):
        return _matched(own, title, bases, is_borrowed=False)
    relatives = [(basis, module) for basis in bases if (module := _named(basis.folder))]
    for basis, module in relatives:
        if not basis.adds and not basis.drops:
            return _matched(module, title, bases, is_borrowed=True)
    # Loading every module takes time, and an import that names its bases has already looked through ours.
    for module in _plug_ins() if bases else (*_plug_ins(), *(load() for load in _built_in().values())):
        if title.fingerprint and _fingerprint(module) == title.fingerprint:
            return _matched(module, title, bases, is_borrowed=True)
    return Match(nearest=relatives[0][0] if relatives else None)


def _matched(module: ModuleType, title: TitleData, bases: Sequence[Basis], *, is_borrowed: bool) -> Match:
    verified = _fingerprint(module)
    same = [basis for basis in bases if basis.fingerprint == verified and not basis.adds and not basis.drops]
    if same:
        changes = same[0].changes
    elif verified == title.fingerprint:
        extended = _squashed(getattr(module, "EXTENDS", ""))
        changes = next((basis.changes for basis in bases if _squashed(basis.folder) == extended), ())
    else:
        changes = None
    found = RulesModule(module.__name__, partial(_fill_in, module), verified, getattr(module, "complete_setup", None))
    return Match(found, is_borrowed, changes)


def _fill_in(module: ModuleType, book: Rulebook) -> None:
    line = [module]
    while extended := getattr(line[0], "EXTENDS", None):
        parent = _named(extended)
        if parent is None:
            hint = did_you_mean(extended, [each.name for each in iter_modules(__path__)])
            raise RulebookError(f"{line[0].__name__} extends {extended!r}, which has no rules module.{hint}")
        if parent in line:
            raise RulebookError(f"{parent.__name__} extends itself")
        line.insert(0, parent)
    for each in line:
        each.rules(book)


def _fingerprint(module: ModuleType) -> str | None:
    return getattr(module, "FINGERPRINT", None)


def _named(name: str) -> ModuleType | None:
    load = _built_in().get(_squashed(name)) or _plugged_in().get(_squashed(name))
    return load() if load else None


def _squashed(name: str) -> str:
    return "".join(filter(str.isalnum, name)).casefold()


@cache
def _built_in() -> dict[str, Callable[[], ModuleType]]:
    return {_squashed(each.name): partial(import_module, f"{__name__}.{each.name}") for each in iter_modules(__path__)}


def _plugged_in() -> dict[str, Callable[[], ModuleType]]:
    return _plugged_in_along(tuple(sys.path))


@cache
def _plugged_in_along(path: tuple[str, ...]) -> dict[str, Callable[[], ModuleType]]:
    """Reading every package's metadata is slow, so it is done again only for another path."""
    from importlib.metadata import entry_points  # Slow to import, and most titles never need it.

    return {_squashed(point.name): point.load for point in entry_points(group=ENTRY_POINT_GROUP)}


def _plug_ins() -> Iterator[ModuleType]:
    for load in _plugged_in().values():
        with suppress(Exception):  # A broken one fails for its own title, and must not take the others with it.
            yield load()
