"""Proving the best run. Every time is processor time, the best of a few repeats."""

import gzip
import json
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.playing import best_time
from convert18 import Corpus, Game
from convert18.records import counted_actions, read_record

_HARD_GAME, _HARD_ACTION = "public/fixtures/1867/21268.json", 1033
_TIME_LIMIT = 120

RUSTY_TRAIN_SECONDS = (5, 121)
"""The range that the Rust solver rusty_train publishes for 1867 end games, on its author's machine."""


def time_to_proof(game: Game) -> float:
    if not game.best_routes(_TIME_LIMIT).optimal:
        raise RuntimeError(f"{game} has no proven run after {_TIME_LIMIT} s")
    return best_time(partial(game.best_routes, _TIME_LIMIT), repeats=3)


def reference_positions(reference: Path, corpus: Corpus, folders: Iterable[str]) -> tuple[float, float]:
    """Our total time to a proof, and the recorded time of Ruby's path search alone, wherever that search finished."""
    ours = theirs = 0.0
    for folder in folders:
        for file in sorted((reference / "positions" / folder).glob("*.json.gz")):
            seconds = {entry["after"]: entry["ruby_path_seconds"] for entry in _read(file)["routes"]}
            played = _read(reference / "games" / folder / file.name)
            for position, game in enumerate(corpus.replay(played["record"], trust=played["needs_lenient"] is not None)):
                if seconds.get(position) is not None:
                    ours += time_to_proof(game)
                    theirs += seconds[position]
    return ours, theirs


def hard_board(checkout: Path, corpus: Corpus) -> float:
    """Our time to a proof on the 1867 board that defeats the router of 18xx.games."""
    record = read_record(checkout / _HARD_GAME)
    after = [action["id"] for action in counted_actions(record)].index(_HARD_ACTION) + 1
    return time_to_proof(next(game for position, game in enumerate(corpus.replay(record)) if position == after))


def _read(file: Path) -> Any:
    return json.loads(gzip.decompress(file.read_bytes()))
