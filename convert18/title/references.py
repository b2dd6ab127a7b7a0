"""Finds names in a title that refer to nothing. The Ruby engine passes over most, so such a title still loads."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from typing_extensions import override

from convert18.errors import did_you_mean
from convert18.title.conditions import Condition
from convert18.title.data import TitleData
from convert18.title.differences import LIST_KEYS
from convert18.title.entities import Ability
from convert18.title.setup import Setup

_SECTIONS = {
    **{"train": ("trains",), "phase": ("phases",), "phase or train": ("phases", "trains"), "hex": ("hexes",)},
    **{"tile": ("tiles",), "corporation": ("corporations", "minors"), "company": ("companies",)},
}
_ABILITY_NAMES = {
    **{"hex": "hex", "hexes": "hex", "tiles": "tile", "trains": "train", "train_types": "train"},
    **{"on_phase": "phase", "after_phase": "phase", "corporation": "corporation", "corporations": "corporation"},
    **{"company": "company", "combo_entities": "company"},
}
_WILDCARDS = ("any", "ipoed", "never")
_MOST_COMPARISONS = 50_000  # Looking for a near name is slow, so thousands of wrong names do not each get a hint.


@dataclass(frozen=True, slots=True)
class BrokenReference:
    section: str
    entry: str
    """The name, symbol or coordinate of the entry that holds the reference."""
    field: str
    kind: str
    """What it should name: a train, phase, hex, tile, corporation, company or optional rule."""
    name: str | int
    hint: str = ""

    @property
    def cause(self) -> str:
        return f"{self.field} names no {self.kind}: {self.name!r}.{self.hint}"

    @override
    def __str__(self) -> str:
        return f"{self.section} {self.entry!r}: {self.cause}"


_Use = tuple[str, str, str, str, Iterable[object]]
"""The section, entry, field and kind of a reference, and the names it holds."""


class Names:
    """What exists in any of a title's set-ups. Of a kind whose section has a gap, anything may."""

    def __init__(self, title: TitleData) -> None:
        unknown = {gap.section for gap in title.gaps if not gap.partial and not gap.when.min_rules}
        unknown |= {section for section in LIST_KEYS if title.document["base"].get(section) is None}
        listed = {section: list(_names_in(title.document, section)) for section in LIST_KEYS}
        self._known = {
            kind: dict.fromkeys(name for section in sections for name in listed[section])
            for kind, sections in _SECTIONS.items()
            if unknown.isdisjoint(sections)
        }
        self._known["optional rule"] = dict.fromkeys(rule.sym for rule in title.optional_rules)
        self._hints: dict[tuple[str, str | int], str] = {}
        self._comparisons = 0

    def has(self, kind: str, name: str | int) -> bool:
        train, _, copy = str(name).rpartition("-")
        known = self._known.get(kind)
        return known is None or name in known or (kind == "train" and copy.isdigit() and train in known)

    def hint(self, kind: str, name: str | int) -> str:
        if (kind, name) not in self._hints:
            self._comparisons += len(self._known[kind])
            candidates = self._known[kind] if self._comparisons <= _MOST_COMPARISONS else ()
            self._hints[kind, name] = did_you_mean(str(name), candidates)
        return self._hints[kind, name]

    def broken(self, uses: Iterable[_Use]) -> Iterator[BrokenReference]:
        for section, entry, field, kind, names in uses:
            for name in names:
                if name and isinstance(name, str | int) and not self.has(kind, name):
                    yield BrokenReference(section, entry, field, kind, name, self.hint(kind, name))


def _names_in(document: Mapping[str, Any], section: str) -> Iterator[str]:
    entries = list(document["base"].get(section) or ())
    for patch in (difference[section] for difference in document.get("differences", ()) if section in difference):
        entries += (*patch.get("replace", ()), *patch.get("put", {}).values())
    return (form[LIST_KEYS[section]] for entry in entries for form in (entry, *entry.get("variants", ())))


def broken_references(title: TitleData) -> list[BrokenReference]:
    """References that no set-up can satisfy. Raises TitleError if a set-up cannot be built at all."""
    uses = (use for choice in distinct_choices(title) for use in uses_in(title.fresh_setup(*choice)))
    return list(dict.fromkeys(Names(title).broken([*uses_in_conditions(title), *uses])))


def distinct_choices(title: TitleData) -> list[tuple[int, tuple[str, ...]]]:
    """Player counts and optional rules: each count with no rule, and one choice for each difference and gap."""
    conditions = [Condition(frozenset([count])) for count in title.player_counts]
    conditions += [Condition.from_json(difference["when"]) for difference in title.document.get("differences", ())]
    choices: dict[tuple[int, tuple[str, ...]], None] = {}
    for condition in dict.fromkeys([*conditions, *(gap.when for gap in title.gaps)]):
        rules = tuple(rule.sym for rule in title.optional_rules if rule.sym in condition.on)
        counts = (n for n in title.player_counts if condition.holds(n, rules) and not title.refusal(n, rules))
        if (players := next(counts, None)) is not None:
            choices[players, rules] = None
    return list(choices)


def uses_in_conditions(title: TitleData) -> Iterator[_Use]:
    for section in ("differences", "gaps", "refusals"):
        for place, item in enumerate(title.document.get(section, ())):
            condition = Condition.from_json(item.get("when", {}))
            yield section, str(place), "when", "optional rule", sorted(condition.on | condition.off)


def uses_in(setup: Setup) -> Iterator[_Use]:
    for train in (form for main in setup.trains for form in (main, *main.variants)):
        yield "trains", train.name, "rusts_on", "train", train.rusts_on
        yield "trains", train.name, "obsolete_on", "train", train.obsolete_on
        yield "trains", train.name, "discount", "train", train.discount
        yield "trains", train.name, "available_on", "phase or train", [train.available_on]
    for phase in setup.phases:
        yield "phases", phase.name, "on", "train", phase.on
    for section in ("companies", "corporations", "minors"):
        for entity in (entity for entity in getattr(setup, section) if not entity.extra.get("closed")):
            for field in ("coordinates", "destination_coordinates"):
                yield section, entity.sym, field, "hex", getattr(entity, field, ())
            for ability in entity.abilities:
                for field, kind in _ABILITY_NAMES.items():
                    if names := _named_by(ability, field):
                        yield section, entity.sym, f"{ability.type} {field}", kind, names


def _named_by(ability: Ability, field: str) -> list[object]:
    names = ability.fields.get(field) or getattr(ability, field, ())
    return [name for name in (names if isinstance(names, tuple) else [names]) if name not in _WILDCARDS]
