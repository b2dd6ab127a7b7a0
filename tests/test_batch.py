"""The batch runner and its executors."""

import gc
import itertools
import multiprocessing
import os
import subprocess
import sys
import threading
import time
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from multiprocessing.connection import Connection

import pytest

from convert18 import Convert18Error, Corpus
from convert18.batch import Outcome, run_batch
from convert18.batch.executors import dask_cluster, local_processes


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


def die_half_way_through_the_answer(status):
    def send_half(pipe, message):
        os.write(pipe.fileno(), message[: len(message) // 2])
        os._exit(status)

    Connection._send = send_half


@pytest.mark.parametrize("death", [os._exit, die_half_way_through_the_answer])
def test_a_killed_worker_is_reported_plainly(death):
    with pytest.raises(Convert18Error, match="worker process was killed"), local_processes(2) as pool:
        list(run_batch(death, [9], pool))


@pytest.mark.parametrize(("work", "argument"), [(bytes, 5_000_000), (time.sleep, 1000)])
def test_ctrl_c_ends_busy_workers_at_once(work, argument):
    earlier = set(multiprocessing.active_children())
    with pytest.raises(KeyboardInterrupt), local_processes(2) as pool:
        assert pool.submit(abs, -1).result() == 1
        for _ in range(20):
            pool.submit(work, argument)
        time.sleep(0.05)
        raise KeyboardInterrupt
    assert set(multiprocessing.active_children()) <= earlier


def test_a_worker_outlives_a_job_that_fails_or_cannot_be_sent():
    with local_processes(1) as pool:
        futures = [pool.submit(hundredth, 0), pool.submit(threading.Lock), pool.submit(id, threading.Lock())]
        last = pool.submit(hundredth, 4)
    assert [type(future.exception()) for future in futures] == [ZeroDivisionError, TypeError, TypeError]
    assert last.result() == 25


_LOOPBACK = {"host": "127.0.0.1", "protocol": "tcp", "processes": False, "dashboard_address": "127.0.0.1:0"}
_SCHEDULER = f"""
import sys
sys.modules["convert18"] = None
from distributed import LocalCluster
with LocalCluster(n_workers=0, **{_LOOPBACK}) as cluster:
    print(cluster.scheduler_address, flush=True)
    sys.stdin.read()
"""
_WORKER = """
import asyncio, sys
sys.modules["convert18"] = None
from distributed import Worker
async def main():
    async with Worker(sys.argv[1], host="127.0.0.1", dashboard_address="127.0.0.1:0") as worker:
        print(worker.address, flush=True)
        await asyncio.to_thread(sys.stdin.read)
asyncio.run(main())
"""


@contextmanager
def without_convert18(script, *arguments):
    """The address of a part of a cluster that runs in a process where convert18 cannot be imported."""
    pytest.importorskip("distributed")
    command = [sys.executable, "-c", script, *arguments]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.kill()


@pytest.fixture
def idle_scheduler():
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(n_workers=0, **_LOOPBACK) as cluster:
        yield cluster.scheduler_address


def refusal_of(address):
    with pytest.raises(Convert18Error) as raised, dask_cluster(address):
        pass
    return str(raised.value)


def test_a_scheduler_without_convert18_is_named():
    with without_convert18(_SCHEDULER) as address:
        assert refusal_of(address).startswith(f"the Dask scheduler at {address} cannot import convert18")


def test_a_worker_without_convert18_is_named(idle_scheduler):
    with without_convert18(_WORKER, idle_scheduler) as address:
        assert refusal_of(idle_scheduler).startswith(f"the Dask worker at {address} cannot import convert18")


def test_a_scheduler_without_workers_is_not_waited_for(idle_scheduler, monkeypatch):
    monkeypatch.setattr("convert18.batch.executors._WORKER_SECONDS", 0.1)
    assert "has no workers" in refusal_of(idle_scheduler)


def test_a_long_batch_lets_old_rulesets_go():
    first = weakref.ref(Corpus.bundled()["18Lakes"].ruleset())
    for _ in range(16):
        Corpus.bundled()["18Lakes"].ruleset()
    gc.collect()
    assert first() is None
