"""Ruby's values. nil, booleans, numbers, strings, arrays and hashes are Python's own; the rest are here."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from typing_extensions import override

from convert18.ruby.errors import DependsOnChance, Location
from convert18.ruby.limits import spend

Value: TypeAlias = Any
Block: TypeAlias = Callable[..., Value]


class Symbol:
    """Interned by `symbol`, so that it hashes and compares at the speed of an identity."""

    __slots__ = ("name",)

    def __init__(self, name: str) -> None:
        self.name = name

    @override
    def __repr__(self) -> str:
        return f":{self.name}"


_SYMBOLS: dict[str, Symbol] = {}


def symbol(name: str) -> Symbol:
    return _SYMBOLS.get(name) or _SYMBOLS.setdefault(name, Symbol(str(name)))


class TracedText(str):
    """A string that remembers where it was written."""

    location: Location
    was_symbol = False


class TracedSymbol(Symbol):
    """A symbol that remembers where it was written."""

    __slots__ = ("location",)
    location: Location

    @override
    def __hash__(self) -> int:
        return object.__hash__(symbol(self.name))

    @override
    def __eq__(self, other: object) -> bool:
        return isinstance(other, Symbol) and other.name == self.name


def traced(value: str | Symbol, location: Location) -> TracedText | TracedSymbol:
    copy = TracedText(value) if isinstance(value, str) else TracedSymbol(value.name)
    copy.location = location
    return copy


def location_of(value: Value) -> Location | None:
    """Where a string or symbol was written, if its source was read with tracing."""
    return value.location if isinstance(value, TracedText | TracedSymbol) else None


class Keywords(dict[Any, Any]):
    """The keyword arguments at the end of a call."""


class ArrayKey(tuple[Any, ...]):
    """An array as a hash's key. As in Ruby, the array may be changed later, and the hash then shows that."""

    array: list[Value]
    digest: int

    @override
    def __hash__(self) -> int:
        return self.digest

    @override
    def __eq__(self, other: object) -> bool:
        """A key whose array has been changed since is no longer found."""
        spend(1 + len(self) // 4)
        return (
            type(other) is ArrayKey
            and tuple.__eq__(self, other)
            and len(self.array) == len(other.array)
            and all(a == b for a, b in zip(self.array, other.array, strict=True) if isinstance(a, str | int | Symbol))
        )


class DefaultHash(dict[Any, Any]):
    """A hash made by `Hash.new` with a default or a block."""

    default: Value = None
    fill: Block | None = None


@dataclass(frozen=True, slots=True)
class Range:
    first: Value
    last: Value
    exclusive: bool = False


@dataclass(slots=True, eq=False)
class Set:
    members: dict[Any, None]


@dataclass(frozen=True, slots=True)
class Regexp:
    source: str
    pattern: re.Pattern[str] = field(compare=False)
    options: str
    ways: int
    repeats: int
    """With `ways`, what bounds the work of a match."""
    has_boundaries: bool


@dataclass(slots=True, eq=False)
class Enumerator:
    """An iteration that has not been given its block yet."""

    run: Callable[[Block], Value]
    receiver: Value = None
    method_name: str = ""


@dataclass(slots=True, eq=False)
class Proc:
    """A block held as a value. `method_name` is set for one made by `&:name`."""

    call: Block
    method_name: str | None = None

    def __call__(self, *args: Value) -> Value:
        return self.call(*args)


class Chance:
    """A value drawn at random. It can be moved about and can key a sort, but any look at it raises.

    A shuffle gives an array of these, each standing for a different one of the items in `pool`.
    """

    def __init__(self, pool: list[Value] | None = None) -> None:
        self.pool = pool

    @override
    def __eq__(self, other: object) -> bool:
        raise DependsOnChance

    @override
    def __hash__(self) -> int:
        raise DependsOnChance


def unshuffled(items: list[Value]) -> list[Value]:
    """What an array holds, in the order from before any shuffle. Raises unless it has all of what was shuffled."""
    draws: dict[int, list[Chance]] = {}
    for item in items:
        if type(item) is Chance:
            draws.setdefault(id(item.pool), []).append(item)
    if any(not len(drawn) == len(set(map(id, drawn))) == len(drawn[0].pool or ()) for drawn in draws.values()):
        raise DependsOnChance
    pools = {key: iter(drawn[0].pool or ()) for key, drawn in draws.items()}
    return [next(pools[id(item.pool)]) if type(item) is Chance else item for item in items]


def is_array(value: Value) -> bool:
    if type(value) is Chance and any(type(item) is list for item in value.pool or ()):
        raise DependsOnChance
    return type(value) is list


def truthy(value: Value) -> bool:
    return value is not None and value is not False
