"""The Ruby process that runs our driver: starting it, asking it, and telling its failures apart."""

import contextlib
import json
import os
import re
import select
import shutil
import signal
import subprocess
import tempfile
import weakref
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, Self

from convert18.errors import Convert18Error

DRIVER = Path(__file__).with_name("driver")
OLDEST_RUBY = (3, 4)
DEFAULT_TIMEOUT = 60.0
_STDERR_LINES = 6

Answer = dict[str, Any]


class RubyUnavailable(Convert18Error):
    """There is no usable Ruby or checkout, so nothing can be cross-checked."""


class RubyFailure(Convert18Error):
    """Ruby crashed, hung or raised an error in one job."""


class RubyRefusal(RubyFailure):
    """The Ruby engine's rules refuse an action or a set-up."""


@dataclass(frozen=True)
class Ruby:
    """Which Ruby to run on which checkout, and for how many seconds it may be silent."""

    checkout: Path
    program: str = "ruby"
    timeout: float = DEFAULT_TIMEOUT

    @property
    def titles_folder(self) -> Path:
        return self.checkout / "lib/engine/game"

    def command(self, *arguments: str | Path) -> list[str]:
        return [self.program, "--disable-gems", "-EUTF-8", *map(str, arguments)]

    def check(self) -> None:
        """Raise RubyUnavailable unless the checkout and the program are what they should be."""
        if not (self.titles_folder / "base.rb").is_file():
            cause = "it has no lib/engine/game/base.rb" if self.checkout.is_dir() else "there is no such folder"
            raise RubyUnavailable(f"{self.checkout} is not a checkout of tobymao/18xx: {cause}")
        if shutil.which(self.program) is None:
            raise RubyUnavailable(f"Ruby was not found at {self.program!r}: install Ruby 3.4, or name it with --ruby")
        if not hasattr(os, "fork"):
            raise RubyUnavailable("the Ruby driver needs a system that can fork; on Windows, use WSL")


class RubyProcess:
    """One loaded engine, which forks for each job. It starts when first asked, and again after a hang."""

    def __init__(self, ruby: Ruby) -> None:
        self.ruby = ruby
        self._link: _Link | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._link is not None:
            self._link.close()
            self._link = None

    def start(self) -> "_Link":
        if self._link is None:
            self._link = _start(self.ruby)
        return self._link

    def ask(self, job: str, title: Path, **arguments: object) -> Iterator[Answer]:
        """The answers to one job on the title in a folder, as they come. Raises RubyFailure where they break off."""
        link = self.start()
        error = None
        try:
            link.send({"job": job, "title": str(title.resolve()), **arguments})
            while "done" not in (answer := link.receive()):
                if "error" in answer:
                    error = answer["error"]
                else:
                    yield answer
        except BaseException:  # unread answers would be taken for the next job's
            self.close()
            raise
        if not answer["done"]:
            raise RubyFailure(f"Ruby crashed ({answer['status']}){link.last_words()}")
        if error is not None:
            raise self.failure(error)

    def failure(self, error: Answer) -> RubyFailure:
        """The exception for an error that the driver has described."""
        home = f"{self.ruby.checkout.resolve()}/"
        frames = "".join(f"\n  at {frame.removeprefix(home)}" for frame in error["backtrace"])
        if error["refusal"]:
            return RubyRefusal(f"{error['message']}{frames}")
        return RubyFailure(f"Ruby raised {error['kind']}: {error['message']}{frames}")


def _start(ruby: Ruby) -> "_Link":
    ruby.check()
    try:
        link = _Link(ruby.command(DRIVER / "main.rb", ruby.checkout), ruby.timeout)
    except OSError as fault:
        raise RubyUnavailable(f"Ruby could not be run from {ruby.program!r}: {fault.strerror}") from None
    try:
        _check_version(ruby, link.receive())
        link.receive()
    except BaseException as fault:
        link.close()
        if isinstance(fault, RubyFailure):
            raise RubyUnavailable(f"the engine in {ruby.checkout} did not start: {fault}") from None
        raise
    return link


def _check_version(ruby: Ruby, greeting: Answer) -> None:
    version = str(greeting.get("ruby"))
    if tuple(map(int, re.findall(r"\d+", version))) < OLDEST_RUBY:
        raise RubyUnavailable(f"{ruby.program!r} is Ruby {version}: install Ruby 3.4, or name it with --ruby")


class _Link:
    """Lines of JSON to and from a process, which is ended with all its forks when the link is dropped."""

    def __init__(self, command: list[str], timeout: float) -> None:
        self._timeout = timeout
        self._unread = b""
        self._lines: Iterator[bytes] = iter(())
        with contextlib.ExitStack() as resources:
            self._stderr: IO[bytes] = resources.enter_context(tempfile.TemporaryFile("a+b"))
            self._process = resources.enter_context(
                subprocess.Popen(
                    command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self._stderr, start_new_session=True
                )
            )
            resources.callback(_kill_group, self._process.pid)
            self.close = weakref.finalize(self, _release, resources.pop_all())

    def send(self, request: Answer) -> None:
        assert self._process.stdin is not None
        self._stderr.truncate(0)
        with contextlib.suppress(BrokenPipeError):  # `receive` says why
            self._process.stdin.write(json.dumps(request).encode() + b"\n")
            self._process.stdin.flush()

    def receive(self) -> Answer:
        while (line := next(self._lines, None)) is None:
            *lines, self._unread = (self._unread + self._read()).split(b"\n")
            self._lines = iter(lines)
        with contextlib.suppress(ValueError):
            if isinstance(answer := json.loads(line), dict):
                return answer
        raise RubyFailure(f"Ruby printed {line[:80].decode(errors='replace')!r}, which is not an answer of the driver")

    def last_words(self) -> str:
        """The start of what Ruby wrote to standard error in this job, ready to append to a message."""
        self._stderr.seek(0)
        lines = self._stderr.read(4096).decode(errors="replace").strip().splitlines()
        return "".join(f"\n  {line.strip()}" for line in lines[:_STDERR_LINES])

    def _read(self) -> bytes:
        assert self._process.stdout is not None
        if not select.select([self._process.stdout], [], [], self._timeout)[0]:
            raise RubyFailure(f"Ruby hung: it gave no answer for {self._timeout:g} s, and was stopped")
        chunk = os.read(self._process.stdout.fileno(), 1 << 16)
        if not chunk:
            raise RubyFailure(f"Ruby crashed or ended early{self.last_words()}")
        return chunk


def _kill_group(leader: int) -> None:
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, signal.SIGKILL)


def _release(resources: contextlib.ExitStack) -> None:
    with contextlib.suppress(BrokenPipeError):
        resources.close()
