"""Forms that only upstream's reference pages have, and of which a title file keeps no trace."""

from collections.abc import Iterator

from convert18.lint.findings import Finding
from convert18.lint.subject import Subject
from convert18.title.checks.progress import PAGES_ONLY


def check(subject: Subject) -> Iterator[Finding]:
    for outcome in subject.outcomes("trains"):
        for name in outcome.notes.get("unlimited_as_on_the_pages", ()):
            message = f"train {name}: `unlimited: true`, or no `num`, {PAGES_ONLY} needs `num: 'unlimited'`"
            yield subject.finding("warning", message, name, constant="TRAINS")
    for phase in subject.entries("phases"):
        if phase.get("events"):
            message = f"phase {phase['name']}: `events` on a phase {PAGES_ONLY} ignores them; put them on a train"
            yield subject.finding("warning", message, *(key for key in phase if key == "events"))
