"""`python -m benchmarks`: measure convert18 and its peers in one run, and print the ratios."""

import argparse
import os
import platform
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import importing, playing, routing
from convert18 import Corpus
from convert18.importer import import_title
from convert18.resources import cached_upstream

REPLAYED = {
    "1830": "g_1830",
    "1889": "g_1889",
    "18Chesapeake": "g_18_chesapeake",
    "1846": "g_1846",
    "1867": "g_1867",
    "1870": "g_1870",
    "1817": "g_1817",
}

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
    corpus, games = Corpus(folder), {}
    for name in REPLAYED:
        games[name] = playing.fixture_games(upstream, corpus, name)
        yield faster(
            f"Verified replay of {name}, an action / Ruby", *playing.replay(upstream, corpus, name, games[name])
        )
    record = games["1830"][0]
    yield faster("`copy()` in mid-game 1830 / Ruby's `clone`", *playing.copy(upstream, corpus, record))
    yield costlier("`legal_actions()` in 1830 / our replay of an action", *playing.legal_actions(corpus, games["1830"]))
    yield costlier("An action after 20,000 more / as played", *playing.cost_with_length(corpus, record)[::-1])
    yield costlier("Loading 1830 / replaying one game", *playing.title_load(folder, "1830", record))
    yield "Simulated four-player 1830 games", f"{playing.simulated_games_a_second(corpus, '1830'):.1f} a second", "", ""
    yield "Memory of one state, at the end of 1830", f"{playing.state_bytes(corpus, record) / 1000:.0f} kB", "", ""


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
    parser.add_argument("parts", nargs="*", metavar="playing|routing|importing", help="by default, all")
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
            "routing": routing_rows(upstream, folder, arguments.reference),
            "importing": importing_rows(upstream),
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


if __name__ == "__main__":
    main()
