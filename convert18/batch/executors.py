"""The executors behind `--jobs` and `--scheduler`."""

import os
import pkgutil
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import Any

from convert18.batch.process_pool import ProcessPool
from convert18.errors import Convert18Error

_CONNECT_SECONDS = 10
_WORKER_SECONDS = 10


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def local_processes(count: int) -> Iterator[Executor]:
    """A pool that ends at once on an error or Ctrl-C. That loses nothing, since workers write no files."""
    pool = ProcessPool()
    try:
        for _ in range(count):
            pool.add_worker()
        yield pool
        pool.finish()
    except BaseException:
        pool.kill()
        raise


@contextmanager
def dask_cluster(address: str) -> Iterator[Executor]:
    try:
        from distributed import Client
        from distributed.comm import get_address_host_port
    except ImportError:
        raise Convert18Error("--scheduler needs Dask: install convert18[dask]") from None
    try:
        get_address_host_port(address)  # a client with a malformed address hangs as it closes
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as fault:
        raise Convert18Error(f"no Dask scheduler answers at {address}: {fault}") from None
    with client:
        _check_cluster(client, address)
        yield client.get_executor(pure=False)


def _check_cluster(client: Any, address: str) -> None:
    """Dask itself would wait for workers for ever, and fail each task with a traceback where convert18 is missing."""
    # The probe is a function of the standard library, since one of ours could not be unpickled there.
    probe = (pkgutil.resolve_name, "convert18.batch.runner:__name__")
    advice = "install it on the scheduler and on every worker"
    try:
        client.run_on_scheduler(*probe)
    except ImportError as fault:
        raise Convert18Error(f"the Dask scheduler at {address} cannot import convert18 ({fault}): {advice}") from None
    try:
        client.wait_for_workers(1, timeout=_WORKER_SECONDS)
    except TimeoutError:
        raise Convert18Error(
            f"the Dask scheduler at {address} has no workers: start one with `dask worker {address}`"
        ) from None
    for worker, answer in client.run(*probe, on_error="return").items():
        if isinstance(answer, Exception):
            raise Convert18Error(f"the Dask worker at {worker} cannot import convert18 ({answer}): {advice}")
