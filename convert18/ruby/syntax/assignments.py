"""Builders for assignment in all its forms."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from tree_sitter import Node

from convert18.ruby.errors import Unevaluable
from convert18.ruby.limits import walk
from convert18.ruby.objects import MISSING, Module, Unknown, find_constant
from convert18.ruby.syntax.expressions import compile_container, compile_items, holder_of, located
from convert18.ruby.syntax.invocation import caller
from convert18.ruby.syntax.scope import Code, Frame, Scope, Store, builds, field, parts
from convert18.ruby.values import Value, is_array, truthy

Writer = Callable[[Value], object]
Place = Callable[[Frame], Writer | None]
"""Works out the receivers and indexes on the left of an assignment, which Ruby does before the right."""

_LISTS = ("left_assignment_list", "destructured_left_assignment", "destructured_parameter")
_ATTRIBUTES = ("element_reference", "call")
_RESTS = ("rest_assignment", "splat_parameter")


def _local(scope: Scope, name: str, *, declare: bool) -> Store:
    levels = None if declare else scope.levels_to(name)
    if levels:
        return lambda frame, value: frame.up(levels).locals.__setitem__(name, value)
    scope.names.add(name)
    return lambda frame, value: frame.locals.__setitem__(name, value)


def _targets(node: Node) -> list[Node]:
    nodes = parts(node)
    is_wrapped = len(node.children) == 1 and nodes[0].type in _LISTS
    return _targets(nodes[0]) if is_wrapped else nodes


def _several(scope: Scope, nodes: list[Node], *, declare: bool) -> Place:
    rest = next((index for index, node in enumerate(nodes) if node.type in _RESTS), None)
    targets = [next(iter(parts(node)), None) if node.type in _RESTS else node for node in nodes]
    places = [target and _place(scope, target, declare=declare) for target in targets]

    def store(writers: list[Writer | None], value: Value) -> None:
        walk(value)
        values = list(value) if is_array(value) else [value]
        if rest is not None:
            values += [None] * (rest - len(values))
            end = max(len(values) - (len(writers) - rest - 1), rest)
            values[rest:end] = [values[rest:end]]
        for index, write in enumerate(writers):
            if write:
                write(values[index] if index < len(values) else None)

    return lambda frame: partial(store, [place(frame) if place else None for place in places])


def _place(scope: Scope, node: Node, *, declare: bool = False) -> Place:
    if node.type in _LISTS:
        return _several(scope, _targets(node), declare=declare)
    if node.type not in _ATTRIBUTES:
        store = compile_target(scope, node, declare=declare)
        return lambda frame: partial(store, frame)
    receiver, reader, indexes, skips_nil = _attribute(scope, node)
    write = caller(scope, node, f"{reader}=", is_outside=parts(node)[0].type != "self")

    def find(frame: Frame) -> Writer | None:
        if (target := receiver(frame)) is None and skips_nil:
            return None
        keys = indexes(frame)
        return lambda value: write(target, [*keys, value], None)

    return find


def _attribute(scope: Scope, node: Node) -> tuple[Code, str, Callable[[Frame], list[Value]], bool]:
    """The receiver, the reader's name and the indexes of `a.b` or `a[b]`, and whether nil is skipped."""
    if node.type == "element_reference":
        receiver, *indexes = parts(node)
        return scope.compile(receiver), "[]", compile_items(scope, indexes), False
    name = scope.source.text(field(node, "method"))
    return scope.compile(field(node, "receiver")), name, lambda frame: [], field(node, "operator").type == "&."


def _constant_home(scope: Scope, node: Node) -> tuple[Callable[[Frame], Module], str]:
    if node.type == "constant":
        return lambda frame: frame.activation.nesting[0], scope.source.text(node)
    return compile_container(scope, node), scope.source.text(field(node, "name"))


def compile_target(scope: Scope, node: Node, *, declare: bool = False) -> Store:
    """What stores a value in the left side of an assignment. Parameters `declare` new variables."""
    if node.type in _LISTS or node.type in _ATTRIBUTES:
        place = _place(scope, node, declare=declare)
        return lambda frame, value: (write := place(frame)) and write(value)
    name = scope.source.text(node)
    if node.type == "identifier":
        return _local(scope, name, declare=declare)
    if node.type == "instance_variable":
        return lambda frame, value: holder_of(frame).set(name, value)
    if node.type in ("constant", "scope_resolution"):
        (home, name), location = _constant_home(scope, node), scope.source.locate(node)
        return lambda frame, value: home(frame).set_constant(name, value, location)
    raise Unevaluable(f"assigning to a {node.type.replace('_', ' ')} is not supported")


def _constant_assignment(scope: Scope, left: Node, value: Code, store: Store) -> Code:
    """A constant that cannot be evaluated is kept as Unknown, so that it spoils only what reads it."""
    location, name = scope.source.locate(left), scope.source.text(left)

    def run(frame: Frame) -> Value:
        try:
            result = value(frame)
        except Unevaluable as fault:
            if fault.reason.endswith((f"::{name} is not defined", f" {name} is not defined")):
                fault.reason = f"the constant {name} refers to itself"
            fault.place(location)
            result = Unknown(fault)
        store(frame, result)
        return result

    return run


def _right_side(scope: Scope, node: Node) -> Code:
    if node.type != "splat_argument":
        return scope.compile(node)
    return compile_items(scope, [node])


def _placed_assignment(place: Place, value: Code) -> Code:
    def run(frame: Frame) -> Value:
        if (write := place(frame)) is None:
            return None
        write(result := value(frame))
        return result

    return run


@builds("assignment")
def assignment(scope: Scope, node: Node) -> Code:
    left, right = field(node, "left"), field(node, "right")
    if left.type in _LISTS or left.type in _ATTRIBUTES:
        return located(scope, node, _placed_assignment(_place(scope, left), _right_side(scope, right)))
    store, value = compile_target(scope, left), _right_side(scope, right)
    if left.type in ("constant", "scope_resolution"):
        return located(scope, node, _constant_assignment(scope, left, value, store))

    def run(frame: Frame) -> Value:
        result = value(frame)
        store(frame, result)
        return result

    return run if left.type == "identifier" else located(scope, node, run)


def _current_value(scope: Scope, left: Node, operator: str) -> Code:
    name = scope.source.text(left)
    if operator == "||" and left.type == "instance_variable":
        return lambda frame: holder_of(frame).get_memo(name)
    read = scope.compile(left)
    if operator == "||" and left.type == "constant":
        return lambda frame: None if find_constant(name, frame.activation.nesting) is MISSING else read(frame)
    return read


@builds("operator_assignment")
def operator_assignment(scope: Scope, node: Node) -> Code:
    left, operator = field(node, "left"), field(node, "operator").type[:-1]
    is_attribute = left.type in _ATTRIBUTES
    store = None if is_attribute else compile_target(scope, left)
    right, combine = scope.compile(field(node, "right")), caller(scope, node, operator)

    def update(frame: Frame, old: Value, write: Callable[[Value], object]) -> Value:
        if operator in ("||", "&&") and truthy(old) is (operator == "||"):
            return old
        new = right(frame) if operator in ("||", "&&") else combine(old, [right(frame)], None)
        write(new)
        return new

    if store is not None:
        read = _current_value(scope, left, operator)
        return located(scope, node, lambda frame: update(frame, read(frame), lambda new: store(frame, new)))
    receiver, reader, indexes, skips_nil = _attribute(scope, left)
    get, put = caller(scope, node, reader), caller(scope, node, f"{reader}=")

    def run(frame: Frame) -> Value:
        target = receiver(frame)
        if target is None and skips_nil:
            return None
        keys = indexes(frame)
        return update(frame, get(target, keys, None), lambda new: put(target, [*keys, new], None))

    return run
