"""Compares a game with Ruby's strict replay of it, after every action."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from convert18.corpus import Corpus
from convert18.crosscheck.report import Difference, Report, Verdict, first_difference
from convert18.crosscheck.ruby import Answer, RubyFailure, RubyProcess, RubyRefusal
from convert18.crosscheck.sources import find_source
from convert18.engine.routes.running import LATEST_TAKINGS
from convert18.errors import IllegalAction, RecordError
from convert18.records.scores import result_fault

Record = Mapping[str, Any]

_REVENUE_KEYS = frozenset({"revenue", "revenue_str", "subsidy"})
_GROUPS = ("players", "corporations", "tiles")


def check_game(
    record: Record, corpus: Corpus, process: RubyProcess, *, sources: Iterable[Path] = (), trust: bool = False
) -> Report:
    """Ruby is given no revenues, so both engines compute them. With `trust`, both load the game as the site does."""
    next(corpus.replay(record, trust=trust))  # what is wrong with the file as a whole is not a matter for Ruby
    source = find_source(corpus[record["title"]].data.folder, process.ruby, sources)
    bare = record if trust else without_revenues(record)
    theirs = RubyReplay.run(process, source, bare, trust)
    report, refusal = _compare(corpus.replay(record, trust=trust), theirs)
    if refusal and bare != record:
        # If we accept the game without its revenues, then it was one of those that we refused.
        retried, still_refused = _compare(corpus.replay(bare), theirs)
        if retried.verdict is Verdict.AGREE:
            return replace(report, verdict=Verdict.INVALID, detail=str(refusal))
        if not still_refused or retried.action is not report.action:
            return replace(retried, notes=(f"Also, with its revenues, we refuse the game: {refusal}",))
    return _check_result(record, theirs, report) if report.verdict is Verdict.AGREE else report


def without_revenues(record: Record) -> dict[str, Any]:
    """The game file with no route's revenue, since Ruby checks a route only where that is missing."""
    return {**record, "actions": [_without_revenue(action) for action in record.get("actions") or ()]}


def _without_revenue(action: Any) -> Any:
    """Anything malformed is left as it is, for the engines to refuse."""
    match action:
        case {"auto_actions": [*automatic]}:
            action = action | {"auto_actions": [_without_revenue(inner) for inner in automatic]}
    match action:
        case {"routes": [*routes]} if all(isinstance(route, dict) for route in routes):
            return action | {"routes": [{k: v for k, v in r.items() if k not in _REVENUE_KEYS} for r in routes]}
    return action


@dataclass(frozen=True)
class RubyReplay:
    """Ruby's answer after set-up and after each action, up to the end of the game or its first failure."""

    record: Record
    answers: list[Answer]
    failure: RubyFailure | None

    @classmethod
    def run(cls, process: RubyProcess, source: Path, record: Record, trust: bool = False) -> "RubyReplay":
        answers = []
        try:
            for answer in process.ask("replay", source, record=record, trust=trust):
                answers.append(answer)
        except RubyFailure as failure:
            return cls(record, answers, failure)
        return cls(record, answers, None)

    def snapshots(self) -> Iterator[dict[str, Any]]:
        """The same object each time."""
        snapshot: dict[str, Any] = {group: {} for group in _GROUPS}
        for answer in self.answers:
            for field, value in answer["delta"].items():
                if field in _GROUPS:
                    value = {name: inner for name, inner in (snapshot[field] | value).items() if inner is not None}
                snapshot[field] = value
            yield snapshot

    def report(self, position: int, verdict: Verdict, finding: object) -> Report:
        """A finding about the action that leads to a position. Position 0 is the set-up."""
        difference = finding if isinstance(finding, Difference) else None
        if position == 0:
            return Report(verdict, str(finding), "at set-up", difference=difference)
        action = self.record["actions"][self.answers[position - 1]["next"]]
        place = f"action {action.get('id')} ({action.get('type')} by {action.get('entity')}, counted {position})"
        return Report(verdict, str(finding), " ".join(place.split()), action, difference)


def _compare(games: Iterator[Any], theirs: RubyReplay) -> tuple[Report, Exception | None]:
    """The first finding, and our refusal if we refused an action that Ruby took."""
    for position, snapshot in enumerate(theirs.snapshots()):
        try:
            game = next(games)
        except (IllegalAction, RecordError) as refusal:
            return theirs.report(position, Verdict.DIFFER, f"Ruby accepts it, and we refuse it: {refusal}"), refusal
        except StopIteration:
            return theirs.report(position, Verdict.DIFFER, "Ruby counts this action, and we do not"), None
        if difference := _snapshot_difference(game.snapshot(), snapshot):
            return theirs.report(position, Verdict.DIFFER, difference), None
    if theirs.failure:
        return _explain_failure(games, theirs), None
    if next(games, None) is not None:
        return Report(Verdict.DIFFER, "we count more actions than Ruby does", "at the end"), None
    if revenues := theirs.answers[-1].get("revenues"):  # No snapshot shows a run until its dividend.
        ours = [route.revenue for route in LATEST_TAKINGS[game.state].routes]
        if difference := first_difference(ours, revenues, "revenues"):
            return theirs.report(position, Verdict.DIFFER, difference), None
    if game.finished and (difference := first_difference(game.result(), theirs.answers[-1]["result"], "result")):
        return Report(Verdict.DIFFER, str(difference), "at the end", difference=difference), None
    return Report(Verdict.AGREE, f"{position:,} actions{'' if game.finished else ', unfinished'}"), None


def _snapshot_difference(ours: dict[str, Any], ruby: dict[str, Any]) -> Difference | None:
    """Our snapshot may have fields that the driver does not send."""
    if ours == ruby:
        return None
    shared = {field: ours[field] for field in ruby if field in ours}
    for group in ("players", "corporations"):
        shared[group] = {
            name: {field: value for field, value in fields.items() if field in ruby[group].get(name, fields)}
            for name, fields in ours[group].items()
        }
    return first_difference(shared, ruby)


def _explain_failure(games: Iterator[Any], theirs: RubyReplay) -> Report:
    position = len(theirs.answers)
    if position and "next" not in theirs.answers[-1]:
        return Report(Verdict.UNVERIFIED, str(theirs.failure), "at the end")
    try:
        next(games, None)
    except (IllegalAction, RecordError) as refusal:
        report = theirs.report(position, Verdict.INVALID, refusal)
        return replace(report, notes=(f"Ruby stops there too: {str(theirs.failure).splitlines()[0]}",))
    if isinstance(theirs.failure, RubyRefusal):
        return theirs.report(position, Verdict.DIFFER, f"we accept it, and Ruby refuses it: {theirs.failure}")
    return theirs.report(position, Verdict.UNVERIFIED, theirs.failure)


def _check_result(record: Record, theirs: RubyReplay, agreed: Report) -> Report:
    computed = theirs.answers[-1]["result"]
    if fault := computed and result_fault(record, computed):
        return Report(Verdict.INVALID, fault, "at the end")
    return agreed
