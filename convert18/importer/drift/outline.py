"""Ruby source as named pieces, each with a digest that comments, layout and wording do not alter."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from tree_sitter import Node

from convert18.importer.display import is_display
from convert18.importer.drift.wording import BODIES, is_logger, text_of, wording
from convert18.ruby.source import Source, Span

Digests = Mapping[str, str]

_METHODS = ("method", "singleton_method")
_CLOSERS = (")", "]", "}")
_ONE_SPELLING = {"'": '"', "do": "{", "end": "}", "then": "", ";": ""}


class Piece(NamedTuple):
    name: str
    """`Step::Track#actions`, `Step::Track::ACTIONS`, or `Step::Track` for the rest of a class's body."""
    span: Span


def short_digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:6]


def _tokens(node: Node, left_out: set[Node]) -> Iterator[str]:
    waiting: list[Node | None] = [node]
    while waiting:
        if (top := waiting.pop()) is None:
            yield "\n"
        elif top.child_count == 0:
            token = text_of(top) if top.is_named else _ONE_SPELLING.get(text_of(top), text_of(top))
            yield from filter(None, [token])
        else:
            for child in reversed(top.children):
                if child.type != "comment" and child not in left_out:
                    waiting += (None, child) if top.type in BODIES and child.is_named else (child,)


@lru_cache(maxsize=5_000)  # Every title of a checkout asks about the same pieces.
def _digest(span: Span, home: str) -> str:
    """The name of the module around it is left out, so that a copy of a title under another name has the same."""
    tokens = ["" if token == home else token for token in _tokens(span.node, wording(span.node))]
    kept = (
        token for token, after in zip(tokens, [*tokens[1:], ""], strict=True) if token != "," or after not in _CLOSERS
    )
    return short_digest("\0".join(kept).encode())


def digests(pieces: Iterable[Piece]) -> Digests:
    parts: defaultdict[str, dict[Node, str]] = defaultdict(dict)
    for name, span in pieces:
        parts[name][span.node] = _digest(span, name.partition("::")[0])
    return {name: short_digest(" ".join(each.values()).encode()) for name, each in sorted(parts.items())}


def differing(ours: Digests, theirs: Digests) -> set[str]:
    """What was changed, added or removed."""
    return {name for name, _ in ours.items() ^ theirs.items()}


def bears_on_play(method: Node) -> bool:
    return not is_display(text_of(method.child_by_field_name("name"))) and not is_logger(method)


def outline(source: Source, opening: Node, owner: str) -> Iterator[Piece]:
    """The pieces of a file, or of one opening of the class or module `owner`."""
    if parent := opening.child_by_field_name("superclass"):
        yield Piece(owner, Span(source, parent))
    body = opening if opening.type == "program" else opening.child_by_field_name("body")
    for node in body.named_children if body else ():
        name = "".join(text_of(node.child_by_field_name("name") or node.child_by_field_name("left")).split())
        if node.type in ("module", "class", "singleton_class"):
            yield from outline(source, node, _inside(owner, name))
        elif node.type in _METHODS:
            if bears_on_play(node):
                yield Piece(f"{owner}{'#' if node.type == 'method' else '.'}{name}", Span(source, node))
        elif node.type == "assignment" and name[0].isupper():
            if not name.endswith("_TEXT"):
                yield Piece(_inside(owner, name), Span(source, node))
        elif node.type != "comment" and not _only_loads(node, owner):
            yield Piece(owner or source.path.name, Span(source, node))


def _inside(owner: str, name: str) -> str:
    return "::".join(filter(None, (owner, name))).removeprefix("Engine::")


def _only_loads(statement: Node, owner: str) -> bool:
    """A `require`, or outside any class a choice of them."""
    return text_of(statement).startswith("require") or (not owner and statement.type == "if")
