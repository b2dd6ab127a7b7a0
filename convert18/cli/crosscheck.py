"""`convert18 crosscheck`."""

from collections import Counter
from pathlib import Path

import click

from convert18.cli.batches import Batch, json_files
from convert18.cli.options import (
    PATH,
    Seconds,
    as_list,
    corpus_option,
    jobs_option,
    json_option,
    one_or_more,
    players_option,
    rules_option,
    scheduler_option,
    trust_option,
)
from convert18.cli.output import json_array, one_line, say, tell
from convert18.errors import SourceError
from convert18.files import names_json_file


@click.command()
@one_or_more("names", "TITLE_OR_GAME...", "Title names, title files, Ruby title folders, game files, or folders.")
@click.option(
    "--upstream",
    type=PATH,
    envvar="CONVERT18_UPSTREAM",
    show_envvar=True,
    metavar="CHECKOUT",
    help="A checkout of tobymao/18xx. By default, the clone that `import` keeps.",
)
@click.option("--ruby", default="ruby", metavar="PATH", help="Ruby 3.4.")
@click.option(
    "--source",
    "sources",
    type=PATH,
    multiple=True,
    callback=as_list,
    metavar="DIR",
    help="A title's Ruby folder outside the checkout, or a folder of them.",
)
@players_option
@rules_option
@click.option(
    "--combinations",
    type=click.IntRange(min=0),
    default=1,
    metavar="N",
    help="Compare the set-ups under every choice of up to N optional rules.",
)
@trust_option
@click.option(
    "--timeout", type=Seconds(min=0, max=86_400), default=60, metavar="SECONDS", help="How long Ruby may be silent."
)
@corpus_option
@json_option
@jobs_option
@scheduler_option
def crosscheck(
    names: list[str],
    upstream: Path | None,
    ruby: str,
    sources: list[Path] | None,
    players: int | None,
    rules: list[str] | None,
    combinations: int,
    trust: bool,
    timeout: float,
    corpus: Path,
    as_json: bool,
    jobs: int | None,
    scheduler: str | None,
) -> None:
    """Compare titles and games with the live Ruby engine.

    Names the first difference in each. This runs the titles' Ruby code.
    """
    from convert18.batch import crosscheck_all
    from convert18.crosscheck import Cases, Ruby, Verdict
    from convert18.importer.remote import is_pinned_upstream
    from convert18.resources import cached_upstream

    subjects = [subject for name in names for subject in _subjects(name)]
    batch = Batch("Cross-checking", len(subjects), jobs, scheduler)
    peer = Ruby(batch.shared(upstream or cached_upstream()), ruby, timeout)
    if not scheduler:
        peer.check()
        if upstream is None and not is_pinned_upstream(cached_upstream()):
            tell(f"warning: {cached_upstream()} is not upstream at the pinned commit")
    folders = [*(sources or ()), *(subject for subject in subjects if isinstance(subject, Path) and subject.is_dir())]
    verdicts: Counter[str] = Counter()
    with batch.executor(subjects) as executor, json_array(as_json) as emit:
        outcomes = crosscheck_all(
            (batch.shared(subject) if isinstance(subject, Path) else subject for subject in subjects),
            peer,
            corpus=batch.shared(corpus),
            sources=[batch.shared(folder) for folder in folders],
            cases=Cases(players, rules, combinations),
            trust=trust,
            executor=executor,
        )
        for outcome in batch.watch(outcomes):
            report = outcome.value
            verdicts[report.verdict if report else "error"] += 1
            found = report.to_dict() if report else {"verdict": "error", "detail": outcome.error}
            emit({"subject": str(outcome.item), **found})
            if report and not as_json:
                say(f"{one_line(outcome.item)}: {report}")
    agreed = verdicts.pop(Verdict.AGREE, 0)
    if len(subjects) > 1:
        tell(", ".join([f"{agreed:,} of {len(subjects):,} agree", *(f"{n:,} {kind}" for kind, n in verdicts.items())]))
    raise SystemExit(1 if verdicts else 0)


def _subjects(name: str) -> list[Path] | list[str]:
    """What one argument stands for. Anything that is not a path, and does not look like one, is a title's name."""
    path = Path(name)
    if path.is_dir() or path.suffix == ".rb":
        from convert18.importer import find_titles

        try:
            return find_titles(path)
        except SourceError:
            return json_files([path])
    return [path] if path.exists() or names_json_file(path) else [name]
