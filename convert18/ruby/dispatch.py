"""Finding and calling the method for a receiver: the Ruby source's own first, then the core library's."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TypeVar

from convert18.ruby import values
from convert18.ruby.errors import DependsOnChance, Unevaluable
from convert18.ruby.limits import walk
from convert18.ruby.objects import Instance, Module
from convert18.ruby.values import Block, Enumerator, Value

Function = TypeVar("Function", bound=Callable[..., Value])

# These take no longer on a large receiver, or else pay for themselves.
_QUICK = frozenset(
    {"[]", "[]=", "<<", "push", "append", "pop", "first", "last", "size", "length", "empty?", "fetch", "dig", "store"}
    | {"key?", "has_key?", "include?", "member?", "delete", "count", "at"}
)
_NEEDS_BLOCK = frozenset({"tap", "proc", "chunk_while", "slice_when"})


class Table:
    """The core methods of one class: `function(receiver, *args)`, or `function(receiver, block, *args)`."""

    def __init__(self, name: str, *types: type, walks: bool = False) -> None:
        self._walks = walks
        self.name = name
        self.plain: dict[str, Callable[..., Value]] = {}
        self.with_block: dict[str, Callable[..., Value]] = {}
        TABLES.update(dict.fromkeys(types, self))

    def method(self, names: str) -> Callable[[Function], Function]:
        return self._registrar(self.plain, names)

    def block_method(self, names: str) -> Callable[[Function], Function]:
        return self._registrar(self.with_block, names)

    def add(self, methods: dict[str, Callable[..., Value]]) -> None:
        """Each key holds one or more names, with spaces between."""
        for names, function in methods.items():
            self.method(names)(function)

    def add_with_block(self, methods: dict[str, Callable[..., Value]]) -> None:
        for names, function in methods.items():
            self.block_method(names)(function)

    def borrow(self, other: "Table", convert: Callable[[Value], Value], names: Iterable[str] | None = None) -> None:
        """Answer what this class lacks with another's methods, on the converted receiver."""

        def adapted(function: Callable[..., Value]) -> Callable[..., Value]:
            def call(receiver: Value, *args: Value) -> Value:
                converted = convert(receiver)
                result = function(converted, *args)
                # `each` and its like hand back their receiver.
                return receiver if result is converted and isinstance(result, list) else result

            return call

        for own, theirs in ((self.plain, other.plain), (self.with_block, other.with_block)):
            for name in theirs.keys() if names is None else theirs.keys() & names:
                own.setdefault(name, adapted(theirs[name]))

    def __contains__(self, name: str) -> bool:
        return name in self.plain or name in self.with_block

    def _registrar(self, methods: dict[str, Callable[..., Value]], names: str) -> Callable[[Function], Function]:
        def register(function: Function) -> Function:
            for name in names.split():
                methods[name] = _metered(function) if self._walks and name not in _QUICK else function
            return function

        return register


def _metered(function: Callable[..., Value]) -> Callable[..., Value]:
    def call(*args: Value) -> Value:
        for value in args:
            walk(value)
        return function(*args)

    return call


TABLES: dict[type, Table] = {}
OBJECT = Table("Object")
NIL = Table("NilClass", type(None))
BOOLEAN = Table("Boolean", bool)
INTEGER = Table("Integer", int)
FLOAT = Table("Float", float)
STRING = Table("String", str, values.TracedText, walks=True)
SYMBOL = Table("Symbol", values.Symbol, values.TracedSymbol)
REGEXP = Table("Regexp", values.Regexp)
MATCH = Table("MatchData", re.Match)
ENUMERABLE = Table("Enumerable", walks=True)
ARRAY = Table("Array", list, walks=True)
HASH = Table("Hash", dict, values.DefaultHash, values.Keywords, walks=True)
RANGE = Table("Range", values.Range)
SET = Table("Set", values.Set)
ENUMERATOR = Table("Enumerator", Enumerator)
PROC = Table("Proc", values.Proc)
MODULE = Table("Module", Module)
KERNEL_FUNCTIONS = frozenset(
    {"raise", "fail", "loop", "proc", "format", "sprintf", "puts", "print", "warn", "rand"}
    | {"Array", "String", "Integer", "Float"}
)


def class_name(value: Value) -> str:
    if type(value) is bool:
        return "TrueClass" if value else "FalseClass"
    if table := TABLES.get(type(value)):
        return table.name
    return value.cls.name if isinstance(value, Instance) else OBJECT.name


def method_holder(receiver: Value) -> Module | None:
    """Where the receiver's methods from Ruby source are looked up."""
    if isinstance(receiver, Instance):
        return receiver.cls
    return receiver.singleton if isinstance(receiver, Module) else None


def check_visible(receiver: Value, name: str) -> None:
    """For a call from outside the receiver."""
    holder = method_holder(receiver)
    is_own = holder is not None and holder.find_method(name) is not None
    if holder.visibility_of(name) != "public" if holder and is_own else name in KERNEL_FUNCTIONS:
        raise Unevaluable(f"the method `{name}` is not public")


@lru_cache(maxsize=10_000)
def plain_methods(name: str) -> dict[type, Callable[..., Value]]:
    """By the receiver's type, the core method that a call of this name without a block is sure to reach."""
    found = {kind: (table if name in table else OBJECT).plain.get(name) for kind, table in TABLES.items()}
    return {kind: function for kind, function in found.items() if function and kind is not Module}


def send(receiver: Value, name: str, args: list[Value], block: Block | None = None) -> Value:
    table = TABLES.get(type(receiver), OBJECT)
    if table is OBJECT or table is MODULE:
        holder = receiver.cls if isinstance(receiver, Instance) else method_holder(receiver)
        if holder and (method := holder.find_method(name)):
            if table is MODULE:
                receiver.check_complete()
            return method.invoke(receiver, args, block)
    elif block is None:
        if function := table.plain.get(name):
            return function(receiver, *args)
    elif function := table.with_block.get(name):
        return function(receiver, block, *args)
    return send_to_core(receiver, name, args, block)


def send_to_core(receiver: Value, name: str, args: list[Value], block: Block | None) -> Value:
    table = TABLES.get(type(receiver), OBJECT)
    if type(receiver) is values.Chance:
        raise DependsOnChance
    methods = table if name in table else OBJECT
    plain, with_block = methods.plain.get(name), methods.with_block.get(name)
    if block is not None and with_block:
        return with_block(receiver, block, *args)
    if block is None and plain:
        return plain(receiver, *args)
    if block is None and with_block and name not in _NEEDS_BLOCK:
        return Enumerator(lambda later: with_block(receiver, later, *args), receiver, name)
    owner = receiver.name if isinstance(receiver, Module) else "nil" if receiver is None else class_name(receiver)
    raise Unevaluable(f"the method `{name}`{' with a block' if plain else ''} is not known for {owner}")
