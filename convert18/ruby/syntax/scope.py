"""The compile-time scope, the run-time frame, and the table of builders."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

from tree_sitter import Node

from convert18.ruby.errors import Location, Refused, Unevaluable
from convert18.ruby.limits import MAX_NESTING
from convert18.ruby.objects import Module
from convert18.ruby.source import Source
from convert18.ruby.values import Block, Value

NOT_CODE = frozenset({"comment", "heredoc_body", "empty_statement", "uninterpreted"})


class Activation:
    """One call of a method or one run of a class body, shared by the blocks inside it."""

    __slots__ = ("block", "method_name", "nesting", "owner")

    def __init__(
        self, nesting: tuple[Module, ...], owner: Module | None = None, name: str = "", block: Block | None = None
    ) -> None:
        self.nesting = nesting
        self.owner = owner
        self.method_name = name
        self.block = block


class Frame:
    __slots__ = ("activation", "locals", "outer", "self")

    def __init__(self, receiver: Value, activation: Activation, outer: Frame | None = None) -> None:
        self.self = receiver
        self.activation = activation
        self.outer = outer
        self.locals: dict[str, Value] = {}

    def up(self, levels: int) -> Frame:
        frame = self
        for _ in range(levels):
            frame = frame.outer or frame
        return frame


Code: TypeAlias = Callable[[Frame], Value]
Store: TypeAlias = Callable[[Frame, Value], object]
Builder: TypeAlias = Callable[["Scope", Node], Code]
BUILDERS: dict[str, Builder] = {}


class Jump(Exception):
    """`return`, `break` or `next` on its way out. `target` tells the construct that it leaves."""

    def __init__(self, target: object, value: Value) -> None:
        self.target = target
        self.value = value


def builds(*node_types: str) -> Callable[[Builder], Builder]:
    def register(builder: Builder) -> Builder:
        BUILDERS.update(dict.fromkeys(node_types, builder))
        return builder

    return register


def parts(node: Node | None) -> list[Node]:
    return [] if node is None else [child for child in node.named_children if child.type not in NOT_CODE]


def bare(node: Node) -> Node:
    """Without the parentheses around it."""
    while node.type == "parenthesized_statements" and len(parts(node)) == 1:
        node = parts(node)[0]
    return node


def field(node: Node, name: str) -> Node:
    child = node.child_by_field_name(name)
    if child is None:
        raise Unevaluable(f"this form of {node.type.replace('_', ' ')} is not supported")
    return child


def constant_code(value: Value) -> Code:
    return lambda frame: value


def failing(reason: str, location: Location) -> Code:
    def fail(frame: Frame) -> Value:
        raise Unevaluable(reason, location)

    return fail


def cost(node: Node) -> int:
    """The steps charged for one run of a body, in proportion to its length."""
    return 1 + (node.end_byte - node.start_byte) // 128


class Scope:
    """The local variables of a file, class body, method or block."""

    def __init__(self, source: Source, outer: Scope | None = None, *, depth: int = 0) -> None:
        self.source = source
        self.outer = outer
        self.depth: int = outer.depth if outer else depth
        self.names: set[str] = set()
        self.loops: list[tuple[object, object]] = []
        self.is_lambda = False
        self.has_implicit_it = False
        self.repeats: bool = outer is not None
        # The arguments that a bare `super` passes on. Only a method's scope has them.
        self.own_arguments: Callable[[Frame], list[Value]] | None = None

    def levels_to(self, name: str) -> int | None:
        """How many blocks out a local variable lives, or None if there is no such variable."""
        if name in self.names:
            return 0
        levels = self.outer.levels_to(name) if self.outer else None
        return None if levels is None else levels + 1

    def compile(self, node: Node | None) -> Code:
        """What is not supported fails only if it is run."""
        if node is None:
            return constant_code(None)
        if self.depth >= MAX_NESTING:
            raise self.too_deep(node)
        self.depth += 1
        try:
            builder = BUILDERS.get(node.type)
            if builder is None:
                raise Unevaluable(f"{node.type.replace('_', ' ')} is not supported")
            return builder(self, node)
        except Unevaluable as fault:
            return failing(fault.reason, self.source.locate(node))
        except Refused as fault:
            fault.place(self.source.locate(node))
            raise
        finally:
            self.depth -= 1

    def too_deep(self, node: Node) -> Refused:
        return Refused(f"nesting passed the limit of {MAX_NESTING} levels", self.source.locate(node))

    def sequence(self, nodes: list[Node]) -> Code:
        statements = [self.compile(node) for node in nodes]
        if len(statements) < 2:
            return statements[0] if statements else constant_code(None)

        def run(frame: Frame) -> Value:
            for statement in statements:
                value = statement(frame)
            return value

        return run
