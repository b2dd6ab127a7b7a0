"""What the linter reports."""

from dataclasses import dataclass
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
