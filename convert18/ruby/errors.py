"""Why a piece of Ruby has no value, and where."""

from pathlib import Path
from typing import NamedTuple

from typing_extensions import override


class Location(NamedTuple):
    path: Path
    line: int

    @override
    def __str__(self) -> str:
        return f"{self.path}:{self.line}"


class Fault(Exception):
    """A reason with a place. The innermost expression that a fault passes through supplies the place."""

    def __init__(self, reason: str, location: Location | None = None) -> None:
        super().__init__(reason, location)
        self.reason = reason
        self.location = location

    @override
    def __str__(self) -> str:
        return f"{self.location}: {self.reason}" if self.location else self.reason

    def place(self, location: Location | None) -> None:
        self.location = self.location or location


class Refused(Fault):
    """The source is unreadable, is not Ruby, or passes a limit. Nothing more is evaluated."""


class Unevaluable(Fault):
    """This expression has no value that we can vouch for. Others may still have one."""


class Raised(Unevaluable):
    """The Ruby code itself called `raise`."""

    error_class = "RuntimeError"


class FrozenError(Unevaluable):
    """The code changes something frozen, so Ruby would crash here."""


class DependsOnChance(Unevaluable):
    """The value would differ from one run to the next."""

    def __init__(self, reason: str = "depends on chance", location: Location | None = None) -> None:
        super().__init__(reason, location)
