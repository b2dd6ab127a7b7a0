"""Compares a game with Ruby's replays of it, strict and as the site loads it, after every action."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from convert18.corpus import Corpus
from convert18.crosscheck.replays import Record, RubyReplay, without_revenues
from convert18.crosscheck.report import Difference, Report, Verdict, first_difference
from convert18.crosscheck.ruby import RubyProcess, RubyRefusal
from convert18.crosscheck.sources import find_source
from convert18.engine.routes.running import LATEST_TAKINGS
from convert18.errors import IllegalAction, RecordError
from convert18.records.scores import result_fault


def check_game(
    record: Record, corpus: Corpus, process: RubyProcess, *, sources: Iterable[Path] = (), trust: bool = False
) -> Report:
    """The game must hold in strict mode, where both engines compute its revenues, and as the site loads it.

    With `trust`, only the second is asked.
    """
    next(corpus.replay(record, trust=trust))  # what is wrong with the file as a whole is not a matter for Ruby
    source = find_source(corpus.title_of(record).data.folder, process.ruby, sources)
    if trust:
        loaded = RubyReplay.run(process, source, record, trust=True)
        return _check_result(record, loaded, _compare(corpus.replay(record, trust=True), loaded)[0])
    strict = RubyReplay.run(process, source, without_revenues(record), recorded=record.get("actions") or ())
    report = _check_result(record, strict, _check_strictly(record, corpus, strict))
    if report.verdict is not Verdict.AGREE:
        return report
    loaded = RubyReplay.run(process, source, record, trust=True)
    return _loading_fault(record, corpus, strict, loaded) or _unpriced_runs(strict, report) or report


def _check_strictly(record: Record, corpus: Corpus, theirs: RubyReplay) -> Report:
    report, refusal = _compare(corpus.replay(record), theirs)
    if refusal and (bare := theirs.record) != record:
        # If we accept the game without its revenues, then it was one of those that we refused.
        retried, still_refused = _compare(corpus.replay(bare), theirs)
        if retried.verdict is Verdict.AGREE:
            return replace(report, verdict=Verdict.INVALID, detail=str(refusal))
        if not still_refused or retried.action is not report.action:
            return replace(retried, notes=(f"Also, with its revenues, we refuse the game: {refusal}",))
    return report


def _loading_fault(record: Record, corpus: Corpus, strict: RubyReplay, loaded: RubyReplay) -> Report | None:
    """What goes wrong when a game that holds in strict mode is loaded as the site loads it."""
    if not loaded.failure and loaded.answers[:-1] == strict.answers[:-1]:
        *_, end = loaded.snapshots()
        *_, strict_end = strict.snapshots()
        with suppress(IllegalAction):  # This saves a snapshot at every action. The long way below finds the place.
            if end == strict_end and not _snapshot_difference(corpus.load_game(record, trust=True).snapshot(), end):
                return None
    report, _ = _compare(corpus.replay(record, trust=True), loaded)
    if report.verdict is not Verdict.AGREE:
        return replace(report, detail=f"when loaded as the site loads it: {report.detail}")
    for position, (played, found) in enumerate(zip(strict.snapshots(), loaded.snapshots(), strict=True)):
        if difference := first_difference(played, found):
            shown = f"{difference.field} is {difference.ruby!r}, not {difference.ours!r}"
            return loaded.report(position, Verdict.INVALID, f"when loaded as the site loads it: {shown}")
    return None


def _unpriced_runs(strict: RubyReplay, agreed: Report) -> Report | None:
    if not strict.unpriced:
        return None
    position, failure = next(iter(strict.unpriced.items()))
    report = strict.report(position, Verdict.UNVERIFIED, f"it cannot price this run: {failure}")
    note = f"Runs for which Ruby took the file's revenues: {len(strict.unpriced)}. All else agrees: {agreed.detail}"
    return replace(report, notes=(note,))


def _compare(games: Iterator[Any], theirs: RubyReplay) -> tuple[Report, Exception | None]:
    """The first finding, and our refusal if we refused an action that Ruby took."""
    for position, snapshot in enumerate(theirs.snapshots()):
        try:
            game = next(games)
        except (IllegalAction, RecordError) as refusal:
            if failure := theirs.unpriced.get(position):
                report = theirs.report(position, Verdict.UNVERIFIED, f"it cannot price this run: {failure}")
                return replace(report, notes=(f"We refuse it: {refusal}",)), None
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


def _check_result(record: Record, theirs: RubyReplay, report: Report) -> Report:
    computed = theirs.answers[-1]["result"] if report.verdict is Verdict.AGREE else None
    if fault := computed and result_fault(record, computed):
        return Report(Verdict.INVALID, fault, "at the end")
    return report
