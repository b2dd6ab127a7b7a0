"""Module and Class, the constructors of the core classes, and the top level."""

import math
from collections.abc import Callable

from convert18.ruby.core import arrays, enumerable, sets
from convert18.ruby.core.coerce import array, collection, count, name_of, number, string, wrong_type
from convert18.ruby.core.kernel import CORE_CLASSES, is_a, is_core, ruby_names
from convert18.ruby.core.ranges import make_range
from convert18.ruby.core.structs import new_struct
from convert18.ruby.dispatch import MODULE
from convert18.ruby.errors import Unevaluable
from convert18.ruby.limits import reserve
from convert18.ruby.objects import MISSING, Instance, Module, Native, find_constant
from convert18.ruby.patterns import make_regexp
from convert18.ruby.values import Block, DefaultHash, Keywords, Set, Value, symbol, truthy

# Ruby calls these unasked, and this interpreter does not.
_UNHEEDED_HOOKS = (
    *("!", "to_ary", "to_str", "to_hash", "coerce", "respond_to_missing?"),
    *("initialize_copy", "initialize_dup", "initialize_clone"),
)


def _module(value: Value) -> Module:
    if not isinstance(value, Module):
        raise wrong_type(value, "a module")
    return value


def _open(module: Module) -> Module:
    if is_core(module):
        raise Unevaluable(f"changing or looking into the core class {module.name} is not supported")
    return module


def _check_hooks(cls: Module) -> None:
    for name in _UNHEEDED_HOOKS:
        if (method := cls.find_method(name)) and method.span:
            raise Unevaluable(f"objects that define `{name}` are not supported", method.span.location)
    if cls.find_method("each") and CORE_CLASSES["Enumerable"] in cls.ancestors:
        raise Unevaluable("objects that include Enumerable are not supported")


@MODULE.block_method("new")
def new(cls: Module, block: Block | None, *args: Value) -> Instance:
    if not _open(cls).is_class:
        raise Unevaluable(f"{cls.name} is a module, so it has no instances")
    if cls.spans or cls.superclass:
        cls.check_complete()
        _check_hooks(cls)
    instance = cls.allocate(cls)
    if initialize := cls.find_method("initialize"):
        initialize.invoke(instance, list(args), block)
    elif args and all(module.spans for module in cls.ancestors):
        raise Unevaluable(f"wrong number of arguments (given {len(args)}, expected 0)")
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
        module.define(f"{name}=", Native(lambda holder, value: holder.set(variable, value) or value))


def _attributes(*, reads: bool, writes: bool) -> Callable[..., list[Value]]:
    def define(module: Module, *names: Value) -> list[Value]:
        for name in names:
            define_attribute(_open(module), name_of(name), reads=reads, writes=writes)
        return [symbol(name_of(name) + sign) for name in names for sign in [""] * reads + ["="] * writes]

    return define


@MODULE.method("alias_method")
def alias_method(module: Module, new_name: Value, old_name: Value) -> None:
    method = module.find_method(name_of(old_name))
    if method is None:
        raise Unevaluable(f"there is no method `{name_of(old_name)}` to give another name")
    _open(module).define(name_of(new_name), method)
    module.visibility[name_of(new_name)] = module.visibility_of(name_of(old_name))


@MODULE.method("module_function")
def module_function(module: Module, *names: Value) -> None:
    if not names:
        _open(module).next_visibility = "module_function"
    for name in map(name_of, names):
        _open(module).singleton.define(name, module.methods[name])


def _visibility(level: str) -> Callable[..., None]:
    def mark(module: Module, *names: Value) -> None:
        if not names:
            _open(module).next_visibility = level
        _open(module).visibility |= dict.fromkeys(map(name_of, arrays.flatten(list(names))), level)

    return mark


def is_defined(name: str, nesting: tuple[Module, ...], *, lexical: bool) -> bool:
    if find_constant(name, nesting, lexical=lexical) is not MISSING:
        return True
    if is_core(nesting[0]) or name in ruby_names()["constants"]:
        raise Unevaluable(f"whether {name} is defined is not known")
    return False


@MODULE.method("const_defined?")
def has_constant(module: Module, name: Value) -> bool:
    if not name_of(name).isidentifier() or not name_of(name)[0].isupper():
        raise Unevaluable(f"{name_of(name)} is not the name of one constant")
    return name_of(name) in module.nesting[-1].constants or is_defined(name_of(name), (module,), lexical=False)


@MODULE.method("method_defined?")
def has_method(module: Module, name: Value) -> bool:
    if module.find_method(name_of(name)):
        return module.visibility_of(name_of(name)) != "private"
    for ancestor in module.ancestors:
        _open(ancestor)
    return module.is_class and name_of(name) in ruby_names()["Object"]


@MODULE.method("superclass")
def superclass(module: Module) -> Module:
    if module.superclass is None and not (module.is_class and module.spans):
        raise Unevaluable(f"the superclass of {module.name} is not known")
    return module.superclass or module.nesting[-1]


@MODULE.method("constants")
def constants(module: Module, inherited: Value = True) -> list[Value]:
    holders = _open(module).ancestors if truthy(inherited) else [_open(module)]
    names = (name for holder in holders for name in holder.constants if name not in holder.private_constants)
    return [symbol(name) for name in dict.fromkeys(names)]


MODULE.add(
    {
        "new": lambda cls, *args: new(cls, None, *args),
        "name": lambda module: module.name or None,
        "===": lambda module, value: is_a(value, module),
        "include?": lambda module, mixin: _module(mixin) is not module and mixin in _open(module).ancestors,
        "include": _mixer(Module.include, "included"),
        "prepend": _mixer(Module.prepend, "prepended"),
        "extend": _mixer(lambda module, mixin: module.singleton.include(mixin), "extended"),
        "attr_reader": _attributes(reads=True, writes=False),
        "attr_writer": _attributes(reads=False, writes=True),
        "attr_accessor": _attributes(reads=True, writes=True),
        **{level: _visibility(level) for level in ("private", "public", "protected")},
        "private_class_method": lambda module, *names: _visibility("private")(_open(module).singleton, list(names)),
        "private_constant": lambda module, *names: _open(module).private_constants.update(map(name_of, names)),
        "const_get": lambda module, name: module.constant(name_of(name)),
        "const_set": lambda module, name, value: _open(module).set_constant(name_of(name), value),
    }
)


def _new_array(_: Module, block: Block | None, size: Value = 0, filler: Value = None) -> list[Value]:
    if isinstance(size, list) and filler is None:
        return list(array(size))
    reserve(count(size))
    return [block(index) if block else filler for index in range(count(size))]


def _new_hash(_: Module, block: Block | None, default: Value = None) -> DefaultHash:
    if isinstance(default, Keywords) or (block and default is not None):
        raise Unevaluable("`Hash.new` cannot take these arguments")
    entries = DefaultHash()
    entries.default, entries.fill = default, block
    return entries


def _hash_from(_: Module, *args: Value) -> Value:
    if len(args) == 1:
        return dict(args[0]) if isinstance(args[0], dict) else enumerable.to_h(array(args[0]))
    return enumerable.to_h([list(pair) for pair in zip(args[::2], args[1::2], strict=True)])


def _new_set(_: Module, block: Block | None, items: Value = None) -> Set:
    members = [] if items is None else collection(items)
    return Set(sets.keys_of([block(item) for item in members] if block else members))


for _class, _name, _method in (
    ("Array", "new", Native(_new_array, takes_block=True)),
    ("Array", "[]", Native(lambda _, *items: list(items))),
    ("Hash", "new", Native(_new_hash, takes_block=True)),
    ("Hash", "[]", Native(_hash_from)),
    ("Set", "new", Native(_new_set, takes_block=True)),
    ("Set", "[]", Native(lambda _, *items: Set(sets.keys_of(list(items))))),
    ("Range", "new", Native(lambda _, first, last, exclusive=False: make_range(first, last, truthy(exclusive)))),
    ("Regexp", "new", Native(lambda _, source: make_regexp(string(source)))),
    ("Struct", "new", Native(new_struct, takes_block=True)),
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
