"""The table of commands."""

from collections.abc import Sequence
from pkgutil import resolve_name
from typing import Any

import click
from typing_extensions import override

_COMMANDS = {
    "import": "import_:import_sources",
    "extract": "extract:extract",
    "validate": "validate:validate",
    "diff": "diff:diff",
    "lint": "lint:lint",
    "new": "new:new",
    "list": "list:list_titles",
    "show": "show:show",
    "rules": "rules:show_rules",
    "replay": "replay:replay",
    "simulate": "simulate:simulate",
    "routes": "routes:routes",
    "crosscheck": "crosscheck:crosscheck",
    "play": "play:play",
    "render": "render:render",
    "export": "export:export",
}


_INTERRUPTED = 130


class _App(click.Group):
    @override
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    @override
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            ctx.exit(_INTERRUPTED)


def app_for(arguments: Sequence[str]) -> click.Group:
    """Only the command that is called for is loaded. Where none is, all are, for the help or a suggestion."""
    names = [first for first in arguments[:1] if first in _COMMANDS] or _COMMANDS
    app = _App(
        commands={name: resolve_name(f"convert18.cli.{_COMMANDS[name]}") for name in names},
        help="Convert the Ruby titles of 18xx.games to JSON, and play them exactly in Python.",
        context_settings={"help_option_names": ["-h", "--help"], "terminal_width": 100, "show_default": True},
    )
    return click.version_option(package_name="convert18", message="convert18 %(version)s", help="Print the version.")(
        app
    )
