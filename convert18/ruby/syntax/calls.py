"""Builders for method calls, operators, blocks, `yield` and `super`."""

from __future__ import annotations

import re
from collections.abc import Callable

from tree_sitter import Node

from convert18.ruby.core.strings import symbol_proc
from convert18.ruby.dispatch import method_holder, send, send_to_core
from convert18.ruby.equality import OWN_KEY
from convert18.ruby.errors import Unevaluable
from convert18.ruby.limits import spend
from convert18.ruby.objects import MISSING, Instance, find_constant
from convert18.ruby.syntax.expressions import compile_container, compile_items, holder_of, located
from convert18.ruby.syntax.invocation import caller
from convert18.ruby.syntax.literals import read_literal
from convert18.ruby.syntax.parameters import Parameters
from convert18.ruby.syntax.scope import Code, Frame, Jump, Scope, builds, constant_code, cost, field, parts
from convert18.ruby.values import Block, Keywords, Proc, Value, truthy

Arguments = Callable[[Frame], list[Value]]

_NOT_ONE_VALUE = ("splat_argument", "pair", "hash_splat_argument", "block_argument")
_ON_INTEGERS: dict[str, Callable[[int, int], Value]] = {
    **{"+": int.__add__, "-": int.__sub__, "==": int.__eq__, "!=": int.__ne__},
    **{"<": int.__lt__, "<=": int.__le__, ">": int.__gt__, ">=": int.__ge__},
}


def _implicit_parameters(scope: Scope, node: Node) -> tuple[str, ...]:
    text = scope.source.text(node)
    numbered = [int(digit) for digit in re.findall(r"(?<![\w:])_([1-9])\b", text)]
    if numbered:
        return tuple(f"_{number + 1}" for number in range(max(numbered)))
    return ("it",) if re.search(r"\bit\b", text) and scope.levels_to("it") is None else ()


def compile_block(outer: Scope, node: Node, *, is_lambda: bool = False) -> tuple[Callable[[Frame], Block], Scope]:
    """What makes the block's closure, and its scope, at which a `break` inside it aims."""
    scope = Scope(outer.source, outer)
    scope.is_lambda = is_lambda
    declared = node.child_by_field_name("parameters")
    implicit = () if declared else _implicit_parameters(outer, node)
    parameters = Parameters(scope, declared, lenient=not is_lambda, implicit=implicit)
    body = scope.compile((field(node, "body") if node.type == "lambda" else node).child_by_field_name("body"))
    steps, bind = cost(node), parameters.bind
    only = parameters.names[0] if parameters.simple and parameters.required == 1 and not parameters.spreads else None

    pair = parameters.names if parameters.simple and parameters.required == 2 and parameters.spreads else None

    def close_over(home: Frame) -> Block:
        def block(*args: Value) -> Value:
            spend(steps)
            frame = Frame(home.self, home.activation, home)
            if only and len(args) == 1:
                frame.locals[only] = args[0]
            elif pair and len(args) == 1 and type(args[0]) is list and len(args[0]) == 2:
                frame.locals[pair[0]], frame.locals[pair[1]] = args[0]
            else:
                bind(frame, args)
            try:
                return body(frame)
            except Jump as jump:
                if jump.target is not frame:
                    raise
                return jump.value

        return block

    return close_over, scope


@builds("lambda")
def lambda_(scope: Scope, node: Node) -> Code:
    close_over, _ = compile_block(scope, node, is_lambda=True)
    return lambda frame: Proc(close_over(frame))


def _passed_block(scope: Scope, node: Node) -> Code:
    """`&value`."""
    if not parts(node):
        return lambda frame: frame.activation.block
    if parts(node)[0].type == "simple_symbol":
        return constant_code(symbol_proc(scope.source.text(parts(node)[0])[1:]))
    value = scope.compile(parts(node)[0])
    return lambda frame: None if (given := value(frame)) is None else send(given, "to_proc", [])


def _arguments(scope: Scope, nodes: list[Node]) -> Arguments:
    items = compile_items(scope, nodes)
    if not nodes or nodes[-1].type not in ("pair", "hash_splat_argument"):
        return items

    def run(frame: Frame) -> list[Value]:
        *args, keywords = items(frame)
        return [*args, Keywords(keywords)] if keywords else args

    return run


def _call_super(frame: Frame, args: list[Value], block: Block | None) -> Value:
    activation, holder = frame.activation, method_holder(frame.self)
    if holder is None or activation.owner is None:
        raise Unevaluable("`super` is used outside a method")
    name, block = activation.method_name, block or activation.block
    if method := holder.find_method_after(activation.owner, name):
        return method.invoke(frame.self, args, block)
    if name == "initialize" and isinstance(frame.self, Instance):
        return None
    return send_to_core(frame.self, name, args, block)


def _own_arguments(scope: Scope) -> Arguments:
    levels = 0
    while scope.outer:
        levels, scope = levels + 1, scope.outer
    method_scope = scope
    return lambda frame: method_scope.own_arguments(frame.up(levels)) if method_scope.own_arguments else []


@builds("call", "super")
def call(scope: Scope, node: Node) -> Code:
    receiver_node, argument_node = node.child_by_field_name("receiver"), node.child_by_field_name("arguments")
    block_node, operator = node.child_by_field_name("block"), node.child_by_field_name("operator")
    method_node = node if node.type == "super" else node.child_by_field_name("method")
    name = scope.source.text(method_node) if method_node else "call"
    if receiver_node is None and name == "block_given?":
        return lambda frame: frame.activation.block is not None
    if receiver_node is None and name == "lambda" and block_node:
        return lambda_(scope, block_node)

    receiver: Code = scope.compile(receiver_node) if receiver_node else lambda frame: frame.self
    given = parts(argument_node)
    passed = given.pop() if given and given[-1].type == "block_argument" else None
    arguments = _arguments(scope, given)
    invoke = caller(scope, method_node or node, name)
    if is_super := method_node is not None and method_node.type == "super":
        receiver, arguments = (lambda frame: frame), arguments if argument_node else _own_arguments(scope)
        invoke = caller(scope, node, name, lambda frame, _, args, block: _call_super(frame, args, block))
    skips_nil = operator is not None and operator.type == "&."

    block: Code | None = passed and _passed_block(scope, passed)
    block_scope = None
    if block_node:
        block, block_scope = compile_block(scope, block_node)

    if block is None and all(n.type in ("simple_symbol", "integer") for n in given) and not is_super:
        fixed = [read_literal(scope.source, each, 0) for each in given]
        return lambda frame: None if (target := receiver(frame)) is None and skips_nil else invoke(target, fixed, None)
    if block is None:
        return lambda frame: (
            None if (target := receiver(frame)) is None and skips_nil else invoke(target, arguments(frame), None)
        )

    def run(frame: Frame) -> Value:
        target = receiver(frame)
        if skips_nil and target is None:
            return None
        try:
            return invoke(target, arguments(frame), block(frame))
        except Jump as jump:
            if jump.target is not block_scope:
                raise
            return jump.value

    return run


@builds("identifier")
def identifier(scope: Scope, node: Node) -> Code:
    name = scope.source.text(node)
    levels = scope.levels_to(name)
    if levels == 0:
        return lambda frame: frame.locals.get(name)
    if levels == 1:
        return lambda frame: frame.outer.locals.get(name)  # type: ignore[union-attr]
    if levels is not None:
        return lambda frame: frame.up(levels).locals.get(name)
    invoke = caller(scope, node, name)
    return lambda frame: invoke(frame.self, [], None)


@builds("element_reference")
def element_reference(scope: Scope, node: Node) -> Code:
    receiver_node, *indexes = parts(node)
    receiver, invoke = scope.compile(receiver_node), caller(scope, node, "[]")
    if len(indexes) != 1 or indexes[0].type in _NOT_ONE_VALUE:
        arguments = _arguments(scope, indexes)
        return lambda frame: invoke(receiver(frame), arguments(frame), None)
    index = scope.compile(indexes[0])

    def run(frame: Frame) -> Value:
        target, key = receiver(frame), index(frame)
        return target.get(key) if type(target) is dict and type(key) in OWN_KEY else invoke(target, [key], None)

    return run


@builds("binary")
def binary(scope: Scope, node: Node) -> Code:
    operator = field(node, "operator").type
    left_node = field(node, "left")
    left, right = scope.compile(left_node), scope.compile(field(node, "right"))
    if operator in ("&&", "and"):
        return lambda frame: value if (value := left(frame)) is None or value is False else right(frame)
    if operator in ("||", "or"):
        return lambda frame: right(frame) if (value := left(frame)) is None or value is False else value
    invoke = caller(scope, node, "=~" if operator == "!~" else operator)
    if operator == "!~":
        return lambda frame: not truthy(invoke(left(frame), [right(frame)], None))
    quick = _ON_INTEGERS.get(operator)

    def run(frame: Frame) -> Value:
        one, other = left(frame), right(frame)
        return quick(one, other) if quick and type(one) is int is type(other) else invoke(one, [other], None)

    return run


def _defined(scope: Scope, node: Node) -> Code:
    while node.type == "parenthesized_statements" and parts(node):
        node = parts(node)[0]
    name = scope.source.text(node.child_by_field_name("name") or node)
    if node.type == "instance_variable":
        # The read lets the holder object to a variable whose state it does not know.
        return lambda frame: (
            "instance-variable"
            if holder_of(frame).get_memo(name) is not None or name in holder_of(frame).variables
            else None
        )
    if node.type == "constant":
        return lambda frame: None if find_constant(name, frame.activation.nesting) is MISSING else "constant"
    if node.type != "scope_resolution":
        raise Unevaluable("this use of `defined?` is not supported")
    container = compile_container(scope, node)
    return lambda frame: None if find_constant(name, (container(frame),), lexical=False) is MISSING else "constant"


@builds("unary")
def unary(scope: Scope, node: Node) -> Code:
    operator, operand_node = field(node, "operator").type, field(node, "operand")
    if operator == "defined?":
        return located(scope, node, _defined(scope, operand_node))
    operand = scope.compile(operand_node)
    if operator in ("!", "not"):
        return lambda frame: (value := operand(frame)) is None or value is False
    invoke = caller(scope, node, operator if operator == "~" else f"{operator}@")
    return lambda frame: invoke(operand(frame), [], None)


def _call_block(block: Block | None, _: str, args: list[Value], __: Block | None) -> Value:
    if block is None:
        raise Unevaluable("`yield` has no block to call")
    return block(*args)


@builds("yield")
def yield_(scope: Scope, node: Node) -> Code:
    arguments = _arguments(scope, parts(next(iter(parts(node)), None)))
    invoke = caller(scope, node, "yield", _call_block)
    return lambda frame: invoke(frame.activation.block, arguments(frame), None)
