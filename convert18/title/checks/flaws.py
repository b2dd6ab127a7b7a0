"""What a check finds, and what it may consult."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from enum import Enum, auto
from functools import cached_property
from typing import Any, Literal

from typing_extensions import override

from convert18.title.data import TitleData
from convert18.title.entities import Company, Operator
from convert18.title.references import Names
from convert18.title.setup import Setup

ENTRY_KINDS = {
    **{"trains": "train", "phases": "phase", "hexes": "hex", "tiles": "tile", "optional_rules": "optional rule"},
    **{"companies": "company", "corporations": "corporation", "minors": "minor"},
}
ANY_CODE = "."
"""The remedy for what any rule code might put right. Such a flaw is still worth a warning."""


class Gravity(Enum):
    ODD = auto()
    """It may be meant."""
    SUSPECT = auto()
    """Wrong, but often harmless: only odd in a title that the site has released."""
    WRONG = auto()
    """The title plays, but not as was meant."""
    FATAL = auto()
    """A game would crash, hang or be spoilt, so none is started."""


ODD, SUSPECT, WRONG, FATAL = Gravity


@dataclass(frozen=True, slots=True)
class Flaw:
    gravity: Gravity
    section: str
    entry: str
    """The name, symbol or coordinate of the entry at fault. Empty for the section as a whole."""
    field: str
    text: str
    value: str | None = None
    """The name at fault, if it is one."""
    remedy: str = ""
    """A pattern for the names of rule code that may put it right in play."""

    @property
    def severity(self) -> Literal["error", "warning"]:
        return "warning" if self.gravity is ODD else "error"

    @override
    def __str__(self) -> str:
        return f"{ENTRY_KINDS[self.section]} {self.entry}: {self.text}" if self.entry else self.text


@dataclass(frozen=True)
class Scope:
    """One set-up, and what is known of the whole title."""

    title: TitleData
    setup: Setup
    names: Names

    @cached_property
    def code(self) -> Collection[str]:
        """The names of the title's methods and classes that are rule code."""
        return dict.fromkeys(item.name for item in self.title.rule_code)

    def knows(self, *sections: str) -> bool:
        return (self.setup.unknown | self.setup.partial).isdisjoint(sections)

    def entities(self, *sections: str) -> Iterator[tuple[str, Any]]:
        """Those that set-up leaves open, each with its section."""
        for section in sections or ("companies", "corporations", "minors"):
            entities: Iterable[Company | Operator] = getattr(self.setup, section)
            yield from ((section, entity) for entity in entities if not entity.extra.get("closed"))


def misspelling_of(name: str, known: Iterable[str], cutoff: float = 0.8) -> str | None:
    """A known name so close that this one was most likely meant to be it."""
    by_letters = {_letters(candidate): candidate for candidate in known}
    nearest = get_close_matches(_letters(name), by_letters, n=1, cutoff=cutoff if len(name) > 4 else 0.74)
    return by_letters[nearest[0]] if nearest else None


def _letters(name: str) -> str:
    return name.casefold().replace("-", "_").strip("'")
