"""The executors behind `--jobs` and `--scheduler`."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

from convert18.errors import Convert18Error

_T = TypeVar("_T")
_CONNECT_SECONDS = 10


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def local_processes(count: int) -> Iterator[Executor]:
    """A pool that ends at once on an error or Ctrl-C. That loses nothing, since workers write no files."""
    others = set(multiprocessing.active_children())
    with _Pool(count, multiprocessing.get_context("spawn"), _end_with_parent) as pool:
        try:
            yield pool
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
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


class _Pool(ProcessPoolExecutor):
    def submit(self, fn: Callable[..., _T], /, *args: Any, **kwargs: Any) -> Future[_T]:
        with _deferring_ctrl_c():
            future = super().submit(fn, *args, **kwargs)
        # Ending the workers is how this pool cancels. Python 3.11 prints a traceback if a future was cancelled too.
        future.cancel = lambda: False  # type: ignore[method-assign]
        return future


@contextmanager
def _deferring_ctrl_c() -> Iterator[None]:
    """Ctrl-C is for the parent alone. A worker that starts in here keeps the signal blocked for good."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    earlier = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, earlier)


def _end_with_parent() -> None:
    """A worker whose parent was killed would otherwise wait for work for ever."""

    def watch() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
