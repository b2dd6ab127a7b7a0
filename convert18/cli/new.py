"""`convert18 new`."""

import shlex
from pathlib import Path

import click

from convert18.cli.options import PATH
from convert18.cli.output import one_line, say, tell


@click.command()
@click.argument("name", metavar="NAME", help="What the title is called.")
@click.option("--out", type=PATH, default=Path(), metavar="DIR", help="Where to write its folder.")
def new(name: str, out: Path) -> None:
    """Write a small Ruby title that plays, to start a design from. Nothing is replaced."""
    from convert18.importer.drift.store import pinned
    from convert18.scaffold import write_new_title

    folder = write_new_title(name, out)
    say(one_line(folder))
    if folder.name in pinned().names:
        tell(f"warning: 18xx.games has a title in a folder {folder.name}, so this one cannot be added to it")
    tell(one_line(f"Edit it, and try it with: convert18 simulate {shlex.quote(str(folder))} --games 20"))
