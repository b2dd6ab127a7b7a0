"""Data that the Ruby engine would crash on, and sections that could not be checked."""

from collections.abc import Iterator

from convert18.importer.faults import Invalid
from convert18.lint.findings import Finding
from convert18.lint.subject import Subject
from convert18.ruby import DependsOnChance
from convert18.title.checks.names import NO_CASH, is_crash


def check(subject: Subject) -> Iterator[Finding]:
    for wrong in subject.wrong_types:
        yield subject.finding("error", wrong.reason, wrong.location)
    for odd in subject.conversion.oddities:
        yield subject.finding("error" if odd.breaks_play else "warning", odd.reason, odd.location)
    for section, fault in subject.faults.values():
        if isinstance(fault, Invalid):
            yield subject.finding("error", fault.reason, fault.location)
        elif is_crash(fault.reason):
            message = f"the Ruby engine crashes as it sets up the {section}: {fault.reason}"
            yield subject.finding("error", message, fault.location)
        elif not isinstance(fault, DependsOnChance) and fault.reason not in NO_CASH:
            message = f"the section {section} cannot be worked out, and so is not checked: {fault.reason}"
            yield subject.finding("warning", message, fault.location)
