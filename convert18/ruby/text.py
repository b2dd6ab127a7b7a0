"""Values as text: `to_s`, `inspect` and `format`."""

import math
import re
from decimal import Context, Decimal
from fractions import Fraction
from typing import Any

from convert18.ruby.equality import from_key
from convert18.ruby.errors import DependsOnChance, Unevaluable
from convert18.ruby.limits import reserve, spend
from convert18.ruby.objects import MISSING, Instance, Module
from convert18.ruby.values import Chance, Range, Symbol, Value, symbol

_NAME = r"[A-Za-z_\x80-\U0010ffff][\w\x80-\U0010ffff]*"
_PLAIN_SYMBOL = re.compile(rf"{_NAME}[?!]?")
_OTHER_SYMBOL = re.compile(
    rf"(?:@@?|\$)?{_NAME}|{_NAME}=|\[\]=?|[-+]@?|\*\*?|[/%&|^~!`]|<=>|===?|[!=]~|!=|[<>]=?|<<|>>"
)
_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t", "\r": "\\r", "#": "\\#"}
_DIRECTIVE = re.compile(r"%(?:\{(\w+)\}|(?:<(\w+)>|([1-9])\$)?([-+0 ]*)(\d*)(?:\.(\d+))?(.?))", re.DOTALL | re.ASCII)


def _scientific(number: float) -> str:
    return f"{Decimal(repr(number)).normalize(Context(prec=20)):e}"


def _float_text(number: float) -> str:
    if not math.isfinite(number):
        return "NaN" if math.isnan(number) else "Infinity" if number > 0 else "-Infinity"
    # Python writes out whole numbers of sixteen digits, and Ruby those of fifteen.
    is_long = abs(number) >= 1e15 and number.is_integer()
    digits, _, exponent = (repr(number) if not is_long else _scientific(number)).partition("e")
    return f"{digits if '.' in digits else digits + '.0'}e{exponent}" if exponent else digits


def _own_text(value: Instance | Module, name: str) -> str:
    method = (value.cls if isinstance(value, Instance) else value.singleton).find_method(name)
    text = method.invoke(value, [], None) if method else isinstance(value, Module) and (value.name or None)
    if not isinstance(text, str):
        raise Unevaluable("this value's text is not known")
    return text


def to_s(value: Value) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, Symbol):
        return value.name
    if isinstance(value, Instance | Module):
        return _own_text(value, "to_s")
    if isinstance(value, Range):
        return f"{to_s(value.first)}{'...' if value.exclusive else '..'}{to_s(value.last)}"
    return "" if value is None else inspect(value)


def _inspect_entry(key: Any, value: Value) -> str:
    if isinstance(key, Symbol) and key.name.isprintable():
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
        case Symbol() if value.name.isprintable() and not re.match(r"\$[^A-Za-z_]", value.name):
            reserve(len(value.name))
            is_bare = _PLAIN_SYMBOL.fullmatch(value.name) or _OTHER_SYMBOL.fullmatch(value.name)
            return ":" + (value.name if is_bare else inspect(value.name))
        case list():
            return "[" + join(map(inspect, value), ", ") + "]"
        case dict():
            return "{" + join(map(_inspect_entry, value, value.values()), ", ") + "}"
        case Range():
            ends = ["" if end is None else inspect(end) for end in (value.first, value.last)]
            return ("..." if value.exclusive else "..").join(ends if any(ends) else ["nil", "nil"])
        case Module() | Instance():
            return _own_text(value, "inspect")
    raise Unevaluable("this value's text is not known")


def join(pieces: Any, separator: str = "") -> str:
    texts = list(pieces)
    reserve(sum(map(len, texts)) + len(separator) * len(texts))
    return separator.join(texts)


def _prints_alike(value: float, precision: int) -> bool:
    """Whether C's printf is sure to give Ruby's digits. Ruby takes what is very nearly a tie for one."""
    if not math.isfinite(value) or float(value) != value:
        return False
    scaled = Fraction(value) * 10**precision
    nearest_half = math.floor(scaled) + Fraction(1, 2)
    return abs(scaled - nearest_half) > abs(scaled) / 10**14 or round(nearest_half) == round(scaled) or precision > 15


def _formatted(value: Value, flags: str, width: str, precision: str | None, kind: str) -> str | None:
    reserve(int(width or 0) + int(precision or 0))
    if kind == "s":
        value, flags = to_s(value), flags.replace("0", "")
        reserve(len(value))
    elif type(value) not in (int, float):
        return None
    elif kind == "f":
        if not _prints_alike(value, min(int(precision or 6), 16)):
            return None
    elif kind not in ("d", "i", "x") or precision or (kind == "x" and value < 0):
        return None
    return str(f"%{flags}{width}{'.' + precision if precision else ''}{kind}" % value)


def format_text(template: str, args: list[Value]) -> str:
    remaining, styles = iter(args), set()

    def fill(found: re.Match[str]) -> str:
        spend(1)
        braced, named, place, flags, width, precision, kind = found.groups()
        if found[0] == "%%":
            return "%"
        styles.add("name" if braced or named else "place" if place else "order")
        if braced or named:
            (entries,) = args
            value = entries[symbol(braced or named)]
        else:
            value = args[int(place) - 1] if place else next(remaining, MISSING)
        if value is MISSING or len(styles) > 1:
            raise Unevaluable(f"the format {template[:80]!r} does not fit its arguments")
        text = _formatted(value, flags or "", width or "", precision, "s" if braced else kind)
        if text is None:
            raise Unevaluable(f"the format {found[0]!r} is not supported for this value")
        return text

    return _DIRECTIVE.sub(fill, template)
