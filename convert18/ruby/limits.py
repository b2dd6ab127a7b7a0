"""The budgets that keep any input to seconds, and the journal that can take back its mutations."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from convert18.ruby.errors import FrozenError, Refused
from convert18.ruby.freezing import SEALS, Seal

MAX_FILE_BYTES = 4_000_000
MAX_NESTING = 100
MAX_CALL_DEPTH = 60
MAX_STEPS = 2_000_000
MAX_SIZE = 1_000_000
MAX_INTEGER_BITS = 4096
ITEMS_PER_STEP = 16

Container = TypeVar("Container", list[Any], dict[Any, Any])


class Journal:
    """What one evaluation mutated, with the contents from before, and which constants and methods it used."""

    def __init__(self) -> None:
        self.mutated: dict[int, tuple[Any, Any]] = {}
        self.constants_read: set[int] = set()
        self.methods_run: set[object] = set()
        self.seals: list[Seal] = []

    def undo(self) -> None:
        for seal in self.seals:
            del SEALS[id(seal.container)]
        self.seals.clear()
        for container, before in self.mutated.values():
            container.clear()
            (container.extend if isinstance(container, list) else container.update)(before)


class _Meter(threading.local):
    steps = MAX_STEPS
    depth = 0
    journal: Journal | None = None

    def __init__(self) -> None:
        self.seals: list[Seal] = []


meter = _Meter()


def refill() -> None:
    meter.steps = MAX_STEPS
    meter.depth = 0


def spend(steps: int) -> None:
    meter.steps = left = meter.steps - steps
    if left < 0:
        raise Refused(f"evaluation passed the limit of {MAX_STEPS:,} steps; is there an endless loop?")


def reserve(size: int) -> None:
    """Account for a string or collection of this size, before it is built wherever that could be costly."""
    if size > MAX_SIZE:
        raise Refused(f"a value passed the limit of {MAX_SIZE:,} items or characters")
    spend(max(size, 0) // ITEMS_PER_STEP)


def walk(value: Any) -> None:
    """Account for one pass over a string, array or hash."""
    if isinstance(value, (str, list, dict)) and len(value) > 16:
        spend(len(value) // (ITEMS_PER_STEP if isinstance(value, str) else 4))


def check_bits(bits: int) -> None:
    if bits > MAX_INTEGER_BITS:
        raise Refused(f"a number passed the limit of {MAX_INTEGER_BITS} bits")


def touch(container: Container) -> Container:
    """Call before mutating a list or dict."""
    if id(container) in SEALS:
        raise FrozenError(f"can't modify frozen {SEALS[id(container)].class_name}: Ruby raises FrozenError here")
    journal = meter.journal
    if journal is not None and id(container) not in journal.mutated:
        journal.mutated[id(container)] = (container, container.copy())
    return container


def seal(container: list[Any] | dict[Any, Any], class_name: str) -> None:
    """Freeze it until the end of the current trial, or else for the life of the world that is being loaded."""
    if id(container) not in SEALS:
        SEALS[id(container)] = made = Seal(container, class_name)
        (meter.journal or meter).seals.append(made)


@contextmanager
def keeping_seals(seals: list[Seal]) -> Iterator[None]:
    """What is frozen outside a trial stays so while this list lives."""
    outer, meter.seals = meter.seals, seals
    try:
        yield
    finally:
        meter.seals = outer


@contextmanager
def trial() -> Iterator[Journal]:
    """Evaluate, then put every mutated value back as it was."""
    outer, journal = meter.journal, Journal()
    meter.journal = journal
    try:
        yield journal
    finally:
        meter.journal = outer
        journal.undo()


@contextmanager
def for_good() -> Iterator[None]:
    """Evaluate outside the current trial, as a file must be that is loaded in the middle of one."""
    outer, meter.journal = meter.journal, None
    try:
        yield
    finally:
        meter.journal = outer
