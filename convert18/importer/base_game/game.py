"""A game that is being set up: the `self` of a title's methods."""

from collections.abc import Callable
from typing import Any

from typing_extensions import override

from convert18.importer.base_game.pieces import REPLACEABLE, Kind, standard_class
from convert18.importer.faults import Invalid
from convert18.ruby import DependsOnChance, Unevaluable
from convert18.ruby.dispatch import class_name, send
from convert18.ruby.objects import Instance, Module, Native, Unknown
from convert18.ruby.values import Chance, Set, Value, location_of

_MUTABLE = (list, dict, Instance, Chance, Set)
_ON_THE_TABLE = ("@turn", "@phase", "@depot", "@companies", "@corporations", "@minors", "@tiles", "@stock_market")


class StandIn(Native):
    """Our answer to a call for which upstream's base game needs its whole engine."""

    __slots__ = ()


class Game(Instance):
    """It notes what is read and written, so that each section is worked out only for the set-ups that it asks about."""

    def __init__(self, cls: Module) -> None:
        super().__init__(cls)
        self.steady_memos: set[str] = set()
        """Memos that it does not matter who worked out first. One that turns out to be mutable is dropped."""
        self.reads: dict[str, None] = {}
        self.writes: set[str] = set()
        self.on_read: Callable[[str], object] = len
        self.maybe_set: frozenset[str] = frozenset()
        """Variables that are unset here, but that code which was not run may have set."""
        self.only_data = True
        """Whether a title file can hold all that has been done."""
        self.notes: dict[str, Any] = {}
        self.draw: Callable[[], Value] = Chance

    @override
    def get(self, name: str) -> Value:
        if name in self.maybe_set and name not in self.variables:
            self._read(name)
            raise Unevaluable(f"{name} may be set by code that is not evaluated")
        return self._read(name)

    @override
    def get_memo(self, name: str) -> Value:
        return self.variables.get(name) if name in self.steady_memos else self._read(name)

    def _read(self, name: str) -> Value:
        if name not in self.writes and name not in self.reads:
            self.reads[name] = None
            self.on_read(name)
        value = self.variables.get(name)
        if type(value) is Unknown:
            raise value.raised()
        return value

    @override
    def set(self, name: str, value: Value) -> None:
        if isinstance(value, _MUTABLE):
            self.steady_memos.discard(name)
        self.writes.add(name)
        self.variables[name] = value

    def has_read_the_table(self) -> bool:
        """Whether what was read will change in play, so that asking again may give another answer."""
        return not self.reads.keys().isdisjoint(_ON_THE_TABLE)

    def call(self, name: str, *args: Value) -> Value:
        return send(self, name, list(args))

    def overrides(self, name: str) -> bool:
        """Whether the title has its own way to do something that has a stand-in."""
        return not isinstance(self.cls.find_method(name), StandIn)

    def constant(self, name: str) -> Value:
        return self.cls.constant(name)

    def player_count(self) -> int:
        return len(self.get("@players"))

    def class_of(self, kind: Kind) -> Module:
        """A title may name a class of its own for some kinds of piece."""
        cls: Module = (
            self.constant(f"{kind.name.upper()}_CLASS") if kind in REPLACEABLE else standard_class(self.cls, kind)
        )
        return cls

    def new(self, kind: Kind, *args: Value) -> Value:
        return send(self.class_of(kind), "new", list(args))

    def checked(self, value: Value, kind: type, what: str, near: Value = None) -> Any:
        """The value, if it has the type that the engine needs. `near` is something written beside it."""
        if type(value) is Chance:
            raise DependsOnChance
        if not isinstance(value, kind) or (type(value) is bool and kind is int):
            wanted = {list: "an array", dict: "a hash", int: "an integer", str: "a string"}.get(
                kind, "of its own class"
            )
            found = "nil" if value is None else class_name(value)
            raise Invalid(f"{what} must be {wanted}, not {found}", location_of(value) or location_of(near))
        return value

    def counted(self, value: Value, what: str, near: Value) -> int:
        if type(value) is not int or value < 0:
            self.checked(value, int, what, near)
            raise Invalid(f"{what} is negative", location_of(near))
        return value

    def hashes(self, hook: str, what: str) -> list[dict[Any, Value]]:
        return [self.checked(item, dict, f"each of {what}") for item in self.checked(self.call(hook), list, what)]
