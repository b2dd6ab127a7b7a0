"""The importer's public functions. Each raises SourceError, with a file and a line, for a title that is wrong."""

import gc
import json
from collections.abc import Hashable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from convert18.errors import SourceError
from convert18.files import write_atomically
from convert18.importer.document import Conversion
from convert18.importer.faults import Invalid
from convert18.importer.loader import HEADLINE, LoadedTitle, read_ahead, title_folder
from convert18.importer.placing import schema_faults
from convert18.ruby import Fault, Location, Refused, Unevaluable, to_plain
from convert18.ruby.limits import refill
from convert18.title import dumps
from convert18.title.provenance import with_digest
from convert18.title.validation import is_valid


def _file_as_old() -> None:
    """Move all objects to the garbage collector's oldest generation, without a look at any."""
    if not gc.get_freeze_count():
        gc.freeze()
        gc.unfreeze()


@contextmanager
def reported(folder: Path) -> Iterator[None]:
    """Work on one title, and give any fault as a SourceError."""
    # Loading makes a great many objects that all stay alive, so collecting meanwhile is time lost.
    collecting = gc.isenabled()
    if collecting:
        gc.collect(0)  # So that the caller's garbage is not filed as old.
    gc.disable()
    try:
        yield
    except RecursionError:
        raise SourceError(f"{folder / 'game.rb'}:1: values or calls are nested too deeply") from None
    except Fault as fault:
        fault.place(Location(folder / "game.rb", 1))
        raise SourceError(str(fault)) from None
    finally:
        if collecting:
            gc.collect(0)
            _file_as_old()  # What is left is kept for other titles.
            gc.enable()


def extract(folder: Path | str) -> dict[str, Any]:
    """Every data constant of a title's Game class, inherited ones too. Symbols are text and array keys are tuples."""
    folder = title_folder(folder)
    with reported(folder):
        title, found = LoadedTitle(folder), {}
        refill()
        for name, value in title.constants().items():
            try:
                found[name] = to_plain(value)
            except (Refused, Unevaluable) as fault:
                if name in HEADLINE or isinstance(fault, Refused):
                    fault.place(title.constant_location(name))
                    raise
        return found


def convert(folder: Path | str) -> dict[str, Any]:
    """A title as a title file's JSON, checked against the schema. It shares parts with others: do not change it."""
    return convert_in_batch(folder, object())


def convert_in_batch(folder: Path | str, batch: Hashable) -> dict[str, Any]:
    """As `convert`. The folders of a checkout are listed, and its engine is looked over, once for each `batch`."""
    folder = title_folder(folder)
    with reported(folder):
        programs = read_ahead(folder, batch)
        _file_as_old()  # Compiled source outlives the title, so the collection that follows need not search it.
        with suppress(Invalid):
            document = Conversion(LoadedTitle(folder, programs=programs, batch=batch)).document()
            if is_valid(document):
                return with_digest(document)
        # Knowing where each value was written is slow, so it waits until something is wrong or odd.
        title = LoadedTitle(folder, tracing=True, batch=batch)
        document = Conversion(title).document()
        for fault in schema_faults(title, document):
            raise fault
        return with_digest(json.loads(json.dumps(document)))


def import_title(folder: Path | str, out: Path | str) -> Path:
    """Convert a title and write it as `<out>/<its folder's name>.json`, whole or not at all."""
    document = convert(folder)
    path = Path(out) / f"{document['folder']}.json"
    write_atomically(path, dumps(document))
    return path
