"""`convert18 routes`."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from convert18.cli.options import PATH, Seconds, at_option, corpus_option, json_option, trust_option
from convert18.cli.output import one_line, print_json, print_table, say, tell
from convert18.cli.render import picture_kind, write_board_picture
from convert18.errors import naming
from convert18.files import spare_inputs, write_atomically

if TYPE_CHECKING:
    from convert18.solver import BestRoutes


@click.command()
@click.argument("file", type=PATH, metavar="GAME_OR_BOARD", help="An 18xx.games game file, or a board file.")
@at_option
@click.option(
    "--time-limit", type=Seconds(min=0), default=10, metavar="SECONDS", help="When to settle for the best run so far."
)
@trust_option
@corpus_option
@json_option
@click.option("--corporation", metavar="SYM", help="Whose run to find on a board.")
@click.option("--out", type=PATH, metavar="FILE", help="Draw the run, as .svg or .html.")
@click.option("--write-board", type=PATH, metavar="FILE", help="Write a game's position as a board, in place of a run.")
def routes(
    file: Path,
    at: int | None,
    time_limit: float,
    trust: bool,
    corpus: Path,
    as_json: bool,
    corporation: str | None,
    out: Path | None,
    write_board: Path | None,
) -> None:
    """Find the best run at a position of a game, or on a board entered by hand."""
    from convert18.boards import Board, form
    from convert18.boards.running import run_svg
    from convert18.corpus import Corpus
    from convert18.records import Header

    if out:
        picture_kind(out)
    if write_board and (out or as_json):
        raise click.BadParameter("--write-board finds no run for --out or --json")
    titles, document = Corpus(corpus), form.read(file)
    spare_inputs(filter(None, [out, write_board]), [file, *titles.library.files()])
    draw: Callable[[BestRoutes], str]
    with naming(file):
        if form.is_board(document):
            if at is not None or trust or write_board:
                raise click.BadParameter("--at, --trust and --write-board are for a game, not a board")
            board = titles.load_board(document)
            title, warnings, draw = board.title, board.warnings, board.svg
            best = board.best_routes(corporation, time_limit)
        else:
            Header.of(document)
            if corporation is not None:
                raise click.BadParameter("--corporation is for a board; --write-board makes one of a game")
            game = titles.load_game(document, trust=trust, at=at)
            if write_board:
                board = Board.of(game, time_limit)
                _warn(board.warnings)
                write_atomically(write_board, form.dumps(board.to_dict()))
                tell(f"wrote {write_board}")
                return
            title, warnings, draw = game.title, game.warnings, partial(run_svg, game.state)
            best = game.best_routes(time_limit=time_limit)
    _warn(warnings)
    summary = list(_summary(best, title.name, time_limit))
    if out:
        runs = [f"{run.train} earns {run.revenue}: {' - '.join(run.stops)}" for run in best.runs]
        write_board_picture(out, title.name, draw(best), [*summary, *runs])
        tell(f"wrote {out}")
    if as_json:
        _print_json(best)
    else:
        _print_run(best, summary)


def _warn(warnings: Sequence[str]) -> None:
    for warning in warnings:
        tell(f"warning: {warning}")


def _summary(best: "BestRoutes", title: str, time_limit: float) -> Iterator[str]:
    proof = "proven best" if best.optimal else f"the best found in {time_limit:g} s, not proven"
    yield f"{one_line(best.action.entity.id)} runs for {best.revenue} ({proof})"
    if extra := best.action.extra_revenue:
        yield f"It earns {extra} more that belongs to no route."
    if best.forfeit < 0:
        yield f"A rule of {one_line(title)} adds {-best.forfeit} to that."
    elif best.forfeit:
        yield f"A rule of {one_line(title)} takes {best.forfeit} of that."
    if extra or best.forfeit:
        yield f"So {best.paid} is paid."
    if best.subsidy:
        yield f"Its treasury also gets a subsidy of {best.subsidy}."


def _print_json(best: "BestRoutes") -> None:
    runs = [{"train": run.train, "revenue": run.revenue, "stops": list(run.stops)} for run in best.runs]
    figures = {"revenue": best.revenue, "paid": best.paid, "forfeit": best.forfeit, "subsidy": best.subsidy}
    print_json({**figures, "optimal": best.optimal, "runs": runs, "action": best.action.to_dict()})


def _print_run(best: "BestRoutes", summary: Sequence[str]) -> None:
    for line in summary:
        say(line)
    if best.runs:
        rows = ([run.train, run.revenue, " - ".join(run.stops)] for run in best.runs)
        print_table(["Train", "Revenue", "Stops"], rows)
    elif best.optimal:
        tell("It has no route, no train, or none that has yet to run in this round.")
