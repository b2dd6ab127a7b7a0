"""What can be wrong with a title's data, beyond the interpreter's own faults."""

from typing import NamedTuple

from convert18.ruby import Location, Unevaluable


class Invalid(Unevaluable):
    """Data that the Ruby engine would crash on. It stops an import, unless only an optional rule reaches it."""


class Oddity(NamedTuple):
    """A mistake that Ruby sets a game up with, and that therefore stops no import."""

    reason: str
    location: Location | None
    breaks_play: bool = False
