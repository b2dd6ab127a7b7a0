"""`convert18 routes`."""

from pathlib import Path
from typing import Annotated

import typer

from convert18.cli.options import DEFAULT_CORPUS, AtOption, CorpusOption, JsonOption, TrustOption
from convert18.cli.output import one_line, print_json, print_table, say, tell


def routes(
    file: Annotated[Path, typer.Argument(metavar="GAME", help="An 18xx.games game file.")],
    at: AtOption = None,
    time_limit: Annotated[
        float, typer.Option(min=0, metavar="SECONDS", help="When to settle for the best run so far.")
    ] = 10,
    trust: TrustOption = False,
    corpus: CorpusOption = DEFAULT_CORPUS,
    as_json: JsonOption = False,
) -> None:
    """Find the best run for the operating corporation at a position."""
    from convert18.corpus import Corpus
    from convert18.errors import naming
    from convert18.records import read_record

    record = read_record(file)
    with naming(file):
        game = Corpus(corpus).load_game(record, trust=trust, at=at)
        best = game.best_routes(time_limit=time_limit)
    for warning in game.warnings:
        tell(f"warning: {warning}")
    action = best.action.to_dict()
    runs = [{"train": run.train, "revenue": run.revenue, "stops": list(run.stops)} for run in best.runs]
    if as_json:
        figures = {"revenue": best.revenue, "paid": best.paid, "forfeit": best.forfeit, "subsidy": best.subsidy}
        print_json({**figures, "optimal": best.optimal, "runs": runs, "action": action})
        return
    proof = "proven best" if best.optimal else f"the best found in {time_limit:g} s, not proven"
    say(f"{one_line(action['entity'])} runs for {best.revenue} ({proof})")
    if extra := best.action.extra_revenue:
        say(f"It earns {extra} more that belongs to no route.")
    if best.forfeit:
        say(f"A rule of {one_line(game.title.name)} takes {best.forfeit} of that.")
    if extra or best.forfeit:
        say(f"So {best.paid} is paid.")
    if best.subsidy:
        say(f"Its treasury also gets a subsidy of {best.subsidy}.")
    if runs:
        rows = ([run.train, run.revenue, " - ".join(run.stops)] for run in best.runs)
        print_table(["Train", "Revenue", "Stops"], rows)
    elif best.optimal:
        tell("It has no route, no train, or none that has yet to run in this round.")
