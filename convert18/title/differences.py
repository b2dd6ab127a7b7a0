"""A title is a base plus differences under conditions. This applies them, and finds them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from functools import cache
from operator import itemgetter
from typing import Any

from convert18.errors import TitleError
from convert18.title.conditions import Cases, Condition

SECTIONS = (
    *("money", "game_end", "rules", "rounds", "trains", "phases", "market", "companies", "corporations", "minors"),
    *("grid", "location_names", "hexes", "tiles", "constants"),
)
LIST_KEYS = {
    **dict.fromkeys(("trains", "phases", "tiles"), "name"),
    **dict.fromkeys(("companies", "corporations", "minors"), "sym"),
    "hexes": "id",
}
"""The sections that are lists, and the field that names an entry."""
_REPLACED_WHOLE = frozenset({"market", "game_end", "grid"})

Patch = dict[str, Any]
Case = tuple[Condition, Any]
"""A section's value under a condition."""


def resolve(document: Mapping[str, Any], players: int, rules: Collection[str]) -> dict[str, Any]:
    """Every section of one set-up, as JSON that shares structure with the document. One with a gap is None."""
    sections = {name: document["base"].get(name) for name in SECTIONS}
    patches = defaultdict(list)
    for difference in document.get("differences", ()):
        if Condition.from_json(difference["when"]).holds(players, rules):
            for name in difference.keys() - {"when"}:
                patches[name].append(difference[name])
    for gap in document.get("gaps", ()):
        if not gap.get("partial") and Condition.from_json(gap.get("when", {})).holds(players, rules):
            sections[gap["section"]] = None
            patches.pop(gap["section"], None)
    for name, found in patches.items():
        sections[name] = apply_patches(name, sections[name], found)
    return sections


def apply_patches(section: str, value: Any, patches: Iterable[Mapping[str, Any]]) -> Any:
    """A section after all the patches that hold. Where two touch one entry, the later wins."""
    entries = _keyed(section, value or {})
    after: dict[str, str | None] = {}
    for patch in patches:
        if "replace" in patch:
            entries, after = _keyed(section, patch["replace"]), {}
        for key in patch.get("remove", ()):
            entries.pop(key, None)
        entries |= patch.get("put", {})
        after |= patch.get("after", {})
    return [entries[key] for key in _in_order(section, entries, after)] if section in LIST_KEYS else entries


def diff(section: str, base: Any, other: Any) -> Patch:
    """The patch that turns one value of a section into another; empty if they are the same."""
    if base is other or section in _REPLACED_WHOLE:
        return {} if _same(base, other) else {"replace": other}
    old, new = _keyed(section, base), _keyed(section, other)
    patch = {
        "remove": [key for key in old if key not in new],
        "put": {k: e for k, e in new.items() if k not in old or (old[k] is not e and not _same(old[k], e))},
        "after": _moves(list(old), list(new)) if section in LIST_KEYS else {},
    }
    return {verb: changes for verb, changes in patch.items() if changes}


def factor(cases: Mapping[str, Sequence[Case]], counts: Collection[int] = ()) -> tuple[dict[str, Any], list[Patch]]:
    """The `base` and `differences` of a document, from each section's values.

    A section's conditions must exclude each other, and cover every set-up that is neither refused nor under a gap.
    `counts` are all the title's player counts. A changed entry is stated under just the conditions that it needs.
    """
    base: dict[str, Any] = {}
    differences: dict[Condition, dict[str, Patch]] = defaultdict(dict)
    for section in SECTIONS:
        if not cases.get(section):
            base[section] = None
            continue
        found = sorted(cases[section], key=lambda case: case[0].sort_key())
        by_value: dict[int, tuple[Any, int]] = {}
        for place, (_, value) in enumerate(found):
            by_value[id(value)] = (value, by_value.get(id(value), (value, 0))[1] | 1 << place)
        base[section] = _most_usual(found if len(by_value) > 1 else found[:1])
        if not (changes := _changes(section, base[section], by_value.values())):
            continue
        cover = cache(Cases([condition for condition, _ in found], counts).cover)
        for (verb, key, _), (value, wanted) in changes.items():
            for condition in cover(wanted):
                patch = differences[condition].setdefault(section, {})
                if verb == "replace":
                    patch[verb] = value
                elif verb == "remove":
                    patch.setdefault(verb, []).append(key)
                else:
                    patch.setdefault(verb, {})[key] = value
    ordered = sorted(differences, key=Condition.sort_key)
    return base, [{"when": condition.to_json(), **differences[condition]} for condition in ordered]


def _most_usual(cases: Sequence[Case]) -> Any:
    """Of the values with the fewest optional rules, the one that most player counts have."""
    plainest = [case for case in cases if len(case[0].on) == len(cases[0][0].on)]
    if len(plainest) < 2:
        return plainest[0][1] if plainest else None
    text_of = {id(value): value for _, value in plainest}
    text_of = {key: repr(value) if len(text_of) > 1 else "" for key, value in text_of.items()}
    texts = [text_of[id(value)] for _, value in plainest]
    votes: Counter[str] = Counter()
    for text, (condition, _) in zip(texts, plainest, strict=True):
        votes[text] += len(condition.players or ())
    return plainest[texts.index(votes.most_common(1)[0][0])][1]


def _changes(section: str, base: Any, values: Iterable[tuple[Any, int]]) -> dict[tuple[str, str, str], tuple[Any, int]]:
    """Each single change that some value makes to the base, with what it puts and the mask of the cases that do."""
    changes: dict[tuple[str, str, str], tuple[Any, int]] = {}
    texts: dict[int, tuple[Any, str]] = {}
    for value, mask in values:
        for verb, made in diff(section, base, value).items():
            by_key = {"": made} if verb == "replace" else dict.fromkeys(made) if verb == "remove" else made
            for key, new in by_key.items():
                _, text = texts.get(id(new)) or texts.setdefault(id(new), (new, repr(new)))
                changes[verb, key, text] = (new, changes.get((verb, key, text), (new, 0))[1] | mask)
    return changes


def _same(one: Any, other: Any) -> bool:
    """Stricter than ==, which takes true for 1 and ignores the order of keys."""
    return one is other or (one == other and repr(one) == repr(other))


def _keyed(section: str, value: Any) -> dict[str, Any]:
    """A section by key. A second entry of the same name has the key `<name>#2`."""
    if section not in LIST_KEYS:
        return dict(value)
    keyed = dict(zip(map(itemgetter(LIST_KEYS[section]), value), value, strict=True))
    if len(keyed) == len(value):
        return keyed
    keyed = {}
    seen: Counter[str] = Counter()
    for entry in value:
        name = entry[LIST_KEYS[section]]
        seen[name] += 1
        keyed[name if seen[name] == 1 else f"{name}#{seen[name]}"] = entry
    return keyed


def _moves(old: list[str], new: list[str]) -> dict[str, str | None]:
    """For each entry that is new or out of its old order, the one that it follows."""
    if old == new:
        return {}
    blocks = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    unmoved = {key for _, start, size in blocks for key in new[start : start + size]}
    return {key: before for before, key in zip([None, *new], new, strict=False) if key not in unmoved}


def _in_order(section: str, keys: Collection[str], after: Mapping[str, str | None]) -> list[str]:
    followers = defaultdict(list)
    for key in keys:
        if key in after:
            followers[after[key]].append(key)
    ordered = []
    waiting = [*followers[None], *(key for key in keys if key not in after)][::-1]
    while waiting:
        ordered.append(waiting.pop())
        waiting += followers[ordered[-1]][::-1]
    if len(ordered) < len(keys):
        lost = next(key for key in keys if key not in ordered)
        raise TitleError(f"a difference puts {section} entry {lost!r} after {after[lost]!r}, which has no place itself")
    return ordered
