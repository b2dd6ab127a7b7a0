"""Builders for modules, classes and methods. A method's body is compiled when it is first called."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from tree_sitter import Node

from convert18.ruby.core.coerce import wrong_type
from convert18.ruby.core.kernel import is_core
from convert18.ruby.core.modules import alias_method
from convert18.ruby.errors import Fault, Refused, Unevaluable
from convert18.ruby.limits import MAX_CALL_DEPTH, meter, spend
from convert18.ruby.objects import Module
from convert18.ruby.source import Span
from convert18.ruby.syntax.expressions import compile_container, located
from convert18.ruby.syntax.parameters import Parameters
from convert18.ruby.syntax.scope import Activation, Code, Frame, Jump, Scope, builds, cost, field, parts
from convert18.ruby.values import Block, Value, symbol


class _Definition(Span):
    """A `def`. There are very many and few are ever called, so it is one object where other nodes are closures."""

    def __init__(self, scope: Scope, node: Node) -> None:
        super().__init__(scope.source, node)
        self._name = scope.source.text(field(node, "name"))
        self._subject = scope.compile(field(node, "object")) if node.type == "singleton_method" else None

    def run(self, frame: Frame) -> Value:
        name, nesting = self._name, frame.activation.nesting
        owner = nesting[0] if self._subject is None else _changeable(self._subject(frame)).singleton
        if meter.journal is not None:
            raise Unevaluable("a method cannot be defined here", self.location)
        owner.define(name, RubyMethod(name, owner, nesting, self))
        if owner.next_visibility == "module_function":
            owner.singleton.define(name, RubyMethod(name, owner.singleton, nesting, self))
        return symbol(name)

    @cached_property
    def compiled(self) -> tuple[Parameters, Code, int]:
        scope = Scope(self.source)
        scope.repeats = True
        parameters = Parameters(scope, self.node.child_by_field_name("parameters"), lenient=False)
        scope.own_arguments = parameters.current
        return parameters, scope.compile(self.node.child_by_field_name("body")), cost(self.node)


@dataclass(slots=True, eq=False)
class RubyMethod:
    name: str
    owner: Module
    nesting: tuple[Module, ...]
    span: _Definition

    def invoke(self, receiver: Value, args: list[Value], block: Block | None) -> Value:
        parameters, body, steps = self.span.compiled
        spend(steps)
        if meter.depth >= MAX_CALL_DEPTH:
            raise Refused(f"calls passed the limit of {MAX_CALL_DEPTH} levels; is there an endless recursion?")
        if meter.journal is not None:
            meter.journal.methods_run.add(self)
        frame = Frame(receiver, Activation(self.nesting, self.owner, self.name, block))
        meter.depth += 1
        try:
            parameters.bind(frame, args, block)
            return body(frame)
        except Jump as jump:
            if jump.target is not frame:
                raise
            return jump.value
        finally:
            meter.depth -= 1


@builds("method", "singleton_method")
def method(scope: Scope, node: Node) -> Code:
    return _Definition(scope, node).run


@builds("alias")
def alias(scope: Scope, node: Node) -> Code:
    new, old = (scope.source.text(field(node, name)).removeprefix(":") for name in ("name", "alias"))
    return located(scope, node, lambda frame: alias_method(frame.activation.nesting[0], new, old))


def _changeable(module: Value) -> Module:
    if not isinstance(module, Module):
        raise wrong_type(module, "a class or module")
    if is_core(module):
        raise Unevaluable(f"changing the core class {module.name} is not supported")
    return module


class Body:
    """A file or class body. A statement that fails is noted on its module, and the rest still run."""

    __slots__ = ("_nodes", "_source", "_statements")

    def __init__(self, scope: Scope, nodes: list[Node]) -> None:
        self._source = scope.source
        self._nodes = nodes
        self._statements = list(map(scope.compile, nodes))

    def run(self, receiver: Value, nesting: tuple[Module, ...]) -> Value:
        frame, value = Frame(receiver, Activation(nesting)), None
        for node, statement in zip(self._nodes, self._statements, strict=True):
            try:
                value = statement(frame)
            except Unevaluable as fault:
                fault.place(self._source.locate(node))
                nesting[0].faults.append(fault)
            except Jump:
                nesting[0].faults.append(Unevaluable("a jump has nothing to leave", self._source.locate(node)))
            except Refused as fault:
                fault.place(self._source.locate(node))
                raise
        nesting[0].next_visibility = "public"
        return value


def _inner_body(scope: Scope, node: Node) -> Body:
    return Body(Scope(scope.source, depth=scope.depth), parts(node.child_by_field_name("body")))


class _Opening(Span):
    """A `module` or `class` statement."""

    def __init__(self, scope: Scope, node: Node) -> None:
        super().__init__(scope.source, node)
        name = field(node, "name")
        self._container = compile_container(scope, name) if name.type == "scope_resolution" else None
        self._name = scope.source.text(field(name, "name") if self._container else name)
        parents = parts(node.child_by_field_name("superclass"))
        self._parent = scope.compile(parents[0]) if parents else None
        self._body = _inner_body(scope, node)

    def run(self, frame: Frame) -> Value:
        nesting = frame.activation.nesting
        try:
            home = _changeable(self._container(frame)) if self._container else nesting[0]
            is_new = self._name not in home.constants
            module = self._create(frame, home) if is_new else _changeable(home.constants[self._name])
            module.spans.append(self)
            module.nesting = (module, *nesting)
            if is_new and module.superclass and (hook := module.superclass.singleton.find_method("inherited")):
                hook.invoke(module.superclass, [module], None)
            return self._body.run(module, module.nesting)
        except Fault as fault:
            fault.place(self.location)
            raise

    def _create(self, frame: Frame, home: Module) -> Module:
        try:
            superclass = _changeable(self._parent(frame)) if self._parent else None
        except Unevaluable as fault:
            orphan = home.nested(self._name, is_class=True)
            fault.place(self.location)
            orphan.faults.append(fault)
            return orphan
        return home.nested(self._name, is_class=self.node.type == "class", superclass=superclass)


@builds("module", "class")
def module_or_class(scope: Scope, node: Node) -> Code:
    return _Opening(scope, node).run


@builds("singleton_class")
def singleton_class(scope: Scope, node: Node) -> Code:
    subject, body = scope.compile(field(node, "value")), _inner_body(scope, node)

    def run(frame: Frame) -> None:
        module = _changeable(subject(frame))
        body.run(module.singleton, (module.singleton, *frame.activation.nesting))
        module.faults += module.singleton.faults

    return located(scope, node, run)
