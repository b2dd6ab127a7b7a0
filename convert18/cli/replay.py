"""`convert18 replay`."""

from contextlib import nullcontext
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from convert18.cli.batches import Batch, json_files
from convert18.cli.options import DEFAULT_CORPUS, CorpusOption, JobsOption, JsonOption, SchedulerOption, TrustOption
from convert18.cli.output import counted, json_array, one_line, say, tell
from convert18.errors import Convert18Error
from convert18.files import names_json_file, replaced_input, replacing

if TYPE_CHECKING:
    from convert18.batch import GameSummary


def replay(
    games: Annotated[list[Path], typer.Argument(metavar="GAME...", help="18xx.games game files, or folders of them.")],
    trust: TrustOption = False,
    csv: Annotated[
        Path | None,
        typer.Option(
            "--csv", metavar="FILE", help="Write a table with a row for each round and player or corporation."
        ),
    ] = None,
    corpus: CorpusOption = DEFAULT_CORPUS,
    as_json: JsonOption = False,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
) -> None:
    """Replay and verify game files, and print the scores."""
    from convert18.batch import replay_games
    from convert18.corpus import Corpus
    from convert18.study import csv_text

    files = json_files(games)
    # `--csv games/*.json`, with the table's name forgotten, must not cost the first game.
    if csv and (names_json_file(csv) or replaced_input([csv], [*files, *Corpus(corpus).library.files()])):
        raise typer.BadParameter(f"name a file for the table, such as rounds.csv, not {csv}", param_hint="--csv")
    batch = Batch("Replaying", len(files), jobs, scheduler)
    warned = 0
    with (
        batch.executor(files) as executor,
        json_array(as_json) as emit,
        replacing(csv) if csv else nullcontext() as table,
    ):
        if table:
            table.write(csv_text([]))
        outcomes = replay_games(
            map(batch.shared, files), corpus=batch.shared(corpus), trust=trust, executor=executor, rows=bool(csv)
        )
        for outcome in batch.watch(outcomes):
            if outcome.value is None:
                emit({"file": str(outcome.item), "error": outcome.error})
                continue
            warned += bool(outcome.value.warnings)
            for warning in outcome.value.warnings:
                tell(f"warning: {outcome.item}: {warning}")
            if table:
                table.write(csv_text(outcome.value.rows, header=False))
            summary = {key: value for key, value in asdict(replace(outcome.value, rows=())).items() if key != "rows"}
            emit(summary | {"result": {s.id: s.score for s in outcome.value.scores}})
            if not as_json:
                _print_scores(outcome.value)
        if table and batch.failures == len(files):
            raise Convert18Error(f"no game loaded, so {csv} was not written")
    if len(files) > 1:
        done = f"{len(files) - batch.failures:,} of {counted(len(files), 'game')} {'loaded' if trust else 'verified'}"
        tell(f"{done}, {warned:,} with a warning" if warned else done)
    raise batch.exit()


def _print_scores(game: "GameSummary") -> None:
    ending = f"ended by {game.end_reason}" if game.finished else "unfinished (scores if it ended now)"
    say(one_line(f"{game.file}: {game.title}, {counted(game.actions, 'action')}, {ending}"))
    for player in sorted(game.scores, key=lambda player: -player.score):
        say(f"{player.score:>8}  {one_line(player.name)}")
