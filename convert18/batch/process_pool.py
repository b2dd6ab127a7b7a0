"""Worker processes that can die, or be killed, at any moment without hanging their parent.

The workers of `ProcessPoolExecutor` share one pipe, which the parent holds open too. If one dies half way through an
answer, the parent waits for the rest for ever. Here each worker has its own pipe, so its death is the end of that pipe.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from typing import Any, TypeVar

from typing_extensions import override

_T = TypeVar("_T")


class ProcessPool(Executor):
    """Each worker is fed by a thread of its own, from one queue of jobs."""

    def __init__(self) -> None:
        self._jobs: SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None] = SimpleQueue()
        self._workers: list[BaseProcess] = []
        self._feeders: list[threading.Thread] = []

    def add_worker(self) -> None:
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        worker = context.Process(target=_work, args=(theirs,))
        # A daemon, because Ctrl-C can leave a future's lock held, and the program must end all the same.
        feeder = threading.Thread(target=self._feed, args=(ours,), daemon=True)
        with theirs, _deferring_ctrl_c():
            worker.start()
            self._workers.append(worker)
            feeder.start()
            self._feeders.append(feeder)

    @override
    def submit(self, fn: Callable[..., _T], /, *args: Any, **kwargs: Any) -> Future[_T]:
        future: Future[_T] = Future()
        self._jobs.put((future, partial(fn, *args, **kwargs)))
        return future

    def finish(self) -> None:
        """Wait for every job, and then for the workers to end."""
        self._dismiss_feeders()
        for feeder in self._feeders:
            feeder.join()
        for worker in self._workers:
            worker.join()

    def kill(self) -> None:
        for worker in self._workers:
            worker.kill()
        self._dismiss_feeders()
        for worker in self._workers:
            worker.join()

    def _dismiss_feeders(self) -> None:
        for _ in self._feeders:
            self._jobs.put(None)

    def _feed(self, pipe: Connection) -> None:
        with pipe:
            for future, job in iter(self._jobs.get, None):
                if future.set_running_or_notify_cancel():
                    try:
                        future.set_result(_ask(pipe, job))
                    except BaseException as error:
                        future.set_exception(error)


def _ask(pipe: Connection, job: Callable[[], Any]) -> Any:
    try:
        pipe.send(job)
        value, error = pipe.recv()
    except (EOFError, OSError):
        raise BrokenExecutor("a worker process died") from None
    if error is not None:
        raise error
    return value


def _work(pipe: Connection) -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    # Once the parent has closed the pipe, reading it fails, and so does reporting that.
    with suppress(OSError):
        while True:
            try:
                pipe.send((pipe.recv()(), None))
            except BaseException as error:
                pipe.send((None, error))


def _end_with_parent() -> None:
    """A worker whose parent was killed would otherwise finish its job for nobody."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


@contextmanager
def _deferring_ctrl_c() -> Iterator[None]:
    """Ctrl-C is for the parent alone. A worker that starts in here keeps the signal blocked for good."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    resource_tracker.ensure_running()  # the first worker would start it, and that unblocks the signal
    earlier = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, earlier)
