"""Which arrays and hashes are frozen. They are Python's own, and so cannot carry a flag."""

from dataclasses import dataclass
from typing import Any
from weakref import WeakValueDictionary


@dataclass(frozen=True, eq=False)
class Seal:
    """Its container is frozen for as long as the seal is kept. Holding the container stops its id being used again."""

    container: list[Any] | dict[Any, Any]
    class_name: str


SEALS: WeakValueDictionary[int, Seal] = WeakValueDictionary()
"""By the container's id."""
