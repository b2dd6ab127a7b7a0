"""`convert18 import`."""

from dataclasses import asdict
from pathlib import Path

import click

from convert18 import resources
from convert18.cli.batches import Batch
from convert18.cli.options import (
    DEFAULT_CORPUS,
    PATH,
    jobs_option,
    json_option,
    scheduler_option,
    sources_argument,
)
from convert18.cli.output import counted, json_array, one_line, say, tell
from convert18.errors import Convert18Error
from convert18.files import write_atomically


@click.command()
@sources_argument
@click.option("--out", type=PATH, default=DEFAULT_CORPUS, metavar="DIR", help="Where to write <folder>.json.")
@json_option
@jobs_option
@scheduler_option
def import_sources(sources: list[str], out: Path, as_json: bool, jobs: int | None, scheduler: str | None) -> None:
    """Convert Ruby titles to JSON. No Ruby is run."""
    from convert18.batch import import_titles
    from convert18.importer import find_titles
    from convert18.importer.remote import fetch, is_git_url

    batch = Batch("Importing", 0, jobs, scheduler)
    folders: dict[Path, Path] = {}
    from_upstream_url: set[Path] = set()
    for source in sources:
        try:
            root = fetch(source, tell) if is_git_url(source) else None
            found = {folder.resolve(): folder for folder in find_titles(root or source)}
            folders |= found
            if root == resources.cached_upstream():
                from_upstream_url |= found.keys()
        except Convert18Error as error:
            batch.fail(str(error))
    batch.total = len(folders)
    written = with_gaps = 0
    with batch.executor() as executor, json_array(as_json) as emit:
        for outcome in batch.watch(import_titles(map(batch.shared, folders.values()), out, executor=executor)):
            title = outcome.value
            emit({"source": str(outcome.item), **(asdict(title) if title else {"error": outcome.error})})
            if title is None:
                continue
            if outcome.item.resolve() in from_upstream_url:
                _keep_for_any_folder(Path(title.file))
            written += 1
            with_gaps += bool(title.gaps)
            if not as_json:
                gaps = f" (gaps in {', '.join(title.gaps)})" if title.gaps else ""
                say(one_line(f"{title.title}: {title.file}{gaps}"))
    if written + batch.failures > 1:
        tell(f"Imported {counted(written, 'title')} into {out}: {with_gaps} with gaps, {batch.failures} failed")
    raise batch.exit()


def _keep_for_any_folder(file: Path) -> None:
    try:
        write_atomically(resources.cached_titles() / file.name, file.read_text(encoding="utf-8"))
    except Convert18Error as error:
        tell(f"warning: {file.stem} will not be known from other folders: {error}")
