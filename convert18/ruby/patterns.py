"""Regular expressions: the part of Ruby's dialect that Python's engine matches alike, and in bounded time.

Each token must be on the list below. Anything else is refused, as is text on which the two engines could differ.
"""

import math
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from convert18.ruby.errors import Unevaluable
from convert18.ruby.limits import spend
from convert18.ruby.values import Regexp, Value

MAX_LENGTH = 2_000
MAX_TRIES = 200_000_000
_TRIES_PER_STEP = 200

_ESCAPED = r"\\(?:[dDwWsSntrfv]|x[0-7][0-9a-fA-F]|[ -/:-@\[-`{-~])"
_TOKEN = re.compile(
    rf"""(?P<anchor>[$^]|\\[AzZbB])
    |(?P<open>\((?:\?(?:[:=!]|<[=!]|<[A-Za-z_]\w*>))?(?![?*+]))
    |(?P<close>\)(?:\?\??)?)
    |(?P<bar>\|)
    |(?P<reference>\\[1-9](?!\d))
    |(?P<atom>\[\^?(?:{_ESCAPED}|\\h|(?!&&)[^\[\]\\])+\]|{_ESCAPED}|\\[hH]|[^\\\[()*+?{{])
     (?P<repeat>[*+?][?+]?|\{{\d{{1,4}}\}}|\{{(?:\d{{1,4}},\d{{0,4}}|,\d{{1,4}})\}}\??)?""",
    re.VERBOSE | re.ASCII,
)
_IN_CLASS = re.compile(r"\\.|--|\|\||~~", re.DOTALL)
_LAYOUT = re.compile(r"(?:[ \t\n\r\f]|#.*)*")
_ANCHORS = {
    "^": r"(?:\A|(?<=\n)(?!\Z))",
    "$": r"(?=\n|\Z)",
    r"\A": r"\A",
    r"\z": r"\Z",
    r"\Z": r"(?=\n?\Z)",
    r"\b": r"(?u:\b)",
    r"\B": r"(?!(?u:\b))",
}
_HEX_DIGITS = {r"\h": "[0-9a-fA-F]", r"\H": "[^0-9a-fA-F]"}
# Ruby's words also hold marks, joiners and some symbols, and Python's hold fractions.
_PLAIN_CATEGORIES = frozenset(
    {"Lu", "Ll", "Lt", "Lm", "Lo", "Nd", "Pd", "Ps", "Pe", "Pi", "Pf", "Po", "Sc", "Sm", "Zs"}
)


class _Unsupported(Exception):
    """What it is about a pattern that is not on the list."""


@dataclass(slots=True)
class _Group:
    """How many ways there are through a group: by its finished alternatives, and by the one being read."""

    finished: int = 0
    current: int = 1


def _tokens(source: str, options: str) -> Iterator[re.Match[str]]:
    position = 0
    while position < len(source):
        if "x" in options and (layout := _LAYOUT.match(source, position)) and layout[0]:
            position = layout.end()
            continue
        token = _TOKEN.match(source, position)
        if token is None:
            raise _Unsupported(f"at {source[position : position + 12]!r}")
        yield token
        position = token.end()


def _has_plain_case(character: str) -> bool:
    """Not so ß or the kelvin sign, which Ruby also matches with other letters."""
    lower, upper = character.lower(), character.upper()
    return character in (lower, upper) and lower == upper.lower() == character.casefold() and upper == lower.upper()


def _class_member(found: re.Match[str]) -> str:
    if found[0][0] != "\\":
        raise _Unsupported(f"with {found[0]} in brackets")
    return r"\da-fA-F\d" if found[0] == r"\h" else found[0]  # As beside \d, a dash beside it is then an error.


def _atom(text: str, ignores_case: bool) -> str:
    if ignores_case and not text.isascii():
        if len(text) > 1 or not _has_plain_case(text):
            raise _Unsupported(f"with {text} in either case")
        return f"[{text.lower()}{text.upper()}]"
    return _IN_CLASS.sub(_class_member, text) if text[0] == "[" else _HEX_DIGITS.get(text, text)


def _translate(tokens: list[re.Match[str]], ignores_case: bool) -> str:
    has_names = any(token["open"] and token[0].endswith(">") for token in tokens)
    pieces: list[str] = []
    opened: list[str] = []
    for token in tokens:
        text = token[0]
        if not (token["atom"] or token["close"] or token["bar"]) and {"(?<=", "(?<!"}.intersection(opened):
            raise _Unsupported(f"with {text} in a look-behind")
        opened = [*opened, text] if token["open"] else opened[:-1] if token["close"] else opened
        if token["atom"]:
            text = _atom(token["atom"], ignores_case) + (token["repeat"] or "")
        elif token["reference"] and (has_names or ignores_case):
            raise _Unsupported(f"with {text}")
        elif token["open"] and has_names:  # Where some groups have names, only those capture.
            text = "(?:" if text == "(" else text.replace("<", "P<") if text.endswith(">") else text
        pieces.append(_ANCHORS[text] if token["anchor"] else text)
    return "".join(pieces)


def _ways(tokens: list[re.Match[str]]) -> int:
    """The paths through a pattern's alternatives and optional parts."""
    groups = [_Group()]
    for token in tokens:
        if token["open"]:
            groups.append(_Group())
        elif token["close"]:
            inner = groups.pop()
            groups[-1].current *= inner.finished + inner.current + (token[0] != ")")
        elif token["bar"]:
            groups[-1] = _Group(groups[-1].finished + groups[-1].current)
        elif (token["repeat"] or "").startswith("?"):
            groups[-1].current *= 2
    return groups[0].finished + groups[0].current


def make_regexp(source: str, options: str = "") -> Regexp:
    spend(len(source))
    if len(source) > MAX_LENGTH:
        raise Unevaluable(f"a regular expression of more than {MAX_LENGTH:,} characters is not supported")
    return _compiled(str(source), "".join(sorted(set(options))))


@lru_cache(maxsize=256)
def _compiled(source: str, options: str) -> Regexp:
    flags = re.ASCII | (re.IGNORECASE if "i" in options else 0) | (re.DOTALL if "m" in options else 0)
    try:
        if options.strip("imx"):
            raise _Unsupported(f"with the option {options.strip('imx')}")
        tokens = list(_tokens(source, options))
        pattern = re.compile(_translate(tokens, "i" in options), flags)
    except (_Unsupported, re.error) as error:
        detail = f"({error.msg})" if isinstance(error, re.error) else str(error)
        if detail.startswith(("at '*", "at '+")):
            detail += ": a repeated group could take too long to match"
        raise Unevaluable(f"the regular expression /{source[:80]}/ is not supported {detail}") from None
    repeats = sum(bool(token["reference"]) or (token["repeat"] or "?")[0] != "?" for token in tokens)
    has_boundaries = any(token["anchor"] in (r"\b", r"\B") for token in tokens)
    return Regexp(source, pattern, options, _ways(tokens) * (1 + len(tokens) // 8), repeats, has_boundaries)


def _is_matched_alike(regexp: Regexp, character: str) -> bool:
    return character.isascii() or (
        ("i" not in regexp.options or _has_plain_case(character))
        and (not regexp.has_boundaries or unicodedata.category(character) in _PLAIN_CATEGORIES)
    )


def pattern_for(pattern: Value, text: str) -> re.Pattern[str]:
    """The Python pattern for a string or regexp, once its worst case on this text is paid for."""
    if isinstance(pattern, str):
        spend(len(pattern) + len(text) // 16)
        return re.compile(re.escape(pattern))
    if not isinstance(pattern, Regexp):
        raise Unevaluable("a pattern must be a string or a regular expression")
    shown = f"the regular expression /{pattern.source[:80]}/"
    # No group repeats, so a try is a start, a path, and a length for each repeat, and those lengths fit in the text.
    tries = pattern.ways * math.comb(len(text) + pattern.repeats + 1, min(pattern.repeats + 1, len(text)))
    if tries > MAX_TRIES:
        raise Unevaluable(f"{shown} could take too long on text of this length")
    spend(tries // _TRIES_PER_STEP + len(text) // 16)
    for character in () if text.isascii() else dict.fromkeys(text):
        if not _is_matched_alike(pattern, character):
            raise Unevaluable(f"{shown} is not supported on text that holds {character!r}")
    return pattern.pattern


def matches(pattern: Value, text: str) -> Iterator[re.Match[str]]:
    """Each match in turn. After an empty one Ruby moves on a character, where Python would try again for a longer."""
    search, position = pattern_for(pattern, text).search, 0
    while position <= len(text) and (found := search(text, position)):
        spend(1)
        yield found
        position = found.end() + (not found[0])
