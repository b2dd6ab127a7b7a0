"""Struct."""

from convert18.ruby.core.coerce import mapping, wrong_type
from convert18.ruby.core.kernel import CORE_CLASSES
from convert18.ruby.equality import equal
from convert18.ruby.errors import Unevaluable
from convert18.ruby.objects import Instance, Module, Native
from convert18.ruby.values import Block, Keywords, Symbol, Value, symbol, truthy


def _define_member(cls: Module, name: str) -> None:
    """A member is held without the @, since it is no instance variable."""
    cls.define(name, Native(lambda record: record.get(name)))
    cls.define(f"{name}=", Native(lambda record, value: record.set(name, value) or value))


def _not_supported(*_: Value) -> None:
    raise Unevaluable("this use of a Struct is not supported")


def new_struct(_: Module, block: Block | None, *arguments: Value) -> Module:
    members = list(arguments)
    options = dict(members.pop()) if isinstance(members[-1], dict) else {}
    keyword_init = options.pop(symbol("keyword_init"), None)
    if block or options:
        _not_supported()
    for member in members:
        if not isinstance(member, Symbol):
            raise wrong_type(member, "a symbol")

    def initialize(record: Instance, *args: Value) -> None:
        by_name = len(args) == 1 and isinstance(args[0], Keywords) if keyword_init is None else truthy(keyword_init)
        given = mapping(*args) if by_name and args else dict(zip(members[: len(args)], args, strict=True))
        if given.keys() - members:
            raise Unevaluable("the Struct has no such member")
        record.variables |= {member.name: given.get(member) for member in members}

    def fields(record: Instance) -> dict[Value, Value]:
        return {member: record.get(member.name) for member in members}

    def equals(own: Instance, other: Value) -> bool:
        return isinstance(other, Instance) and other.cls is own.cls and equal(fields(own), fields(other))

    cls = Module("", is_class=True)
    cls.included = [CORE_CLASSES["Struct"], CORE_CLASSES["Enumerable"]]
    cls.methods = {"initialize": Native(initialize), "to_h": Native(fields), "==": Native(equals)}
    cls.methods |= dict.fromkeys(("hash", "eql?", "to_a"), Native(_not_supported))
    for member in members:
        _define_member(cls, member.name)
    return cls
