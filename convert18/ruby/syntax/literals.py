"""Pure literals, which are most of any data file, read straight into values."""

import re
from collections.abc import Callable
from typing import Any

from tree_sitter import Node

from convert18.ruby.equality import to_key
from convert18.ruby.errors import Refused, Unevaluable
from convert18.ruby.limits import MAX_INTEGER_BITS, MAX_NESTING, check_bits
from convert18.ruby.source import Source
from convert18.ruby.syntax.scope import NOT_CODE
from convert18.ruby.values import ArrayKey, Value, symbol, traced

_SIMPLE_ESCAPES = dict(zip("ntrsabefv\n", [*"\n\t\r \a\b\x1b\f\v", ""], strict=True))
_ESCAPE = re.compile(r"\\(?:u\{([0-9a-fA-F ]+)\}|u([0-9a-fA-F]{4})|x([0-9a-fA-F]{1,2})|([0-7]{1,3})|(.))", re.DOTALL)
_WORD = re.compile(r"(?:\\.|\S)+", re.DOTALL | re.ASCII)
_WORD_WITH_CODE = re.compile(r"(?:\\.|#\{[^{}]*\}|\S)+", re.DOTALL | re.ASCII)
_CONTAINERS = frozenset({list, dict, ArrayKey})
_CLOSER = {"(": ")", "[": "]", "{": "}", "<": ">"}


class NotLiteral(Exception):
    """The node holds something that must be evaluated."""


def unescape(raw: str, *, keeps_newlines: bool = False) -> str:
    """The text between double quotes."""

    def character(found: re.Match[str]) -> str:
        braced, unicode, hexadecimal, octal, other = found.groups()
        if other is not None and other not in "cCMux":
            return other if keeps_newlines and other == "\n" else _SIMPLE_ESCAPES.get(other, other)
        codes = [int(octal, 8)] if octal else [int(c, 16) for c in (braced or unicode or hexadecimal or "").split()]
        limit = 0x110000 if braced or unicode else 0x80
        if other or any(code >= limit or 0xD800 <= code < 0xE000 for code in codes):
            raise Unevaluable(f"the escape {found[0]} is not supported")
        return "".join(map(chr, codes))

    return _ESCAPE.sub(character, raw) if "\\" in raw else raw


def unquote(raw: str, opener: str, also: str = "") -> str:
    """The text between single quotes, where only a backslash and the delimiters can be escaped."""
    escapable = re.escape("\\" + opener + _CLOSER.get(opener, "") + also)
    return re.sub(rf"\\([{escapable}])", r"\1", raw) if "\\" in raw else raw


def _quoted(source: Source, node: Node, _: int) -> Value:
    text = source.content[node.start_byte : node.end_byte].decode()
    if text[0] == "'" and "\\" not in text:
        return text[1:-1]
    start = len(source.text(node.children[0]))
    if (text[start - 1] == "'" and text[0] != "%") or text.startswith(("%q", "%s")):
        return unquote(text[start:-1], text[start - 1])
    if "#" in text and any(child.type == "interpolation" for child in node.children):
        raise NotLiteral
    return unescape(text[start:-1])


def _words(source: Source, node: Node, depth: int) -> list[Value]:
    text = source.text(node)
    if "\\" not in text and "#" not in text and text.isascii() and not source.tracing:
        words: list[Value] = text[3:-1].split()
        return words if node.type == "string_array" else [symbol(word) for word in words]
    # The parser can run two words into one, or drop one, beside a backslash.
    word_pattern = _WORD_WITH_CODE if text[1].isupper() else _WORD
    if "\\" in text and list(map(source.text, node.named_children)) != word_pattern.findall(text[3:-1]):
        raise Unevaluable("where these words begin and end is not clear: write them as strings")
    words = []
    for child in node.named_children:
        if any(piece.type == "interpolation" for piece in child.children):
            raise NotLiteral
        raw = source.text(child)
        word = unescape(raw, keeps_newlines=True) if text[1].isupper() else unquote(raw, text[2], " \t\n")
        words.append(trace(source, child, word if node.type == "string_array" else symbol(word)))
    return words


def _integer(source: Source, node: Node, _: int) -> int:
    digits = source.content[node.start_byte : node.end_byte]
    if len(digits) > MAX_INTEGER_BITS // 4:
        check_bits(len(digits) * 4)
    if digits[0] != ord("0") or len(digits) == 1:
        return int(digits)
    text = digits.decode().lower()
    return int(text[2:], 10) if text[1] == "d" else int(text, 0 if text[1] in "xbo" else 8)


def _signed(source: Source, node: Node, depth: int) -> Value:
    sign, operand = node.children[0].type, node.children[-1]
    if sign not in ("-", "+") or operand.type not in ("integer", "float"):
        raise NotLiteral
    return read_literal(source, operand, depth) * (-1 if sign == "-" else 1)


def _array(source: Source, node: Node, depth: int) -> list[Value]:
    return [read_literal(source, child, depth) for child in node.named_children if child.type not in NOT_CODE]


def _hash(source: Source, node: Node, depth: int) -> dict[Any, Value]:
    entries = {}
    for pair in node.named_children:
        if pair.type != "pair":
            if pair.type == "comment":
                continue
            raise NotLiteral
        key, separator, *rest = pair.children
        if not rest or separator.is_named:
            raise NotLiteral
        name: Value
        if key.type == "hash_key_symbol" and not source.tracing:
            name = symbol(source.content[key.start_byte : key.end_byte].decode())
        elif not isinstance(name := read_literal(source, key, depth), str):
            name = to_key(name)
        elif separator.type == ":":
            name = trace(source, key, symbol(name))
        if source.tracing and name in entries:
            source.repeated_keys[source.locate(key)] = name
        entries[name] = read_literal(source, rest[-1], depth)
    return entries


def _chained(source: Source, node: Node, depth: int) -> str:
    return "".join([_quoted(source, piece, depth) for piece in node.named_children if piece.type == "string"])


_READERS: dict[str, Callable[[Source, Node, int], Value]] = {
    "string": _quoted,
    "chained_string": _chained,
    "delimited_symbol": lambda source, node, depth: symbol(_quoted(source, node, depth)),
    "simple_symbol": lambda source, node, _: symbol(source.text(node)[1:]),
    "hash_key_symbol": lambda source, node, _: symbol(source.text(node)),
    "character": lambda source, node, _: unescape(source.text(node)[1:]),
    "string_array": _words,
    "symbol_array": _words,
    "integer": _integer,
    "float": lambda source, node, _: float(source.text(node)),
    "unary": _signed,
    "true": lambda *_: True,
    "false": lambda *_: False,
    "nil": lambda *_: None,
    "array": _array,
    "hash": _hash,
}
LITERAL_TYPES = frozenset(_READERS)
_TEXTS = frozenset({"string", "chained_string", "delimited_symbol", "simple_symbol", "hash_key_symbol"})


def trace(source: Source, node: Node, value: Value) -> Value:
    return traced(value, source.locate(node)) if source.tracing else value


def read_literal(source: Source, node: Node, depth: int) -> Value:
    reader = _READERS.get(node.type)
    if reader is None:
        raise NotLiteral
    if depth > MAX_NESTING:
        raise Refused(f"nesting passed the limit of {MAX_NESTING} levels", source.locate(node))
    try:
        value = reader(source, node, depth + 1)
    except ValueError:
        raise Refused(f"syntax error in {source.text(node)[:40]!r}", source.locate(node)) from None
    return trace(source, node, value) if source.tracing and node.type in _TEXTS else value


def is_nested(value: Value) -> bool:
    return not _CONTAINERS.isdisjoint(map(type, value if type(value) is list else (*value, *value.values())))


def fresh(value: Value) -> Value:
    """A copy of a literal, since each evaluation of one gives new arrays and hashes."""
    copy = value.copy()
    if type(value) is not list and ArrayKey in map(type, value):
        copy = {to_key(fresh(key.array)) if type(key) is ArrayKey else key: item for key, item in value.items()}
    for key, item in enumerate(value) if type(value) is list else value.items():
        if type(item) in _CONTAINERS:
            copy[key] = fresh(item)
    return copy
