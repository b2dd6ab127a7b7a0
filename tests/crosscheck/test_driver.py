"""What the driver reports of upstream's own titles and games."""

import pytest
from digests import recorded_game

from convert18 import Corpus
from convert18.crosscheck.replays import RubyReplay, without_revenues
from convert18.crosscheck.timing import time_clone, time_replays


@pytest.mark.parametrize(("folder", "name"), [("g_1830", "1830/29133"), ("g_18_los_angeles", "18LosAngeles2/101655")])
def test_snapshots_are_those_of_our_engine(process, upstream, imported, folder, name):
    record = recorded_game(upstream, name)
    replay = RubyReplay.run(process, process.ruby.titles_folder / folder, without_revenues(record))
    for snapshot, game in zip(replay.snapshots(), Corpus(imported(folder)).replay(record), strict=True):
        assert snapshot == game.snapshot()


def test_setups_and_which_sections_are_random(process, imported):
    (answer,) = process.ask("setups", process.ruby.titles_folder / "g_1882", cases=[[3, []]])
    assert answer["random"] == ["trains"]
    assert answer["sections"]["money"] == Corpus(imported("g_1882"))["g_1882"].setup(players=3).to_dict()["money"]


def test_timings_grow_with_the_work(process, upstream):
    record, source = recorded_game(upstream, "1830/29133"), process.ruby.titles_folder / "g_1830"
    whole = time_replays(process, source, [record] * 2, yjit=False, repeats=1)
    assert 0 < time_clone(process, source, record, 5, yjit=False, repeats=2) < whole
