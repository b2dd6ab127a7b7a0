"""Finds what in a title is not data. When in doubt, a thing is rule code."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from convert18.importer.base_game.calls import SOURCES, STAND_INS
from convert18.importer.base_game.tables import defaults
from convert18.importer.display import DISPLAY_ONLY
from convert18.importer.loader import LoadedTitle
from convert18.importer.methods import variables_changed
from convert18.importer.readings import class_label
from convert18.importer.stages import OPTION_CHECK
from convert18.importer.survey import Survey
from convert18.ruby import Location
from convert18.ruby.objects import Module, find_constant
from convert18.ruby.source import Span
from convert18.ruby.syntax.definitions import RubyMethod
from convert18.ruby.syntax.scope import parts

# The engine calls these in play too, where an override may do more than its part in set-up shows.
_ALSO_IN_PLAY = {"two_player?", "rand", "meta", "new_stock_round", "new_operating_round", "unlimited_bank?"}
_SET_UP_HOOKS = (SOURCES.keys() | STAND_INS.keys()) - _ALSO_IN_PLAY


class Item(NamedTuple):
    kind: str
    name: str
    location: Location
    spans: Sequence[Span] = ()


class RuleCode:
    def __init__(self, title: LoadedTitle, survey: Survey) -> None:
        self.title = title
        self.title_methods = survey.methods
        self._standard = title.engine.base.methods.keys()
        outcomes = [o for stage, found in survey.findings.items() if stage is not OPTION_CHECK for o in found.outcomes]
        self._run = {method for outcome in outcomes for method in outcome.methods_run}
        self._partly_run = {method for outcome in outcomes if not outcome.only_data for method in outcome.methods_run}
        self.methods: set[RubyMethod] = set()
        self.classes: dict[Module, None] = {}
        self.words: set[str] = set()
        """Every name that the rule code mentions."""
        self._resolved: set[tuple[str, Module]] = set()
        self._gather()

    def _gather(self) -> None:
        methods = self.title_methods
        for module in (*self.title.constants().values(), *self._patched_classes()):
            self._add_class(module)
        for method in methods.all:
            if method in self._run:
                self._add_classes_named(method.span, method.nesting)
        self._add(method for method in methods.all if self._is_rule(method))
        helpers = methods.reachable(DISPLAY_ONLY) | methods.reachable(m.name for m in methods.all if m in self._run)
        self._add(method for method in methods.all if method not in helpers and method.name not in DISPLAY_ONLY)
        # A helper of rule code is rule code, and so is set-up that shares a variable with it.
        while tied := [method for method in methods.all if method not in self.methods and self._is_tied(method)]:
            self._add(tied)

    def _is_rule(self, method: RubyMethod) -> bool:
        name = method.name
        if name in DISPLAY_ONLY:
            return False
        if method in self._run and name in _SET_UP_HOOKS:
            return method in self._partly_run
        return name in self._standard or name.startswith(("event_", "game_end_check_")) or method in self._partly_run

    def _is_tied(self, method: RubyMethod) -> bool:
        if method.name in DISPLAY_ONLY:
            return False
        if method.name in self.words and method.name not in _SET_UP_HOOKS:
            return True
        if method not in self._run:
            return False
        shared = {word for word in method.span.words & self.words if word[0] == "@"}.difference(defaults().variables)
        return bool(shared) and not shared.isdisjoint(variables_changed([method, *self.methods]))

    def _add(self, methods: Iterable[RubyMethod]) -> None:
        for method in methods:
            self.methods.add(method)
            self.words |= method.span.words
            self.words.update(self.title_methods.built_names(method))
            self._add_classes_named(method.span, method.nesting)

    def _patched_classes(self) -> Iterator[Module]:
        """The engine's own classes that the title reopens."""
        engine = self.title.engine
        for outer in (engine.module, engine.games, *map(engine.module.constants.get, ("Step", "Round", "Ability"))):
            for module in outer.constants.values() if isinstance(outer, Module) else ():
                if isinstance(module, Module) and module.is_class and module.spans:
                    yield module

    def _add_classes_named(self, span: Span, nesting: tuple[Module, ...]) -> None:
        for path in span.class_paths:
            if (path, nesting[0]) not in self._resolved:
                self._resolved.add((path, nesting[0]))
                first, *rest = path.split("::")
                found = find_constant(first, nesting)
                for name in rest:
                    found = find_constant(name, (found,), lexical=False) if isinstance(found, Module) else None
                self._add_class(found)

    def _add_class(self, found: object) -> None:
        title = self.title
        if not isinstance(found, Module) or not found.spans or found in self.classes or found is title.meta:
            return
        is_game = title.engine.base in found.ancestors[1:] or found in title.own_modules
        if is_game or not (found.is_class or found.methods):
            return
        self.classes[found] = None
        for span in found.spans:
            self.words |= span.words
            self._add_classes_named(span, found.nesting)
        for ancestor in found.ancestors:
            self._add_class(ancestor)

    def _kind(self, module: Module) -> str:
        names = [ancestor.name for ancestor in module.ancestors]
        if not module.is_class:
            return "module"
        if any(name.startswith("Engine::Step::") for name in names) or "::Step::" in module.name:
            return "step"
        return "round" if "Engine::Round" in names else "class"

    @cached_property
    def items(self) -> list[Item]:
        return sorted(self._items(), key=lambda item: (item.kind, item.name))

    def _items(self) -> Iterator[Item]:
        title = self.title
        for name, methods in self.title_methods.by_name.items():
            if spans := [method.span for method in methods if method in self.methods]:
                yield Item("event" if name.startswith("event_") else "method", name, spans[0].location, spans)
        for module in title.own_modules:
            for name, method in module.methods.items():
                if method.span is None and name in defaults().methods and name not in DISPLAY_ONLY:
                    yield Item("method", name, _first_mention(name, [module]))
        for module in title.engine.mixins:
            if module in title.game.ancestors and not module.methods.keys() <= DISPLAY_ONLY:
                yield Item("module", class_label(module), _first_mention(class_label(module), title.own_modules))
        for module in self.classes:
            yield Item(self._kind(module), class_label(module), module.spans[0].location, module.spans)

    @cached_property
    def fingerprint(self) -> str | None:
        digest = hashlib.sha256()
        for kind, name, _, spans in self.items:
            digest.update(b"".join([f"{kind} {name}\n".encode(), *(span.digest for span in spans)]))
        return digest.hexdigest()[:16] if self.items else None

    def to_json(self) -> dict[str, Any]:
        items = [
            {"kind": kind, "name": name, "file": self.title.relative(location.path), "line": location.line}
            | {"digest": hashlib.sha256(b"".join(span.digest for span in spans)).hexdigest()[:8]}
            for kind, name, location, spans in self.items
        ]
        return {"fingerprint": self.fingerprint, "items": items} if items else {"items": []}


def _first_mention(name: str, modules: Sequence[Module]) -> Location:
    """The statement that brings in what has no source of its own: an `include`, an `attr_reader` or an alias."""
    openings = [span for module in modules for span in module.spans]
    for opening in openings:
        for node in parts(opening.node.child_by_field_name("body")):
            if node.type in ("call", "alias") and name in (statement := Span(opening.source, node)).words:
                return statement.location
    return openings[0].location
