"""Replaying, copying, listing and simulating. Every time is processor time, the best of a few warm repeats."""

import gc
import json
import sys
import time
import tracemalloc
from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path
from random import Random
from typing import Any

from convert18 import Corpus, Game
from convert18.crosscheck import Ruby, RubyProcess, Verdict, check_game, find_source, timing
from convert18.crosscheck.replays import without_revenues
from convert18.records import counted_actions
from convert18.simulation import simulate

Record = dict[str, Any]

_FRESH_SEEDS = count(time.time_ns() % 10**9)
_TURNS = 2
_RANDOM_STEPS = 1_200  # Steps at random seldom end a game.


def best_time(work: Callable[[], object], repeats: int = 5) -> float:
    times = []
    for _ in range(repeats):
        started = time.process_time()
        work()
        times.append(time.process_time() - started)
    return min(times)


def fixture_games(checkout: Path, corpus: Corpus, name: str) -> list[Record]:
    """Upstream's recorded games of a title that both engines can verify."""
    files = sorted((checkout / "public/fixtures" / name).glob("*.json"))
    with RubyProcess(Ruby(checkout)) as process:
        records = (json.loads(file.read_text(encoding="utf-8")) for file in files)
        return [record for record in records if check_game(record, corpus, process).verdict is Verdict.AGREE]


def replay(checkout: Path, corpus: Corpus, name: str, records: list[Record]) -> tuple[float, float]:
    """Our time and Ruby's for one action of a verified replay."""
    bare = [without_revenues(record) for record in records]
    source = find_source(corpus[name].data.folder, Ruby(checkout))
    ours, theirs = [], []
    with RubyProcess(Ruby(checkout)) as process:
        for yjit in (False, True) * _TURNS:  # By turns, so that a busy spell of the machine slows both.
            ours.append(best_time(lambda: [corpus.load_game(record) for record in bare], repeats=4))
            theirs.append(timing.time_replays(process, source, records, yjit=yjit))
    actions = sum(len(counted_actions(record)) for record in records)
    return min(ours) / actions, min(theirs) / actions


def copy(checkout: Path, corpus: Corpus, record: Record) -> tuple[float, float]:
    """Our `copy()` and Ruby's `clone`, half way through a game."""
    half, copies = len(counted_actions(record)) // 2, 10_000
    game = next(game for position, game in enumerate(corpus.replay(record)) if position == half)
    ours = best_time(lambda: [game.copy() for _ in range(copies)]) / copies
    source = find_source(game.title.data.folder, Ruby(checkout))
    with RubyProcess(Ruby(checkout)) as process:
        return ours, min(timing.time_clone(process, source, record, half, yjit=yjit) for yjit in (False, True))


def legal_actions(corpus: Corpus, records: list[Record]) -> tuple[float, float]:
    """The cost of listing at each position, and of the verified replay that it is added to."""

    def play(listing: bool) -> int:
        positions = 0
        for record in records:
            for game in corpus.replay(record):
                positions += 1
                if listing:
                    game.legal_actions()
        return positions

    alone, both, positions = best_time(lambda: play(False)), best_time(lambda: play(True)), play(False)
    return (both - alone) / positions, alone / positions


def _by_turns(plays: Sequence[Callable[[int], int]], games: int) -> list[float]:
    """The time of an action in each way of playing. No seed comes twice, since that would find the caches warm."""
    seconds, actions = [0.0] * len(plays), [0] * len(plays)
    for number in range(games + 1):
        for way, play in enumerate(plays):
            started = time.process_time()
            length = play(next(_FRESH_SEEDS))
            if number:  # The first game compiles the rules.
                seconds[way] += time.process_time() - started
                actions[way] += length
    return [spent / length for spent, length in zip(seconds, actions, strict=True)]


def _length(game: Game) -> int:
    return game.state.journal.number if game.state.journal else 0


def playing_at_random(corpus: Corpus, name: str, games: int = 10) -> list[float]:
    """An action of a four-player game: in a playout, as a random step through `apply`, and in a simulation."""
    title = corpus[name]

    def step_at_random(seed: int) -> int:
        game, random = title.new_game(4, [], seed), Random(seed)
        while (listed := game.legal_actions()) and _length(game) < _RANDOM_STEPS:
            game.apply(random.choice(listed))
        return _length(game)

    return _by_turns(
        [
            lambda seed: _length(title.new_game(4, [], seed).playout(seed)),
            step_at_random,
            lambda seed: _length(simulate(title, seed, 4, [])),
        ],
        games,
    )


def memory_of_a_batch(corpus: Corpus, names: Sequence[str], games: int = 120) -> tuple[int, int]:
    """The memory blocks in use half way through a batch of playouts of mixed titles and tables, and at its end."""
    blocks = []
    for number in range(games):
        title, seed = corpus[names[number % len(names)]], next(_FRESH_SEEDS)
        title.new_game(Random(seed).choice(title.data.player_counts), [], seed).playout(seed)
        if number + 1 in (games // 2, games):
            gc.collect()
            blocks.append(sys.getallocatedblocks())
    return blocks[0], blocks[1]


def state_bytes(corpus: Corpus, record: Record) -> int:
    """The memory of one state at the end of a game, beyond what it shares with the state before."""
    state = corpus.load_game(record).state
    tracemalloc.start()
    copies = [state.copy() for _ in range(100)]
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return size // len(copies)


def cost_with_length(corpus: Corpus, record: Record, padding: int = 20_000) -> tuple[float, float]:
    """The cost of an action in the second half of a game: as played, and after a very long history."""
    actions = counted_actions(record)
    half = len(actions) // 2
    start = next(game.copy() for position, game in enumerate(corpus.replay(record)) if position == half)
    padded = start.copy()
    for _ in range(padding):
        padded.apply({"type": "message", "entity": start.players[0].file_id, "entity_type": "player", "message": ""})

    def finish(game: Any) -> None:
        for action in actions[half:]:
            game.apply(action)

    rest = len(actions) - half
    return best_time(lambda: finish(start.copy())) / rest, best_time(lambda: finish(padded.copy())) / rest


def title_load(folder: Path, name: str, record: Record) -> tuple[float, float]:
    """Reading, validating and compiling a title, and replaying one game of it."""
    corpus = Corpus(folder)
    return best_time(lambda: Corpus(folder)[name].new_game()), best_time(lambda: corpus.load_game(record))
