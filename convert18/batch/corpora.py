"""A corpus that can be sent to a worker."""

import uuid
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Self

from convert18.corpus import Corpus
from convert18.finding import Places


@dataclass(frozen=True)
class CorpusHandle:
    """A worker opens the corpus once for each batch, so a long-lived one sees titles that were imported again."""

    places: Places
    batch: uuid.UUID = field(default_factory=uuid.uuid4)

    @classmethod
    def of(cls, folder: Path | str | None) -> Self:
        """The caller settles where to look, since a worker may have another environment."""
        return cls(Places.of(folder))

    def open(self) -> Corpus:
        return _open(self)


@lru_cache(maxsize=4)
def _open(handle: CorpusHandle) -> Corpus:
    return Corpus(handle.places.library())
