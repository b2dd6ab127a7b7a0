"""Writes values as Ruby literals, in upstream's style. No text can become code."""

import re
from collections.abc import Iterable, Mapping, Sequence
from textwrap import wrap
from typing import Any

_WIDTH = 120 - 8  # Constants stand four levels in.
_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
_WORD = re.compile(r"[A-Za-z0-9_+./-]+")


class Symbol(str):
    __slots__ = ()


class Code(str):
    """Written as it is, so never made from a title's text."""

    __slots__ = ()


def symbols(value: Any) -> Any:
    """The value with all its text, keys too, as symbols."""
    if isinstance(value, Mapping):
        return {symbols(key): symbols(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return list(map(symbols, value))
    return Symbol(value) if isinstance(value, str) else value


def symbol_keys(values: Mapping[str, Any]) -> dict[Any, Any]:
    return {Symbol(key): value for key, value in values.items()}


def constant(name: str, value: Any) -> str:
    frozen = ".freeze" if isinstance(value, Mapping | list) else ""
    return f"{name} = {literal(value, used=len(name) + 3 + len(frozen))}{frozen}"


def block(opening: str, paragraphs: Iterable[str]) -> str:
    body = _indented("\n\n".join(filter(None, paragraphs)))
    return "\n".join(filter(None, [opening, body, "end"]))


def comment(text: str) -> str:
    return "\n".join(f"# {line}" for line in wrap(_escaped(text), _WIDTH - 2))


def literal(value: Any, depth: int = 0, used: int = 0) -> str:
    """On one line if that fits after `used` characters, `depth` levels into a constant."""
    line = _line(value)
    if not isinstance(value, Mapping | list | tuple) or 2 * depth + used + len(line) < _WIDTH:
        return line
    if isinstance(value, Mapping):
        keys = map(_key, value, [depth + 1] * len(value))
        entries = zip(keys, value.values(), strict=True)
        return spread("{", (key + literal(v, depth + 1, len(key.rpartition("\n")[2])) for key, v in entries), "}")
    if line.startswith("%"):
        room = max(_WIDTH - 2 * depth - used, 40)
        return "\n".join(wrap(line, room, subsequent_indent="   ", break_long_words=False, break_on_hyphens=False))
    return spread("[", (literal(item, depth + 1) for item in value), "]")


def keywords(values: Mapping[Any, Any]) -> str:
    return ", ".join(_key(key) + _line(value) for key, value in values.items())


def spread(opening: str, items: Iterable[str], closing: str) -> str:
    return "\n".join([opening, *(_indented(f"{item},") for item in items), closing])


def _indented(text: str) -> str:
    return "\n".join(f"  {line}" if line else "" for line in text.split("\n"))


def _line(value: Any) -> str:
    if isinstance(value, Code):
        return value
    if isinstance(value, Symbol):
        return f":{value if _NAME.fullmatch(value) else _string(value)}"
    if isinstance(value, str):
        return _string(value)
    if isinstance(value, Mapping):
        return f"{{ {keywords(value)} }}" if value else "{}"
    if isinstance(value, list | tuple):
        return _words(value) or f"[{', '.join(map(_line, value))}]"
    if value is None or isinstance(value, bool):
        return "nil" if value is None else str(value).lower()
    return f"{value:_}" if isinstance(value, int) and abs(value) >= 10_000 else repr(value)


def _key(key: Any, depth: int | None = None) -> str:
    if isinstance(key, Symbol):
        return f"{key if _NAME.fullmatch(key) else _string(key)}: "
    return f"{_line(key) if depth is None else literal(key, depth)} => "


def _words(items: Sequence[Any]) -> str | None:
    kinds = set(map(type, items))
    if len(items) < 2 or kinds not in ({str}, {Symbol}) or not all(map(_WORD.fullmatch, items)):
        return None
    return f"%{'w' if kinds == {str} else 'i'}[{' '.join(items)}]"


def _string(text: str) -> str:
    """Single quotes interpolate nothing. Double ones are for what would otherwise be invisible."""
    if text.isprintable():
        return "'" + re.sub(r"[\\']", r"\\\g<0>", text) + "'"
    return '"' + _escaped(re.sub(r'[\\"#]', r"\\\g<0>", text)) + '"'


def _escaped(text: str) -> str:
    return "".join(character if character.isprintable() else _escape(character) for character in text)


def _escape(character: str) -> str:
    is_half_a_pair = "\ud800" <= character <= "\udfff"  # UTF-8 has no such character.
    return {"\n": r"\n", "\t": r"\t"}.get(character) or f"\\u{{{0xFFFD if is_half_a_pair else ord(character):x}}}"
