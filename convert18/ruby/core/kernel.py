"""What every object can do, and nil, the booleans and procs."""

import copy
import json
from functools import cache
from pathlib import Path

from convert18.ruby.core import hashes
from convert18.ruby.core.coerce import name_of, number, splat, string
from convert18.ruby.dispatch import BOOLEAN, NIL, OBJECT, PROC, TABLES, class_name, method_holder, send
from convert18.ruby.equality import compare, equal, to_key
from convert18.ruby.errors import Raised, Unevaluable
from convert18.ruby.limits import spend
from convert18.ruby.objects import Holder, Instance, Module
from convert18.ruby.text import format_text, inspect, to_s
from convert18.ruby.values import Block, Chance, Proc, Set, Value, truthy

CORE_KINDS = {
    "Integer": ("Numeric", "Comparable"),
    "Float": ("Numeric", "Comparable"),
    "String": ("Comparable",),
    "Symbol": ("Comparable",),
    **dict.fromkeys(("Array", "Hash", "Range", "Set", "Enumerator"), ("Enumerable",)),
    **dict.fromkeys(("NilClass", "TrueClass", "FalseClass", "Regexp", "Proc", "Module"), ()),
}
# They have no state, so every evaluation shares them. Ruby source may not reopen them.
CORE_CLASSES = {
    name: Module(name, is_class=True) for name in (*CORE_KINDS, "Numeric", "Comparable", "Enumerable", "Math", "Struct")
}


@OBJECT.method("class")
def class_of(value: Value) -> Module:
    return value.cls if isinstance(value, Instance) else CORE_CLASSES[class_name(value)]


@OBJECT.method("is_a? kind_of?")
def is_a(value: Value, kind: Module) -> bool:
    if isinstance(value, Instance) and kind in value.cls.ancestors:
        return True
    own = class_name(value)
    return kind.name in (own, "Object") or kind.name in CORE_KINDS.get(own, ())


@OBJECT.method("dup clone")
def duplicate(value: Value) -> Value:
    if isinstance(value, dict):
        return hashes.duplicate(value)
    if isinstance(value, Instance):
        twin = copy.copy(value)
        twin.variables = dict(value.variables)
        return twin
    if isinstance(value, Set):
        return Set(dict(value.members))
    return list(value) if isinstance(value, list) else value


@OBJECT.method("respond_to?")
def responds_to(value: Value, name: Value, _private_too: Value = False) -> bool:
    wanted, holder, core = name_of(name), method_holder(value), _ruby_method_names()
    if wanted in core["Object"]:
        return True
    if holder is not None:
        return wanted in TABLES.get(type(value), OBJECT) or holder.find_method(wanted) is not None
    if type(value) not in TABLES:
        raise Unevaluable(f"whether {class_name(value)} has `{wanted}` is not known")
    return wanted in core[class_name(value)]


@cache
def _ruby_method_names() -> dict[str, set[str]]:
    """All the public methods of Ruby 3.4's core classes, of which this package has only some."""
    listed = json.loads(Path(__file__).with_name("method_names.json").read_bytes())
    return {cls: set(names.split()) for cls, names in listed.items()}


@OBJECT.method("raise fail")
def raise_error(_: Value, what: Value = "unhandled exception", message: Value = None) -> None:
    if isinstance(what, Instance):
        what, message = what.cls, what.variables.get("@message")
    error = Raised(to_s(what if message is None else message))
    if isinstance(what, Module):
        error.error_class = what.name
    raise error


@OBJECT.block_method("loop")
def loop(_: Value, block: Block) -> None:
    while True:
        spend(1)
        block()


@OBJECT.block_method("tap")
def tap(value: Value, block: Block) -> Value:
    block(value)
    return value


def _set_variable(holder: Holder, name: Value, value: Value) -> Value:
    holder.set(name_of(name), value)
    return value


def _never_run(*_: Value) -> None:
    raise Unevaluable("this would reach outside the source, and is never run")


OBJECT.add(
    {
        "== ===": equal,
        "!=": lambda left, right: not equal(left, right),
        "eql?": lambda left, right: to_key(left) == to_key(right),
        "<=>": compare,
        "!": lambda value: not truthy(value),
        "nil?": lambda value: value is None,
        "freeze itself": lambda value: value,
        "to_s": to_s,
        "inspect": inspect,
        "instance_of?": lambda value, kind: class_of(value) is kind,
        "send __send__ public_send": lambda value, name, *args: send(value, name_of(name), list(args)),
        "method": lambda value, name: Proc(lambda *args: send(value, name_of(name), list(args))),
        "instance_variable_get": lambda holder, name: holder.get(name_of(name)),
        "instance_variable_set": _set_variable,
        "format sprintf": lambda _, template, *args: format_text(string(template), list(args)),
        "Array": lambda _, value: splat(value),
        "String": lambda _, value: to_s(value),
        "Integer": lambda _, value: int(value, 0) if isinstance(value, str) else int(number(value)),
        "Float": lambda _, value: float(value if isinstance(value, str) else number(value)),
        "puts print warn": lambda *_: None,
        "rand": lambda *_: Chance(),
        "system exec spawn fork eval open load exit abort sleep": _never_run,
    }
)
OBJECT.add_with_block(
    {
        "then yield_self": lambda value, block: block(value),
        "send __send__ public_send": lambda value, block, name, *args: send(value, name_of(name), list(args), block),
        "proc": lambda _, block: Proc(block),
    }
)
NIL.add(
    {
        "to_a": lambda _: [],
        "to_h": lambda _: {},
        "to_i": lambda _: 0,
        "to_f": lambda _: 0.0,
        "=~": lambda *_: None,
    }
)
for _table in (NIL, BOOLEAN):
    _table.add(
        {
            "&": lambda left, right: truthy(left) and truthy(right),
            "|": lambda left, right: truthy(left) or truthy(right),
            "^": lambda left, right: truthy(left) != truthy(right),
        }
    )
PROC.add({"call [] yield ===": lambda proc, *args: proc(*args), "to_proc": lambda proc: proc})
