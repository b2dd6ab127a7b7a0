"""What every object can do, and nil, the booleans and procs."""

import copy
import json
from functools import cache
from pathlib import Path

from convert18.ruby.core import hashes, numbers
from convert18.ruby.core.coerce import name_of, splat, string, wrong_type
from convert18.ruby.dispatch import BOOLEAN, NIL, OBJECT, PROC, check_visible, class_name, method_holder, send
from convert18.ruby.equality import compare, equal, to_key
from convert18.ruby.errors import Raised, Unevaluable
from convert18.ruby.freezing import SEALS
from convert18.ruby.limits import seal, spend, walk
from convert18.ruby.objects import Holder, Instance, Module
from convert18.ruby.text import format_text, inspect, to_s
from convert18.ruby.values import Block, Chance, Enumerator, Proc, Set, Symbol, Value, symbol, truthy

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
    if isinstance(value, Enumerator | Module):
        raise Unevaluable(f"the class of this {class_name(value)} is not known")
    return value.cls if isinstance(value, Instance) else CORE_CLASSES[class_name(value)]


def is_core(module: Module) -> bool:
    return CORE_CLASSES.get(module.name) is module


@OBJECT.method("is_a? kind_of?")
def is_a(value: Value, kind: Module) -> bool:
    if not isinstance(kind, Module):
        raise wrong_type(kind, "a class or module")
    if isinstance(value, Holder) and (holder := method_holder(value)) and kind in holder.ancestors:
        return True
    own = class_name(value)
    return kind.name == "Object" or ((kind.name == own or kind.name in CORE_KINDS.get(own, ())) and is_core(kind))


@OBJECT.method("dup")
def duplicate(value: Value) -> Value:
    if isinstance(value, Proc | Module | Enumerator):
        raise Unevaluable(f"copying a {class_name(value)} is not supported")
    walk(_contents(value))
    if isinstance(value, dict):
        return hashes.duplicate(value)
    if isinstance(value, Instance):
        twin = copy.copy(value)
        twin.variables = dict(value.variables)
        return twin
    if isinstance(value, Set):
        return Set(dict(value.members))
    return list(value) if isinstance(value, list) else value


@OBJECT.method("clone")
def clone(value: Value, options: Value = None) -> Value:
    twin, frozen = duplicate(value), None if options is None else options[symbol("freeze")]
    return freeze(twin) if frozen or (frozen is None and id(_contents(value)) in SEALS) else twin


def _contents(value: Value) -> list[Value] | dict[Value, Value] | None:
    """What freezing a value keeps from changing."""
    if isinstance(value, list | dict):
        return value
    return value.members if isinstance(value, Set) else value.variables if isinstance(value, Instance) else None


@OBJECT.method("freeze")
def freeze(value: Value) -> Value:
    if isinstance(value, Module):
        raise Unevaluable("freezing a class or module is not supported")
    if (contents := _contents(value)) is not None:
        seal(contents, class_name(value))
    return value


@OBJECT.method("frozen?")
def is_frozen(value: Value) -> bool:
    if (contents := _contents(value)) is not None:
        return id(contents) in SEALS
    if value is not None and not isinstance(value, int | float | Symbol):
        raise Unevaluable(f"whether a {class_name(value)} is frozen is not known")
    return True


@OBJECT.method("respond_to?")
def responds_to(value: Value, name: Value, private_too: Value = False) -> bool:
    wanted, holder, core = name_of(name), method_holder(value), ruby_names()
    if holder is not None and holder.find_method(wanted):
        return truthy(private_too) or holder.visibility_of(wanted) == "public"
    if wanted in core["Object"] or (holder is None and wanted in core.get(class_name(value), ())):
        return True
    if isinstance(value, Module):
        is_known = wanted not in core["Class"] and not is_core(value)
    else:
        is_known = not any(map(is_core, holder.ancestors)) if holder else class_name(value) in core
    if not is_known or (truthy(private_too) and wanted in core["private"]):
        raise Unevaluable(f"whether {class_name(value)} has `{wanted}` is not known")
    return False


@cache
def ruby_names() -> dict[str, set[str]]:
    """The public methods of Ruby 3.4's core classes, Object's `private` ones, and the top level's `constants`."""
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


def _public_send(value: Value, block: Block | None, name: Value, *args: Value) -> Value:
    check_visible(value, name_of(name))
    return send(value, name_of(name), list(args), block)


def _method(value: Value, name: Value) -> Proc:
    if name_of(name) not in OBJECT and not responds_to(value, name, True):
        raise Unevaluable(f"{class_name(value)} has no method `{name_of(name)}`")
    return Proc(lambda *args: send(value, name_of(name), list(args)))


def _variable_name(name: Value) -> str:
    if not name_of(name).startswith("@"):
        raise Unevaluable("the name of an instance variable must start with @")
    return name_of(name)


def _set_variable(holder: Holder, name: Value, value: Value) -> Value:
    holder.set(_variable_name(name), value)
    return value


def _is_equal(left: Value, right: Value) -> bool:
    """Unlike a collection's test, this has NaN unequal to itself."""
    kind = type(left)
    if kind is Symbol is type(right):
        return left is right
    return equal(left, right) and (kind is not float or left == left)


def _is_unequal(left: Value, right: Value) -> bool:
    return not (truthy(send(left, "==", [right])) if isinstance(left, Holder) else _is_equal(left, right))


def _never_run(*_: Value) -> None:
    raise Unevaluable("this would reach outside the source, and is never run")


OBJECT.add(
    {
        "==": _is_equal,
        "===": lambda left, right: truthy(send(left, "==", [right])) or (left is right and type(left) is not float),
        "!=": _is_unequal,
        "eql?": lambda left, right: to_key(left) == to_key(right) and (type(left) is not float or left == left),
        "<=>": compare,
        "!": lambda value: not truthy(value),
        "nil?": lambda value: value is None,
        "itself": lambda value: value,
        "to_s": to_s,
        "inspect": inspect,
        "instance_of?": lambda value, kind: is_a(value, kind) and class_of(value) is kind,
        "send __send__": lambda value, name, *args: send(value, name_of(name), list(args)),
        "public_send": lambda value, name, *args: _public_send(value, None, name, *args),
        "method": _method,
        "instance_variable_get": lambda holder, name: holder.get(_variable_name(name)),
        "instance_variable_set": _set_variable,
        "format sprintf": lambda _, template, *args: format_text(string(template), list(args)),
        "Array": lambda _, value: splat(value),
        "String": lambda _, value: to_s(value),
        "Integer": lambda _, value: numbers.strict_integer(value),
        "Float": lambda _, value: numbers.strict_float(value),
        "puts print warn": lambda *_: None,
        "rand": lambda *_: Chance(),
        "system exec spawn fork eval open load exit abort sleep": _never_run,
    }
)
OBJECT.add_with_block(
    {
        "then yield_self": lambda value, block: block(value),
        "public_send": _public_send,
        "send __send__": lambda value, block, name, *args: send(value, name_of(name), list(args), block),
        "proc": lambda _, block: Proc(block),
    }
)
NIL.add(
    {
        "to_a": lambda _: [],
        "to_h": lambda _: {},
        "to_i": lambda _: 0,
        "to_f": lambda _: 0.0,
        "=~": lambda _, __: None,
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
