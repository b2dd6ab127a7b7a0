"""Builders for method calls, operators, blocks, `yield` and `super`."""

from __future__ import annotations

import re
from collections.abc import Callable
from operator import eq, ge, gt, le, lt, ne

from tree_sitter import Node

from convert18.ruby.core.modules import is_defined
from convert18.ruby.core.strings import symbol_proc
from convert18.ruby.dispatch import method_holder, send, send_to_core
from convert18.ruby.equality import OWN_KEY
from convert18.ruby.errors import Refused, Unevaluable
from convert18.ruby.limits import spend
from convert18.ruby.objects import Instance
from convert18.ruby.syntax.expressions import compile_container, compile_items, holder_of, located
from convert18.ruby.syntax.invocation import caller
from convert18.ruby.syntax.literals import LITERAL_TYPES, read_literal
from convert18.ruby.syntax.parameters import Parameters
from convert18.ruby.syntax.scope import Code, Frame, Jump, Scope, bare, builds, constant_code, cost, field, parts
from convert18.ruby.values import Block, DefaultHash, Keywords, Proc, Symbol, Value, truthy

Arguments = Callable[[Frame], list[Value]]

_IMPLICIT = re.compile(r"\b(?:_[1-9]|it)\b")
_UNCHAINED = ("==", "!=", "===", "=~", "!~", "<=>")
_NOT_ONE_VALUE = ("splat_argument", "pair", "hash_splat_argument", "block_argument")
_COMPARISONS: dict[str, Callable[[Value, Value], Value]] = {"==": eq, "!=": ne, "<": lt, "<=": le, ">": gt, ">=": ge}


def _implicit_parameters(scope: Scope, node: Node) -> tuple[str, ...]:
    if not _IMPLICIT.search(scope.source.text(node)):
        return ()
    names, waiting = set(), parts(field(node, "body") if node.type == "lambda" else node)
    while waiting:
        inner = waiting.pop()
        if inner.type == "identifier":
            names.add(scope.source.text(inner))
        elif inner.type not in ("block", "do_block", "lambda"):
            waiting += [child for child in parts(inner) if child != inner.child_by_field_name("method")]
    if numbered := [name for name in names if name != "it" and _IMPLICIT.fullmatch(name)]:
        return tuple(f"_{number + 1}" for number in range(int(max(numbered)[1])))
    holder: Scope | None = scope
    while holder and ("it" not in holder.names or holder.has_implicit_it):
        holder = holder.outer
    return ("it",) if "it" in names and holder is None else ()


def compile_block(outer: Scope, node: Node, *, is_lambda: bool = False) -> tuple[Callable[[Frame], Block], Scope]:
    """What makes the block's closure, and its scope, at which a `break` inside it aims."""
    scope = Scope(outer.source, outer)
    scope.is_lambda = is_lambda
    declared = node.child_by_field_name("parameters")
    implicit = () if declared else _implicit_parameters(outer, node)
    scope.has_implicit_it = implicit == ("it",)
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
    if not nodes or nodes[-1].type in LITERAL_TYPES:
        return items

    def positional(frame: Frame) -> list[Value]:
        args = items(frame)
        if args and type(args[-1]) is Keywords:  # Some method kept its keywords as a value. Now they are a mere hash.
            args[-1].__class__ = DefaultHash  # type: ignore[assignment]
        return args

    if nodes[-1].type not in ("pair", "hash_splat_argument"):
        return positional

    def run(frame: Frame) -> list[Value]:
        *args, keywords = items(frame)
        return [*args, Keywords(keywords)] if keywords else args

    return run


def _super_with_block(frame: Frame, _: str, args: list[Value], block: Block | None) -> Value:
    activation, holder = frame.activation, method_holder(frame.self)
    if holder is None or activation.owner is None:
        raise Unevaluable("`super` is used outside a method")
    name = activation.method_name
    if method := holder.find_method_after(activation.owner, name):
        return method.invoke(frame.self, args, block)
    if name == "initialize" and isinstance(frame.self, Instance):
        if args and all(module.spans for module in holder.ancestors):
            raise Unevaluable(f"wrong number of arguments (given {len(args)}, expected 0)")
        return None
    return send_to_core(frame.self, name, args, block)


def _super_with_own_block(frame: Frame, name: str, args: list[Value], _: Block | None) -> Value:
    return _super_with_block(frame, name, args, frame.activation.block)


def _own_arguments(scope: Scope) -> Arguments:
    levels = 0
    while scope.outer:
        levels, scope = levels + 1, scope.outer
    method_scope = scope
    return lambda frame: method_scope.own_arguments(frame.up(levels)) if method_scope.own_arguments else []


def _local_name(scope: Scope, node: Node | None) -> str | None:
    """The name of a variable of this very scope, which can be read in place and without a call."""
    name = scope.source.text(node) if node is not None and node.type == "identifier" else None
    return name if name in scope.names else None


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
    local = _local_name(scope, receiver_node)
    given = parts(argument_node)
    passed = given.pop() if given and given[-1].type == "block_argument" else None
    arguments = _arguments(scope, given)
    invoke = caller(
        scope, method_node or node, name, is_outside=receiver_node is not None and receiver_node.type != "self"
    )
    if is_super := method_node is not None and method_node.type == "super":
        receiver, arguments = (lambda frame: frame), arguments if argument_node else _own_arguments(scope)
        invoke = caller(scope, node, name, _super_with_block if passed or block_node else _super_with_own_block)
    skips_nil = operator is not None and operator.type == "&."

    block: Code | None = passed and _passed_block(scope, passed)
    block_scope = None
    if block_node:
        block, block_scope = compile_block(scope, block_node)

    if block is None and all(n.type in ("simple_symbol", "integer") for n in given) and not is_super:
        fixed = [read_literal(scope.source, each, 0) for each in given]
        if local and not skips_nil:
            return lambda frame: invoke(frame.locals.get(local), fixed, None)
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
    if operator in _UNCHAINED and left_node.type == "binary" and field(left_node, "operator").type in _UNCHAINED:
        raise Refused(f"syntax error: `{operator}` cannot follow another comparison without parentheses")
    left, right = scope.compile(left_node), scope.compile(field(node, "right"))
    if operator in ("&&", "and"):
        return lambda frame: value if (value := left(frame)) is None or value is False else right(frame)
    if operator in ("||", "or"):
        return lambda frame: right(frame) if (value := left(frame)) is None or value is False else value
    if operator == "=~" and bare(left_node).type == "regex" and re.search(r"\(\?<\w", scope.source.text(left_node)):
        raise Unevaluable("assigning variables from the names in a regular expression is not supported")
    invoke = caller(scope, node, "=~" if operator == "!~" else operator)
    if operator == "!~":
        return lambda frame: not truthy(invoke(left(frame), [right(frame)], None))
    quick, kinds = _COMPARISONS.get(operator), (int, Symbol) if operator in ("==", "!=") else (int,)

    def run(frame: Frame) -> Value:
        one, other = left(frame), right(frame)
        if quick and type(one) is type(other) and type(one) in kinds:
            return quick(one, other)
        return invoke(one, [other], None)

    return run


def _defined(scope: Scope, node: Node) -> Code:
    node = bare(node)
    name = scope.source.text(node.child_by_field_name("name") or node)
    if node.type == "instance_variable":
        # The read lets the holder object to a variable whose state it does not know.
        return lambda frame: (
            "instance-variable"
            if holder_of(frame).get_memo(name) is not None or name in holder_of(frame).variables
            else None
        )
    if node.type == "constant":
        return lambda frame: "constant" if is_defined(name, frame.activation.nesting, lexical=True) else None
    if node.type != "scope_resolution":
        raise Unevaluable("this use of `defined?` is not supported")
    container = compile_container(scope, node)
    return lambda frame: "constant" if is_defined(name, (container(frame),), lexical=False) else None


def _is_misread(scope: Scope, node: Node) -> bool:
    """The parser can bind `-2.abs` and `not a ? b : c` otherwise than Ruby does."""
    start, first = scope.source.content[node.start_byte : node.start_byte + 4], field(node, "operand")
    if start == b"not ":
        outer = node.parent
        operator = outer and outer.child_by_field_name("operator")
        is_tight = operator is not None and operator.type not in ("and", "or", "not")
        return outer is not None and outer.start_byte == node.start_byte and (is_tight or outer.type == "conditional")
    while first.type == "binary":
        first = field(first, "left")
    return start[:1] == b"-" and start[1:2].isdigit() and first.type not in ("integer", "float")


@builds("unary")
def unary(scope: Scope, node: Node) -> Code:
    operator, operand_node = field(node, "operator").type, field(node, "operand")
    if operator == "defined?":
        return located(scope, node, _defined(scope, operand_node))
    if _is_misread(scope, node):
        raise Unevaluable(f"this use of `{operator}` needs parentheses")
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
