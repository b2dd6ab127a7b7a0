"""`convert18 diff`."""

from collections import Counter
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import click

from convert18.cli.batches import Batch
from convert18.cli.options import corpus_option, json_option
from convert18.cli.output import counted, one_line, print_json, progress, say, tell
from convert18.cli.titles import open_title
from convert18.errors import Convert18Error

if TYPE_CHECKING:
    from convert18.diff import Change
    from convert18.title import TitleData

_Titles = Mapping[str, Callable[[], "TitleData"]]
_FEW_TITLES = 10
_HELP = "A title, its JSON file or its Ruby folder; or a corpus, or a checkout."


@click.command()
@click.argument("old", metavar="OLD", help=_HELP)
@click.argument("new", metavar="NEW", help="Another of the same kind.")
@corpus_option
@json_option
def diff(old: str, new: str, corpus: Path, as_json: bool) -> None:
    """Say what differs between two titles, or two corpora. The exit status is 1 if anything does."""
    from convert18.corpus import Corpus
    from convert18.diff import diff_titles
    from convert18.lookup import titles_in

    known = Corpus(corpus)
    before, after = titles_in(old, known), titles_in(new, known)
    if before is not None and after is not None and (max(len(before), len(after)) > 1 or before.keys() == after.keys()):
        raise SystemExit(int(_diff_corpora(before, after, as_json)))
    if len(before or ()) > 1 or len(after or ()) > 1:
        raise click.BadParameter("give two titles or two corpora, not one of each")
    was, now = (
        next(iter(only.values()))() if only else open_title(subject, known).data
        for subject, only in ((old, before), (new, after))
    )
    changes = diff_titles(was, now)
    if as_json:
        print_json({"old": was.name, "new": now.name, "changes": [change.to_dict() for change in changes]})
    for change in () if as_json else changes:
        say(one_line(change))
    raise SystemExit(int(bool(changes)))


def _diff_corpora(old: _Titles, new: _Titles, as_json: bool) -> bool:
    """Whether anything differs, or could not be compared."""
    from convert18.diff import diff_titles

    shared = sorted(old.keys() & new.keys())
    batch, failed = Batch("Comparing", len(shared)), []
    changed: dict[str, tuple[str, list[Change]]] = {}
    with progress(batch.label, batch.total) as advance:
        for folder in shared:
            try:
                was, now = old[folder](), new[folder]()
                if changes := diff_titles(was, now):
                    changed[folder] = now.name, changes
            except Convert18Error as error:
                batch.fail(str(error))
                failed.append(folder)
            advance()
    added, removed = sorted(new.keys() - old.keys()), sorted(old.keys() - new.keys())
    if as_json:
        titles = [
            {"folder": folder, "title": name, "changes": [change.to_dict() for change in changes]}
            for folder, (name, changes) in changed.items()
        ]
        print_json({"added": added, "removed": removed, "failed": failed, "changed": titles})
    else:
        _print_corpora(added, removed, list(changed.values()))
        if changed:
            tell(f"{len(changed)} of the {counted(len(shared), 'title')} in both differ")
    return bool(changed or added or removed or failed)


def _print_corpora(added: list[str], removed: list[str], changed: list[tuple[str, list["Change"]]]) -> None:
    """What the titles have from the engine that they share is told once."""
    titles_with = Counter(str(change) for _, changes in changed for change in changes)
    common = {words for words, count in titles_with.items() if count > max(len(changed) / 2, _FEW_TITLES)}
    common |= {str(change) for _, changes in changed for change in changes if change.section == "engine"}
    blocks = [
        ("New titles", added),
        ("Titles that are gone", removed),
        *((name, [words for words in map(str, changes) if words not in common]) for name, changes in changed),
        ("In common", [f"{words} ({counted(titles_with[words], 'title')})" for words in sorted(common)]),
    ]
    if text := "\n\n".join("\n  ".join(map(one_line, [heading, *lines])) for heading, lines in blocks if lines):
        say(text)
