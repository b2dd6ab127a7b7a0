"""`convert18 export`."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING

import click

from convert18.cli.batches import Batch
from convert18.cli.options import PATH, corpus_option, players_option, rules_option
from convert18.cli.output import counted, one_line, progress, tell
from convert18.cli.titles import open_title
from convert18.errors import Convert18Error
from convert18.files import json_files_in, json_stem

if TYPE_CHECKING:
    from convert18.export import Export
    from convert18.title import TitleData


class Format(StrEnum):
    SETUP = "setup"
    RUBY = "ruby"
    MAKER = "18xx-maker"


@click.command()
@click.argument("subject", metavar="TITLE", help="A title, its Ruby folder or JSON, or a corpus.")
@click.option("--out", type=PATH, required=True, metavar="PATH", help="A file; for Ruby or a corpus, a folder.")
@click.option(
    "--format",
    "form",
    type=click.Choice([form.value for form in Format]),
    callback=lambda _context, _parameter, name: Format(name),
    default=Format.SETUP.value,
    help="What to write.",
)
@players_option
@rules_option
@click.option("--force", is_flag=True, help="Replace files that are not unedited exports.")
@corpus_option
def export(
    subject: str, out: Path, form: Format, players: int | None, rules: list[str] | None, force: bool, corpus: Path
) -> None:
    """Write one set-up whole, in a form for other tools."""
    from convert18.corpus import Corpus
    from convert18.lookup import is_corpus, source_files
    from convert18.title import TitleData

    titles, path = Corpus(corpus), Path(subject)
    inputs = titles.library.files()
    owners: dict[Path, str] = {}

    def write(title: "TitleData", target: Path) -> list[Path]:
        made = _made(title, form, players, rules or [])
        if taken := [file for file in map(target.joinpath, made.files) if file in owners]:
            raise Convert18Error(f"cannot write {title.name} to {taken[0]}: {owners[taken[0]]} was written there")
        written = made.write(target, force=force, inputs=inputs)
        owners.update(dict.fromkeys(written, title.name))
        for part in made.left_out:
            tell(one_line(f"{title.name}: left out: {part}"))
        return written

    if not is_corpus(subject, titles):
        inputs = source_files(subject, titles)
        tell(f"wrote {', '.join(map(str, write(open_title(subject, titles).data, out)))}")
        return
    if not (files := json_files_in(path)):
        raise Convert18Error(f"{path}: there are no title files in this folder; `convert18 import` writes them")
    if out.resolve() == path.resolve() and form is not Format.RUBY:
        raise Convert18Error(f"cannot write {out}: that would replace the input")
    inputs += files
    batch = Batch("Exporting", len(files))
    with progress(batch.label, batch.total) as advance:
        for file in files:
            try:
                write(TitleData.load(file), out if form is Format.RUBY else out / f"{json_stem(file)}.json")
            except Convert18Error as error:
                batch.fail(str(error))
            advance()
    tell(f"wrote {counted(batch.total - batch.failures, 'title')} to {out}")
    raise batch.exit()


def _made(title: "TitleData", form: Format, players: int | None, rules: list[str]) -> "Export":
    from convert18.export import export_maker, export_ruby, export_setup

    setup = title.setup(players, rules)
    if form is Format.SETUP:
        return export_setup(title, setup)
    return (export_ruby if form is Format.RUBY else export_maker)(title, setup, other_player_counts=players is None)
