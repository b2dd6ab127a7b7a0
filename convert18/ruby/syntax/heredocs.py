"""The builder for here-documents."""

import re

from tree_sitter import Node

from convert18.ruby.errors import Unevaluable
from convert18.ruby.source import Source
from convert18.ruby.syntax.expressions import joined
from convert18.ruby.syntax.literals import unescape
from convert18.ruby.syntax.scope import Code, Scope, builds, constant_code, parts

_OPENING = re.compile(r"""<<([-~]?)(['"]?)(\w+)\2""")
_INSERT = re.compile(r"#(?:\{|@@?[^\W\d]|\$\S)")  # The parser misses some.
_INDENT = re.compile(r"(?<=\n)[ \t]*")


def _width(indent: str) -> int:
    return len(indent.expandtabs(8))


def _dedented(texts: list[str]) -> list[str]:
    """The texts between interpolations, each line's start marked by a line end, less their common margin."""
    # A line of nothing but white space sets no margin. The last text ends where the closing word's line begins.
    indents = [found[0] for text in texts for found in _INDENT.finditer(text) if not text.startswith("\n", found.end())]
    margin = min(map(_width, indents[:-1]), default=0)

    def trimmed(found: re.Match[str]) -> str:
        indent = found[0]
        return indent[sum(_width(indent[: end + 1]) <= margin for end in range(min(len(indent), margin))) :]

    return [_INDENT.sub(trimmed, text) for text in texts]


def _body_of(source: Source, node: Node) -> Node | None:
    """None unless it is the first that its line opens."""
    line_start = source.content.rfind(b"\n", 0, node.start_byte) + 1
    for earlier in re.compile(rb"<<").finditer(source.content, line_start, node.start_byte):
        found = source.root.descendant_for_byte_range(earlier.start(), earlier.end())
        if found is not None and found.type == "heredoc_beginning":
            return None
    line_end = source.content.find(b"\n", node.end_byte)
    body = source.root.descendant_for_byte_range(line_end + 1, line_end + 1)
    while body is not None and body.type != "heredoc_body":
        body = body.parent
    return body if body is not None and body.start_byte <= line_end + 1 and body.start_byte >= node.end_byte else None


@builds("heredoc_beginning")
def heredoc(scope: Scope, node: Node) -> Code:
    content = scope.source.content
    opening, body = _OPENING.fullmatch(scope.source.text(node)), _body_of(scope.source, node)
    if opening is None or body is None:
        raise Unevaluable("this here-document is not supported")
    style, quote, word = opening.groups()
    start = content.find(b"\n", node.end_byte)
    # The parser is laxer than Ruby about the closing line, so they must be seen to agree.
    closing = re.compile(rb"\n%b%b$" % (rb"[ \t]*" if style else b"", word.encode()), re.MULTILINE).search(
        content, start
    )
    if closing is None or closing.end() != body.end_byte:
        raise Unevaluable("the end of this here-document is not clear")
    inserts = [child for child in body.children if child.type == "interpolation"]
    edges = [start, *(edge for child in inserts for edge in (child.start_byte, child.end_byte)), closing.start() + 1]
    texts = [content[a:b].decode() for a, b in zip(edges[::2], edges[1::2], strict=True)]
    if quote != "'" and any(
        "\\\n" in text.replace("\\\\", "") for text in (texts if style == "~" else [texts[-1][-2:]])
    ):
        raise Unevaluable("a backslash at the end of a line of this here-document is not supported")
    if quote != "'" and any(_INSERT.search(re.sub(r"(?s)\\.", " ", text)) for text in texts):
        raise Unevaluable("an interpolation that follows a `#` in a here-document is not supported")
    first, *rest = _dedented(texts) if style == "~" else texts
    decode = str if quote == "'" else unescape
    pieces = [constant_code(decode(first[1:]))]
    for insert, text in zip(inserts, rest, strict=True):
        pieces += [scope.sequence(parts(insert)), constant_code(decode(text))]
    return joined(scope, node, pieces)
