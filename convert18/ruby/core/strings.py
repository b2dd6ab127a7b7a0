"""String, Symbol, Regexp and MatchData. Strings are never changed in place."""

import re
from collections.abc import Callable

from convert18.ruby.core.coerce import count, integer, name_of, section, string
from convert18.ruby.core.enumerable import each
from convert18.ruby.core.numbers import COMPARABLE
from convert18.ruby.dispatch import MATCH, REGEXP, STRING, SYMBOL, send
from convert18.ruby.errors import Unevaluable
from convert18.ruby.limits import reserve, spend
from convert18.ruby.objects import MISSING
from convert18.ruby.text import format_text, join, make_regexp, pattern_for, to_s
from convert18.ruby.values import Block, Proc, Range, Regexp, Symbol, TracedSymbol, TracedText, Value, symbol, traced

_SPACE = " \t\n\v\f\r"
_LEADING_INTEGER = re.compile(r"\s*([-+]?\d+(?:_\d+)*)", re.ASCII)
_LEADING_FLOAT = re.compile(r"\s*([-+]?(?:\d+(?:_\d+)*(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?)", re.ASCII)
_ROLLOVER = {"z": "aa", "Z": "AA", "9": "10"}


def symbol_proc(name: str) -> Proc:
    def call(receiver: Value, *args: Value) -> Value:
        spend(1)
        result = send(receiver, name, list(args))
        reserve(len(result) if isinstance(result, str | list | dict) else 0)
        return result

    return Proc(call, name)


def _leading(pattern: re.Pattern[str], text: str) -> str:
    found = pattern.match(text)
    return found[1] if found else "0"


def successor(text: str) -> str:
    if not (text.isascii() and text.isalnum()):
        raise Unevaluable("`succ` is supported only for letters and digits")
    head, last = text[:-1], text[-1]
    if last not in _ROLLOVER:
        return head + chr(ord(last) + 1)
    return successor(head) + _ROLLOVER[last][1] if head else _ROLLOVER[last]


@STRING.method("[] slice")
def part(text: str, index: Value, length: Value = MISSING) -> str | None:
    if isinstance(index, Regexp | str):
        found = pattern_for(index, text).search(text)
        return None if found is None else group(found, 0 if length is MISSING else length)
    if length is MISSING and not isinstance(index, Range):
        return text[index] if -len(text) <= integer(index) < len(text) else None
    cut = section(len(text), index, length)
    return None if cut is None else text[cut]


@STRING.method("split")
def split(text: str, separator: Value = " ", limit: Value = 0) -> list[str]:
    most = max(integer(limit) - 1, 0)
    if limit == 1 or not text:
        return [text] if text else []
    if separator == " " or separator is None:
        pieces = re.split(f"[{_SPACE}]+", text.lstrip(_SPACE), maxsplit=most)
    elif separator == "" and not limit:
        pieces = list(text)
    elif (pattern := pattern_for(separator, text)).match("") is None:
        pieces = [piece for piece in pattern.split(text, most) if piece is not None]
    else:
        raise Unevaluable("splitting on a pattern that matches nothing is not supported")
    while not limit and pieces and not pieces[-1]:
        pieces.pop()
    return pieces


@MATCH.method("[]")
def group(found: re.Match[str], index: Value) -> str | None:
    if type(index) is not int:
        return found[name_of(index)]
    groups = (found[0], *found.groups())
    return groups[index] if -len(groups) <= index < len(groups) else None


def _expand(found: re.Match[str], replacement: Value) -> str:
    if isinstance(replacement, dict):
        return to_s(replacement.get(found[0]))
    if re.search(r"\\[^\d\\]", string(replacement)):
        raise Unevaluable("this back-reference is not supported")
    return re.sub(r"\\([\d\\])", lambda m: "\\" if m[1] == "\\" else group(found, int(m[1])) or "", replacement)


def _substitute(text: str, pattern: Value, replace: Callable[[re.Match[str]], str], most: int) -> str:
    def paid(found: re.Match[str]) -> str:
        replacement = replace(found)
        spend(1 + len(replacement) // 16)
        return replacement

    return pattern_for(pattern, text).sub(paid, text, most)


def _add_substitution(name: str, most: int) -> None:
    STRING.method(name)(lambda text, pattern, new: _substitute(text, pattern, lambda m: _expand(m, new), most))
    STRING.block_method(name)(
        lambda text, block, pattern: _substitute(text, pattern, lambda m: to_s(block(m[0])), most)
    )


_add_substitution("sub", 1)
_add_substitution("gsub", 0)


def _letters(specification: Value) -> str:
    """The characters that `tr`, `delete` and `count` mean by `a-z`."""
    if "\\" in string(specification) or (specification.startswith("^") and len(specification) > 1):
        raise Unevaluable("negated or escaped sets of characters are not supported")
    reserve(len(specification) * 64)
    return re.sub(r"([ -~])-([ -~])", lambda m: "".join(map(chr, range(ord(m[1]), ord(m[2]) + 1))), specification)


@STRING.method("tr")
def translate(text: str, old: Value, new: Value = "") -> str:
    old, new = _letters(old), _letters(new)
    return text.translate({ord(letter): new[index : index + 1] or new[-1:] for index, letter in enumerate(old)})


def _padded(share_on_left: Callable[[int], int]) -> Callable[..., str]:
    def pad(text: str, width: Value, filler: Value = " ") -> str:
        reserve(integer(width) * len(string(filler)))
        room = max(width - len(text), 0)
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


@STRING.method("index =~")
def position(text: str, pattern: Value, start: Value = 0) -> int | None:
    found = pattern_for(pattern, text).search(text, count(start))
    return None if found is None else found.start()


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
        "to_i": lambda text: int(_leading(_LEADING_INTEGER, text)),
        "to_f": lambda text: float(_leading(_LEADING_FLOAT, text)),
        "upcase": str.upper,
        "downcase": str.lower,
        "capitalize": str.capitalize,
        "swapcase": str.swapcase,
        "casecmp?": lambda text, other: text.casefold() == string(other).casefold(),
        "strip": lambda text: text.strip(_SPACE + "\0"),
        "lstrip": lambda text: text.lstrip(_SPACE + "\0"),
        "rstrip": lambda text: text.rstrip(_SPACE + "\0"),
        "chomp": lambda text, end=None: re.sub(r"(\r?\n|\r)\Z", "", text) if end is None else text.removesuffix(end),
        "chop": lambda text: text[: -2 if text.endswith("\r\n") else -1],
        "chr": lambda text: text[:1],
        "chars": list,
        "bytes": lambda text: list(text.encode()),
        "lines": lambda text: re.findall(r"[^\n]*\n|[^\n]+", text),
        "ord": lambda text: ord(text[0]),
        "reverse": lambda text: text[::-1],
        "succ next": successor,
        "include?": lambda text, other: string(other) in text,
        "start_with?": lambda text, *starts: any(pattern_for(start, text).match(text) for start in starts),
        "end_with?": lambda text, *ends: text.endswith(tuple(map(string, ends))),
        "delete_prefix": str.removeprefix,
        "delete_suffix": str.removesuffix,
        "delete": lambda text, letters: translate(text, letters),
        "count": lambda text, letters: len(text) - len(translate(text, letters)),
        "squeeze": lambda text, letter=None: re.sub(
            rf"([{re.escape(_letters(letter))}])\1+" if letter else r"(?s)(.)\1+", r"\1", text
        ),
        "ljust": _padded(lambda room: 0),
        "rjust": _padded(lambda room: room),
        "center": _padded(lambda room: room // 2),
        "partition": _partition,
        "rpartition": lambda text, separator: list(text.rpartition(separator)),
        "match?": lambda text, pattern: search(text, pattern) is not None,
        "scan": lambda text, pattern: [list(m.groups()) or m[0] for m in pattern_for(pattern, text).finditer(text)],
    }
)
STRING.add_with_block({"each_char": _each_char})

SYMBOL.add(COMPARABLE)
SYMBOL.add({"to_s name id2name": _symbol_text, "to_sym": lambda name: name, "to_proc": lambda s: symbol_proc(s.name)})
SYMBOL.add({m: lambda s, m=m: symbol(STRING.plain[m](s.name)) for m in ("upcase", "downcase", "capitalize", "succ")})
SYMBOL.borrow(STRING, name_of, {"size", "length", "empty?", "[]", "start_with?", "end_with?", "match?", "match", "=~"})

REGEXP.add(
    {
        "match? ===": _matches,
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
