"""What the linter reports."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Literal

from typing_extensions import override

from convert18.ruby import Fault, Location

Severity = Literal["error", "warning"]


@dataclass(frozen=True, slots=True, order=True)
class Finding:
    """An error changes how the title plays, or crashes it. A warning may be meant."""

    file: Path
    line: int
    severity: Severity
    message: str

    @override
    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.severity}: {self.message}"


def finding_from(fault: Fault, folder: Path) -> Finding:
    return Finding(*(fault.location or Location(folder / "game.rb", 1)), "error", fault.reason)


def misspelling_of(name: str, known: Iterable[str], cutoff: float = 0.8) -> str | None:
    """A known name so close that this one was most likely meant to be it."""
    by_letters = {_letters(candidate): candidate for candidate in known}
    nearest = get_close_matches(_letters(name), by_letters, n=1, cutoff=cutoff if len(name) > 4 else 0.74)
    return by_letters[nearest[0]] if nearest else None


def _letters(name: str) -> str:
    return name.casefold().replace("-", "_").strip("'")
