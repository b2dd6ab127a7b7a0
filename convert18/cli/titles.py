"""The title that a command's argument stands for."""

from typing import TYPE_CHECKING

from convert18.cli.output import one_line, tell

if TYPE_CHECKING:
    from convert18.corpus import Corpus, Title


def open_title(subject: str, corpus: "Corpus") -> "Title":
    """By its name, its JSON file or its Ruby folder."""
    from convert18.lookup import find_title, is_shadowed

    if is_shadowed(subject, corpus):
        tell(one_line(f"note: {subject} is taken as the corpus's title; for the Ruby folder, write ./{subject}"))
    return find_title(subject, corpus)
