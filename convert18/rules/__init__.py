"""One module for each title that has rule code, named after the title's folder.

A module has `rules(book)`, which fills in a rulebook, and `FINGERPRINT`, that of the Ruby rule code that it was
verified against. Another package can add one as an entry point in the group `convert18.rules`, named after the folder.
"""

from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType
from typing import NamedTuple

from convert18.kit import Rulebook
from convert18.title import TitleData

__all__ = ["Rulebook", "RulesModule", "find"]

ENTRY_POINT_GROUP = "convert18.rules"


class RulesModule(NamedTuple):
    name: str
    rules: Callable[[Rulebook], None]
    fingerprint: str | None


def find(title: TitleData) -> RulesModule | None:
    """The rules module for a title's folder or, if that was renamed, for its name."""
    if not title.rule_code:
        return None
    for wanted in (_squashed(title.folder), _squashed(f"g{title.name}")):
        if load := _built_in().get(wanted) or _plugged_in().get(wanted):
            module = load()
            return RulesModule(module.__name__, module.rules, getattr(module, "FINGERPRINT", None))
    return None


def _squashed(name: str) -> str:
    return "".join(filter(str.isalnum, name)).casefold()


@cache
def _built_in() -> dict[str, Callable[[], ModuleType]]:
    return {_squashed(each.name): partial(import_module, f"{__name__}.{each.name}") for each in iter_modules(__path__)}


def _plugged_in() -> dict[str, Callable[[], ModuleType]]:
    from importlib.metadata import entry_points  # Slow to import, and most titles never need it.

    return {_squashed(point.name): point.load for point in entry_points(group=ENTRY_POINT_GROUP)}
