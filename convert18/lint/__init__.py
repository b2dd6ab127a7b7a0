"""Finds mistakes in a Ruby title, and says where each was written."""

from pathlib import Path

from convert18.importer.conversion import reported
from convert18.importer.loader import LoadedTitle, title_folder
from convert18.lint import constants, evaluation, keys, pages, repeats, shared, symbols, tiles
from convert18.lint.findings import Finding, finding_from
from convert18.lint.subject import Subject
from convert18.ruby import Fault

__all__ = ["Finding", "lint_title"]

_CHECKS = (tiles.check, shared.check, pages.check, repeats.check, symbols.check, keys.check, constants.check)


def lint_title(folder: Path | str) -> list[Finding]:
    """Everything found in any of a title's set-ups, in the order of its files and lines."""
    folder = title_folder(folder)
    with reported(folder):
        try:
            subject = Subject(LoadedTitle(folder, tracing=True))
            found = set(evaluation.check(subject))
            # The other checks rely on each value having the right type.
            if subject.is_well_formed:
                found.update(finding for check in _CHECKS for finding in check(subject))
            else:
                found.update(tiles.check(subject))
        except Fault as fault:
            return [finding_from(fault, folder)]
    return sorted(found)
