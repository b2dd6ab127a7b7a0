"""A row for every title that plays, so that a slow one stands out."""

import json
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.playing import Record, best_time
from convert18 import Convert18Error, Corpus, Game, IllegalAction
from convert18.records import counted_actions

_TIME_LIMIT = 10


class TitleTimes(NamedTuple):
    name: str
    action: float
    is_trusted: bool
    best_run: float | None
    is_proven: bool


def every_title(checkout: Path, corpus: Corpus) -> Iterator[TitleTimes]:
    """Replay each title's longest recorded game, and find the best run where trains last ran in it."""
    for name, records in sorted(_games_by_title(checkout, corpus).items()):
        record = max(records, key=lambda each: len(counted_actions(each)))
        try:
            last_run, trust = _last_run(corpus, record, trust=False), False
        except IllegalAction:
            last_run, trust = _last_run(corpus, record, trust=True), True
        seconds = best_time(lambda: corpus.load_game(record, trust), repeats=2)  # noqa: B023 (it is called at once)
        started = time.process_time()
        is_proven = last_run is not None and last_run.best_routes(_TIME_LIMIT).optimal
        search = time.process_time() - started if last_run else None
        yield TitleTimes(name, seconds / len(counted_actions(record)), trust, search, is_proven)


def _games_by_title(checkout: Path, corpus: Corpus) -> dict[str, list[Record]]:
    games = defaultdict(list)
    for file in (checkout / "public/fixtures").glob("*/*.json"):
        record = json.loads(file.read_bytes())
        try:
            title = corpus[record["title"]]
        except Convert18Error:
            continue
        if title.status.level != "converted" and record["actions"]:
            games[title.name].append(record)
    return games


def _last_run(corpus: Corpus, record: Record, trust: bool) -> Game | None:
    found = before = None
    for game in corpus.replay(record, trust):
        if before and (game.last_action or {}).get("type") == "run_routes":
            found = before
        before = game.copy()
    return found
