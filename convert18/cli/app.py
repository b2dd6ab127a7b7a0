"""The table of commands."""

from collections.abc import Sequence
from pkgutil import resolve_name
from typing import Annotated

import typer

from convert18.cli.output import say

_COMMANDS = {
    "import": "import_:import_sources",
    "extract": "extract:extract",
    "validate": "validate:validate",
    "diff": "diff:diff",
    "lint": "lint:lint",
    "new": "new:new",
    "list": "list:list_titles",
    "show": "show:show",
    "rules": "rules:rules",
    "replay": "replay:replay",
    "simulate": "simulate:simulate",
    "routes": "routes:routes",
    "crosscheck": "crosscheck:crosscheck",
    "play": "play:play",
    "render": "render:render",
    "export": "export:export",
}


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        say(f"convert18 {version('convert18')}")
        raise typer.Exit


def convert18(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Convert the Ruby titles of 18xx.games to JSON, and play them exactly in Python."""


def app_for(arguments: Sequence[str]) -> typer.Typer:
    """Only the command that is called for is loaded. Where none is, all are, for the help or a suggestion."""
    app = typer.Typer(
        callback=convert18,
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "terminal_width": 100},
    )
    for name in [first for first in arguments[:1] if first in _COMMANDS] or _COMMANDS:
        app.command(name)(resolve_name(f"convert18.cli.{_COMMANDS[name]}"))
    return app
