"""The options, and kinds of value, that several commands share."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
from typing_extensions import override

from convert18 import resources

_Command = Callable[..., Any]

DEFAULT_CORPUS = resources.DEFAULT_CORPUS
PATH = click.Path(path_type=Path)


class Seconds(click.FloatRange):
    """A range alone would let `nan` through."""

    @override
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        seconds = super().convert(value, param, ctx)
        if math.isnan(seconds):
            self.fail(f"{value} is not a number.", param, ctx)
        return seconds


def as_list(_context: click.Context, _parameter: click.Parameter, values: tuple[Any, ...]) -> list[Any] | None:
    """For what may be given several times. None if it was not given."""
    return list(values) or None


def one_or_more(name: str, metavar: str, help: str, kind: click.Path | None = None) -> Callable[[_Command], _Command]:
    """An argument that takes a list, which may not be empty."""
    return click.argument(name, type=kind, nargs=-1, callback=as_list, required=True, metavar=metavar, help=help)


sources_argument = one_or_more("sources", "SOURCE...", "A title folder, a folder of titles, a checkout or a git URL.")
corpus_option = click.option(
    "--corpus",
    type=PATH,
    default=DEFAULT_CORPUS,
    envvar=resources.CORPUS_VARIABLE,
    show_envvar=True,
    metavar="DIR",
    help="A folder written by `import`. The bundled titles are always known.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
title_argument = click.argument("name", metavar="TITLE", help="A title's name, Ruby folder or JSON file.")
players_option = click.option("--players", type=int, metavar="N", help="The number of players.")
rules_option = click.option(
    "--rule", "rules", multiple=True, callback=as_list, metavar="RULE", help="An optional rule. Repeat it for several."
)
at_option = click.option("--at", type=int, metavar="ID", help="Stop after the action with this id.")
trust_option = click.option(
    "--trust", is_flag=True, help="Load as the site does: take recorded revenues, and skip the checks it skips."
)
jobs_option = click.option(
    "--jobs", "-j", type=click.IntRange(min=1), metavar="N", help="Processes to use. By default, one a core."
)
scheduler_option = click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster at this address.")
