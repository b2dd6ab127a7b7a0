"""Runs the checks that `validate` has too, and traces each flaw back to the line of Ruby that wrote it."""

import re
from collections.abc import Iterator
from typing import Any

from convert18.lint.findings import Finding
from convert18.lint.subject import Subject
from convert18.ruby.values import location_of
from convert18.title.checks import Flaw, flaws_of
from convert18.title.checks.names import GIVEN_TWICE
from convert18.title.differences import LIST_KEYS

_CONSTANTS = {"game_end": "GAME_END_CHECK", "grid": "LAYOUT"}
_ROUND_METHODS = {
    "initial": ("init_round", "new_auction_round"),
    "stock": ("stock_round",),
    "operating": ("operating_round",),
}


def check(subject: Subject) -> Iterator[Finding]:
    for flaw in flaws_of(subject.data, subject.code_values):
        if flaw.section == "gaps":
            continue  # The fault behind a gap has a finding of its own.
        if flaw.text.endswith(GIVEN_TWICE):
            yield _repeat(subject, flaw)
            continue
        near = [*_written(subject, flaw), *_methods(subject, flaw)]
        if flaw.value and near and subject.is_inherited(near[0]):
            # A scenario keeps its parent's lists of hexes and tiles, of which it has only some.
            if flaw.field not in ("hexes", "tiles"):
                yield subject.finding("warning", f"in {subject.title.folder.name}, {flaw}", *near)
            continue
        constant = flaw.field if flaw.field.isupper() else _CONSTANTS.get(flaw.section, flaw.section.upper())
        yield subject.finding(flaw.severity, str(flaw), *near, constant=constant)


def _repeat(subject: Subject, flaw: Flaw) -> Finding:
    lists = _lists(subject, flaw.section)
    names = [[entry[_key(flaw.section)] for entry in entries] for entries in lists]
    twins = max(([name for name in each if name == flaw.field] for each in names), key=len, default=[])
    first = location_of(twins[0]) if twins else None
    also = f", first at {first.path.name}:{first.line}" if first else ""
    return subject.finding(flaw.severity, f"{flaw}{also}", *twins[1:], *twins, constant=flaw.section.upper())


def _written(subject: Subject, flaw: Flaw) -> list[Any]:
    """What was written at a flaw, the most exact first: its value, its key, and the name of its entry."""
    if not flaw.entry:
        tables = subject.values(flaw.section) if flaw.section in ("game_end", "location_names") else []
        return [text for text in _texts(tables) if text == flaw.value]
    key = _key(flaw.section)
    forms = (
        form
        for entries in _lists(subject, flaw.section)
        for entry in entries
        for form in (entry, *(entry.get("variants") or () if flaw.section == "trains" else ()))
    )
    entries = list(
        {id(form): form for form in forms if isinstance(form, dict) and form.get(key) == flaw.entry}.values()
    )
    fields = [pair for pair in _pairs(entries) if pair[0] == flaw.field]
    named = [flaw.value] if flaw.value else re.findall(r"\w+", flaw.text)
    values = [text for text in _texts([value for _, value in fields]) if text in named]
    codes = [value for name, value in fields if name == "code"]
    return [*values, *codes, *(name for name, _ in fields), *(entry[key] for entry in entries)]


def _methods(subject: Subject, flaw: Flaw) -> list[Any]:
    names = _ROUND_METHODS[flaw.field] if flaw.section == "rounds" else ()
    return [
        method.span.location for name in names for method in subject.conversion.survey.methods.by_name.get(name, ())
    ]


def _key(section: str) -> str:
    return LIST_KEYS.get(section, "sym")


def _lists(subject: Subject, section: str) -> list[list[dict[str, Any]]]:
    """A section's entries in each set-up."""
    if section == "optional_rules":
        return [subject.conversion.optional_rules]
    if section != "hexes":
        return subject.values(section)
    return [
        [
            {"id": name, "color": color, "code": code}
            for color, names, code in subject.hex_groups(board)
            for name in names
        ]
        for board in subject.values("hexes")
    ]


def _pairs(value: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(value, dict):
        yield from value.items()
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _pairs(inner)


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    for inner in (*value, *value.values()) if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _texts(inner)
