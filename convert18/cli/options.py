"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from convert18 import resources

DEFAULT_CORPUS = resources.DEFAULT_CORPUS

CorpusOption = Annotated[
    Path,
    typer.Option(
        "--corpus",
        envvar=resources.CORPUS_VARIABLE,
        metavar="DIR",
        help="A folder written by `import`. The bundled titles are always known.",
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
TitleArgument = Annotated[str, typer.Argument(metavar="TITLE", help="A title's name, Ruby folder or JSON file.")]
PlayersOption = Annotated[int | None, typer.Option("--players", metavar="N", help="The number of players.")]
RulesOption = Annotated[
    list[str] | None, typer.Option("--rule", metavar="RULE", help="An optional rule. Repeat it for several.")
]
AtOption = Annotated[int | None, typer.Option("--at", metavar="ID", help="Stop after the action with this id.")]
TrustOption = Annotated[
    bool, typer.Option("--trust", help="Load as the site does: take recorded revenues, and skip the checks it skips.")
]
JobsOption = Annotated[
    int | None, typer.Option("--jobs", "-j", min=1, metavar="N", help="Processes to use. By default, one a core.")
]
SchedulerOption = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster at this address.")
]
