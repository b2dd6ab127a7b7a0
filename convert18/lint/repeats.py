"""Keys that are given twice in one hash."""

from collections.abc import Iterator

from convert18.lint.findings import Finding
from convert18.lint.subject import Subject
from convert18.ruby import to_plain
from convert18.ruby.equality import from_key


def check(subject: Subject) -> Iterator[Finding]:
    for source in subject.title.sources:
        for location, key in source.repeated_keys.items():
            message = f"the key {to_plain(from_key(key))!r} is given twice in one hash, and the earlier value is lost"
            yield subject.finding("error", message, location)
