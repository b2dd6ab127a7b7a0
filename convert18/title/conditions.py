"""Conditions on the player count and the optional rules, and the gaps that hold under them."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import accumulate
from operator import and_, or_
from typing import Any

from typing_extensions import override


@dataclass(frozen=True, slots=True)
class Condition:
    """With no arguments, it always holds."""

    players: frozenset[int] | None = None
    """None for any count."""
    on: frozenset[str] = frozenset()
    off: frozenset[str] = frozenset()
    min_rules: int = 0
    max_rules: int | None = None
    """Bounds on how many optional rules are chosen."""

    @classmethod
    def from_json(cls, when: Mapping[str, Any]) -> "Condition":
        players = frozenset(when["players"]) if "players" in when else None
        on, off = frozenset(when.get("with", ())), frozenset(when.get("without", ()))
        return cls(players, on, off, when.get("min_rules", 0), when.get("max_rules"))

    def to_json(self) -> dict[str, Any]:
        parts: dict[str, Any] = {"players": self.players, "with": self.on, "without": self.off}
        when: dict[str, Any] = {key: sorted(members) for key, members in parts.items() if members}
        bounds = {"min_rules": self.min_rules, "max_rules": self.max_rules}
        return when | {key: bound for key, bound in bounds.items() if bound}

    def holds(self, players: int, rules: Collection[str]) -> bool:
        counted = self.players is None or players in self.players
        return (
            counted
            and self.min_rules <= len(rules) <= (self.max_rules or len(rules))
            and self.on.issubset(rules)
            and self.off.isdisjoint(rules)
        )

    def sort_key(self) -> tuple[int, list[str], list[int], int]:
        return len(self.on), sorted(self.on), sorted(self.players or ()), len(self.off)

    @override
    def __str__(self) -> str:
        words = [f"{', '.join(map(str, sorted(self.players)))} players"] if self.players else []
        words += [f"with {rule}" for rule in sorted(self.on)] + [f"without {rule}" for rule in sorted(self.off)]
        words += [f"with {self.min_rules} or more optional rules"] if self.min_rules else []
        return ", ".join(words) or "always"


class Cases:
    """Conditions that exclude each other. A set of them is a bit mask, by their places in the list."""

    def __init__(self, conditions: Sequence[Condition], counts: Collection[int] = ()) -> None:
        """`counts` are all the title's player counts."""
        self._conditions = conditions
        self._all = (1 << len(conditions)) - 1
        self._on: dict[str, int] = defaultdict(int)
        self._off: dict[str, int] = defaultdict(int)
        stated = {count for condition in conditions for count in condition.players or ()}
        self._players = dict.fromkeys(sorted(stated.union(counts)), 0)
        by_rules: dict[tuple[frozenset[str], frozenset[str]], int] = defaultdict(int)
        for place, condition in enumerate(conditions):
            bit = 1 << place
            by_rules[condition.on, condition.off] |= bit
            for count in condition.players or self._players:
                self._players[count] |= bit
        for (on, off), mask in by_rules.items():
            for rule in on:
                self._on[rule] |= mask
            for rule in off:
                self._off[rule] |= mask

    def cover(self, wanted: int, harmless: int = 0) -> list[Condition]:
        """A few short conditions that hold in all the wanted cases, and in no others but the harmless ones.

        They may also hold for set-ups that no case describes.
        """
        forbidden = self._all & ~wanted & ~harmless
        found = []
        while wanted:
            first = (wanted & -wanted).bit_length() - 1
            found.append(self._widened(self._conditions[first], forbidden))
            wanted &= ~self._within(found[-1])
        return found

    def _widened(self, condition: Condition, forbidden: int) -> Condition:
        """Drop each demand that is not needed to keep out the forbidden cases."""
        demands = [("off", rule, ~self._on[rule]) for rule in sorted(condition.off)]
        if condition.players:
            demands.append(("players", "", reduce(or_, map(self._players.__getitem__, condition.players))))
        demands += [("on", rule, ~self._off[rule]) for rule in sorted(condition.on)]
        met_by_later = list(accumulate((mask for *_, mask in reversed(demands)), and_, initial=forbidden))[-2::-1]
        kept: dict[str, set[str]] = {"on": set(), "off": set(), "players": set()}
        met = met_by_rules = -1
        for (kind, rule, mask), later in zip(demands, met_by_later, strict=False):
            if met & later:
                kept[kind].add(rule)
                met &= mask
                met_by_rules &= -1 if kind == "players" else mask
        players = frozenset(count for count, mask in self._players.items() if not mask & met_by_rules & forbidden)
        return Condition(players if kept["players"] else None, frozenset(kept["on"]), frozenset(kept["off"]))

    def _within(self, condition: Condition) -> int:
        """The cases in which the condition is sure to hold."""
        masks = [*map(self._on.__getitem__, condition.on), *map(self._off.__getitem__, condition.off)]
        if condition.players:
            masks += [~mask for count, mask in self._players.items() if count not in condition.players]
        return reduce(and_, masks, self._all)


@dataclass(frozen=True, slots=True)
class Gap:
    """A section that could not be worked out, and why."""

    section: str
    reason: str
    file: str | None = None
    line: int | None = None
    when: Condition = Condition()
    partial: bool = False
    """The section holds what is known: for one that chance alters, what there is before the draw."""

    @classmethod
    def from_json(cls, gap: Mapping[str, Any]) -> "Gap":
        return cls(**{**gap, "when": Condition.from_json(gap.get("when", {}))})

    @override
    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part)
        when = f" ({self.when})" if self.when != Condition() else ""
        return f"{self.section}{when}: {place}{': ' if place else ''}{self.reason}"
