"""`convert18 lint`."""

from pathlib import Path

import click

from convert18.cli.options import json_option, sources_argument
from convert18.cli.output import counted, json_array, one_line, progress, say, tell


@click.command()
@sources_argument
@json_option
def lint(sources: list[str], as_json: bool) -> None:
    """Report mistakes in Ruby titles. Errors exit with 1, and warnings do not."""
    from convert18.importer import find_titles
    from convert18.importer.remote import fetch, is_git_url
    from convert18.lint import Finding, lint_title

    folders = [f for source in sources for f in find_titles(fetch(source, tell) if is_git_url(source) else source)]
    # A parent's mistake is found again in each title that inherits it.
    seen: set[Finding] = set()
    with json_array(as_json) as emit, progress("Linting", len(folders)) as advance:
        for folder in folders:
            for finding in [finding for finding in lint_title(folder) if finding not in seen]:
                seen.add(finding)
                file = _nearby(finding.file)
                emit({"file": file, "line": finding.line, "severity": finding.severity, "message": finding.message})
                if not as_json:
                    say(one_line(f"{file}:{finding.line}: {finding.severity}: {finding.message}"))
            advance()
    errors = sum(finding.severity == "error" for finding in seen)
    totals = f"{counted(errors, 'error')} and {counted(len(seen) - errors, 'warning')}"
    tell(f"{totals} in {counted(len(folders), 'title')}")
    raise SystemExit(1 if errors else 0)


def _nearby(file: Path) -> str:
    return str(file.relative_to(Path.cwd()) if file.is_relative_to(Path.cwd()) else file)
