"""Keys that nothing reads, and above all those that are a slip for one that is read."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from convert18.lint.findings import Finding
from convert18.lint.subject import Subject, as_list
from convert18.title.checks.flaws import misspelling_of
from convert18.title.entities import ABILITY_FIELDS
from convert18.title.entries import ability_fields, fields_of

_ADDED_BY_IMPORT = {"closed", "token_types", "revenue_text"}
_DISTANCE_KEYS = ("nodes", "pay", "visit", "multiplier")


def _keys(definition: str, *more: str) -> set[str]:
    return fields_of(definition).keys() - {"count", "extra"} | set(more)


def check(subject: Subject) -> Iterator[Finding]:
    train_keys = _keys("train", "num", "unlimited", "buyable", "ignore_rust_obsolete_schedule")
    for train in subject.trains():
        owner = f"train {train['name']}"
        yield from _check(subject, owner, train, train_keys)
        for row in train["distance"] if isinstance(train.get("distance"), list) else ():
            yield from _check(subject, owner, row, _DISTANCE_KEYS)
        for event in as_list(train.get("events")):
            yield from _check(subject, owner, event, _keys("event", "hidden"))
    for phase in subject.entries("phases"):
        yield from _check(subject, f"phase {phase['name']}", phase, _keys("phase"))
    for kind, entity in subject.entities():
        owner = f"{kind} {entity['sym']}"
        yield from _check(subject, owner, entity, _keys(kind, *_ADDED_BY_IMPORT))
        for ability in as_list(entity.get("abilities")):
            if ability["type"] in ABILITY_FIELDS:
                yield from _check(
                    subject, f"{owner}, ability {ability['type']}", ability, ability_fields(ability["type"])
                )
    for tile in subject.entries("tiles"):
        yield from _check(
            subject, f"tile {tile['name']}", tile.get("extra") or {}, ("count", "color", "code", "hidden")
        )
    for rule in subject.conversion.optional_rules:
        yield from _check(subject, f"optional rule {rule['sym']}", rule, _keys("optional_rule", "title", "designer"))


def _check(subject: Subject, owner: str, entry: Mapping[Any, Any], known: Collection[str]) -> Iterator[Finding]:
    for key in entry:
        if key in known or not isinstance(key, str) or key in subject.code_words:
            continue
        name = key.strip("'")
        meant = misspelling_of(key, [candidate for candidate in known if candidate not in entry])
        if name != key and name in known:
            message = f"{owner}: the key {key} is a string, and the engine reads only `{name}:`"
            yield subject.finding("error", message, key, entry[key], entry)
        elif meant:
            yield subject.finding(
                "error", f"{owner}: nothing reads the key {name!r}. Did you mean {meant!r}?", key, entry
            )
        elif entry[key] is not None:
            yield subject.finding("warning", f"{owner}: nothing reads the key {name!r}", key, entry)
