"""Parsing with tree-sitter, and stretches of source as text."""

import hashlib
import os
import re
import stat
import string
import threading
from itertools import filterfalse
from pathlib import Path
from typing import Any

import tree_sitter_ruby
from tree_sitter import Language, Node, Parser

from convert18.caching import interned_property
from convert18.ruby.errors import Location, Refused
from convert18.ruby.limits import MAX_FILE_BYTES

_RUBY = Language(tree_sitter_ruby.language())
_COMMENT_START = re.compile(rb"[#=](?:(?<=#)(?!\{)|begin)")
_MARKS = string.punctuation.translate(dict.fromkeys(b"_@?!")).encode()
_SPACES_FOR_MARKS = bytes.maketrans(_MARKS, b" " * len(_MARKS))


class _Parsers(threading.local):
    def __init__(self) -> None:
        self.parser = Parser(_RUBY)


_parsers = _Parsers()


def read_source(path: Path) -> bytes:
    """A file's bytes as Ruby sees them: no byte-order mark, and plain line ends."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise Refused("this is not an ordinary file", Location(path, 1))
        content = _read_to_limit(path, status.st_size)
    except OSError as fault:
        raise Refused(f"cannot be read: {fault.strerror}", Location(path, 1)) from None
    if len(content) > MAX_FILE_BYTES:
        raise Refused(f"the file passes the limit of {MAX_FILE_BYTES:,} bytes", Location(path, 1))
    content = content.removeprefix(b"\xef\xbb\xbf")
    return content.replace(b"\r\n", b"\n") if b"\r" in content else content


def _read_to_limit(path: Path, size: int) -> bytes:
    """A file object would double the system calls, and a checkout has thousands of small files."""
    descriptor = os.open(path, os.O_RDONLY | getattr(os, "O_BINARY", 0))
    try:
        content = os.read(descriptor, min(size, MAX_FILE_BYTES) + 1)
        while len(content) != size and (more := os.read(descriptor, MAX_FILE_BYTES + 1 - len(content))):
            content += more
        return content
    finally:
        os.close(descriptor)


class Source:
    """One parsed file. With `tracing`, the strings and symbols written in it remember their lines."""

    def __init__(self, path: Path, content: bytes, *, tracing: bool = False) -> None:
        self.path = path
        self.content = content
        self.tracing = tracing
        self.repeated_keys: dict[Location, Any] = {}
        """With tracing, the keys that a literal hash gives a second time, as far as the file has been compiled."""
        try:
            content.decode()
        except UnicodeDecodeError as fault:
            line = content.count(b"\n", 0, fault.start) + 1
            raise Refused("this is not UTF-8 text; save the file as UTF-8", Location(path, line)) from None
        self.root = _parsers.parser.parse(content).root_node
        if self.root.has_error:
            raise self._syntax_error()

    def text(self, node: Node) -> str:
        return self.content[node.start_byte : node.end_byte].decode()

    def locate(self, node: Node) -> Location:
        return Location(self.path, node.start_point[0] + 1)

    def _syntax_error(self) -> Refused:
        node = self.root
        while inner := next((child for child in node.children if child.has_error), None):
            node = inner
        if node.is_missing:
            return Refused(f"syntax error: expected {node.type!r}", self.locate(node))
        # An error node that spans lines begins with what did parse, so the last thing left open is the better clue.
        if node.end_point[0] > node.start_point[0] and node.children:
            node = next((child for child in reversed(node.children) if not child.is_named), node)
        near = self.content[node.start_byte : node.start_byte + 40].decode(errors="ignore").split("\n")[0]
        return Refused(f"syntax error near {near!r}", self.locate(node))


class Span:
    """The source of one method, or of one opening of a class or module."""

    def __init__(self, source: Source, node: Node) -> None:
        self.source = source
        self.node = node
        self._found: dict[re.Pattern[str], list[Any]] = {}

    def mentions(self, text: str) -> bool:
        """A quick test, which comments can also pass."""
        return self.source.content.find(text.encode(), self.node.start_byte, self.node.end_byte) >= 0

    def find_all(self, pattern: re.Pattern[str]) -> list[Any]:
        """The matches in its code, which are remembered."""
        if pattern not in self._found:
            self._found[pattern] = pattern.findall(self.code)
        return self._found[pattern]

    @property
    def location(self) -> Location:
        return self.source.locate(self.node)

    @interned_property
    def code(self) -> str:
        """The text without comments."""
        content, node = self.source.content, self.node
        pieces, position = [], node.start_byte
        for match in _COMMENT_START.finditer(content, position, node.end_byte):
            start = match.start()
            found = node.descendant_for_byte_range(start, start + 1) if start >= position else None
            if found is not None and found.type == "comment":
                pieces.append(content[position:start])
                position = found.end_byte
        pieces.append(content[position : node.end_byte])
        return b"".join(pieces).decode()

    @interned_property
    def digest(self) -> bytes:
        """The same whatever its comments, spacing and trailing commas."""
        dense = b"".join(self.code.encode().split())
        return hashlib.sha256(dense.replace(b",)", b")").replace(b",]", b"]").replace(b",}", b"}")).digest()

    @interned_property
    def _spaced(self) -> str:
        """The code with a space after each name, and for each mark but `::`."""
        spaced = self.code.encode().replace(b"::", b"\0").translate(_SPACES_FOR_MARKS)
        return spaced.replace(b"?", b"? ").replace(b"!", b"! ").replace(b"\0", b"::").decode()

    @interned_property
    def words(self) -> frozenset[str]:
        """Every name that it mentions, in strings and symbols too."""
        return frozenset(self._spaced.replace("::", " ").split())

    @interned_property
    def class_paths(self) -> list[str]:
        """What it mentions that looks like the name of a class or module, such as `Step::Track`."""
        paths = set(filterfalse(str.islower, self._spaced.split()))
        return sorted(path for path in paths if path[0].isupper() and not path.isupper())
