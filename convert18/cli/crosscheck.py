"""`convert18 crosscheck`."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from convert18.cli.batches import Batch, json_files
from convert18.cli.options import (
    DEFAULT_CORPUS,
    CorpusOption,
    JobsOption,
    JsonOption,
    PlayersOption,
    RulesOption,
    SchedulerOption,
    TrustOption,
)
from convert18.cli.output import json_array, one_line, say, tell
from convert18.errors import SourceError
from convert18.files import names_json_file


def crosscheck(
    names: Annotated[
        list[str],
        typer.Argument(
            metavar="TITLE_OR_GAME...", help="Title names, title files, Ruby title folders, game files, or folders."
        ),
    ],
    upstream: Annotated[
        Path | None,
        typer.Option(
            envvar="CONVERT18_UPSTREAM",
            metavar="CHECKOUT",
            help="A checkout of tobymao/18xx. By default, the clone that `import` keeps.",
        ),
    ] = None,
    ruby: Annotated[str, typer.Option(metavar="PATH", help="Ruby 3.4.")] = "ruby",
    sources: Annotated[
        list[Path] | None,
        typer.Option(
            "--source", metavar="DIR", help="A title's Ruby folder outside the checkout, or a folder of them."
        ),
    ] = None,
    players: PlayersOption = None,
    rules: RulesOption = None,
    combinations: Annotated[
        int, typer.Option(min=0, metavar="N", help="Compare the set-ups under every choice of up to N optional rules.")
    ] = 1,
    trust: TrustOption = False,
    timeout: Annotated[
        float, typer.Option(min=0, max=86_400, metavar="SECONDS", help="How long Ruby may be silent.")
    ] = 60,
    corpus: CorpusOption = DEFAULT_CORPUS,
    as_json: JsonOption = False,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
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
    raise typer.Exit(1 if verdicts else 0)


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
