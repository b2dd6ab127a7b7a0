"""Values as text: `to_s`, `inspect`, `format`, and regular expressions."""

import math
import re
from typing import Any

from convert18.ruby.equality import from_key
from convert18.ruby.errors import DependsOnChance, Refused, Unevaluable
from convert18.ruby.limits import reserve, spend
from convert18.ruby.objects import Instance, Module
from convert18.ruby.values import Chance, Range, Regexp, Symbol, Value, symbol

_PLAIN_SYMBOL = re.compile(r"[A-Za-z_\x80-\U0010ffff][\w\x80-\U0010ffff]*[?!]?")
_OTHER_SYMBOL = re.compile(
    r"@{0,2}[A-Za-z_]\w*|[A-Za-z_]\w*=|\[\]=?|[-+]@?|\*\*?|[/%&|^~!]|<=>|===?|[!=]~|!=|[<>]=?|<<|>>"
)
_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t", "\r": "\\r", "#": "\\#"}
_DIRECTIVE = re.compile(r"%(?:\{(\w+)\}|(?:<(\w+)>|([1-9])\$)?([-+0 ]*)(\d*)(?:\.(\d+))?(.?))", re.DOTALL)
_REGEX_WORDS = {r"\z": r"\Z", r"\Z": r"(?=\n?\Z)", r"\h": "[0-9a-fA-F]", "(?<": "(?P<"}
_REGEX_TOKEN = re.compile(r"\\.|\(\?<(?![=!])|\[:|&&", re.DOTALL)
_REGEX_ATOM = re.compile(r"\\.|\[(?:\\.|[^\]\\])*\]|(?<=\()\?", re.DOTALL)


def _float_text(number: float) -> str:
    if not math.isfinite(number):
        return "NaN" if math.isnan(number) else "Infinity" if number > 0 else "-Infinity"
    digits, _, exponent = repr(number).partition("e")
    return f"{digits if '.' in digits else digits + '.0'}e{exponent}" if exponent else digits


def to_s(value: Value) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, Symbol | Module):
        return value.name
    if isinstance(value, Instance) and (method := value.cls.find_method("to_s")):
        return to_s(method.invoke(value, [], None))
    return "" if value is None else inspect(value)


def _inspect_entry(key: Any, value: Value) -> str:
    if isinstance(key, Symbol):
        return f"{key.name if _PLAIN_SYMBOL.fullmatch(key.name) else inspect(key.name)}: {inspect(value)}"
    return f"{inspect(from_key(key))} => {inspect(value)}"


def inspect(value: Value) -> str:
    spend(1)
    match value:
        case Chance():
            raise DependsOnChance
        case None:
            return "nil"
        case bool() | int():
            return str(value).lower()
        case float():
            return _float_text(value)
        case str() if re.sub(r"[\n\t\r]", "", value).isprintable():
            reserve(len(value))
            return '"' + re.sub(r'["\\\n\t\r]|#(?=[{$@])', lambda found: _ESCAPES[found[0]], value) + '"'
        case Symbol():
            is_bare = _PLAIN_SYMBOL.fullmatch(value.name) or _OTHER_SYMBOL.fullmatch(value.name)
            return ":" + (value.name if is_bare else inspect(value.name))
        case list():
            return "[" + join(map(inspect, value), ", ") + "]"
        case dict():
            return "{" + join(map(_inspect_entry, value, value.values()), ", ") + "}"
        case Range():
            return f"{to_s(value.first)}{'...' if value.exclusive else '..'}{to_s(value.last)}"
        case Module():
            return value.name
    raise Unevaluable("this value's text is not known")


def join(pieces: Any, separator: str = "") -> str:
    texts = list(pieces)
    reserve(sum(map(len, texts)) + len(separator) * len(texts))
    return separator.join(texts)


def format_text(template: str, args: list[Value]) -> str:
    remaining = list(args)

    def fill(found: re.Match[str]) -> str:
        braced, named, place, flags, width, precision, kind = found.groups()
        if kind == "%":
            return "%"
        if braced or named:
            value = args[0][symbol(braced or named)]
        else:
            value = args[int(place) - 1] if place else remaining.pop(0)
        if braced or kind == "s":
            value = to_s(value)
            reserve(len(value))
            flags, kind = (flags or "").replace("0", ""), "s"
        elif kind not in tuple("difx") or type(value) not in (int, float) or (kind == "x" and value < 0):
            raise Unevaluable(f"the format {found[0]!r} is not supported for this value")
        reserve(int(width or 0) + int(precision or 0))
        return str(f"%{flags}{width or ''}{'.' + precision if precision else ''}{kind}" % value)

    return _DIRECTIVE.sub(fill, template)


def make_regexp(source: str, options: str = "") -> Regexp:
    """Translate the syntax that Ruby and Python share. A repeated group could take forever, so it is refused."""

    def translate(found: re.Match[str]) -> str:
        if found[0] in ("[:", "&&"):
            raise Unevaluable(f"the regular expression /{source}/ is not supported")
        return _REGEX_WORDS.get(found[0], found[0])

    bare = _REGEX_ATOM.sub("x", source)
    if re.search(r"\)[*+{]", bare) or bare.count("|") + bare.count("?") > 16:
        raise Unevaluable(f"the regular expression /{source}/ could take too long to match")
    flags = re.MULTILINE | re.ASCII
    for option in options:
        flags |= {"i": re.IGNORECASE, "m": re.DOTALL, "x": re.VERBOSE}.get(option, 0)
    try:
        return Regexp(source, re.compile(_REGEX_TOKEN.sub(translate, source), flags))
    except (re.error, OverflowError):
        raise Unevaluable(f"the regular expression /{source}/ is not supported") from None


def pattern_for(pattern: Value, text: str) -> re.Pattern[str]:
    """The Python pattern for a string or regexp, once its worst case on this text is paid for."""
    if isinstance(pattern, str):
        return re.compile(re.escape(pattern))
    if not isinstance(pattern, Regexp):
        raise Unevaluable("a pattern must be a string or a regular expression")
    repeats = len(re.findall(r"[*+{]", _REGEX_ATOM.sub("x", pattern.source)))
    worst_case = math.comb(len(text) + repeats + 1, repeats + 1)
    if worst_case > 10**9:
        raise Refused(f"the regular expression /{pattern.source}/ could take too long on text of this length")
    spend(worst_case // 1000)
    return pattern.pattern
