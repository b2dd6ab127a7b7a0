"""String, Symbol, Regexp and MatchData. Strings are never changed in place."""

import re
from collections.abc import Callable
from itertools import groupby, islice

from convert18.ruby.core.coerce import count, integer, name_of, section, string, wrong_type
from convert18.ruby.core.enumerable import each
from convert18.ruby.core.numbers import COMPARABLE, leading_float, leading_integer
from convert18.ruby.dispatch import MATCH, REGEXP, STRING, SYMBOL, send
from convert18.ruby.errors import Unevaluable
from convert18.ruby.limits import reserve, spend, walk
from convert18.ruby.objects import MISSING
from convert18.ruby.patterns import make_regexp, matches, pattern_for
from convert18.ruby.text import format_text, join, to_s
from convert18.ruby.values import Block, Proc, Range, Regexp, Symbol, TracedSymbol, TracedText, Value, symbol, traced

_SPACE = " \t\n\v\f\r"
_ROLLOVER = {"z": "aa", "Z": "AA", "9": "10"}


def symbol_proc(name: str) -> Proc:
    def call(receiver: Value, *args: Value) -> Value:
        spend(1)
        result = send(receiver, name, list(args))
        reserve(len(result) if isinstance(result, str | list | dict) else 0)
        return result

    return Proc(call, name)


def successor(text: str) -> str:
    if not (text.isascii() and text.isalnum()):
        raise Unevaluable("`succ` is supported only for letters and digits")
    head, last = text[:-1], text[-1]
    if last not in _ROLLOVER:
        return head + chr(ord(last) + 1)
    return successor(head) + _ROLLOVER[last][1] if head else _ROLLOVER[last]


@STRING.method("[] slice")
def part(text: str, index: Value, length: Value = MISSING) -> str | None:
    if isinstance(index, Regexp) or (isinstance(index, str) and length is MISSING):
        found = pattern_for(index, text).search(text)
        return None if found is None else group(found, 0 if length is MISSING else length)
    if length is MISSING and not isinstance(index, Range):
        return text[int(index)] if -len(text) <= integer(index) < len(text) else None
    cut = section(len(text), index, length)
    return None if cut is None else text[cut]


@STRING.method("split")
def split(text: str, separator: Value = " ", limit: Value = 0) -> list[str]:
    limit = integer(limit)
    if separator is not None and not isinstance(separator, str | Regexp):
        raise wrong_type(separator, "a string or a regular expression")
    if isinstance(separator, Regexp) and separator.source == " " and "x" in separator.options:
        raise Unevaluable("`split` is not supported for / /x")
    if limit == 1 or not text:
        return [text] if text else []
    if separator is None or (isinstance(separator, str) and separator == " "):
        return _trimmed(re.split(f"[{_SPACE}]+", text.lstrip(_SPACE), maxsplit=max(limit - 1, 0)), limit)
    pieces: list[str] = []
    start = cuts = 0
    for found in matches(separator, text):
        if cuts == limit - 1:
            break
        if found[0] or found.start() > start:
            pieces += [text[start : found.start()], *(piece for piece in found.groups() if piece is not None)]
            start, cuts = found.end(), cuts + 1
    return _trimmed([*pieces, text[start:]], limit)


def _trimmed(pieces: list[str], limit: int) -> list[str]:
    while not limit and pieces and not pieces[-1]:
        pieces.pop()
    return pieces


@MATCH.method("[]")
def group(found: re.Match[str], index: Value) -> str | None:
    if type(index) is not int:
        return found[name_of(index)]
    groups = (found[0], *found.groups())
    return groups[index] if -len(groups) < index < len(groups) else None


def _expand(found: re.Match[str], replacement: Value) -> str:
    if isinstance(replacement, dict):
        return to_s(send(replacement, "[]", [found[0]]))

    def referred(reference: re.Match[str]) -> str:
        sign = reference[1]
        if sign not in "0123456789\\" or (sign in "123456789" and found.re.groupindex):
            raise Unevaluable(f"the back-reference \\{sign} is not supported here")
        text = sign if sign == "\\" else group(found, int(sign)) or ""
        spend(1 + len(text) // 16)
        return text

    return re.sub(r"\\(.)", referred, replacement)


def _substitute(text: str, pattern: Value, replace: Callable[[re.Match[str]], str], most: int | None) -> str:
    pieces, start = [], 0
    for found in islice(matches(pattern, text), most):
        pieces += [text[start : found.start()], replace(found)]
        walk(pieces[-1])
        start = found.end()
    return join([*pieces, text[start:]])


def _add_substitution(name: str, most: int | None) -> None:
    @STRING.method(name)
    def with_text(text: str, pattern: Value, new: Value) -> str:
        replacement = new if isinstance(new, dict) else string(new)
        return _substitute(text, pattern, lambda found: _expand(found, replacement), most)

    @STRING.block_method(name)
    def with_block(text: str, block: Block, pattern: Value) -> str:
        return _substitute(text, pattern, lambda found: to_s(block(found[0])), most)


_add_substitution("sub", 1)
_add_substitution("gsub", None)


def _letter_range(found: re.Match[str]) -> str:
    first, last = ord(found[1]), ord(found[2])
    if first > last:
        raise Unevaluable(f"the range of characters {found[0]} runs backwards")
    spend((last - first) // 2)
    return "".join(map(chr, range(first, last + 1)))


def _letters(specification: Value) -> str:
    """The characters that `tr`, `delete` and `count` mean by `a-z`."""
    if "\\" in string(specification) or (specification.startswith("^") and len(specification) > 1):
        raise Unevaluable("negated or escaped sets of characters are not supported")
    spend(len(specification))
    return re.sub(r"(?s)(.)-(.)", _letter_range, specification)


@STRING.method("tr")
def translate(text: str, old: Value, new: Value) -> str:
    old, new = _letters(old), _letters(new)
    walk(text)
    return text.translate({ord(letter): new[index : index + 1] or new[-1:] for index, letter in enumerate(old)})


@STRING.method("squeeze")
def squeeze(text: str, letters: Value = MISSING) -> str:
    wanted = set(text if letters is MISSING else _letters(letters))
    return "".join(letter if letter in wanted else "".join(run) for letter, run in groupby(text))


@STRING.method("chomp")
def chomp(text: str, ending: Value = "\n") -> str:
    if ending is None:
        return text
    if string(ending) == "\n":
        return text.removesuffix("\n").removesuffix("\r")
    end = len(text)
    while not ending and text.endswith("\n", 0, end):
        end -= 2 if text.endswith("\r\n", 0, end) else 1
    return text[:end].removesuffix(ending)


@STRING.method("downcase")
def downcase(text: str) -> str:
    """A letter at a time, since Ruby has no final sigma."""
    return text.lower() if text.isascii() else "".join(map(str.lower, text))


@STRING.method("swapcase")
def swapcase(text: str) -> str:
    if any(letter.istitle() and not letter.isupper() for letter in text):
        raise Unevaluable("`swapcase` is not supported for a letter in title case")
    return "".join(map(str.swapcase, text))


@STRING.method("include?")
def includes(text: str, other: Value) -> bool:
    walk(text)
    return string(other) in text


def _padded(share_on_left: Callable[[int], int]) -> Callable[..., str]:
    def pad(text: str, width: Value, filler: Value = " ") -> str:
        if not string(filler):
            raise Unevaluable("there is nothing to pad with")
        reserve(integer(width) * len(filler))
        room = max(int(width) - len(text), 0)
        left = share_on_left(room)
        return str((filler * left)[:left] + text + (filler * room)[: room - left])

    return pad


@STRING.method("*")
def repeat(text: str, times: Value) -> str:
    reserve(len(text) * count(times))
    return text * count(times) if text else ""


@STRING.method("match")
def search(text: str, pattern: Value) -> re.Match[str] | None:
    return pattern_for(make_regexp(pattern) if isinstance(pattern, str) else pattern, text).search(text)


@STRING.method("index")
def position(text: str, pattern: Value, start: Value = 0) -> int | None:
    found = pattern_for(pattern, text).search(text, count(start))
    return None if found is None or count(start) > len(text) else found.start()


@STRING.method("=~")
def _match_position(text: str, pattern: Value) -> int | None:
    if not isinstance(pattern, Regexp):
        raise wrong_type(pattern, "a regular expression")
    return position(text, pattern)


@STRING.method("to_sym intern")
def to_sym(text: str) -> Value:
    return traced(symbol(text), text.location) if type(text) is TracedText else symbol(text)


def _symbol_text(name: Symbol) -> Value:
    return traced(name.name, name.location) if type(name) is TracedSymbol else name.name


def _each_char(text: str, block: Block) -> str:
    each(list(text), block)
    return text


def _partition(text: str, separator: Value) -> list[str]:
    found = pattern_for(separator, text).search(text)
    return [text[: found.start()], found[0], text[found.end() :]] if found else [text, "", ""]


def _matches(regexp: Regexp, text: Value) -> bool:
    return isinstance(text, str | Symbol) and search(name_of(text), regexp) is not None


STRING.add(COMPARABLE)
STRING.add(
    {
        "+": lambda text, other: join([text, string(other)]),
        "%": lambda text, args: format_text(text, args if isinstance(args, list) else [args]),
        "size length": len,
        "empty?": lambda text: not text,
        "to_str +@ -@": lambda text: text,
        "to_i": leading_integer,
        "to_f": leading_float,
        "upcase": str.upper,
        "capitalize": lambda text: text[:1].title() + downcase(text[1:]),
        "casecmp?": lambda text, other: text.casefold() == string(other).casefold(),
        "strip": lambda text: text.strip(_SPACE + "\0"),
        "lstrip": lambda text: text.lstrip(_SPACE + "\0"),
        "rstrip": lambda text: text.rstrip(_SPACE + "\0"),
        "chop": lambda text: text[: -2 if text.endswith("\r\n") else -1],
        "chr": lambda text: text[:1],
        "chars": list,
        "bytes": lambda text: list(text.encode()),
        "lines": lambda text: re.findall(r"[^\n]*\n|[^\n]+", text),
        "ord": lambda text: ord(text[0]),
        "reverse": lambda text: text[::-1],
        "succ next": successor,
        "start_with?": lambda text, *starts: any(pattern_for(start, text).match(text) for start in starts),
        "end_with?": lambda text, *ends: text.endswith(tuple(map(string, ends))),
        "delete_prefix": str.removeprefix,
        "delete_suffix": str.removesuffix,
        "delete": lambda text, letters: translate(text, letters, ""),
        "count": lambda text, letters: len(text) - len(translate(text, letters, "")),
        "ljust": _padded(lambda room: 0),
        "rjust": _padded(lambda room: room),
        "center": _padded(lambda room: room // 2),
        "partition": _partition,
        "rpartition": lambda text, separator: list(text.rpartition(string(separator))),
        "match?": lambda text, pattern: search(text, pattern) is not None,
        "scan": lambda text, pattern: [list(m.groups()) or m[0] for m in matches(pattern, text)],
    }
)
STRING.add_with_block({"each_char": _each_char})

SYMBOL.add(COMPARABLE)
SYMBOL.add({"to_s name id2name": _symbol_text, "to_sym": lambda name: name, "to_proc": lambda s: symbol_proc(s.name)})
SYMBOL.add({m: lambda s, m=m: symbol(STRING.plain[m](s.name)) for m in ("upcase", "downcase", "capitalize", "succ")})
SYMBOL.borrow(STRING, name_of, {"size", "length", "empty?", "[]", "start_with?", "end_with?", "match?", "match", "=~"})

REGEXP.add(
    {
        "===": _matches,
        "match?": lambda regexp, text: text is not None and _matches(regexp, name_of(text)),
        "match": lambda regexp, text: None if text is None else search(name_of(text), regexp),
        "=~": lambda regexp, text: None if text is None else position(name_of(text), regexp),
        "source": lambda regexp: regexp.source,
    }
)
MATCH.add(
    {
        "captures": lambda found: list(found.groups()),
        "to_a": lambda found: [found[0], *found.groups()],
        "to_s": lambda found: found[0],
        "named_captures": lambda found: found.groupdict(),
        "pre_match": lambda found: found.string[: found.start()],
        "post_match": lambda found: found.string[found.end() :],
    }
)
