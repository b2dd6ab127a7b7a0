"""Data that stands inside a title's rule code, where the Game class's constants do not show it."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from typing import Any

from tree_sitter import Node

from convert18.importer.readings import class_label
from convert18.importer.rule_code import RuleCode
from convert18.importer.spelling import as_json
from convert18.ruby import Fault, Unevaluable, evaluate, to_plain
from convert18.ruby.objects import Module, Unknown
from convert18.ruby.source import Span
from convert18.ruby.syntax.definitions import RubyMethod

# A sign of tile text, or the start of a collection of coordinates, tile names or figures.
# Each pattern begins with plain characters and only then looks behind, so that a search can skip to them.
_TILE_KEY = rb"(?<==)(?:revenue|a|b|cost|edge|image):"
_FIRST_ITEM = rb"""(?<!=)\s*['"]?[A-Z]{0,2}\d+[a-z]?['"]?(?:,|\s*=>|\s+[A-Z\d])"""
_CLUE = re.compile(rb"[=\[{](?:%b|%b)" % (_TILE_KEY, _FIRST_ITEM))
_COLLECTIONS = {"array", "hash", "string_array"}
_LITERAL = _COLLECTIONS | {
    *("pair", "string", "chained_string", "string_content", "escape_sequence", "bare_string", "symbol_array"),
    *("bare_symbol", "simple_symbol", "hash_key_symbol", "integer", "float", "true", "false", "nil", "comment"),
}
_WHEN = re.compile(rb"""when(?<!\wwhen)(?= ['"])""")
_NUMBERED_PLACE = re.compile(rb"""when(?<!\wwhen) (\d+(?:, *\d+)*)(?: then)?\s+['"]([A-Z]{1,2}\d+)['"] *\r?\n""")
_BLANK = re.compile(rb"#\{([a-z_]\w*(?:\[\d+\])*)\}")


def _is_literal(node: Node) -> bool:
    waiting = [node]
    while waiting:
        node = waiting.pop()
        if node.type in _LITERAL:
            waiting += node.named_children
        elif not (_BLANK.fullmatch(node.text or b"") or re.fullmatch(rb"-\d+", node.text or b"")):
            return False
    return True


def _widest_literal(node: Node | None, is_literal: Callable[[Node], bool]) -> Node | None:
    widest = None
    while node and is_literal(node):
        widest, node = (node if node.type in (*_COLLECTIONS, "string", "chained_string") else widest), node.parent
    return widest


def _literals(span: Span) -> list[Any]:
    clues = list(_CLUE.finditer(span.source.content, span.node.start_byte, span.node.end_byte))
    if not clues:
        return []
    found, read_to, is_literal = [], 0, cache(_is_literal)
    for clue in clues:
        if clue.start() < read_to:
            continue
        literal = _widest_literal(span.node.named_descendant_for_byte_range(*clue.span()), is_literal)
        if literal and (literal.type in _COLLECTIONS or clue[0].startswith(b"=")):
            read_to = literal.end_byte
            with suppress(Fault):
                found.append(_value(literal))
    return found


def _case_table(span: Span) -> dict[str, Any]:
    """What the branches of a method's `case` give, where each goes from names to an array or hash written out whole."""
    table: dict[str, Any] = {}
    for word in _WHEN.finditer(span.source.content, span.node.start_byte, span.node.end_byte):
        branch = span.node.named_descendant_for_byte_range(*word.span())
        body = branch.child_by_field_name("body") if branch and branch.type == "when" else None
        results = body.named_children if body else []
        if branch and len(results) == 1 and results[0].type in _COLLECTIONS and _is_literal(results[0]):
            names = [pattern.named_children[0] for pattern in branch.children_by_field_name("pattern")]
            if all(name.type == "string" and _is_literal(name) for name in names):
                with suppress(Fault):
                    table |= dict.fromkeys(map(_value, names), _value(results[0]))
    return table


def _numbered_places(span: Span) -> dict[str, str]:
    """The same where each goes from numbers to one coordinate, as in a table for a die."""
    branches = _NUMBERED_PLACE.finditer(span.source.content, span.node.start_byte, span.node.end_byte)
    return {number.strip(): branch[2].decode() for branch in branches for number in branch[1].decode().split(",")}


def _value(literal: Node) -> Any:
    return as_json(to_plain(evaluate(_BLANK.sub(rb"{\1}", literal.text or b"").decode())))


def _modules(rule_code: RuleCode) -> Iterator[Module]:
    """Its classes, and the modules around and beside them that only hold constants."""
    title = rule_code.title
    around = (outer for module in (*title.own_modules, *rule_code.classes) for outer in module.nesting)
    homes = [outer for outer in dict.fromkeys(around) if outer.name.startswith("Engine::Game::") and not outer.is_class]
    beside = (m for home in homes for m in home.constants.values() if isinstance(m, Module) and not m.is_class)
    named = (module for module in beside if module.name.rpartition("::")[2] in rule_code.words)
    modules = dict.fromkeys((*rule_code.classes, *homes, *named))
    return (
        m for m in modules if m not in title.own_modules and title.engine.games.constants["Meta"] not in m.ancestors
    )


def embedded_data(rule_code: RuleCode) -> dict[str, Any]:
    """`Class::NAME` gives a constant, and `Class#method` the tile text and tables in a method, in their order there."""
    found = {}
    for module in _modules(rule_code):
        for name, value in module.constants.items():
            if name in rule_code.words and not isinstance(value, Module | Unknown):
                with suppress(Unevaluable):
                    found[f"{class_label(module)}::{name}"] = as_json(to_plain(value))
    in_classes = (method for module in rule_code.classes for method in module.methods.values())
    for method in (*rule_code.methods, *in_classes):
        if isinstance(method, RubyMethod) and (literals := _literals(method.span)):
            found[f"{class_label(method.owner)}#{method.name}"] = literals
            if table := _case_table(method.span):
                found[f"{class_label(method.owner)}#{method.name} case"] = table
        elif isinstance(method, RubyMethod) and (places := _numbered_places(method.span)):
            found[f"{class_label(method.owner)}#{method.name} case"] = places
    return dict(sorted(found.items()))
