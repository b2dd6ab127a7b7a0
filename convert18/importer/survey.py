"""Works out every section for every set-up, trying only the player counts and rules that its code asks about.

The questions that a stage asks form a decision tree. Walking it splits the set-ups into cases, and the stage is run
only where the tree has no answer yet.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import compress
from operator import attrgetter
from typing import Any, NamedTuple

from convert18.importer.loader import LoadedTitle
from convert18.importer.methods import TitleMethods
from convert18.importer.stages import ADMISSION, OPTION_CHECK, ROUNDS, SET_UP, Stage
from convert18.importer.trials import Branch, Outcome, Trials
from convert18.title import Condition

# Every choice of this many optional rules is tried, unless that alone makes too many cases for one stage.
_USUAL_REACH, _MOST_CASES = 3, 20_000
# Choices of more rules are tried for as long as a stage has no more cases than this.
_FEW_CASES = 1_500


class Case(NamedTuple):
    condition: Condition
    outcome: Outcome


@dataclass(frozen=True)
class Finding:
    """What one stage gives."""

    cases: list[Case] = field(default_factory=list)
    most_rules: int | None = None
    """Set-ups with more optional rules than this were too many to try."""

    @cached_property
    def outcomes(self) -> list[Outcome]:
        return list(dict.fromkeys(map(attrgetter("outcome"), self.cases)))


@dataclass(slots=True)
class _Question:
    subject: str
    next: dict[Any, "_Question | Outcome"] = field(default_factory=dict)


_Conditions = Callable[[int, tuple[str, ...], tuple[bool, ...]], Condition]


def _shared_conditions() -> _Conditions:
    """Most of the stages have the same cases, and most of the player counts the same choices."""

    @cache
    def choice(rules: tuple[str, ...], answers: tuple[bool, ...]) -> tuple[frozenset[str], frozenset[str]]:
        on = frozenset(compress(rules, answers))
        return on, frozenset(rules) - on

    return cache(lambda players, rules, answers: Condition(frozenset([players]), *choice(rules, answers)))


class _Tree:
    def __init__(self, run: Callable[[Branch, Mapping[str, bool]], Outcome], condition: _Conditions) -> None:
        self._run = run
        self._condition = condition
        self._top = _Question("")
        self._fell_short = False

    def explore(self, branches: Sequence[Branch], most_rules: int | None) -> Finding:
        reach = min(most_rules or _USUAL_REACH, _USUAL_REACH)
        while (cases := self._cases(branches, reach)) is None:
            reach -= 1
        while self._fell_short and len(cases) <= _FEW_CASES and reach != most_rules:
            if (more := self._cases(branches, reach + 1)) is None:
                return Finding(cases, reach)
            cases, reach = more, reach + 1
        return Finding(cases, reach if self._fell_short else most_rules)

    def _cases(self, branches: Sequence[Branch], reach: int) -> list[Case] | None:
        """None if there are too many."""
        cases = []
        self._fell_short = False
        for branch in branches:
            for answers, outcome in self._walk(branch, reach):
                if not outcome.asked:
                    return [Case(Condition(), outcome)]
                cases.append(Case(self._condition(branch.players, tuple(answers), tuple(answers.values())), outcome))
                if len(cases) > _MOST_CASES and reach > 1:
                    return None
        return cases

    def _walk(self, branch: Branch, reach: int) -> Iterator[tuple[dict[str, bool], Outcome]]:
        waiting = [(dict(branch.answers), sum(branch.answers.values()))]
        while waiting:
            answers, chosen = waiting.pop()
            node = self._top.next.get(None)
            while type(node) is not Outcome:
                if not isinstance(node, _Question):
                    self._learn(self._run(branch, answers))
                    node = self._top.next[None]
                    continue
                subject = node.subject
                if subject[0] == "@":
                    answer = branch.state.get(subject)
                elif (answer := branch.settled.get(subject, answers.get(subject))) is None:
                    if chosen < reach:
                        waiting.append((answers | {subject: True}, chosen + 1))
                    else:
                        self._fell_short = True
                    answer = answers[subject] = False
                node = node.next.get(answer)
            yield answers, node

    def _learn(self, outcome: Outcome) -> None:
        node, last_answer = self._top, None
        for subject, answer in outcome.asked.items():
            following = node.next.get(last_answer) or node.next.setdefault(last_answer, _Question(subject))
            assert isinstance(following, _Question), "a trial that has the same answers asks the same question"
            node, last_answer = following, answer
        node.next[last_answer] = outcome


class _NeedsMore(Exception):
    """A stage turned out to rest on an earlier one that had not been run."""


class Survey:
    def __init__(self, title: LoadedTitle, counts: Sequence[int], rules: Sequence[str]) -> None:
        self.counts = counts
        self.methods = TitleMethods(title)
        self.findings: dict[Stage, Finding] = {}
        self._trials = Trials(title, self.methods, rules)
        self._needs: dict[Stage, set[Stage]] = {}
        self._writes: dict[Stage, set[object]] = {}
        self._always_written: set[object] = set()
        self._conditions = _shared_conditions()
        self._branches = self._admit()
        for stage in SET_UP:
            if stage.sections or self._trials.may_write(stage):
                self._survey(stage)
        self._read_again_what_changed()
        self._trials.set_up_methods = {m for f in self.findings.values() for o in f.outcomes for m in o.methods_run}
        check = title.meta.singleton.find_method("check_options")
        for stage in (*ROUNDS, *([OPTION_CHECK] if check and check.span else [])):
            self._survey(stage)
            del self._writes[stage]

    def _admit(self) -> list[Branch]:
        starts = [Branch(count, state={"@players": count}) for count in self.counts]
        found = self.findings[ADMISSION] = _Tree(self._trials.admit, self._conditions).explore(starts, None)
        branches = [
            Branch(
                count,
                dict.fromkeys(condition.on, True) | dict.fromkeys(condition.off, False),
                outcome.notes["settled"],
                outcome.notes["state"] | {"@players": count},
                outcome.notes["variables"],
            )
            for condition, outcome in found.cases
            if not outcome.fault
            for count in condition.players or self.counts
        ]
        names = {name for branch in branches for name in branch.state}
        varying = {name for name in names if len({branch.state.get(name) for branch in branches}) > 1}
        self._trials.branch_variables = varying
        return branches

    def _survey(self, stage: Stage) -> None:
        needs = self._needs[stage] = set()

        def run(branch: Branch, answers: Mapping[str, bool]) -> Outcome:
            outcome = self._trials.run(stage, [each for each in self._writes if each in needs], branch, answers)
            missed = {each for each, written in self._writes.items() if not written.isdisjoint(outcome.reads)} - needs
            if missed:
                needs.update(missed, *(self._needs[each] for each in missed))
                raise _NeedsMore
            return outcome

        while stage not in self.findings:
            with suppress(_NeedsMore):
                tree = _Tree(run, self._conditions)
                self.findings[stage] = tree.explore(self._branches, self.findings[ADMISSION].most_rules)
        writes = [outcome.writes for outcome in self.findings[stage].outcomes]
        self._writes[stage] = set().union(*writes) - (self._always_written & self._trials.steady_memos)
        self._always_written |= set.intersection(*writes) if writes else set()

    def _read_again_what_changed(self) -> None:
        """A later stage may change what an earlier one made, and then the section is what is there at the end."""
        for place, stage in enumerate(SET_UP):
            later = (self._writes[each] for each in SET_UP[place + 1 :] if each.sections)
            if stage.sections and any(not written.isdisjoint(stage.makes) for written in later):
                last_look = replace(stage, build=id)
                self._survey(last_look)
                del self._writes[last_look]
                first = self.findings[stage].outcomes
                self.findings[stage] = self.findings.pop(last_look)
                for outcome in self.findings[stage].outcomes:
                    outcome.methods_run |= {method for earlier in first for method in earlier.methods_run}
                    outcome.only_data &= all(earlier.only_data for earlier in first)
