"""What the commands that take many inputs share: finding files, choosing workers, and reporting failures."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from convert18.cli.output import progress, tell
from convert18.errors import Convert18Error
from convert18.files import STANDARD_INPUT, json_files_in

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from convert18.batch import Outcome

_Item = TypeVar("_Item")
_Value = TypeVar("_Value")


@dataclass
class Batch:
    """One run of a command over `total` items."""

    label: str
    total: int
    jobs: int | None = None
    scheduler: str | None = None
    failures: int = 0

    def executor(self, inputs: Sequence[object] = ()) -> AbstractContextManager["Executor | None"]:
        if self.scheduler and self.jobs:
            raise click.BadParameter("a cluster has its own workers: give --jobs or --scheduler, not both")
        piped = inputs.count(STANDARD_INPUT)
        if piped > 1 or (piped and self.scheduler):
            raise click.BadParameter("standard input can be read only once, and not by a cluster")
        if piped or (not self.scheduler and (self.total < 2 or self.jobs == 1)):
            return nullcontext()
        from convert18.batch.executors import dask_cluster, local_processes, usable_cores

        if self.scheduler:
            return dask_cluster(self.scheduler)
        count = min(self.jobs or usable_cores(), self.total)
        return local_processes(count) if count > 1 else nullcontext()

    def shared(self, path: Path) -> Path:
        """The path for workers to use: those of a cluster have their own working folders."""
        return path.absolute() if self.scheduler else path

    def watch(self, outcomes: Iterable["Outcome[_Item, _Value]"]) -> Iterator["Outcome[_Item, _Value]"]:
        """Pass the outcomes on, with a progress bar and a message for each failure."""
        with progress(self.label, self.total) as advance:
            for outcome in outcomes:
                if outcome.error is not None:
                    self.fail(outcome.error)
                yield outcome
                advance()

    def fail(self, message: str) -> None:
        self.failures += 1
        tell(f"error: {message}")

    def exit(self) -> SystemExit:
        return SystemExit(1 if self.failures else 0)


def json_files(paths: Iterable[Path]) -> list[Path]:
    """The paths, with each folder replaced by the JSON files under it."""
    files = []
    for path in paths:
        found = json_files_in(path, below=True) if path.is_dir() else [path]
        if not found:
            raise Convert18Error(f"{path}: there are no .json files in this folder")
        files += found
    return files
