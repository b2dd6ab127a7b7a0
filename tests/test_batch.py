"""The batch runner and its executors."""

import itertools
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from convert18 import Convert18Error
from convert18.batch import Outcome, run_batch
from convert18.batch.executors import local_processes


def hundredth(number):
    if number < 0:
        raise Convert18Error(f"{number} is negative")
    return 100 // number


@pytest.mark.parametrize("workers", [0, 1, 3])
def test_outcomes_keep_their_order_and_a_bad_item_stops_nothing(workers):
    with ThreadPoolExecutor(workers or 1) as pool:
        first, negative, zero, last = run_batch(hundredth, [5, -1, 0, 50], pool if workers else None)
    assert (first, negative, last) == (Outcome(5, 20), Outcome(-1, error="-1 is negative"), Outcome(50, 2))
    assert zero.error.startswith("0: unexpected ZeroDivisionError")
    assert "in hundredth" in zero.error


def test_only_a_window_of_items_is_taken_ahead():
    endless = itertools.count(1)
    with ThreadPoolExecutor(2) as pool:
        outcomes = run_batch(hundredth, endless, pool, window=4)
        assert [outcome.item for outcome in itertools.islice(outcomes, 20)] == list(range(1, 21))
        outcomes.close()
    assert next(endless) <= 20 + 4


def test_a_fatal_error_ends_the_batch():
    with pytest.raises(Convert18Error, match="-1 is negative"):
        list(run_batch(hundredth, [1, -1, 2], fatal=(Convert18Error,)))


def test_a_killed_worker_is_reported_plainly():
    with pytest.raises(Convert18Error, match="worker process was killed"), local_processes(1) as pool:
        list(run_batch(os._exit, [9], pool))
