"""The table of commands."""

from typing import Annotated

import typer

from convert18.cli.crosscheck import crosscheck
from convert18.cli.diff import diff
from convert18.cli.export import export
from convert18.cli.extract import extract
from convert18.cli.import_ import import_sources
from convert18.cli.lint import lint
from convert18.cli.list import list_titles
from convert18.cli.new import new
from convert18.cli.output import say
from convert18.cli.play import play
from convert18.cli.render import render
from convert18.cli.replay import replay
from convert18.cli.routes import routes
from convert18.cli.rules import rules
from convert18.cli.show import show
from convert18.cli.simulate import simulate
from convert18.cli.validate import validate

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "terminal_width": 100},
)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        say(f"convert18 {version('convert18')}")
        raise typer.Exit


@app.callback()
def convert18(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Convert the Ruby titles of 18xx.games to JSON, and play them exactly in Python."""


app.command("import")(import_sources)
app.command()(extract)
app.command()(validate)
app.command()(diff)
app.command()(lint)
app.command()(new)
app.command("list")(list_titles)
app.command()(show)
app.command()(rules)
app.command()(replay)
app.command()(simulate)
app.command()(routes)
app.command()(crosscheck)
app.command()(play)
app.command()(render)
app.command()(export)
