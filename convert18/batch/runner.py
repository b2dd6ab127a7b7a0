"""Runs one function over many items, in order, with bounded memory, on any executor."""

import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from convert18.errors import Convert18Error
from convert18.errors import naming as naming

Item = TypeVar("Item")
Value = TypeVar("Value")

WINDOW = 256
"""How many items are in hand at once, and so how many workers a batch can keep busy."""
_FRAMES_SHOWN = 4


@dataclass(frozen=True)
class Outcome(Generic[Item, Value]):
    """What became of one item: a value, or a message that says why there is none."""

    item: Item
    value: Value | None = None
    error: str | None = None


def run_batch(
    work: Callable[[Item], Value],
    items: Iterable[Item],
    executor: Executor | None = None,
    *,
    fatal: tuple[type[Exception], ...] = (),
    window: int = WINDOW,
) -> Iterator[Outcome[Item, Value]]:
    """Each item's outcome, in the order of the items. Only a `fatal` error, which would fail them all, is raised."""
    attempt = partial(_attempt, work, fatal)
    if executor is None:
        yield from map(attempt, items)
        return
    pending: deque[Future[Outcome[Item, Value]]] = deque()
    try:
        for item in items:
            pending.append(executor.submit(attempt, item))
            while pending and (len(pending) >= window or pending[0].done()):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenExecutor:
        raise Convert18Error("a worker process was killed, perhaps for lack of memory; try fewer --jobs") from None
    finally:
        for future in pending:
            future.cancel()


def _attempt(work: Callable[[Item], Value], fatal: tuple[type[Exception], ...], item: Item) -> Outcome[Item, Value]:
    try:
        return Outcome(item, work(item))
    except fatal:
        raise
    except Convert18Error as error:
        return Outcome(item, error=str(error))
    except Exception as fault:
        frames = traceback.extract_tb(fault.__traceback__)[: -_FRAMES_SHOWN - 1 : -1]
        places = "".join(f"\n  at {frame.filename}:{frame.lineno} in {frame.name}" for frame in frames)
        return Outcome(item, error=f"{item}: unexpected {type(fault).__name__}: {fault}{places}")
