"""`convert18 replay`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from convert18.cli.batches import Batch, json_files
from convert18.cli.options import (
    PATH,
    corpus_option,
    jobs_option,
    json_option,
    one_or_more,
    scheduler_option,
    trust_option,
)
from convert18.cli.output import counted, json_array, one_line, print_table, say, tell
from convert18.errors import Convert18Error
from convert18.files import names_json_file, replaced_input, replacing

if TYPE_CHECKING:
    from convert18.batch import GameSummary
    from convert18.study.spreadsheets import Rows

TABLE_NAMES = ("rounds", "events", "payments", "runs", "seats")


@click.command()
@one_or_more("games", "GAME...", "18xx.games game files, or folders of them.", PATH)
@trust_option
@click.option("--csv", type=PATH, metavar="FILE", help="Write a table of the games.")
@click.option(
    "--table",
    type=click.Choice(TABLE_NAMES, case_sensitive=False),
    help="Which table --csv writes. By default, the rounds.",
)
@click.option("--missed", is_flag=True, help="List the runs that earned less than the best.")
@corpus_option
@json_option
@jobs_option
@scheduler_option
def replay(
    games: list[Path],
    trust: bool,
    csv: Path | None,
    table: str | None,
    missed: bool,
    corpus: Path,
    as_json: bool,
    jobs: int | None,
    scheduler: str | None,
) -> None:
    """Replay and verify game files, and print the scores."""
    from convert18.batch import replay_games
    from convert18.corpus import Corpus

    if table and not csv:
        raise click.BadParameter(f"name a file for it, as in --csv {table}.csv", param_hint="--table")
    table_name = table or "rounds"
    files = json_files(games)
    # `--csv games/*.json`, with the table's name forgotten, must not cost the first game.
    if csv and (names_json_file(csv) or replaced_input([csv], [*files, *Corpus(corpus).library.files()])):
        raise click.BadParameter(f"name a file for the table, such as rounds.csv, not {csv}", param_hint="--csv")
    batch = Batch("Replaying", len(files), jobs, scheduler)
    warned = 0
    with (
        batch.executor(files) as executor,
        json_array(as_json) as emit,
        _table_file(csv, table_name) if csv else nullcontext() as add_rows,
    ):
        outcomes = replay_games(
            map(batch.shared, files),
            corpus=batch.shared(corpus),
            trust=trust,
            executor=executor,
            rows=table_name if csv else False,
            missed=missed,
        )
        for outcome in batch.watch(outcomes):
            if outcome.value is None:
                emit({"file": str(outcome.item), "error": outcome.error})
                continue
            warned += bool(outcome.value.warnings)
            for warning in outcome.value.warnings:
                tell(f"warning: {outcome.item}: {warning}")
            if add_rows:
                add_rows(outcome.value.rows)
            unasked = {"rows", "dealt_again", "stuck", *(() if missed else ["missed"])}
            summary = {
                key: value for key, value in asdict(replace(outcome.value, rows=())).items() if key not in unasked
            }
            emit(summary | {"result": {s.id: s.score for s in outcome.value.scores}})
            if not as_json:
                _print_scores(outcome.value)
                if missed:
                    _print_missed(outcome.value)
        if csv and batch.failures == len(files):
            raise Convert18Error(f"no game loaded, so {csv} was not written")
    if len(files) > 1:
        done = f"{len(files) - batch.failures:,} of {counted(len(files), 'game')} {'loaded' if trust else 'verified'}"
        tell(f"{done}, {warned:,} with a warning" if warned else done)
    raise batch.exit()


@contextmanager
def _table_file(path: Path, table: str) -> Iterator[Callable[["Rows"], None]]:
    from convert18.study.spreadsheets import csv_writer

    with replacing(path) as file, csv_writer(file, table) as add_rows:
        yield add_rows


def _print_missed(game: "GameSummary") -> None:
    if not game.missed:
        say("No better run was found than those taken.")
        return
    say(f"{counted(len(game.missed), 'run')} below the best, by {sum(run['missed'] for run in game.missed):,} in all:")
    rows = []
    for run in game.missed:
        best = f"{'' if run['proven'] else 'at least '}{run['best']}"
        rows.append([run["action_id"], run["round"], run["operator"], run["name"], run["taken"], best, run["missed"]])
    print_table(["Action id", "Round", "Operator", "Player", "Taken", "Best", "Missed"], rows)


def _print_scores(game: "GameSummary") -> None:
    ending = f"ended by {game.end_reason}" if game.finished else "unfinished (scores if it ended now)"
    say(one_line(f"{game.file}: {game.title}, {counted(game.actions, 'action')}, {ending}"))
    for player in sorted(game.scores, key=lambda player: -player.score):
        say(f"{player.score:>8}  {one_line(player.name)}")
