"""`python -m benchmarks`: measure convert18 and its peers in one run, and print the ratios."""

import argparse
import os
import platform
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import importing, playing, routing, titles
from convert18 import Corpus
from convert18.importer import find_titles, import_title
from convert18.records import counted_actions
from convert18.resources import cached_upstream

REPLAYED = {
    "1830": "g_1830",
    "1889": "g_1889",
    "18Chesapeake": "g_18_chesapeake",
    "1846": "g_1846",
    "1867": "g_1867",
    "1817": "g_1817",
    "1822": "g_1822",
    "1870": "g_1870",
}
TOGETHER = ("1830", "1889", "18Chesapeake", "1846", "1867")

Row = tuple[str, str, str, str]


def duration(seconds: float) -> str:
    unit, scale = next(
        each for each in (("s", 1), ("ms", 1e3), ("µs", 1e6)) if seconds * each[1] >= 1 or each[0] == "µs"
    )
    return f"{seconds * scale:.3g} {unit}"


def faster(work: str, ours: float, peer: float) -> Row:
    ratio = peer / ours
    return work, duration(ours), duration(peer), f"{ratio:,.{0 if ratio > 100 else 1}f} times as fast"


def costlier(work: str, ours: float, peer: float) -> Row:
    return work, duration(ours), duration(peer), f"{ours / peer:.2f} times the cost"


def playing_rows(upstream: Path, folder: Path) -> Iterator[Row]:
    corpus, games, ours, theirs = Corpus(folder), {}, 0.0, 0.0
    for name in REPLAYED:
        games[name] = playing.fixture_games(upstream, corpus, name)
        times = playing.replay(upstream, corpus, name, games[name])
        yield faster(f"Verified replay of {name}, an action / Ruby", *times)
        if name in TOGETHER:
            actions = sum(len(counted_actions(record)) for record in games[name])
            ours, theirs = ours + times[0] * actions, theirs + times[1] * actions
    yield faster(f"All those games of {', '.join(TOGETHER)} / Ruby", ours, theirs)
    record = games["1830"][0]
    yield faster("`copy()` in mid-game 1830 / Ruby's `clone`", *playing.copy(upstream, corpus, record))
    yield costlier("`legal_actions()` in 1830 / our replay of an action", *playing.legal_actions(corpus, games["1830"]))
    yield costlier("An action after 20,000 more / as played", *playing.cost_with_length(corpus, record)[::-1])
    yield costlier("Loading 1830 / replaying one game", *playing.title_load(folder, "1830", record))
    yield "Memory of one state, at the end of 1830", f"{playing.state_bytes(corpus, record) / 1000:.0f} kB", "", ""


def searching_rows(folder: Path) -> Iterator[Row]:
    corpus = Corpus(folder)
    for name in ("1830", "1889", "1846", "1817"):
        playout, step, simulated = playing.playing_at_random(corpus, name)
        yield faster(f"An action of a `playout` of {name} / our random step through `apply`", playout, step)
        yield f"An action of a simulated game of {name}", duration(simulated), "", ""
    half, whole = playing.memory_of_a_batch(corpus, list(REPLAYED))
    yield "Memory after 120 playouts of mixed titles / after 60", "", "", f"{whole / half:.2f} times as much"


def print_titles(upstream: Path, folder: Path) -> None:
    for source in find_titles(upstream):
        import_title(source, folder)
    print("\n| Title | Replay, an action | Last best run |\n|---|---|---|")
    for each in titles.every_title(upstream, Corpus(folder)):
        run = "" if each.best_run is None else duration(each.best_run) + ("" if each.is_proven else ", not proven")
        print(f"| {each.name} | {duration(each.action)}{', on trust' * each.is_trusted} | {run} |", flush=True)


def routing_rows(upstream: Path, folder: Path, reference: Path | None) -> Iterator[Row]:
    corpus = Corpus(folder)
    if reference:
        times = routing.reference_positions(reference, corpus, REPLAYED.values())
        yield faster("Proven best runs of those titles / Ruby's path search, as recorded", *times)
    published = "{} to {} s".format(*routing.RUSTY_TRAIN_SECONDS)
    yield (
        "Proof on 1867's game 21268 at action 1033 / rusty_train, as published",
        duration(routing.hard_board(upstream, corpus)),
        published,
        "",
    )


def importing_rows(upstream: Path) -> Iterator[Row]:
    yield costlier("`import g_1830/`, whole process / starting the Ruby engine", *importing.import_one(upstream))
    yield costlier("Importing all of upstream on one core / only parsing it", *importing.import_all(upstream))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help="playing, searching, routing, importing or titles; by default, all")
    parser.add_argument("--upstream", type=Path, default=os.environ.get("CONVERT18_UPSTREAM") or cached_upstream())
    parser.add_argument("--reference", type=Path, help="the values recorded from Ruby, for its router's times")
    arguments = parser.parse_args()
    upstream = arguments.upstream.resolve()
    if not (upstream / "lib/engine/game").is_dir():
        parser.error(f"{upstream} is not a checkout of tobymao/18xx")

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        parts = {
            "playing": playing_rows(upstream, folder),
            "searching": searching_rows(folder),
            "routing": routing_rows(upstream, folder, arguments.reference),
            "importing": importing_rows(upstream),
            "titles": iter(()),  # They have a table of their own.
        }
        if unknown := set(arguments.parts) - parts.keys():
            parser.error(f"there is no part called {', '.join(sorted(unknown))}")
        for title in REPLAYED.values():
            import_title(upstream / "lib/engine/game" / title, folder)
        print(f"Python {platform.python_version()} on {platform.machine()}, {os.cpu_count()} cores\n")
        print("| Work / peer | Ours | Peer | Ratio |\n|---|---|---|---|")
        for part in arguments.parts or parts:
            for row in parts[part]:
                print(f"| {' | '.join(row)} |", flush=True)
        if "titles" in (arguments.parts or parts):
            print_titles(upstream, folder)


if __name__ == "__main__":
    main()
