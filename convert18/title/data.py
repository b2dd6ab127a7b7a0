"""A whole title: what it is called, who may play it with which options, and the set-ups that follow."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from typing_extensions import override

from convert18.errors import TitleError, did_you_mean
from convert18.files import read_json
from convert18.title.conditions import Condition, Gap
from convert18.title.differences import resolve
from convert18.title.frozen import frozen_fields
from convert18.title.setup import Setup
from convert18.title.validation import validate, validate_setup, whole_if_it_is, with_whole_numbers

ANY_PLAYER_COUNT = range(1, 21)
"""The counts allowed where a title states none."""


@dataclass(frozen=True, slots=True)
class Meta:
    stage: str = "prealpha"
    aliases: tuple[str, ...] = ()
    prototype: bool = False
    display_title: str | None = None
    full_title: str | None = None
    subtitle: str | None = None
    designer: str | None = None
    implementer: str | None = None
    location: str | None = None
    publishers: tuple[str, ...] = ()
    info_url: str | None = None
    rules_url: str | Mapping[str, str] | None = None
    depends_on: str | None = None
    variant_of: str | None = None
    mutex_rules: tuple[list[str], ...] = ()
    extra: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class OptionalRule:
    sym: str
    short_name: str = ""
    desc: str = ""
    players: tuple[int, ...] | None = None
    """With any other player count the rule is ignored. None for all counts."""
    default: bool = False
    hidden: bool = False
    extra: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class RuleCode:
    """One thing in a title that is not data, and that a rules module must supply."""

    kind: str
    name: str
    file: str | None = None
    line: int | None = None
    digest: str | None = None


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class TitleData:
    folder: str
    name: str
    meta: Meta
    player_range: tuple[int, int] | None
    """The fewest and the most players, if the title says."""
    optional_rules: tuple[OptionalRule, ...]
    rule_code: tuple[RuleCode, ...]
    fingerprint: str | None
    """Changes when the rule code does."""
    gaps: tuple[Gap, ...]
    document: Mapping[str, Any]
    """The JSON that all this was read from."""
    _setups: dict[tuple[int, tuple[str, ...]], Setup] = field(default_factory=dict, init=False)

    @classmethod
    def load(cls, path: Path) -> "TitleData":
        document = read_json(path, TitleError, fractions=whole_if_it_is)
        validate(document, str(path))
        return cls._from_valid(document)

    @classmethod
    def from_json(cls, document: Any, source: str = "title") -> "TitleData":
        """Validate a parsed title file. `source` names it in errors."""
        validate(document, source)
        return cls._from_valid(with_whole_numbers(document))

    @classmethod
    def _from_valid(cls, document: Any) -> "TitleData":
        players, code = document.get("players"), document.get("rule_code", {})
        return cls(
            folder=document["folder"],
            name=document["name"],
            meta=Meta(**frozen_fields(document.get("meta", {}), aliases=tuple(document.get("aliases", ())))),
            player_range=(players["min"], players["max"]) if players else None,
            optional_rules=tuple(OptionalRule(**frozen_fields(rule)) for rule in document.get("optional_rules", ())),
            rule_code=tuple(RuleCode(**item) for item in code.get("items", ())),
            fingerprint=code.get("fingerprint"),
            gaps=tuple(map(Gap.from_json, document.get("gaps", ()))),
            document=document,
        )

    @property
    def player_counts(self) -> range:
        return range(self.player_range[0], self.player_range[1] + 1) if self.player_range else ANY_PLAYER_COUNT

    @property
    def is_released(self) -> bool:
        """Whether the site offers it. Each that it does has rule code, and a designer's own may claim any stage."""
        return self.meta.stage in ("alpha", "beta", "production") and bool(self.rule_code)

    def setup(self, players: int | None = None, optional_rules: Iterable[str] = ()) -> Setup:
        """The set-up for a player count (by default, the nearest to four) and optional rules. It is built once."""
        asked = self._known_rules(optional_rules)
        if players is None:
            by_nearness = sorted(self.player_counts, key=lambda count: abs(count - 4))
            suitable = (count for count in by_nearness if not self.refusal(count, _in_force(asked, count)))
            players = min(suitable, key=lambda count: -len(_in_force(asked, count)), default=4)
        if type(players) is not int or players not in self.player_counts:
            fewest, most = self.player_counts.start, self.player_counts.stop - 1
            counts = f"{fewest} to {most}" if fewest < most else f"{most}"
            raise TitleError(f"{self.name} is for {counts} players, not {players!r}")
        key = (players, _in_force(asked, players))
        if key not in self._setups:
            self._setups.setdefault(key, self.fresh_setup(*key))
        return self._setups[key]

    def refusal(self, players: int, rules: Iterable[str]) -> str | None:
        """Why the title does not allow this player count with these rules, if it does not."""
        chosen = set(rules)
        refusals = self.document.get("refusals", ())
        return next((r["reason"] for r in refusals if Condition.from_json(r["when"]).holds(players, chosen)), None)

    def _known_rules(self, names: Iterable[str]) -> list[OptionalRule]:
        asked = [names] if isinstance(names, str) else list(names)
        known = {rule.sym: rule for rule in self.optional_rules}
        for name in asked:
            if not isinstance(name, str) or name not in known:
                hint = did_you_mean(str(name), known) or f" It has {', '.join(known) or 'none'}."
                raise TitleError(f"{self.name} has no optional rule {name!r}.{hint}")
        return [rule for sym, rule in known.items() if sym in asked]

    def fresh_setup(self, players: int, rules: tuple[str, ...]) -> Setup:
        """A set-up for just these rules that is not kept, so that going through all of them takes little memory."""
        described = f"{self.name} for {players} players{' with ' if rules else ''}{', '.join(rules)}"
        if reason := self.refusal(players, rules):
            raise TitleError(f"there is no {described}: {reason}")
        sections = resolve(self.document, players, rules)
        validate_setup(sections, described)
        gaps = tuple(gap for gap in self.gaps if gap.when.holds(players, rules))
        return Setup.from_sections(self.name, players, rules, sections, gaps)

    @override
    def __repr__(self) -> str:
        return f"<TitleData {self.name}>"


def _in_force(rules: Iterable[OptionalRule], players: int) -> tuple[str, ...]:
    return tuple(rule.sym for rule in rules if rule.players is None or players in rule.players)
