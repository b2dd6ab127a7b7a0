"""The executors behind `--jobs` and `--scheduler`."""

import os
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

from convert18.batch.process_pool import ProcessPool
from convert18.errors import Convert18Error

_CONNECT_SECONDS = 10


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
        yield client.get_executor(pure=False)
