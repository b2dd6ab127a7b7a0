"""Constants whose names are mistyped, or whose values are written in a form that the engine does not know."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from convert18.importer.loader import HEADLINE
from convert18.lint.findings import Finding
from convert18.lint.subject import Subject
from convert18.ruby import Location, to_plain
from convert18.ruby.objects import Module
from convert18.ruby.values import Symbol
from convert18.title.checks.flaws import misspelling_of
from convert18.title.checks.progress import PAGES_ONLY
from convert18.title.checks.rules import values_of
from convert18.title.entries import PAGES_ONLY_RULE_VALUES, fields_of

_PAGES_ONLY_CONSTANTS = {
    "REMAINDER_CASH": "does not read it",
    "SOLD_OUT_TOP_X_CREATES_WEDGE": "does not read it; see SOLD_OUT_TOP_ROW_MOVEMENT",
}


def check(subject: Subject) -> Iterator[Finding]:
    title = subject.title
    standard = {*title.engine.base.constants, *title.engine.games.constants["Meta"].constants, *HEADLINE, "CERT_LIMIT"}
    uses = Counter(word for source in title.sources for word in re.findall(rb"[A-Z][A-Z_0-9]+", source.content))
    for name, value in title.constants().items():
        location = title.constant_location(name)
        if name in fields_of("rules"):
            yield from _check_value(subject, name, value, location)
        elif name not in standard and not isinstance(value, Module) and uses[name.encode()] == 1:
            yield from _check_unused(subject, name, location, standard)


def _check_unused(subject: Subject, name: str, location: Location, standard: set[str]) -> Iterator[Finding]:
    if name in _PAGES_ONLY_CONSTANTS:
        yield subject.finding("warning", f"{name} {PAGES_ONLY} {_PAGES_ONLY_CONSTANTS[name]}", location)
        return
    meant = misspelling_of(name, sorted(standard), cutoff=0.86)
    if meant:
        # If the title sets the usual constant too, this one is more likely a leftover than a slip.
        is_set = any(meant in module.constant_locations for module in subject.title.own_modules)
        message = f"nothing reads the constant {name}. Did you mean {meant}?"
        yield subject.finding("warning" if is_set else "error", message, location)


def _check_value(subject: Subject, name: str, value: Any, location: Location) -> Iterator[Finding]:
    if not isinstance(value, Symbol | str | bool):
        return
    plain = to_plain(value)
    if meant := PAGES_ONLY_RULE_VALUES.get(name, {}).get(plain):
        written = f":{plain}" if isinstance(plain, str) else str(plain).lower()
        yield subject.finding("warning", f"{name} = {written} {PAGES_ONLY} needs :{meant}", location)
    elif isinstance(value, str) and plain in values_of(name):
        yield subject.finding(
            "error", f"{name} is a string, which the engine takes for no value: write :{plain}", location
        )
