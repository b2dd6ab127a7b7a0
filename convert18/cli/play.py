"""`convert18 play`."""

import shutil
import sys
import textwrap
from collections.abc import Sequence
from itertools import count
from os.path import realpath
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from convert18.cli.options import PATH, as_list, corpus_option, players_option, rules_option, trust_option
from convert18.cli.output import one_line, print_table, say, tell
from convert18.cli.titles import open_title
from convert18.errors import Convert18Error, naming
from convert18.files import STANDARD_INPUT, replaced_input

if TYPE_CHECKING:
    from convert18.hotseat.table import Table

_HANGING_INDENT = 6
_WIPE = "\x1b[H\x1b[2J\x1b[3J"  # The screen, and what has scrolled off it.


class _Terminal:
    @property
    def width(self) -> int:
        return shutil.get_terminal_size().columns

    def say(self, line: str) -> None:
        text = one_line(line)
        if len(text) > self.width and sys.stdout.isatty():
            margin = len(text) - len(text.lstrip())
            indent = " " * max(margin, _HANGING_INDENT if margin else 2)
            text = textwrap.fill(text, self.width, subsequent_indent=indent, break_on_hyphens=False)
        say(text)

    def table(self, headings: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
        print_table(headings, rows)

    def ask(self, prompt: str) -> str:
        return input(one_line(prompt))

    def hand_over(self, prompt: str) -> None:
        if sys.stdin.isatty() and sys.stdout.isatty():
            print(_WIPE, end="", flush=True)
            self.ask(prompt)


@click.command()
@click.argument("subject", metavar="TITLE_OR_GAME", help="A title, its Ruby folder or JSON, or a game to resume.")
@players_option
@click.option(
    "--name", "names", multiple=True, callback=as_list, metavar="NAME", help="A player's name. Repeat it for each seat."
)
@click.option(
    "--bot",
    "bots",
    type=int,
    multiple=True,
    callback=as_list,
    metavar="SEAT",
    help="Give a seat, from 1, to the heuristic player. 0 for none.",
)
@rules_option
@click.option("--seed", type=click.IntRange(min=0), metavar="S", help="For the set-up. By default, a random one.")
@click.option("--out", type=PATH, metavar="FILE", help="Where to save. By default, a new file or the resumed one.")
@click.option("--picture", type=PATH, metavar="FILE", help="The board's picture. By default, beside the game file.")
@trust_option
@corpus_option
def play(
    subject: str,
    players: int | None,
    names: list[str] | None,
    bots: list[int] | None,
    rules: list[str] | None,
    seed: int | None,
    out: Path | None,
    picture: Path | None,
    trust: bool,
    corpus: Path,
) -> None:
    """Play a hot-seat game in the terminal. It is saved after every action."""
    from secrets import randbelow

    from convert18.corpus import Corpus
    from convert18.hotseat.save_file import reserved
    from convert18.hotseat.table import BOTS_SETTING, Table
    from convert18.lookup import is_data_file, is_title_file, title_in
    from convert18.records import read_record
    from convert18.records.files import read_unchecked

    titles, source = Corpus(corpus), Path(subject)
    if out == STANDARD_INPUT:
        raise click.BadParameter("name a file to save the game to", param_hint="--out")
    record, is_file = None, is_data_file(subject, titles)
    document = read_unchecked(source) if is_file else {}
    if is_file and not is_title_file(document):
        if players is not None or names or rules or seed is not None:
            raise click.BadParameter("a resumed game has its own players, rules and seed")
        if source == STANDARD_INPUT or not source.is_file():  # A pipe cannot be saved to, or read twice.
            record = document
        with naming(subject):
            title = titles.title_of(document)
    else:
        title = title_in(document, subject) if is_file else open_title(subject, titles)
        record = title.new_game(
            _seats(players, names), rules or (), randbelow(2**31) if seed is None else seed
        ).record()
    file = out or (_unused_name(title.data.folder) if record else source)
    if picture and (picture.suffix.lower() != ".svg" or realpath(picture) in (realpath(file), realpath(source))):
        raise click.BadParameter("the picture needs a .svg file of its own", param_hint="--picture")

    with reserved(file) as save_file:
        resumes_in_place = record is None and replaced_input([file], [source]) is not None
        if Path(realpath(file)).exists() and not resumes_in_place:
            raise Convert18Error(f"{file} exists; to go on with that game, give it in place of the title")
        record = record or read_record(source)  # Only now: until the lock was ours, another terminal could add to it.
        saved = (record.get("settings") or {}).get(BOTS_SETTING)
        with naming(subject):
            table = Table(titles, record, _bot_seats(bots, saved, len(record["players"])), save_file, picture, trust)
        if not resumes_in_place or table.has_new_seats:
            table.save()
        _play_at(table)


def _play_at(table: "Table") -> None:
    from convert18.hotseat.dialogue import Dialogue

    for warning in table.game.warnings:
        tell(f"warning: {warning}")
    tell(f"Saving to {table.file.path}." + (f" The board is in {table.picture.path}." if table.picture else ""))
    try:
        Dialogue(table, _Terminal()).play()
    finally:
        file = table.file.path
        tell(f"\nThe game is in {file}." + ("" if table.game.finished else f" To go on: convert18 play {file}"))


def _seats(players: int | None, names: list[str] | None) -> int | list[str] | None:
    if not names:
        return players
    if players is not None and players < len(names):
        raise click.BadParameter(f"{len(names)} names are too many for {players} players")
    return [*names, *(f"Player {seat}" for seat in range(len(names) + 1, (players or 0) + 1))]


def _bot_seats(asked: list[int] | None, saved: Any, players: int) -> set[int]:
    if not asked:
        return {seat for seat in range(1, players + 1) if isinstance(saved, list) and seat in saved}
    if not all(0 <= seat <= players for seat in asked):
        raise click.BadParameter(f"the seats are 1 to {players}", param_hint="--bot")
    return set(asked) - {0}


def _unused_name(folder: str) -> Path:
    files = (Path(f"{Path(folder).name}-game-{number}.json") for number in count(1))
    return next(file for file in files if not file.exists() and not file.with_suffix(".svg").exists())
