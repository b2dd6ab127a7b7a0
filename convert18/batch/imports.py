"""Converts many Ruby titles."""

import uuid
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from convert18.batch.runner import Outcome, run_batch
from convert18.errors import Convert18Error
from convert18.files import spare_inputs, write_atomically
from convert18.importer.conversion import convert_in_batch
from convert18.title import dumps


@dataclass(frozen=True)
class ImportSummary:
    title: str
    file: str
    gaps: tuple[str, ...]
    """The sections that could not be worked out for every set-up."""


def import_titles(
    folders: Iterable[Path], out: Path, *, executor: Executor | None = None
) -> Iterator[Outcome[Path, ImportSummary]]:
    """Convert title folders, and write each to `out/<folder>.json`."""
    written: dict[str, Path] = {}
    for outcome in run_batch(partial(_convert, out, uuid.uuid4()), folders, executor):
        if outcome.value is None:
            yield Outcome(outcome.item, error=outcome.error)
            continue
        summary, text = outcome.value
        try:
            earlier = written.setdefault(summary.file.casefold(), outcome.item)
            if earlier != outcome.item:
                raise Convert18Error(f"{outcome.item}: not written, since {summary.file} was made from {earlier}")
            spare_inputs([Path(summary.file)], outcome.item.rglob("*.rb"))
            write_atomically(Path(summary.file), text)
        except Convert18Error as error:
            yield Outcome(outcome.item, error=str(error))
        else:
            yield Outcome(outcome.item, summary)


def _convert(out: Path, batch: uuid.UUID, folder: Path) -> tuple[ImportSummary, str]:
    document = convert_in_batch(folder, batch)
    gaps = tuple(dict.fromkeys(gap["section"] for gap in document.get("gaps", ())))
    return ImportSummary(document["name"], str(out / f"{document['folder']}.json"), gaps), dumps(document)
