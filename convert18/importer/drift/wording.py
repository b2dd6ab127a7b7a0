"""Finds the parts of a method that only put things into words: the game's log, and the text of errors."""

import re
from collections.abc import Iterator

from tree_sitter import Node

BODIES = {"body_statement", "block_body", "then", "else"}
"""The nodes whose children are statements."""

_LOG = re.compile(r"(@|[@\w.]+\.)?log")
_LOGGER = re.compile(r"log_\w+|player_log")
_CHANGER = re.compile(r".*!|shift|pop|push|delete\w*|clear|concat|insert|unshift|spend|rand")
_TEXT_MAKER = re.compile(r"join|to_s|format_\w*currency")
_ASSIGNMENTS = {"assignment", "operator_assignment"}
_CHOICES = {"if", "unless", "elsif", "case", "when", "conditional", "if_modifier", "unless_modifier"}


def text_of(node: Node | None) -> str:
    return node.text.decode() if node and node.text else ""


def _field(node: Node, name: str) -> str:
    return text_of(node.child_by_field_name(name))


def _within(node: Node, but: frozenset[Node] | set[Node] = frozenset()) -> Iterator[Node]:
    waiting = [node]
    while waiting:
        if (node := waiting.pop()) not in but:
            yield node
            waiting += node.named_children


def _target(node: Node) -> Node | None:
    """What an assignment or a chain of `<<` writes to."""
    if node.type not in _ASSIGNMENTS and not (node.type == "binary" and _field(node, "operator") == "<<"):
        return None
    left = node.child_by_field_name("left")
    return left and (_target(left) or left)


def _has_effect(node: Node) -> bool:
    """Whether it plainly changes something other than the log or a local variable."""
    for inner in _within(node):
        if (target := _target(inner)) and target.type != "identifier" and not _LOG.fullmatch(text_of(target)):
            return True
        if inner.type in ("call", "identifier") and _CHANGER.fullmatch(_field(inner, "method") or text_of(inner)):
            return True
    return False


def _outcomes(node: Node) -> list[Node]:
    """The statements that a choice or a loop comes down to."""
    if node.type in BODIES:
        inner = node.named_children
    elif node.type in _CHOICES:
        asked = (node.child_by_field_name("condition"), node.child_by_field_name("value"))
        inner = [child for child in node.named_children if child not in asked and child.type != "pattern"]
    elif _field(node, "method") == "each" and (block := node.child_by_field_name("block")):
        inner = block.children_by_field_name("body")
    else:
        return [node]
    return [outcome for child in inner if child.type != "comment" for outcome in _outcomes(child)]


def _is_text(node: Node | None) -> bool:
    return node is not None and all(
        each.type in ("string", "chained_string", "nil")
        or text_of(each) == "[]"
        or _TEXT_MAKER.fullmatch(_field(each, "method"))
        or (each.type == "binary" and _field(each, "operator") == "+" and any(map(_is_text, each.named_children)))
        for each in _outcomes(node)
    )


def _logs(statement: Node, drafts: set[str]) -> bool:
    if (target := _target(statement)) is None:
        return statement.type in ("call", "identifier") and is_logger_name(
            _field(statement, "method") or text_of(statement)
        )
    if text_of(target) in drafts:
        return _is_text(statement.child_by_field_name("right"))
    return statement.type == "binary" and bool(_LOG.fullmatch(text_of(target)))


def _only_logs(statement: Node, drafts: set[str]) -> bool:
    outcomes = _outcomes(statement)
    if not outcomes or not all(_logs(outcome, drafts) for outcome in outcomes) or _has_effect(statement):
        return False
    return all(_field(node, "left") in drafts for node in _within(statement) if node.type in _ASSIGNMENTS)


def is_logger_name(name: str) -> bool:
    return bool(_LOGGER.fullmatch(name))


def is_logger(method: Node) -> bool:
    return is_logger_name(_field(method, "name")) and not _has_effect(method)


def wording(method: Node) -> set[Node]:
    nodes = list(_within(method))
    statements = [child for node in nodes if node.type in BODIES for child in node.named_children]
    raises = (node for node in nodes if node.type == "call" and _field(node, "method") == "raise")
    arguments = (listed for node in raises for listed in node.children_by_field_name("arguments"))
    errors = {message for listed in arguments for message in listed.named_children[1:2]}
    # A draft is a local variable in which a message is put together, and that nothing else reads.
    drafts = {text_of(target) for node in statements if (target := _target(node)) and target.type == "identifier"}
    while True:
        found = errors | {statement for statement in statements if _only_logs(statement, drafts)}
        used = {text_of(node) for node in _within(method, found) if node.type in ("identifier", "hash_key_symbol")}
        if drafts.isdisjoint(used):
            return found
        drafts -= used
