"""The file that a game is saved to, which holds nobody else's work when it is replaced."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from convert18.errors import Convert18Error
from convert18.files import is_read_only, json_stem, write_atomically, writing_to


class SaveFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._seen = self._content()

    def write(self, text: str) -> None:
        """Only another `play` heeds the lock, so what an editor or a sync has changed meanwhile is looked for too."""
        if self._content() not in (self._seen, None):
            others = (self.path.with_name(f"{json_stem(self.path)}-{number}.json") for number in count(2))
            changed, self.path = self.path, next(path for path in others if not os.path.lexists(path))
            write_atomically(self.path, text)
            raise Convert18Error(f"another program has changed {changed}, so this game was saved to {self.path}")
        write_atomically(self.path, text)
        self._seen = self._content()

    def _content(self) -> bytes | None:
        target = Path(os.path.realpath(self.path))
        return target.read_bytes() if target.is_file() else None


@contextmanager
def reserved(path: Path) -> Iterator[SaveFile]:
    """Keep any other `play` from the file, by whatever link or spelling, until this one ends or is killed."""
    if is_read_only(path):
        raise Convert18Error(f"{path} is read-only: to play on in a copy, give --out FILE")
    target = Path(os.path.realpath(path))
    lock = target.with_name(f".{target.name}.lock")  # Each save replaces the file, and a lock on it would go too.
    with ExitStack() as held:
        with writing_to(path):
            target.parent.mkdir(parents=True, exist_ok=True)
            try:
                held.enter_context(FileLock(lock, timeout=0))
            except Timeout:
                raise Convert18Error(f"{path} is open in another `convert18 play`: quit that one first") from None
        held.callback(_remove, lock)
        yield SaveFile(path)


def _remove(lock: Path) -> None:
    with suppress(OSError):  # Windows refuses while it is held.
        lock.unlink()
