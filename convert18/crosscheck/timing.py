"""Times the Ruby engine, as the peer of the benchmarks. Each figure is the best of its repeats, in seconds."""

from collections.abc import Iterable
from pathlib import Path

from convert18.crosscheck.replays import Record, with_plain_seed, without_revenues
from convert18.crosscheck.ruby import RubyProcess


def time_replays(
    process: RubyProcess, source: Path, records: Iterable[Record], *, yjit: bool, repeats: int = 4
) -> float:
    """Processor time to replay games of one title: strict, with no revenues and no logger. The first pass warms up."""
    bare = [with_plain_seed(without_revenues(record)) for record in records]
    return min(
        float(run["seconds"]) for run in process.ask("time_replays", source, records=bare, yjit=yjit, repeats=repeats)
    )


def time_clone(
    process: RubyProcess, source: Path, record: Record, after: int, *, yjit: bool, repeats: int = 8
) -> float:
    """Processor time for `clone`, after a number of counted actions."""
    runs = process.ask("time_clone", source, record=with_plain_seed(record), after=after, yjit=yjit, repeats=repeats)
    return min(float(run["seconds"]) for run in runs)
