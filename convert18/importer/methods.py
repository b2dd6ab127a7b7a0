"""What can be told about a title's own methods without running them."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from functools import cached_property

from convert18.importer.loader import LoadedTitle
from convert18.ruby.syntax.definitions import RubyMethod

_CHANGED = re.compile(r"(@\w++)(?:\[[^\]\n]*\])*\s*(?:([-+*/|&]*)=(?![=~>])|<<|,[\s\w@,]*=[^=]|&?\.\w+!)")
_MEMO = re.compile(r"def \w+[?!]?\s+(@\w+) \|\|=")
_BUILT_NAME = re.compile(r'send\(\s*:?"([^"\n]*#\{[^"\n]*)"')
_STEADY_WORDS = ("@players", "@optional_rules", "players", "optional_rules", "two_player?")


class TitleMethods:
    def __init__(self, title: LoadedTitle) -> None:
        self.by_name: dict[str, list[RubyMethod]] = {}
        """The definitions that a call can reach: the nearest, and those that `super` leads on to."""
        self._standard = {*title.engine.base.methods, "send", "super"}
        closed: set[str] = set()
        for module in title.own_modules:
            for name, method in module.methods.items():
                if name in closed:
                    continue
                if isinstance(method, RubyMethod):
                    self.by_name.setdefault(name, []).append(method)
                if method.span is None or not method.span.mentions("super"):
                    closed.add(name)

    @cached_property
    def all(self) -> list[RubyMethod]:
        return [method for methods in self.by_name.values() for method in methods]

    def reachable(self, names: Iterable[str]) -> set[RubyMethod]:
        """These methods, and any that they name, however indirectly."""
        found: set[RubyMethod] = set()
        waiting = list(names)
        while waiting:
            for method in self.by_name.get(waiting.pop(), ()):
                if method not in found:
                    found.add(method)
                    waiting += method.span.words & self.by_name.keys()
                    waiting += self.built_names(method)
        return found

    def changed_near(self, run: Collection[object]) -> frozenset[str]:
        """The variables that these methods, and those that they name outright, might set on another path."""
        methods = [method for method in self.all if method in run]
        named = {word for method in methods for word in method.span.words} - {method.name for method in methods}
        return variables_changed({*methods, *self.reachable(named)})

    def steady_memos(self) -> set[str]:
        """The variables set only by `def name; @name ||= ...; end`, from nothing but the players and optional rules.

        Such a memo is the same whenever it is first worked out.
        """
        changes = Counter(name for method in self.all for name, _ in method.span.find_all(_CHANGED))
        memos = {found[1]: method for method in self.all if (found := _MEMO.match(method.span.code))}
        steady = set()
        for name, method in memos.items():
            words = {word for each in self.reachable([method.name]) for word in each.span.words}
            unsteady = (
                w for w in words - {name, *_STEADY_WORDS} if w[0] == "@" or w[0].isupper() or w in self._standard
            )
            if changes[name] == 1 and not any(unsteady):
                steady.add(name)
        return steady

    def built_names(self, method: RubyMethod) -> list[str]:
        """The methods that a name put together at run time, as in `send("map_#{name}_setup")`, may be."""
        if not (shapes := method.span.find_all(_BUILT_NAME)):
            return []
        patterns = (".*".join(map(re.escape, re.split(r"#\{.*?\}", shape)[:4])) for shape in shapes)
        return list(filter(re.compile("|".join(patterns)).fullmatch, self.by_name))


def variables_changed(methods: Iterable[RubyMethod], *, memos: bool = True) -> frozenset[str]:
    """The instance variables that these methods assign or add to. A memo is one that is set by `||=`."""
    changes = (change for method in methods for change in method.span.find_all(_CHANGED))
    return frozenset(name for name, operator in changes if memos or operator != "||")
