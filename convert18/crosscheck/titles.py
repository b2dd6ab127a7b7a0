"""Compares a title's constants and set-ups with Ruby's."""

import itertools
import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from convert18.crosscheck.report import ABSENT, Difference, Report, Verdict, first_difference
from convert18.crosscheck.ruby import Answer, RubyFailure, RubyProcess, RubyRefusal
from convert18.errors import TitleError
from convert18.title import TitleData

_PROSE = frozenset({"desc", "desc_detail", "description"})

Case = tuple[int, tuple[str, ...]]


@dataclass(frozen=True)
class Cases:
    """Which set-ups to compare: by default every player count, with no optional rule and with each alone."""

    players: int | None = None
    rules: Sequence[str] | None = None
    """Exactly these rules."""
    combinations: int = 1
    """Otherwise, every choice of up to this many."""

    def of(self, title: TitleData) -> list[Case]:
        if self.players is not None or self.rules is not None:
            title.setup(self.players, self.rules or ())  # says what is wrong with the request
        counts = title.player_counts if self.players is None else [self.players]
        return [(players, rules) for players in counts for rules in self._choices(title)]

    def _choices(self, title: TitleData) -> Iterator[tuple[str, ...]]:
        if self.rules is not None:
            yield tuple(self.rules)
            return
        names = [rule.sym for rule in title.optional_rules]
        for size in range(min(self.combinations, len(names)) + 1):
            yield from itertools.combinations(names, size)


def check_title(title: TitleData, source: Path, process: RubyProcess, cases: Cases | None = None) -> Report:
    """Compare the constants that `extract` reads in `source`, and the set-ups of the converted title."""
    from convert18.importer import extract
    from convert18.importer.spelling import as_json

    asked = (cases or Cases()).of(title)
    try:
        (theirs,) = process.ask("constants", source)
        constants = _without_prose(as_json(extract(source)))
        # The engine's own texts are prose too: outside a checkout, `extract` has them in our words.
        known = (name for name in theirs["values"] if name in constants or name in theirs["own"])
        compared = [name for name in known if not name.endswith("_TEXT")]
        for name in compared:
            if found := first_difference(constants.get(name, ABSENT), _without_prose(theirs["values"][name]), name):
                return Report(Verdict.DIFFER, str(found), "constants", difference=found)
        setups = list(process.ask("setups", source, cases=asked))
    except RubyFailure as failure:
        return Report(Verdict.UNVERIFIED, str(failure))
    return _check_setups(title, zip(asked, setups, strict=True), process, f"{len(compared)} constants")


def _check_setups(
    title: TitleData, setups: Iterable[tuple[Case, Answer]], process: RubyProcess, agreed_so_far: str
) -> Report:
    agreed = 0
    left_out: Counter[str] = Counter()
    unverified = None
    for (players, rules), theirs in setups:
        place = f"set-up for {players} players{' with ' if rules else ''}{', '.join(rules)}"
        failure = process.failure(theirs["failure"]) if "failure" in theirs else None
        try:
            ours = title.setup(players, rules)
        except TitleError as refusal:
            if failure is None:
                return Report(Verdict.DIFFER, f"Ruby builds it, and we refuse it: {refusal}", place)
            continue
        if isinstance(failure, RubyRefusal):
            return Report(Verdict.DIFFER, f"we build it, and Ruby refuses it: {failure}", place)
        if failure:
            unverified = unverified or Report(Verdict.UNVERIFIED, str(failure), place)
        elif found := _setup_difference(json.loads(json.dumps(ours.to_dict())), theirs, left_out):
            return Report(Verdict.DIFFER, str(found), place, difference=found)
        else:
            agreed += 1
    notes = tuple(f"not compared in {count} of the set-ups: {why}" for why, count in left_out.items())
    return unverified or Report(Verdict.AGREE, f"{agreed_so_far}, {agreed} set-up{'s' * (agreed != 1)}", notes=notes)


def _setup_difference(ours: dict[str, Any], theirs: Answer, left_out: Counter[str]) -> Difference | None:
    for section, value in theirs["sections"].items():
        if ours.get(section) is None:
            left_out[f"{section}, a declared gap"] += 1
        elif section in theirs["random"]:
            left_out[f"{section}, which changes with the seed"] += 1
        elif found := first_difference(ours[section], value, section):
            return found
    return None


def _without_prose(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_prose(inner) for key, inner in value.items() if key not in _PROSE}
    return [_without_prose(inner) for inner in value] if isinstance(value, list) else value
