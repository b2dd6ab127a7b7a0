"""Module and Class, the constructors of the core classes, and the top level."""

import math
from collections.abc import Callable

from convert18.ruby.core import enumerable, sets
from convert18.ruby.core.coerce import array, count, name_of, number, string, wrong_type
from convert18.ruby.core.kernel import CORE_CLASSES, is_a
from convert18.ruby.dispatch import MODULE, send
from convert18.ruby.errors import Unevaluable
from convert18.ruby.limits import reserve
from convert18.ruby.objects import MISSING, Instance, Module, Native, find_constant
from convert18.ruby.text import make_regexp
from convert18.ruby.values import Block, DefaultHash, Keywords, Range, Set, Value, symbol


def _module(value: Value) -> Module:
    if not isinstance(value, Module):
        raise wrong_type(value, "a module")
    return value


def _open(module: Module) -> Module:
    if CORE_CLASSES.get(module.name) is module:
        raise Unevaluable(f"changing the core class {module.name} is not supported")
    return module


@MODULE.block_method("new")
def new(cls: Module, block: Block | None, *args: Value) -> Instance:
    if not _open(cls).is_class:
        raise Unevaluable(f"{cls.name} is a module, so it has no instances")
    instance = cls.allocate(cls)
    if initialize := cls.find_method("initialize"):
        initialize.invoke(instance, list(args), block)
    return instance


def _mixer(mix: Callable[[Module, Module], None], hook: str) -> Callable[..., Module]:
    def mix_in(module: Module, *mixins: Value) -> Module:
        for mixin in map(_module, reversed(mixins)):
            mix(_open(module), mixin)
            if callback := mixin.singleton.find_method(hook):
                callback.invoke(mixin, [module], None)
        return module

    return mix_in


def define_attribute(module: Module, name: str, *, reads: bool = True, writes: bool = True) -> None:
    variable = f"@{name}"
    if reads:
        module.define(name, Native(lambda holder: holder.get(variable)))
    if writes:
        module.define(f"{name}=", Native(lambda holder, value: holder.set(variable, value)))


def _attributes(*, reads: bool, writes: bool) -> Callable[..., None]:
    def define(module: Module, *names: Value) -> None:
        for name in names:
            define_attribute(_open(module), name_of(name), reads=reads, writes=writes)

    return define


@MODULE.method("alias_method")
def alias_method(module: Module, new_name: Value, old_name: Value) -> None:
    method = module.find_method(name_of(old_name))
    if method is None:
        raise Unevaluable(f"there is no method `{name_of(old_name)}` to give another name")
    _open(module).define(name_of(new_name), method)


@MODULE.method("module_function")
def module_function(module: Module, *names: Value) -> None:
    _open(module).shares_methods |= not names
    for name in map(name_of, names):
        module.singleton.define(name, module.methods[name])


@MODULE.method("constants")
def constants(module: Module, inherited: Value = True) -> list[Value]:
    holders = module.ancestors if inherited else [module]
    return [symbol(name) for name in dict.fromkeys(name for holder in holders for name in holder.constants)]


MODULE.add(
    {
        "new": lambda cls, *args: new(cls, None, *args),
        "name": lambda module: module.name,
        "superclass": lambda module: module.superclass,
        "===": lambda module, value: is_a(value, module),
        "include?": lambda module, mixin: mixin in module.ancestors,
        "include": _mixer(Module.include, "included"),
        "prepend": _mixer(Module.prepend, "prepended"),
        "extend": _mixer(lambda module, mixin: module.singleton.include(mixin), "extended"),
        "attr_reader": _attributes(reads=True, writes=False),
        "attr_writer": _attributes(reads=False, writes=True),
        "attr_accessor": _attributes(reads=True, writes=True),
        "private public protected private_constant private_class_method": lambda *_: None,
        "const_get": lambda module, name: module.constant(name_of(name)),
        "const_set": lambda module, name, value: _open(module).set_constant(name_of(name), value),
        "const_defined?": lambda module, name: find_constant(name_of(name), (module,), lexical=False) is not MISSING,
        "method_defined?": lambda module, name: module.find_method(name_of(name)) is not None,
    }
)


def _new_array(_: Module, block: Block | None, size: Value = 0, filler: Value = None) -> list[Value]:
    if isinstance(size, list):
        return list(array(size))
    reserve(count(size))
    return [block(index) if block else filler for index in range(count(size))]


def _new_hash(_: Module, block: Block | None, default: Value = None) -> DefaultHash:
    entries = DefaultHash()
    entries.default, entries.fill = default, block
    return entries


def _hash_from(_: Module, *args: Value) -> Value:
    if len(args) == 1:
        return dict(send(args[0], "to_h", []))
    return enumerable.to_h([list(pair) for pair in zip(args[::2], args[1::2], strict=True)])


def _new_struct(_: Module, *members: Value) -> Module:
    names = [name_of(member) for member in members if not isinstance(member, Keywords)]

    def initialize(record: Instance, *args: Value) -> None:
        by_name = len(args) == 1 and isinstance(args[0], Keywords)
        given = {name_of(k): v for k, v in args[0].items()} if by_name else dict(zip(names, args, strict=False))
        record.variables = {f"@{name}": given.get(name) for name in names}

    def fields(record: Instance) -> dict[Value, Value]:
        return {symbol(name): record.get(f"@{name}") for name in names}

    cls = Module("Struct", is_class=True)
    for name in names:
        define_attribute(cls, name)
    cls.define("initialize", Native(initialize))
    cls.define("to_h", Native(fields))
    cls.define("==", Native(lambda own, other: is_a(other, cls) and send(fields(own), "==", [fields(other)])))
    return cls


for _class, _name, _method in (
    ("Array", "new", Native(_new_array, takes_block=True)),
    ("Array", "[]", Native(lambda _, *items: list(items))),
    ("Hash", "new", Native(_new_hash, takes_block=True)),
    ("Hash", "[]", Native(_hash_from)),
    ("Set", "new", Native(lambda _, items=None: Set(sets.keys_of(items)))),
    ("Set", "[]", Native(lambda _, *items: Set(sets.keys_of(list(items))))),
    ("Range", "new", Native(lambda _, first, last, exclusive=False: Range(first, last, exclusive))),
    ("Regexp", "new", Native(lambda _, source: make_regexp(string(source)))),
    ("Struct", "new", Native(_new_struct)),
    ("Math", "sqrt", Native(lambda _, value: math.sqrt(number(value)))),
):
    CORE_CLASSES[_class].singleton.define(_name, _method)
CORE_CLASSES["Float"].constants["INFINITY"] = math.inf
CORE_CLASSES["Math"].constants["PI"] = math.pi


def top_level() -> Module:
    """A new `Object`, holding the core classes."""
    root = Module("Object", is_class=True)
    root.constants.update(CORE_CLASSES, Object=root, RUBY_ENGINE="ruby")
    error = root.nested("StandardError", is_class=True)
    error.define("initialize", Native(lambda instance, message=None: instance.set("@message", message)))
    for name in ("RuntimeError", "ArgumentError", "NotImplementedError"):
        root.nested(name, is_class=True, superclass=error)
    return root
