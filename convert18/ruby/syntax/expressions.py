"""Builders for literals with code inside them, variables and constants."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from tree_sitter import Node

from convert18.ruby.core.coerce import mapping, splat, wrong_type
from convert18.ruby.core.ranges import make_range
from convert18.ruby.equality import to_key
from convert18.ruby.errors import Fault, Unevaluable
from convert18.ruby.limits import reserve, spend
from convert18.ruby.objects import Holder, Module, look_up
from convert18.ruby.patterns import make_regexp
from convert18.ruby.syntax.literals import LITERAL_TYPES, NotLiteral, fresh, is_nested, read_literal, trace, unescape
from convert18.ruby.syntax.scope import BUILDERS, Code, Frame, Scope, builds, constant_code, field, parts
from convert18.ruby.text import join, to_s
from convert18.ruby.values import Value, symbol


def located(scope: Scope, node: Node, code: Code) -> Code:
    """Give this node's place to any fault that has none."""
    source = scope.source

    def run(frame: Frame) -> Value:
        try:
            return code(frame)
        except Fault as fault:
            fault.place(source.locate(node))
            raise

    return run


def _pieces(scope: Scope, node: Node, decode: Callable[[str], str], start: int, end: int) -> list[Code]:
    """The text and the interpolations between two byte offsets."""
    content = scope.source.content
    pieces = []
    for child in node.children:
        if child.type == "interpolation":
            pieces += [constant_code(decode(content[start : child.start_byte].decode())), scope.sequence(parts(child))]
            start = child.end_byte
    return [*pieces, constant_code(decode(content[start:end].decode()))]


def _inside_delimiters(scope: Scope, node: Node, decode: Callable[[str], str] = unescape) -> list[Code]:
    return _pieces(scope, node, decode, node.children[0].end_byte, node.children[-1].start_byte)


def joined(scope: Scope, node: Node, pieces: list[Code], finish: Callable[[str], Value] = str) -> Code:
    def run(frame: Frame) -> Value:
        return trace(scope.source, node, finish(join([to_s(piece(frame)) for piece in pieces])))

    return located(scope, node, run)


def _word(scope: Scope, node: Node) -> Code:
    pieces = _pieces(scope, node, lambda raw: unescape(raw, keeps_newlines=True), node.start_byte, node.end_byte)
    return joined(scope, node, pieces, str if node.type == "bare_string" else symbol)


def compile_items(scope: Scope, nodes: list[Node]) -> Callable[[Frame], list[Value]]:
    """The elements of an array or the arguments of a call, with `*` spread and trailing pairs as one hash."""
    listed = [node for node in nodes if node.type not in ("pair", "hash_splat_argument")]
    spreads = [node.type == "splat_argument" for node in listed]
    codes = [scope.compile(parts(n)[0] if n.type == "splat_argument" and parts(n) else n) for n in listed]
    if len(listed) < len(nodes):
        codes.append(compile_entries(scope, nodes[len(listed) :]))
        spreads.append(False)
    if not codes:
        return lambda frame: []
    if spreads == [False]:
        only = codes[0]
        return lambda frame: [only(frame)]
    if not any(spreads):
        return lambda frame: [code(frame) for code in codes]

    def run(frame: Frame) -> list[Value]:
        items: list[Value] = []
        for code, spread in zip(codes, spreads, strict=True):
            items += splat(code(frame)) if spread else [code(frame)]
            reserve(len(items))
        return items

    return run


def _entry(scope: Scope, node: Node) -> tuple[Code | None, Code]:
    if node.type != "pair":
        return None, scope.compile(parts(node)[0] if node.type == "hash_splat_argument" and parts(node) else node)
    key_node, value_node = field(node, "key"), node.child_by_field_name("value")
    key = scope.compile(key_node)
    value = scope.compile(value_node) if value_node else BUILDERS["identifier"](scope, key_node)
    if key_node.type == "string" and node.children[1].type == ":":
        return lambda frame: trace(scope.source, key_node, symbol(key(frame))), value
    return key, value


def compile_entries(scope: Scope, nodes: list[Node]) -> Callable[[Frame], dict[Any, Value]]:
    entries = [_entry(scope, node) for node in nodes]

    def run(frame: Frame) -> dict[Any, Value]:
        result: dict[Any, Value] = {}
        for key, value in entries:
            if key is not None:
                name = to_key(key(frame))
                result[name] = value(frame)
            elif (other := value(frame)) is not None:
                result.update(mapping(other))
                reserve(len(result))
        return result

    return run


_COMPOSITES: dict[str, Callable[[Scope, Node], Code]] = {
    "string": lambda scope, node: joined(scope, node, _inside_delimiters(scope, node)),
    "delimited_symbol": lambda scope, node: joined(scope, node, _inside_delimiters(scope, node), symbol),
    "chained_string": lambda scope, node: joined(scope, node, [scope.compile(part) for part in parts(node)]),
    "array": lambda scope, node: located(scope, node, compile_items(scope, parts(node))),
    "string_array": lambda scope, node: compile_items(scope, parts(node)),
    "symbol_array": lambda scope, node: compile_items(scope, parts(node)),
    "hash": lambda scope, node: located(scope, node, compile_entries(scope, parts(node))),
}
BUILDERS.update(bare_string=_word, bare_symbol=_word)


@builds(*LITERAL_TYPES - {"unary"})
def literal(scope: Scope, node: Node) -> Code:
    try:
        value = read_literal(scope.source, node, scope.depth)
    except NotLiteral:
        return _COMPOSITES[node.type](scope, node)
    if type(value) not in (list, dict):
        return constant_code(value)
    steps = (node.end_byte - node.start_byte) // 64 if scope.repeats else 0

    # Most literals are flat, and Python copies those itself.
    copy = fresh if is_nested(value) else type(value).copy

    def run(frame: Frame) -> Value:
        spend(steps)
        return copy(value)

    return run


@builds("right_assignment_list", "argument_list")
def bare_list(scope: Scope, node: Node) -> Code:
    return compile_items(scope, parts(node))


def _regex_source(raw: str, delimiters: str) -> str:
    """Ruby drops an escaped line end, and the backslash before a delimiter that means nothing in a pattern."""
    plain = set(delimiters) - set("$*+.?^|)]}>([{<")
    return re.sub(r"(?s)\\(.)", lambda m: "" if m[1] == "\n" else m[1] if m[1] in plain else m[0], raw)


@builds("regex")
def regex(scope: Scope, node: Node) -> Code:
    closing = scope.source.text(node.children[-1])
    pieces = _inside_delimiters(scope, node, lambda raw: _regex_source(raw, closing[0]))
    options = closing[1:] if len(pieces) > 1 else closing[1:].replace("o", "")
    return located(scope, node, lambda frame: make_regexp(join([to_s(piece(frame)) for piece in pieces]), options))


@builds("range")
def range_(scope: Scope, node: Node) -> Code:
    first, last = (scope.compile(node.child_by_field_name(end)) for end in ("begin", "end"))
    exclusive = field(node, "operator").type == "..."
    return located(scope, node, lambda frame: make_range(first(frame), last(frame), exclusive))


@builds("subshell")
def subshell(scope: Scope, node: Node) -> Code:
    raise Unevaluable("a shell command is never run")


@builds("self")
def self_(scope: Scope, node: Node) -> Code:
    return lambda frame: frame.self


def holder_of(frame: Frame) -> Holder:
    if not isinstance(frame.self, Holder):
        raise wrong_type(frame.self, "an object with instance variables")
    return frame.self


@builds("instance_variable")
def instance_variable(scope: Scope, node: Node) -> Code:
    name, source = scope.source.text(node), scope.source

    def run(frame: Frame) -> Value:
        try:
            return (frame.self if isinstance(frame.self, Holder) else holder_of(frame)).get(name)
        except Fault as fault:
            fault.place(source.locate(node))
            raise

    return run


@builds("constant")
def constant(scope: Scope, node: Node) -> Code:
    name, source = scope.source.text(node), scope.source

    def run(frame: Frame) -> Value:
        try:
            return look_up(name, frame.activation.nesting)
        except Fault as fault:
            fault.place(source.locate(node))
            raise

    return run


def compile_container(scope: Scope, node: Node) -> Callable[[Frame], Module]:
    """The module on the left of `::`."""
    left = node.child_by_field_name("scope")
    code = scope.compile(left)

    def run(frame: Frame) -> Module:
        module = code(frame) if left else frame.activation.nesting[-1]
        if not isinstance(module, Module):
            raise wrong_type(module, "a class or module before ::")
        return module

    return run


@builds("scope_resolution")
def scoped_constant(scope: Scope, node: Node) -> Code:
    container, name = compile_container(scope, node), scope.source.text(field(node, "name"))

    def run(frame: Frame) -> Value:
        module = container(frame)
        value, owner = module.constant(name), module.owner_of(name)
        if owner and name in owner.private_constants:
            raise Unevaluable(f"the constant {module.name}::{name} is private")
        return value

    return located(scope, node, run)
