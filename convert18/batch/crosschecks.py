"""Cross-checks many titles and games, with one Ruby process for each worker."""

import os
import threading
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from pathlib import Path

from convert18.batch.corpora import CorpusHandle
from convert18.batch.runner import Outcome, naming, run_batch
from convert18.crosscheck import Cases, Report, Ruby, RubyProcess, RubyUnavailable, check_game, check_title, find_source
from convert18.crosscheck.sources import is_title_folder
from convert18.records import Header
from convert18.records.files import read_unchecked
from convert18.title import TitleData

_worker = threading.local()


def crosscheck_all(
    subjects: Iterable[Path | str],
    ruby: Ruby,
    *,
    corpus: Path | str | None = None,
    sources: Sequence[Path] = (),
    cases: Cases | None = None,
    trust: bool = False,
    executor: Executor | None = None,
) -> Iterator[Outcome[Path | str, Report]]:
    """A subject is a title's name, or the Path of a game file, a title file or a title's Ruby folder.

    `sources` are where to look for a title's Ruby before the checkout. Raises RubyUnavailable.
    """
    check = _Check(ruby, CorpusHandle.of(corpus), tuple(sources), cases, trust)
    return run_batch(check, subjects, executor, fatal=(RubyUnavailable,))


@dataclass(frozen=True)
class _Check:
    ruby: Ruby
    corpus: CorpusHandle
    sources: tuple[Path, ...]
    cases: Cases | None
    trust: bool

    def __call__(self, subject: Path | str) -> Report:
        if isinstance(subject, str):
            return self._title(self.corpus.open()[subject].data)
        if is_title_folder(subject):
            from convert18.importer import convert

            return self._title(TitleData.from_json(convert(subject), str(subject)), subject)
        content = read_unchecked(subject)
        if isinstance(content, dict) and "format_version" in content:
            return self._title(TitleData.from_json(content, str(subject)))
        with naming(subject):
            Header.of(content)
        process = self._process()
        with naming(subject):
            return check_game(content, self.corpus.open(), process, sources=self.sources, trust=self.trust)

    def _title(self, title: TitleData, source: Path | None = None) -> Report:
        source = source or find_source(title.folder, self.ruby, self.sources)
        return check_title(title, source, self._process(), self.cases)

    def _process(self) -> RubyProcess:
        """It ends with its thread. The key has the process id, since a forked worker must not share its parent's."""
        processes: dict[tuple[int, Ruby], RubyProcess] = vars(_worker).setdefault("processes", {})
        process = processes.setdefault((os.getpid(), self.ruby), RubyProcess(self.ruby))
        process.start()
        return process
