"""Values that are built once and then compared by identity, whatever threads ask for them.

Two threads that miss in one of `functools`' caches each get an object of their own, and so does whoever asks after
an eviction. That suits only values of which any equal one will do. A plain table is filled by `setdefault`.
"""

from collections.abc import Callable, Hashable
from functools import cached_property, lru_cache, wraps
from threading import Lock
from typing import Any, ParamSpec, TypeVar, cast
from weakref import WeakValueDictionary

from typing_extensions import override

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")

_KEPT_UNUSED = 20_000


def interned(build: Callable[Arguments, Value], kept: int = _KEPT_UNUSED) -> Callable[Arguments, Value]:
    """Equal arguments give the same object, for as long as anything holds it. The latest few are `kept` besides."""
    alive: WeakValueDictionary[Hashable, Any] = WeakValueDictionary()
    lock = Lock()

    @lru_cache(maxsize=kept)
    @wraps(build)
    def the_one(*args: Any, **kwargs: Any) -> Any:
        built = build(*args, **kwargs)
        with lock:
            return alive.setdefault((args, *kwargs.items()), built)

    return cast("Callable[Arguments, Value]", the_one)


def interned_property(build: Callable[[Any], Value]) -> cached_property[Value]:
    """Threads that work it out at the same time all get the first to be finished."""
    return _FirstFinished(build)


class _FirstFinished(cached_property[Value]):
    @override
    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        return self if instance is None else vars(instance).setdefault(self.attrname, self.func(instance))
