"""Builders for sequences, conditions, loops and jumps."""

from __future__ import annotations

from tree_sitter import Node

from convert18.ruby.dispatch import send
from convert18.ruby.errors import Raised, Unevaluable
from convert18.ruby.limits import spend
from convert18.ruby.syntax.assignments import compile_target
from convert18.ruby.syntax.expressions import compile_items, located
from convert18.ruby.syntax.invocation import caller
from convert18.ruby.syntax.scope import Code, Frame, Jump, Scope, bare, builds, cost, field, parts
from convert18.ruby.values import Value, truthy


@builds("then", "else", "do", "block_body", "parenthesized_statements", "ensure", "in")
def statements(scope: Scope, node: Node) -> Code:
    return scope.sequence(parts(node))


def _never_rescued(body: Code) -> Code:
    def run(frame: Frame) -> Value:
        try:
            return body(frame)
        except Raised as fault:
            raise Unevaluable("`rescue` is not supported", fault.location) from None

    return run


@builds("body_statement", "begin")
def guarded_statements(scope: Scope, node: Node) -> Code:
    nodes = parts(node)
    body = scope.sequence([child for child in nodes if child.type != "rescue"])
    if nodes and nodes[-1].type == "ensure":
        raise Unevaluable("`ensure` is not supported")
    return _never_rescued(body) if any(child.type == "rescue" for child in nodes) else body


@builds("rescue_modifier")
def rescue_modifier(scope: Scope, node: Node) -> Code:
    return _never_rescued(scope.compile(field(node, "body")))


def _condition(scope: Scope, node: Node) -> Code:
    condition = field(node, "condition")
    if bare(condition).type in ("range", "regex"):
        raise Unevaluable("a range or a regular expression as a condition is not supported")
    return scope.compile(condition)


@builds("if", "elsif", "unless", "conditional", "if_modifier", "unless_modifier")
def branch(scope: Scope, node: Node) -> Code:
    # Compiled in the order written, which decides whether a name is a variable yet.
    body = scope.compile(field(node, "body")) if node.type.endswith("modifier") else None
    condition = _condition(scope, node)
    yes = body or scope.compile(node.child_by_field_name("consequence"))
    alternative = node.child_by_field_name("alternative")
    if alternative is None and node.type.startswith("unless"):
        return lambda frame: yes(frame) if (value := condition(frame)) is None or value is False else None
    if alternative is None:
        return lambda frame: None if (value := condition(frame)) is None or value is False else yes(frame)
    no = scope.compile(alternative)
    if node.type.startswith("unless"):
        yes, no = no, yes

    def run(frame: Frame) -> Value:
        value = condition(frame)
        return no(frame) if value is None or value is False else yes(frame)

    return run


@builds("case")
def case(scope: Scope, node: Node) -> Code:
    subject_node = node.child_by_field_name("value")
    subject = scope.compile(subject_node)
    clauses = [
        (
            [compile_items(scope, parts(pattern)) for pattern in clause.children_by_field_name("pattern")],
            scope.compile(clause.child_by_field_name("body")),
        )
        for clause in parts(node)
        if clause.type == "when"
    ]
    otherwise = scope.compile(next((child for child in parts(node) if child.type == "else"), None))

    def run(frame: Frame) -> Value:
        value = subject(frame)
        for patterns, body in clauses:
            for pattern in patterns:
                for wanted in pattern(frame):
                    if truthy(send(wanted, "===", [value]) if subject_node else wanted):
                        return body(frame)
        return otherwise(frame)

    return located(scope, node, run)


def _loop(scope: Scope, node: Node) -> tuple[Code, object]:
    """One pass through a loop's body, and what its `break` aims at."""
    leave, skip, steps = object(), object(), cost(node)
    scope.loops.append((leave, skip))
    repeated, scope.repeats = scope.repeats, True
    body = scope.compile(field(node, "body"))
    scope.repeats = repeated
    scope.loops.pop()

    def once(frame: Frame) -> None:
        spend(steps)
        try:
            body(frame)
        except Jump as jump:
            if jump.target is not skip:
                raise

    return once, leave


def _breakable(scope: Scope, node: Node, code: Code, leave: object) -> Code:
    def run(frame: Frame) -> Value:
        try:
            return code(frame)
        except Jump as jump:
            if jump.target is not leave:
                raise
            return jump.value

    return located(scope, node, run)


@builds("while", "until", "while_modifier", "until_modifier")
def while_loop(scope: Scope, node: Node) -> Code:
    condition = _condition(scope, node)
    once, leave = _loop(scope, node)
    goes_on, runs_first = node.type.startswith("while"), field(node, "body").type == "begin"

    def run(frame: Frame) -> None:
        if runs_first:
            once(frame)
        while truthy(condition(frame)) is goes_on:
            once(frame)

    return _breakable(scope, node, run, leave)


@builds("for")
def for_loop(scope: Scope, node: Node) -> Code:
    store, collection = compile_target(scope, field(node, "pattern")), scope.compile(field(node, "value"))
    once, leave = _loop(scope, node)
    each, takes_several = caller(scope, node, "each"), field(node, "pattern").type == "left_assignment_list"

    def run(frame: Frame) -> Value:
        def visit(*args: Value) -> None:
            store(frame, list(args) if takes_several and len(args) > 1 else args[0] if args else None)
            once(frame)

        return each(collection(frame), [], visit)

    return _breakable(scope, node, run, leave)


@builds("return", "break", "next")
def jump(scope: Scope, node: Node) -> Code:
    """A jump aims at a loop's token, or at the frame of the block or method that it leaves."""
    given = parts(next(iter(parts(node)), None))
    single = len(given) == 1 and given[0].type not in ("splat_argument", "pair")
    items = compile_items(scope, given)
    loop = scope.loops[-1][node.type == "next"] if scope.loops and node.type != "return" else None
    levels, home = 0, scope
    while node.type == "return" and home.outer and not home.is_lambda:
        levels, home = levels + 1, home.outer
    if loop is None and home.outer is None and (node.type != "return" or home.own_arguments is None):
        raise Unevaluable(f"`{node.type}` has nothing to leave here")
    leaves_call = node.type == "break" and not scope.is_lambda

    def run(frame: Frame) -> Value:
        values = items(frame)
        target = loop or (scope if leaves_call else frame.up(levels))
        raise Jump(target, values[0] if single else values if given else None)

    return run
