"""Comparing plain values, and putting them into words."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import Any, Self

from convert18.diff.change import Change, listed

Json = Mapping[str, Any]

_SHORT_LIST = 3
_NOUNS = {"desc": "description", "loc": "position", "slots": "number of slots", "when": "timing"}


@dataclass(frozen=True, slots=True)
class Subject:
    """Something that may have changed: where it is in a title, and what a player calls it."""

    section: str
    path: tuple[str, ...]
    name: str

    def part(self, key: str, name: str | None = None) -> Self:
        return replace(self, path=(*self.path, key), name=name or self.name)

    def says(self, predicate: str, old: Any, new: Any) -> Change:
        return Change(self.section, self.path, old, new, f"{self.name} {predicate}".strip())


def in_words(value: Any) -> str:
    if value is None or value in ([], {}):
        return "none"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Mapping):
        return ", ".join(f"{key} {_nested(inner)}" for key, inner in value.items())
    if isinstance(value, list):
        return ", ".join(map(_nested, value))
    text = str(value)
    return text if re.fullmatch(r"[^\s,]+", text) else f'"{text}"'


def _nested(value: Any) -> str:
    return f"({in_words(value)})" if value and isinstance(value, Mapping | list) else in_words(value)


def is_same(old: Any, new: Any) -> bool:
    """Unlike ==, it does not take true for 1."""
    return old is new or (old == new and (not isinstance(old, Mapping | list | int) or _text(old) == _text(new)))


def _text(value: Any) -> str:
    return json.dumps(value, sort_keys=True)


def surplus(these: Sequence[Any], those: Sequence[Any]) -> list[Any]:
    """The items that these have more of."""
    by_text = {_text(item): item for item in these}
    return [by_text[text] for text in (Counter(map(_text, these)) - Counter(map(_text, those))).elements()]


def gains_and_losses(old: Sequence[Any], new: Sequence[Any], words: Callable[[Any], str] = _nested) -> str:
    """Empty if only the order differs."""
    found = {"gains": surplus(new, old), "loses": surplus(old, new)}
    return ", and ".join(f"{verb} {listed(map(words, items))}" for verb, items in found.items() if items)


def value_changes(subject: Subject, old: Any, new: Any, phrase: str = "is {}") -> Iterator[Change]:
    """A hash is compared key by key, and a long list by what it gains and loses."""
    if is_same(old, new):
        return
    if phrase == "is {}" and isinstance(old, Mapping) and isinstance(new, Mapping):
        for key in {**old, **new}:
            yield from value_changes(subject.part(key, f"{subject.name} for {key}"), old.get(key), new.get(key))
    elif (field := _naming_field(old)) and field == _naming_field(new) and _names(old, field) == _names(new, field):
        for (key, was), now in zip(keyed(old, field).items(), new, strict=True):
            yield from field_changes(subject.part(key, f"{key} in {subject.name}"), was, now)
    elif phrase == "is {}" and isinstance(old, list) and isinstance(new, list) and _is_long(old, new):
        yield subject.says(gains_and_losses(old, new) or f"is in the order {in_words(new)}", old, new)
    else:
        before, after = in_words(old), in_words(new)
        if before == after:  # Such as 5 and "5".
            before, after = _text(old), _text(new)
        yield subject.says(f"{phrase.format(after)}, was {before}", old, new)


def _naming_field(value: Any) -> str | None:
    """For a list of cards, such as a title's own table of corporations."""
    is_cards = isinstance(value, list) and value and all(isinstance(item, Mapping) for item in value)
    return next((key for key in ("sym", "name", "type") if is_cards and all(key in item for item in value)), None)


def _names(cards: list[Json], field: str) -> list[Any]:
    return [card[field] for card in cards]


def _is_long(old: list[Any], new: list[Any]) -> bool:
    return max(len(old), len(new)) > _SHORT_LIST or any(isinstance(item, Mapping | list) for item in old + new)


def field_changes(subject: Subject, old: Json, new: Json, phrases: Mapping[str, str] = {}) -> Iterator[Change]:
    """`phrases` has the words for some fields, such as `costs {}`. Any other is called by its name."""
    for key in {**old, **new}:
        before, after = old.get(key), new.get(key)
        if key == "extra":
            yield from field_changes(subject.part(key), before or {}, after or {})
        elif key in phrases:
            yield from value_changes(subject.part(key), before, after, phrases[key])
        else:
            noun = _NOUNS.get(key, key.replace("_", " "))
            if bool in (type(before), type(after)):
                noun = f"switch {key}"
            is_plural = noun.endswith("s") and noun != "status" and list in (type(before), type(after))
            name = f"the {'list of ' if is_plural else ''}{noun} of {subject.name}"
            yield from value_changes(subject.part(key, name), before, after)


def keyed(entries: Iterable[Json], field: str) -> dict[str, Json]:
    """A second entry of the same name has the key `<name>#2`."""
    found, seen = {}, Counter[str]()
    for entry in entries:
        name = str(entry[field])
        seen[name] += 1
        found[name if seen[name] == 1 else f"{name}#{seen[name]}"] = entry
    return found


def entry_changes(
    subject_of: Callable[[str], Subject],
    old: Mapping[str, Json],
    new: Mapping[str, Json],
    compare: Callable[[Subject, Json, Json], Iterable[Change]],
    summary: Callable[[Json], str],
) -> Iterator[Change]:
    for key in {**new, **old}:
        if key not in new:
            yield subject_of(key).says("is gone", old[key], None)
        elif key not in old:
            yield subject_of(key).says(": ".join(filter(None, ["is new", summary(new[key])])), None, new[key])
        elif not is_same(old[key], new[key]):
            yield from compare(subject_of(key), old[key], new[key])


def order_changes(
    subject_of: Callable[[str], Subject], old: Mapping[str, Json], new: Mapping[str, Json]
) -> Iterator[Change]:
    """Of the entries that both have, the fewest whose moves explain the new order."""
    before, after = [key for key in old if key in new], [key for key in new if key in old]
    blocks = SequenceMatcher(None, before, after, autojunk=False).get_matching_blocks()
    unmoved = {key for _, start, size in blocks for key in after[start : start + size]}
    for place, key in enumerate(after):
        if key not in unmoved:
            where = f"after {subject_of(after[place - 1]).name}" if place else "first"
            yield subject_of(key).says(f"now comes {where}", before.index(key) + 1, place + 1)
