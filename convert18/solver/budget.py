"""How much a search may do."""

from __future__ import annotations

import math
import time
from collections.abc import Iterator

_WORK_BETWEEN_CHECKS = 5_000
_BATCH = 50_000


class Exhausted(Exception):
    """The budget is spent."""


class Budget:
    """Seconds, or units of work that take about a microsecond each and are the same on every machine."""

    __slots__ = ("_deadline", "_left", "_until_check")

    def __init__(self, *, seconds: float = math.inf, work: float = math.inf) -> None:
        self._deadline = time.monotonic() + seconds
        self._left = work
        self._until_check = _WORK_BETWEEN_CHECKS

    def allow(self, work: int) -> None:
        """Grant some more work, whatever is left."""
        self._until_check = work

    def batches(self, routes: list[int]) -> Iterator[list[int]]:
        """A long list in parts, with a little work spent for each route."""
        for start in range(0, len(routes), _BATCH):
            batch = routes[start : start + _BATCH]
            self.spend(len(batch) // 6)
            yield batch

    def spend(self, work: int) -> None:
        self._until_check -= work
        if self._until_check < 0:
            self._left -= _WORK_BETWEEN_CHECKS - self._until_check
            self._until_check = _WORK_BETWEEN_CHECKS
            if self._left < 0 or time.monotonic() > self._deadline:
                raise Exhausted
