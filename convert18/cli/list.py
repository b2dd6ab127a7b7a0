"""`convert18 list`."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from convert18.cli.options import DEFAULT_CORPUS, corpus_option, json_option
from convert18.cli.output import one_line, print_json, print_table, say, tell
from convert18.errors import TitleError

if TYPE_CHECKING:
    from convert18.corpus import Title

_UNFINISHED = "upstream has not finished it"  # Its Ruby calls it pre-alpha.
# An underscore within a word, as in a folder's name, means nothing.
_MARKUP = re.compile(r"[\\`*\[\]<>&|~$@]|(?<![^\W_])_|_(?![^\W_])|:(?=\S)|(?<=www)\.", re.IGNORECASE)


@click.command()
@corpus_option
@json_option
@click.option("--markdown", is_flag=True, help="Print a Markdown table, without the notes.")
def list_titles(corpus: Path, as_json: bool, markdown: bool) -> None:
    """List the titles, each with its status: converted, plays or verified."""
    from convert18.cli.remembering import remembering

    failed = corpus != DEFAULT_CORPUS and not corpus.is_dir()
    if failed:
        tell(f"error: {corpus} is not a folder, so only the bundled titles are known")
    entries = []
    with remembering(_describe_file) as entry_for:
        for path in _title_files(corpus):
            try:
                entries.append(entry_for(path))
            except TitleError as error:
                tell(f"error: {error}")
                failed = True
    if as_json:
        print_json(entries)
    elif markdown:
        say("| Title | Folder | Players | Status |\n|---|---|---|---|")
        for entry in entries:
            row = [*_row(entry)[:3], entry["status"] + f"; {_UNFINISHED}" * (_UNFINISHED in entry["notes"])]
            say("| " + " | ".join(_as_markdown(cell) for cell in row) + " |")
    else:
        print_table(["Title", "Folder", "Players", "Status", "Notes"], map(_row, entries))
    raise SystemExit(int(failed))


def _title_files(corpus: Path) -> list[Path]:
    from convert18.finding import Places

    library = Places.of(corpus).library()
    return [library.path(name) for name in library]


def _describe_file(path: Path) -> dict[str, Any]:
    """Not through a corpus, which would keep every title that it loads in memory."""
    from convert18.corpus import Title
    from convert18.title import TitleData

    return describe(Title(TitleData.load(path)))


def describe(title: "Title") -> dict[str, Any]:
    data, status = title.data, title.status
    return {
        "title": data.name,
        "folder": data.folder,
        "players": data.player_range,
        "status": status.level,
        "notes": [*status.notes, *[_UNFINISHED] * (status.level == "converted" and data.meta.stage == "prealpha")],
        "gaps": [
            {
                "section": gap.section,
                "when": gap.when.to_json(),
                "file": gap.file,
                "line": gap.line,
                "reason": gap.reason,
            }
            for gap in data.gaps
        ],
    }


def player_range(players: tuple[int, int] | None) -> str:
    return "-".join(map(str, dict.fromkeys(players or ())))


def _as_markdown(cell: object) -> str:
    """Text that no Markdown reader takes for markup, HTML, a link or the end of a cell."""
    return _MARKUP.sub(r"\\\g<0>", one_line(cell))


def _row(entry: dict[str, Any]) -> list[object]:
    gaps = {f"gap in {gap['section']} ({gap['file']}:{gap['line']}: {gap['reason']})": None for gap in entry["gaps"]}
    notes = "; ".join([*entry["notes"], *gaps])
    return [entry["title"], entry["folder"], player_range(entry["players"]), entry["status"], notes]
