"""Puts a title file together from a loaded title."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from convert18.importer.base_game.pieces import cell_types
from convert18.importer.base_game.tables import defaults
from convert18.importer.drift import Lineage, engine_changes
from convert18.importer.embedded import embedded_data
from convert18.importer.faults import Invalid, Oddity
from convert18.importer.leniency import Leniency
from convert18.importer.loader import HEADLINE, LoadedTitle
from convert18.importer.rule_code import RuleCode
from convert18.importer.sections import Shaper
from convert18.importer.spelling import as_json
from convert18.importer.stages import ADMISSION, OPTION_CHECK, ROUNDS, SET_UP, Stage
from convert18.importer.survey import Case, Finding, Survey
from convert18.importer.trials import Outcome
from convert18.ruby import Fault, Raised, Unevaluable, to_plain
from convert18.ruby.dispatch import send
from convert18.ruby.limits import refill
from convert18.ruby.objects import Unknown
from convert18.title import FORMAT_VERSION, Condition
from convert18.title.conditions import Cases
from convert18.title.data import ANY_PLAYER_COUNT
from convert18.title.differences import factor
from convert18.title.entries import entry, fields_of, rules_entry

Json = dict[str, Any]

MAX_PLAYERS = 100
META_FIELDS = {
    "DEV_STAGE": "stage",
    "PROTOTYPE": "prototype",
    "GAME_DISPLAY_TITLE": "display_title",
    "GAME_FULL_TITLE": "full_title",
    "GAME_SUBTITLE": "subtitle",
    "GAME_DESIGNER": "designer",
    "GAME_IMPLEMENTER": "implementer",
    "GAME_LOCATION": "location",
    "GAME_PUBLISHER": "publishers",
    "GAME_INFO_URL": "info_url",
    "GAME_RULES_URL": "rules_url",
    "DEPENDS_ON": "depends_on",
    "MUTEX_RULES": "mutex_rules",
}
# These have sections of their own, and are repeated under `constants` only where rule code names them.
IN_SECTIONS = frozenset(HEADLINE) | {"COMPANIES", "CORPORATIONS", "MINORS", "LOCATION_NAMES", "LAYOUT", "AXES"}
IN_SECTIONS |= {"BANK_CASH", "STARTING_CASH", "CERT_LIMIT", "HEXES_HIDE_LOCATION_NAMES"}
_LEGENDS = ("EVENTS_TEXT", "STATUS_TEXT", "MARKET_TEXT")


class Conversion:
    def __init__(self, title: LoadedTitle) -> None:
        self.title = title
        self._leniency = Leniency()
        self.optional_rules: list[Json] = self._optional_rules()
        self.player_range = self._player_range()
        self.counts = range(self.player_range[0], self.player_range[1] + 1) if self.player_range else ANY_PLAYER_COUNT
        self.survey = Survey(title, self.counts, list(dict.fromkeys(rule["sym"] for rule in self.optional_rules)))
        self._shaper = Shaper(title.catalogue, cell_types(title.game))
        self._gaps: list[Json] = []
        self._outcomes = [
            outcome for stage in SET_UP if stage.sections for outcome in self.survey.findings[stage].outcomes
        ]
        # Odd values fail the schema, so looking for them can wait for the second, traced reading.
        for outcome in self._outcomes if title.tracing else ():
            try:
                outcome.sections = self._leniency.sections(outcome.sections)
            except Unevaluable as fault:
                outcome.sections, outcome.fault = {}, fault

    @property
    def oddities(self) -> list[Oddity]:
        """All are known once a traced title's document has been made."""
        noted = (oddity for outcome in self._outcomes for oddity in outcome.notes.get("oddities", ()))
        return list(self._leniency.oddities | dict.fromkeys(noted))

    @cached_property
    def rule_code(self) -> RuleCode:
        return RuleCode(self.title, self.survey)

    @cached_property
    def name(self) -> str:
        name: str = to_plain(send(self.title.game, "title", []))
        return name

    @cached_property
    def _lineage(self) -> Lineage:
        return Lineage(self.rule_code, str(self.name))

    @cached_property
    def _unstarted(self) -> list[Case]:
        return [case for case in self.survey.findings[ADMISSION].cases if _is_gap(case.outcome.fault)]

    def document(self, *, lenient: bool = False) -> Json:
        """Wrong data raises Invalid, or with `lenient` is only a gap. The schema has yet to check the result."""
        refill()
        title, self._gaps = self.title, []
        cases = {section: found for stage in SET_UP for section, found in self._sections(stage, lenient).items()}
        cases |= {"rules": [(Condition(), self._rules())], "constants": [(Condition(), self._constants())]}
        base, differences = factor(cases, self.counts)
        base["rounds"] = self._rounds(differences)
        optional = {"refusals": self._refusals(), "gaps": self._gaps}
        return {
            "format_version": FORMAT_VERSION,
            "folder": title.folder.name,
            "name": self.name,
            "aliases": self._plain("GAME_ALIASES") or [],
            "meta": self._meta(),
            "players": dict(zip(("min", "max"), self.player_range, strict=True)) if self.player_range else None,
            "optional_rules": self._declared_rules(),
            **{key: value for key, value in optional.items() if value},
            "rule_code": self.rule_code.to_json() | self._drift(),
            "base": base,
            "differences": differences,
        }

    def _drift(self) -> Json:
        outcomes = (outcome for stage in ROUNDS for outcome in self.survey.findings[stage].outcomes)
        rounds = [made for outcome in outcomes for made in outcome.sections.values()]
        classes = {each["name"] for made in rounds for each in (made, *made["steps"])}
        found = {
            "based_on": [basis.to_json() for basis in self._lineage.bases()],
            "engine_changes": engine_changes(self.rule_code, classes),
        }
        return {key: value for key, value in found.items() if value}

    def _plain(self, constant: str) -> Any:
        try:
            return as_json(to_plain(self.title.game.constant(constant)))
        except Fault as fault:
            fault.place(self.title.constant_location(constant))
            raise

    def _optional_rules(self) -> list[Json]:
        rules = self._plain("OPTIONAL_RULES")
        if not isinstance(rules, list) or not all(isinstance(r, dict) and isinstance(r.get("sym"), str) for r in rules):
            location = self.title.constant_location("OPTIONAL_RULES")
            raise Invalid("OPTIONAL_RULES must be an array of hashes, each with a `sym:`", location)
        return [self._leniency.entry("optional_rule", rule) for rule in rules]

    def _declared_rules(self) -> list[Json]:
        if any("limits_rules_by_players" in outcome.notes for outcome in self.survey.findings[ADMISSION].outcomes):
            return [entry("optional_rule", rule) for rule in self.optional_rules]
        # The title does not drop a rule at other player counts, so its `players` is only advice.
        advised = ({"suits" if k == "players" else k: value for k, value in r.items()} for r in self.optional_rules)
        return [entry("optional_rule", rule) for rule in advised]

    def _player_range(self) -> list[int] | None:
        stated = self._plain("PLAYER_RANGE")
        if stated is None:
            return None
        is_pair = isinstance(stated, list) and len(stated) == 2 and all(type(count) is int for count in stated)
        if not is_pair or not 1 <= stated[0] <= stated[1] <= MAX_PLAYERS:
            reason = f"PLAYER_RANGE must be the fewest and the most players, from 1 to {MAX_PLAYERS}"
            raise Invalid(reason, self.title.constant_location("PLAYER_RANGE"))
        return list(stated)

    def _meta(self) -> Json:
        values = {key: self._plain(constant) for constant, key in META_FIELDS.items()}
        parent = self.title.game.constant("GAME_IS_VARIANT_OF")
        values["variant_of"] = to_plain(
            parent if parent is None or isinstance(parent, str) else send(parent, "title", [])
        )
        constant_of = {key: constant for constant, key in META_FIELDS.items()}
        stated = {key: value for key, value in values.items() if value}
        return entry(
            "meta", self._leniency.entry("meta", stated, lambda key: self.title.constant_location(constant_of[key]))
        )

    def _rules(self) -> Json:
        rules = rules_entry(self._known_constants("rules", list(fields_of("rules"))))
        return self._leniency.entry("rules", rules, self.title.constant_location)

    def _constants(self) -> Json:
        own = {name for module in self.title.own_modules for name in module.constants}
        named = set(self.rule_code.words)
        if {"init_cert_limit", "game_cert_limit"} <= named:  # The title reads the table in a way of its own.
            named.add("CERT_LIMIT")
        names = [
            name
            for name in self.title.constants()
            if name not in fields_of("rules") and name not in defaults().meta
            if name in _LEGENDS or (name in own and (name not in IN_SECTIONS or name in named))
        ]
        embedded = {self._lineage.original_name(name): each for name, each in embedded_data(self.rule_code).items()}
        return self._known_constants("constants", names) | embedded

    def _known_constants(self, section: str, names: Sequence[str]) -> Json:
        constants, found = self.title.constants(), {}
        for name in names:
            if isinstance(value := constants.get(name), Unknown):
                fault = Unevaluable(f"{name}: {value.fault.reason}", value.fault.location)
                self._add_gap(section, fault, Condition(), partial=section == "constants")
            elif name in constants:
                # Classes, procs and the like are not data.
                with suppress(Unevaluable):
                    found[name] = as_json(to_plain(value))
        return found

    def _add_gap(self, section: str, fault: Fault, when: Condition, *, partial: bool = False) -> None:
        gap: Json = {"section": section, "reason": fault.reason}
        if fault.location:
            gap |= {"file": self.title.relative(fault.location.path), "line": fault.location.line}
        self._gaps.append(
            gap | ({"when": when.to_json()} if when.to_json() else {}) | ({"partial": True} if partial else {})
        )

    def _place(self, fault: Fault, stage: Stage) -> None:
        if fault.location and fault.location.path == self.title.titles_folder / "base.rb":
            fault.location = None
        overrides = (self.survey.methods.by_name.get(hook) for hook in stage.hooks)
        method = next((methods[0] for methods in overrides if methods), None)
        fault.place(method.span.location if method else self.title.constant_location(stage.constant))

    def shaped(self, stage: Stage, outcome: Outcome) -> tuple[Json, Unevaluable | None]:
        """An outcome's sections as entries, and what is wrong with it."""
        fault = outcome.fault
        try:
            sections = {name: self._shaper.shape(name, value) for name, value in outcome.sections.items()}
        except Invalid as invalid:
            sections, fault = {}, invalid
        if fault:
            self._place(fault, stage)
        return sections, fault

    def _sections(self, stage: Stage, lenient: bool) -> dict[str, list[tuple[Condition, Any]]]:
        if not stage.sections:
            return {}
        found = self.survey.findings[stage]
        results = {outcome: self.shaped(stage, outcome) for outcome in found.outcomes}
        for condition, outcome in found.cases:
            if isinstance(fault := results[outcome][1], Invalid) and not condition.on and not lenient:
                raise fault
        gaps = {outcome: (fault, bool(sections)) for outcome, (sections, fault) in results.items() if fault}
        unstarted = self._unstarted
        gaps |= {outcome: (outcome.fault, False) for _, outcome in unstarted if outcome.fault}
        for (fault, partial), conditions in _grouped([*found.cases, *unstarted], gaps, self.counts):
            self._place(fault, stage)
            for section in stage.sections[: 1 if partial else None]:
                for condition in conditions:
                    self._add_gap(section, fault, condition, partial=partial)
        self._note_reach(found, stage.sections)
        known = [(condition, results[outcome][0]) for condition, outcome in found.cases if results[outcome][0]]
        return {name: [(condition, sections[name]) for condition, sections in known] for name in stage.sections}

    def _note_reach(self, found: Finding, sections: Sequence[str]) -> None:
        if found.most_rules is not None and any(outcome.asked for outcome in found.outcomes):
            reason = "the title has too many combinations of optional rules to work out every one"
            fault = Unevaluable(reason, self.title.constant_location("OPTIONAL_RULES"))
            for section in sections:
                self._add_gap(section, fault, Condition(min_rules=found.most_rules + 1))

    def _rounds(self, differences: list[Json]) -> Json:
        """Each round has cases of its own, whose differences are added to the rest. An unknown round is null."""
        rounds: Json = {}
        for stage in ROUNDS:
            found = self.survey.findings[stage]
            values = {outcome: {stage.name: as_json(outcome.sections.get(stage.name))} for outcome in found.outcomes}
            base, changes = factor({"rounds": [(when, values[outcome]) for when, outcome in found.cases]}, self.counts)
            rounds |= base["rounds"] or {stage.name: None}
            for change in changes:
                same = next((other for other in differences if other["when"] == change["when"]), None)
                if same is None:
                    differences.append(change)
                else:
                    same.setdefault("rounds", {"put": {}})["put"].update(change["rounds"]["put"])
            self._note_reach(found, ["rounds"])
        return rounds

    def _refusals(self) -> list[Json]:
        refusals = []
        for stage in (ADMISSION, OPTION_CHECK):
            found = self.survey.findings.get(stage, Finding())
            faults = {o: (o.fault, False) for o in found.outcomes if isinstance(o.fault, Raised)}
            for (fault, _), conditions in _grouped(found.cases, faults, self.counts, first_wins=True):
                reach = {} if found.most_rules is None else {"max_rules": found.most_rules}
                refusals += [{"when": when.to_json() | reach, "reason": fault.reason} for when in conditions]
        return refusals


def _is_gap(fault: Unevaluable | None) -> bool:
    return fault is not None and not isinstance(fault, Raised)


def _grouped(
    cases: Sequence[Case],
    faults: Mapping[Outcome, tuple[Unevaluable, bool]],
    counts: Sequence[int],
    *,
    first_wins: bool = False,
) -> Iterator[tuple[tuple[Unevaluable, bool], list[Condition]]]:
    """Each distinct fault, with conditions that cover its cases. With `first_wins`, those of earlier faults too."""
    if not faults:
        return
    cases = sorted(cases, key=lambda case: case.condition.sort_key())
    masks: dict[tuple[str, bool], int] = defaultdict(int)
    examples = {}
    for place, (_, outcome) in enumerate(cases):
        if outcome in faults:
            key = (str(faults[outcome][0]), faults[outcome][1])
            masks[key] |= 1 << place
            examples[key] = faults[outcome]
    space, earlier = Cases([case.condition for case in cases], counts), 0
    for key in sorted(masks, key=lambda key: -masks[key].bit_count()):
        yield examples[key], space.cover(masks[key], earlier)
        earlier |= masks[key] if first_wins else 0
