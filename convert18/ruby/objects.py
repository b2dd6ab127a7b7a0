"""Modules, classes, instances and methods, with Ruby's order of lookup."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from typing_extensions import override

from convert18.ruby.errors import Location, Unevaluable
from convert18.ruby.freezing import Seal
from convert18.ruby.limits import meter, touch
from convert18.ruby.source import Span
from convert18.ruby.values import Block, Value

MISSING: Any = object()


@dataclass(frozen=True, slots=True)
class Unknown:
    """Stands in for a constant or instance variable that could not be evaluated. Reading it raises."""

    fault: Unevaluable

    def raised(self) -> Unevaluable:
        return type(self.fault)(self.fault.reason, self.fault.location)


class Method(Protocol):
    @property
    def span(self) -> Span | None:
        """Its source, or None for a method written in Python."""

    def invoke(self, receiver: Value, args: list[Value], block: Block | None) -> Value: ...


@dataclass(frozen=True, slots=True)
class Native:
    """A method written in Python, as `function(receiver, *args)`. One that takes a block has it second."""

    function: Callable[..., Value]
    takes_block: bool = False
    span: None = None

    def invoke(self, receiver: Value, args: list[Value], block: Block | None) -> Value:
        return self.function(receiver, block, *args) if self.takes_block else self.function(receiver, *args)


class Holder:
    """Anything that has instance variables."""

    def __init__(self) -> None:
        self.variables: dict[str, Value] = {}

    def get(self, name: str) -> Value:
        value = self.variables.get(name)
        if type(value) is Unknown:
            raise value.raised()
        return value

    def get_memo(self, name: str) -> Value:
        """The read in `@name ||= ...`, which expects that the variable may be unset."""
        return self.get(name)

    def set(self, name: str, value: Value) -> None:
        touch(self.variables)[name] = value


class Instance(Holder):
    def __init__(self, cls: "Module") -> None:
        self.variables = {}
        self.cls = cls


# Any change to any module's mixins ends every cached list of ancestors, and one to its methods every cached lookup too.
# They are not attributes of Module, since Python drops all that it knows about a class whenever one is assigned.
@dataclass(slots=True)
class _Changes:
    to_mixins: int = 0
    to_lookups: int = 0

    def note_mixin(self) -> None:
        self.to_mixins += 1
        self.to_lookups += 1


_changes = _Changes()


class Module(Holder):
    """A Ruby module or class."""

    def __init__(self, name: str, *, is_class: bool = False, superclass: "Module | None" = None) -> None:
        super().__init__()
        self.name = name
        self.is_class = is_class
        self.superclass = superclass
        self.constants: dict[str, Value] = {}
        self.constant_locations: dict[str, Location] = {}
        self.resolved: dict[tuple[str, object], Value] = {}
        self.methods: dict[str, Method] = {}
        self.spans: list[Span] = []
        self.nesting: tuple[Module, ...] = (self,)
        self.faults: list[Unevaluable] = []
        self.included: list[Module] = []
        self.prepended: list[Module] = []
        self.allocate: Callable[[Module], Instance] = superclass.allocate if superclass else Instance
        self.autoload: Callable[[str], None] | None = None
        self.seals: list[Seal] = []
        """At the top level, what has been frozen in this world."""
        self.next_visibility = "public"
        """What a bare `private` or `module_function` has asked for the methods that follow."""
        self.visibility: dict[str, str] = {}
        self.private_constants: set[str] = set()
        self._singleton: Module | None = None
        self._ancestors: list[Module] = []
        self._found: dict[str, Method | None] = {}
        self._ancestors_at = self._found_at = -1

    @override
    def __repr__(self) -> str:
        return self.name

    @property
    def singleton(self) -> "Module":
        """The holder of `def self.` methods and of what `extend` adds."""
        if self._singleton is None:
            self._singleton = Module(self.name, superclass=self.superclass.singleton if self.superclass else None)
        return self._singleton

    @property
    def ancestors(self) -> list["Module"]:
        if self._ancestors_at != _changes.to_mixins:
            inherited = self.superclass.ancestors if self.superclass else []
            self._ancestors = [*self.prepended, self, *self.included, *inherited]
            self._ancestors_at = _changes.to_mixins
        return self._ancestors

    def include(self, module: "Module") -> None:
        """Mix in behind this module, leaving in place whatever is an ancestor already."""
        position = 0
        present = self.ancestors
        for mixin in module.ancestors:
            if mixin in self.included:
                position = self.included.index(mixin) + 1
            elif mixin not in present:
                self.included.insert(position, mixin)
                position += 1
        _changes.note_mixin()

    def prepend(self, module: "Module") -> None:
        self.prepended[:0] = [mixin for mixin in module.ancestors if mixin not in self.prepended]
        _changes.note_mixin()

    def define(self, name: str, method: Method) -> None:
        self.methods[name] = method
        self.visibility[name] = "private" if self.next_visibility == "module_function" else self.next_visibility
        _changes.to_lookups += 1

    def find_method(self, name: str) -> Method | None:
        if self._found_at != _changes.to_lookups:
            self._found, self._found_at = {}, _changes.to_lookups
        elif name in self._found:
            return self._found[name]
        method = next((module.methods[name] for module in self.ancestors if name in module.methods), None)
        self._found[name] = method
        return method

    def visibility_of(self, name: str) -> str:
        for module in self.ancestors:
            if name in module.methods or name in module.visibility:
                return module.visibility.get(name, "public")
        return "public"

    def check_complete(self) -> None:
        """A statement of its body that failed might have changed any of its constants and methods."""
        for module in self.ancestors:
            if module.faults and module.name != "Object":
                raise Unknown(module.faults[0]).raised()

    def find_method_after(self, owner: "Module", name: str) -> Method | None:
        """What `super` reaches from a method of `owner`."""
        ancestors = self.ancestors
        later = ancestors[ancestors.index(owner) + 1 :] if owner in ancestors else []
        return next((module.methods[name] for module in later if name in module.methods), None)

    def owner_of(self, constant: str) -> "Module | None":
        for module in self.ancestors:
            if constant in module.constants:
                return module
        return None

    def constant(self, name: str) -> Value:
        """`Module::NAME`."""
        return look_up(name, (self,), lexical=False)

    def set_constant(self, name: str, value: Value, location: Location | None = None) -> None:
        if meter.journal is not None:
            raise Unevaluable("a constant cannot be assigned here")
        self.constants[name] = value
        if isinstance(value, Module) and not value.name:
            value.name = self._path_to(name)
        if location:
            self.constant_locations[name] = location

    def nested(self, name: str, *, is_class: bool = False, superclass: "Module | None" = None) -> "Module":
        """Define a module or class inside this one."""
        self.constants[name] = module = Module(self._path_to(name), is_class=is_class, superclass=superclass)
        return module

    def _path_to(self, name: str) -> str:
        return name if self.name == "Object" else f"{self.name}::{name}"


def _owner(name: str, nesting: tuple[Module, ...], lexical: bool) -> Module | None:
    if not lexical:
        return nesting[0].owner_of(name)
    for module in nesting[:-1]:
        if name in module.constants:
            return module
    return nesting[0].owner_of(name) or nesting[-1].owner_of(name)


def find_constant(name: str, nesting: tuple[Module, ...], *, lexical: bool = True) -> Value:
    """The value, an Unknown or MISSING. `nesting` runs from the innermost module to the top level."""
    owner = _owner(name, nesting, lexical)
    for module in (nesting if lexical else nesting[0].nesting) if owner is None else ():
        if module.autoload:
            module.autoload(name)
            if owner := _owner(name, nesting, lexical):
                break
    if owner is None:
        return MISSING
    value = owner.constants[name]
    if owner.faults and not isinstance(value, Module):
        owner.check_complete()
    return value


def look_up(name: str, nesting: tuple[Module, ...], *, lexical: bool = True) -> Value:
    # No constant can be assigned in a trial, so there a search is made only once.
    journal, key = meter.journal, (name, nesting if lexical else None)
    value = MISSING if journal is None else nesting[0].resolved.get(key, MISSING)
    if value is MISSING:
        value = find_constant(name, nesting, lexical=lexical)
        if value is MISSING:
            raise Unevaluable(f"the constant {name if lexical else f'{nesting[0].name}::{name}'} is not defined")
        if journal is not None:
            nesting[0].resolved[key] = value
    if type(value) is Unknown:
        raise value.raised()
    if journal is not None:
        journal.constants_read.add(id(value))
    return value
