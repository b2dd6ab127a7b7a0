"""`convert18 render`."""

from collections import deque
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import click

from convert18.cli.batches import Batch
from convert18.cli.options import PATH, at_option, corpus_option, players_option, rules_option, trust_option
from convert18.cli.output import counted, progress, tell
from convert18.cli.titles import open_title
from convert18.errors import Convert18Error, naming
from convert18.files import json_files_in, spare_inputs, write_atomically
from convert18.garbage import seldom_collecting


@click.command()
@click.argument(
    "subject", metavar="TITLE_OR_GAME", help="A title, its Ruby folder or JSON, a game, a board or a corpus."
)
@click.option(
    "--out", type=PATH, required=True, metavar="FILE", help="A .svg picture or a .html page; for a corpus, a folder."
)
@players_option
@rules_option
@at_option
@trust_option
@corpus_option
def render(
    subject: str, out: Path, players: int | None, rules: list[str] | None, at: int | None, trust: bool, corpus: Path
) -> None:
    """Draw a title's map or fact sheet, a game's board or report, or a gallery of a corpus."""
    from convert18.boards import form
    from convert18.corpus import Corpus
    from convert18.lookup import is_corpus, is_data_file, is_title_file, source_files, title_in
    from convert18.render import fact_sheet, map_svg

    titles, path = Corpus(corpus), Path(subject)
    if is_corpus(subject, titles):
        if players is not None or rules:
            raise click.BadParameter("--players and --rule are for one title, not a corpus")
        _gallery(path, out)
        return
    kind = picture_kind(out)
    is_file = is_data_file(subject, titles)
    spare_inputs([out], source_files(subject, titles))
    document = form.read(path) if is_file else {}
    if not is_file or is_title_file(document):
        if at is not None or trust:
            raise click.BadParameter("--at and --trust are for a game, not a title")
        title = (title_in(document, subject) if is_file else open_title(subject, titles)).data
        setup = title.setup(players, rules or ())
        write_atomically(out, map_svg(setup) if kind == ".svg" else fact_sheet(title, setup))
    elif players is not None or rules:
        raise click.BadParameter("a game or board has its own players and rules")
    elif form.is_board(document):
        if at is not None or trust:
            raise click.BadParameter("--at and --trust are for a game, not a board")
        with naming(path):
            board = titles.load_board(document)
        for warning in board.warnings:
            tell(f"warning: {warning}")
        write_board_picture(out, board.title.name, board.svg())
    else:
        _game(path, document, out, at, trust, corpus)
    tell(f"wrote {out}")


def picture_kind(out: Path) -> str:
    if (kind := out.suffix.lower()) not in (".svg", ".html"):
        raise click.BadParameter("name a .svg or a .html file", param_hint="--out")
    return kind


def write_board_picture(out: Path, heading: str, picture: str, lines: Sequence[str] = ()) -> None:
    """The picture alone, or a page with some lines above it."""
    from convert18.render.pages import templates

    if picture_kind(out) == ".html":
        picture = templates().get_template("board.html").render(heading=heading, lines=lines, map=picture)
    write_atomically(out, picture)


def _game(file: Path, record: Any, out: Path, at: int | None, trust: bool, corpus: Path) -> None:
    from convert18.corpus import Corpus
    from convert18.picture import board_svg
    from convert18.study import game_report

    with naming(file):
        positions = Corpus(corpus).replay(record, trust=trust, at=at)
        game = next(positions)  # The replay goes on in this object.
        if out.suffix.lower() == ".html":
            text = game_report(chain([game], positions))
        else:
            deque(positions, maxlen=0)
            text = board_svg(game.state)
    for warning in game.warnings:
        tell(f"warning: {warning}")
    write_atomically(out, text)


def _gallery(corpus: Path, out: Path) -> None:
    from convert18.corpus import Title
    from convert18.render import write_gallery
    from convert18.title import Library

    if out.suffix.lower() == ".svg":
        raise click.BadParameter("a gallery needs a folder, or the .html file for its index", param_hint="--out")
    if not json_files_in(corpus):
        raise Convert18Error(f"{corpus}: there are no title files in this folder; `convert18 import` writes them")
    index = out if out.suffix.lower() == ".html" else out / "index.html"
    library = Library(corpus)
    pages = (index.parent / f"{name}{kind}" for name in library for kind in (".svg", ".html"))
    spare_inputs([index, *pages], library.files())
    with progress("Drawing", len(library)) as advance, seldom_collecting():
        exhibits = write_gallery(library, index, advance, lambda data: Title(data).status.level)
    batch = Batch("Drawing", len(exhibits))
    for exhibit in exhibits:
        if exhibit.error:
            batch.fail(exhibit.error)
    maps = counted(sum(exhibit.drawn for exhibit in exhibits), "map")
    tell(f"wrote {index}: {counted(len(exhibits) - batch.failures, 'title')}, {maps}")
    raise batch.exit()
