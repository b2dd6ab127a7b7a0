"""Hexes, symbols, phases and keys that are given twice."""

from collections.abc import Iterable, Iterator

from convert18.lint.findings import Finding
from convert18.lint.subject import ENTITY_KINDS, Subject
from convert18.ruby import to_plain
from convert18.ruby.equality import from_key
from convert18.ruby.values import location_of


def check(subject: Subject) -> Iterator[Finding]:
    for board in subject.values("hexes"):
        yield from _repeats(subject, "hex", (name for _, group, _ in subject.hex_groups(board) for name in group))
    for section, kind in ENTITY_KINDS.items():
        for entities in subject.values(section):
            yield from _repeats(subject, f"{kind} symbol", (entity["sym"] for entity in entities))
    for phases in subject.values("phases"):
        yield from _repeats(subject, "phase", (phase["name"] for phase in phases))
    yield from _repeats(subject, "optional rule", (rule["sym"] for rule in subject.conversion.optional_rules))
    for source in subject.title.sources:
        for location, key in source.repeated_keys.items():
            message = f"the key {to_plain(from_key(key))!r} is given twice in one hash, and the earlier value is lost"
            yield subject.finding("error", message, location)


def _repeats(subject: Subject, kind: str, names: Iterable[str]) -> Iterator[Finding]:
    seen: dict[str, str] = {}
    for name in names:
        if name in seen:
            first = location_of(seen[name])
            also = f", first at {first.path.name}:{first.line}" if first else ""
            yield subject.finding("error", f"the {kind} {name} is given twice{also}", name, seen[name])
        seen.setdefault(name, name)
