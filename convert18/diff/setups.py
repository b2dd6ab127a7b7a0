"""Going through two titles' set-ups, to find each change once and the fewest words for where it holds."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations
from typing import Any, NamedTuple

from convert18.diff.change import Change
from convert18.diff.sections import section_changes
from convert18.diff.values import Subject
from convert18.title import Condition, TitleData
from convert18.title.conditions import Cases
from convert18.title.differences import SECTIONS, resolve

_MOST_RULES_COMBINED = 8
_MOST_REWRITTEN = 20


class _Value(NamedTuple):
    content: Any
    """None where it is unknown."""
    gap: str | None


class _Section:
    """One section of one title, in any of its set-ups."""

    def __init__(self, title: TitleData, name: str) -> None:
        self.title, self.name = title, name
        self.base = title.document["base"].get(name)
        differences = (each for each in title.document.get("differences", ()) if name in each)
        self.patches = [(Condition.from_json(each["when"]), each[name]) for each in differences]
        self.gaps = [gap for gap in title.gaps if gap.section == name]
        self.conditions = [when for when, _ in self.patches] + [gap.when for gap in self.gaps]
        self.value = cache(self._value)

    @property
    def source(self) -> object:
        """Where this is the same for two titles, so is every set-up's section."""
        limits = {rule.sym: rule.players for rule in self.title.optional_rules if self.conditions}
        return repr(self.base), repr(self.patches), [(gap.when, gap.partial) for gap in self.gaps], limits

    def holding(self, players: int, rules: frozenset[str]) -> tuple[int, ...] | None:
        """The places of the conditions that hold in a set-up. None if the title refuses it."""
        offered = (rule for rule in self.title.optional_rules if rule.players is None or players in rule.players)
        in_force = rules.intersection(rule.sym for rule in offered)
        if self.title.refusal(players, in_force):
            return None
        return tuple(place for place, when in enumerate(self.conditions) if when.holds(players, in_force))

    def _value(self, holding: tuple[int, ...]) -> _Value:
        count = len(self.patches)
        patches = [{"when": {}, self.name: self.patches[place][1]} for place in holding if place < count]
        gaps = [self.gaps[place - count] for place in holding if place >= count]
        if whole := [gap for gap in gaps if not gap.partial]:
            return _Value(None, whole[0].reason)
        content = resolve({"base": {self.name: self.base}, "differences": patches}, 0, ())[self.name]
        return _Value(content, gaps[0].reason if gaps else None)


def setup_changes(old: TitleData, new: TitleData) -> Iterator[Change]:
    for name in SECTIONS:
        before, after = _Section(old, name), _Section(new, name)
        if before.source != after.source:
            yield from _changes_in(before, after)


def _changes_in(old: _Section, new: _Section) -> Iterator[Change]:
    compared = cache(lambda was, now: _compare(old, new, old.value(was), new.value(now)))
    offered = {rule.sym for rule in new.title.optional_rules}
    conditions = old.conditions + new.conditions
    named = frozenset(offered & {rule for when in conditions for rule in when.on | when.off})
    cases: list[Condition] = []
    changes: dict[str, Change] = {}
    holds_in: dict[str, int] = defaultdict(int)
    for rules in _choices(named, old, new):
        for old_count, count in _seatings(old.title, new.title):
            was, now = old.holding(old_count, rules), new.holding(count, rules)
            if was is not None and now is not None:
                for change in compared(was, now):
                    changes.setdefault(change.words, change)
                    holds_in[change.words] |= 1 << len(cases)
                cases.append(Condition(frozenset({count}), rules, named - rules))
    cover = cache(Cases(cases, {count for case in cases for count in case.players or ()}).cover)
    for words, change in changes.items():
        yield replace(change, when=tuple(when for when in cover(holds_in[words]) if when != Condition()))


def _seatings(old: TitleData, new: TitleData) -> list[tuple[int, int]]:
    """The player counts that both have or, failing that, the nearest two."""
    shared = [(count, count) for count in new.player_counts if count in old.player_counts]
    pairs = ((was, now) for was in old.player_counts for now in new.player_counts)
    return shared or [min(pairs, key=lambda pair: abs(pair[0] - pair[1]))]


def _choices(rules: frozenset[str], old: _Section, new: _Section) -> list[frozenset[str]]:
    """Every choice among a few rules. Among many: each one, each two, and each choice that a title names.

    A title may refuse such a choice alone, so the first that were rewritten are tried with each other rule too.
    """
    sizes = range(len(rules) + 1 if len(rules) <= _MOST_RULES_COMBINED else 3)
    chosen = [frozenset(each) for size in sizes for each in combinations(sorted(rules), size)]
    chosen += [when.on for when in (*old.conditions, *new.conditions)]
    before, after = ({(when, repr(patch)) for when, patch in section.patches} for section in (old, new))
    rewritten = sorted((when for when, _ in before ^ after), key=Condition.sort_key)[:_MOST_REWRITTEN]
    chosen += [when.on | {rule} for when in rewritten for rule in sorted(rules)]
    return [each for each in dict.fromkeys(chosen) if each <= rules]


def _compare(old: _Section, new: _Section, was: _Value, now: _Value) -> list[Change]:
    changes = []
    if (before := _knowledge(was)) != (after := _knowledge(now)):
        reason = f" ({now.gap})" if now.gap else ""
        section = Subject(new.name, (), f"the {new.name.replace('_', ' ')} section")
        changes.append(section.says(f"is {after}{reason}, was {before}", before, after))
    if was.content is not None and now.content is not None:
        contents = [was.content, now.content]
        if new.name == "constants" and (_lacks_code_data(old) or _lacks_code_data(new)):
            contents = [{name: value for name, value in each.items() if "::" not in name} for each in contents]
        if new.name == "money":
            contents = _without_starting_limits((old, new), contents)
        changes += section_changes(new.name, *contents)
    return changes


def _without_starting_limits(sections: Sequence[_Section], contents: Sequence[Any]) -> list[Any]:
    """A figure in the table of certificate limits that a set-up starts with is told of that set-up."""

    def is_starting_limit(section: _Section, money: Any, players: str) -> bool:
        holding = section.holding(int(players), frozenset())
        start = holding is not None and section.value(holding).content
        return bool(start and start["cert_limit"] == money["cert_limits"][players])

    before, after = (money.get("cert_limits", {}) for money in contents)
    shared = [players for players in before if players in after]
    kept = [players for players in shared if not all(map(is_starting_limit, sections, contents, [players] * 2))]
    return [{**money, "cert_limits": {each: money["cert_limits"][each] for each in kept}} for money in contents]


def _knowledge(value: _Value) -> str:
    return "unknown" if value.content is None else "partly known" if value.gap else "known"


def _lacks_code_data(constants: _Section) -> bool:
    """The first release wrote no digest, and none of the data that stands in rule code."""
    base: Mapping[str, Any] = constants.base or {}
    return "digest" not in constants.title.document and not any("::" in name for name in base)
