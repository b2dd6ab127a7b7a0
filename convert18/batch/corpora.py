"""A corpus that can be sent to a worker."""

import uuid
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from convert18.corpus import Corpus


@dataclass(frozen=True)
class CorpusHandle:
    """A worker opens the corpus once for each batch, so a long-lived one sees titles that were imported again."""

    folder: Path | str | None
    batch: uuid.UUID = field(default_factory=uuid.uuid4)

    def open(self) -> Corpus:
        return _open(self)


@lru_cache(maxsize=4)
def _open(handle: CorpusHandle) -> Corpus:
    return Corpus(handle.folder)
