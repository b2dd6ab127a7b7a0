"""The driver gives the values that were recorded from Ruby by other means."""

import gzip
import json

import pytest

from convert18.crosscheck.games import RubyReplay, without_revenues
from convert18.crosscheck.timing import time_clone, time_replays


def read(path):
    return json.loads(gzip.decompress(path.read_bytes()))


def smallest_game(shared, folder):
    return read(min((shared / "reference/games" / folder).iterdir(), key=lambda path: path.stat().st_size))


def flatten(value, path=()):
    if not isinstance(value, dict):
        return {"|".join(path): value}
    return {key: leaf for name, inner in value.items() for key, leaf in flatten(inner, (*path, name)).items()}


@pytest.mark.parametrize("folder", ["g_1830", "g_18_los_angeles"])
def test_snapshots(process, shared, folder):
    game = smallest_game(shared, folder)
    replay = RubyReplay.run(process, process.ruby.titles_folder / folder, without_revenues(game["record"]))
    expected = {}
    for snapshot, (changed, removed) in zip(replay.snapshots(), game["states"], strict=True):
        expected = {key: value for key, value in (expected | changed).items() if key not in removed}
        assert flatten(snapshot) == expected


def test_setups_and_which_sections_are_random(process, shared):
    title = read(shared / "reference/titles/g_1882.json.gz")
    setup = title["setups"][0]
    (answer,) = process.ask("setups", process.ruby.titles_folder / "g_1882", cases=[[setup["players"], []]])
    assert answer["random"] == setup["random"] == ["trains"]
    for section, index in setup["sections"].items():
        assert answer["sections"][section] == title["values"][index]


def test_timings_grow_with_the_work(process, shared):
    record, source = smallest_game(shared, "g_1830")["record"], process.ruby.titles_folder / "g_1830"
    whole = time_replays(process, source, [record] * 2, yjit=False, repeats=1)
    assert 0 < time_clone(process, source, record, 5, yjit=False, repeats=2) < whole
