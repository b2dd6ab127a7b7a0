"""Digests of the states of each title's games: upstream's recorded ones, and one simulated from a seed.

Run this file to renew them, after a change that is meant to alter how a game goes.
"""

import argparse
import hashlib
import json
import os
import sys
from collections import defaultdict
from functools import cache
from itertools import zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory

from convert18 import Convert18Error, Corpus, IllegalAction
from convert18.importer import find_titles, import_title
from convert18.records import counted_actions, read_record
from convert18.resources import bundled_titles, cached_upstream
from convert18.simulation import conformance

STORE = Path(__file__).resolve().parent / "stored_digests"
BUNDLED = [file.stem for file in bundled_titles()]
STATES_PER_DIGEST = 100
NO_UPSTREAM = "a checkout of tobymao/18xx: set CONVERT18_UPSTREAM, or import its git URL once"


def find_upstream():
    checkout = Path(os.environ.get("CONVERT18_UPSTREAM") or cached_upstream())
    return checkout if (checkout / "lib/engine/game/base.rb").is_file() else None


def stored_titles():
    return sorted(file.stem for file in STORE.glob("*.json"))


def stored(folder):
    """`simulated` is one game's digests. `verified` and `trusted` hold upstream's games, by how they are loaded."""
    return json.loads((STORE / f"{folder}.json").read_text(encoding="utf-8"))


def recorded_games(upstream, corpus, folder):
    """The names of upstream's games of one title."""
    games, file_of = _games_by_title(upstream), corpus.library.path
    names = [name for name in games if name in corpus.library and file_of(name) == file_of(folder)]
    return sorted(game for name in names for game in games[name])


@cache
def _games_by_title(upstream):
    games = defaultdict(list)
    for file in (upstream / "public/fixtures").glob("*/*.json"):
        games[json.loads(file.read_bytes())["title"]].append(f"{file.parent.name}/{file.stem}")
    return games


def recorded_game(upstream, name):
    return read_record(upstream / "public/fixtures" / f"{name}.json")


def simulated_game(title):
    """The record of the title's seeded game, which is checked for conformance as it is played."""
    return conformance.check_game(title, seed=1, every=60).record()


def digests_of(corpus, record, *, trust=False):
    """A word for each stretch of the game's snapshots. The last covers the result too."""
    stretches = defaultdict(hashlib.sha256)
    for count, game in enumerate(corpus.replay(record, trust=trust)):
        stretch = stretches[count // STATES_PER_DIGEST]
        stretch.update(json.dumps(game.snapshot(), sort_keys=True).encode())
    stretch.update(json.dumps(game.result(), sort_keys=True).encode())
    return " ".join(stretch.hexdigest()[:8] for stretch in stretches.values())


def first_difference(corpus, record, expected, *, trust=False):
    """Where the game first departs from its stored digests, or None."""
    pairs = zip_longest(digests_of(corpus, record, trust=trust).split(), expected.split())
    stretch = next((index for index, (found, kept) in enumerate(pairs) if found != kept), None)
    if stretch is None:
        return None
    places = ["set-up", *(f"action {action.get('id')}" for action in counted_actions(record))]
    within = places[stretch * STATES_PER_DIGEST :][:STATES_PER_DIGEST] or places[-1:]
    return f"the state first differs between {within[0]} and {within[-1]}"


def renew(corpus, folder, upstream):
    entry = {"simulated": digests_of(corpus, simulated_game(corpus[folder])), "verified": {}, "trusted": {}}
    for name in [] if folder in BUNDLED else recorded_games(upstream, corpus, folder):
        record = recorded_game(upstream, name)
        try:
            entry["verified"][name] = digests_of(corpus, record)
        except IllegalAction as refusal:
            print(f"{folder}: {name} is taken on trust: {refusal}")
            entry["trusted"][name] = digests_of(corpus, record, trust=True)
    (STORE / f"{folder}.json").write_text(json.dumps(entry, indent=2) + "\n", encoding="utf-8", newline="\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", metavar="TITLE", help="a folder name, as g_1830 (default: all that play)")
    named, upstream = parser.parse_args().folders, find_upstream()
    if upstream is None and not (named and set(named) <= set(BUNDLED)):
        parser.error(f"this needs {NO_UPSTREAM}")
    sources = {source.name: source for source in find_titles(upstream)} if upstream else {}
    if unknown := [folder for folder in named if folder not in (*BUNDLED, *sources)]:
        parser.error(f"no title has the folder name {', '.join(unknown)}")

    failed = False
    for folder in named or [*BUNDLED, *sources]:
        with TemporaryDirectory() as imported:
            try:
                if folder in sources:
                    import_title(sources[folder], Path(imported))
                corpus = Corpus(imported)
                if named or corpus[folder].status.level != "converted":
                    renew(corpus, folder, upstream)
                    print(f"{folder}: renewed", flush=True)
            except (Convert18Error, conformance.Nonconformance) as error:
                print(f"{folder}: not renewed: {error}", file=sys.stderr)
                failed = True
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
