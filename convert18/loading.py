"""From a game file to a game: which title it needs, what its actions mean today, and what to warn of."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from convert18 import rules
from convert18.errors import IllegalAction, RecordError, UnplayableTitle, did_you_mean
from convert18.game import Game, apply_followed
from convert18.records import Header, counted_actions
from convert18.records.age import age_note, pin_note
from convert18.records.header import DATA_NOTE
from convert18.records.scores import result_fault
from convert18.records.spellings import Spellings
from convert18.title import provenance

if TYPE_CHECKING:
    from convert18.corpus import Title
    from convert18.title import Setup


class RecordedGame:
    """A parsed game file, up to its end or to the action with id `at`."""

    def __init__(
        self, record: Mapping[str, Any], find_titles: Callable[[Header], tuple[Title, Title]], at: int | None
    ) -> None:
        header = Header.of(record)
        if record.get("status") == "archived" and not record.get("actions"):
            raise RecordError("the site archived this game and dropped its actions, so it cannot be replayed")
        if record.get("actions") is None:
            raise RecordError("the file has no 'actions', so it cannot be replayed")
        self._record, self._is_whole = record, at is None
        title, namesake = find_titles(header)
        self._title = title
        known = [rule.sym for rule in title.data.optional_rules]
        self._header = replace(header, optional_rules=tuple(rule for rule in header.optional_rules if rule in known))
        _require_rules(title, self._header)
        setup = title.setup(len(header.seats), self._header.optional_rules)
        self._doubts = [*title.doubts, *_data_warnings(record, title, setup)]
        self._warnings = [*self._doubts, *_header_warnings(record, header, title.name, known)]
        if namesake is not title and (other := _sections_unlike(namesake, title, setup)):
            self._warnings.append(f"{_other_data(title, other)}; it is replayed on the title that its file carries")

        written = counted_actions(record, at)
        spellings = Spellings(header.seats, {card.sym: card.name for card in setup.companies or ()}, written)
        self._actions = [spellings.modernised(action) for action in written]
        self._is_respelled = self._actions != written

    def load(self, trust: bool) -> Game:
        with self._explaining_refusal():
            game = Game(self._title, self._header, self._warnings, [(action, trust) for action in self._actions[:-1]])
            if self._actions:
                game.apply(self._actions[-1], trust=trust)
        self._compare_outcome(game)
        return game

    def replay(self, trust: bool) -> Iterator[Game]:
        game = Game(self._title, self._header, self._warnings)
        for count, action in enumerate(self._actions, 1):
            yield game
            with self._explaining_refusal():
                if count < len(self._actions):
                    apply_followed(game, action, trust)
                else:
                    game.apply(action, trust=trust)
        self._compare_outcome(game)
        yield game

    @contextmanager
    def _explaining_refusal(self) -> Iterator[None]:
        try:
            yield
        except IllegalAction as refusal:
            notes = [*self._doubts, age_note(self._record, self._header.seed, self._is_respelled)]
            if explanation := "; ".join(filter(None, notes)):
                raise IllegalAction(f"{refusal} ({explanation})") from None
            raise

    def _compare_outcome(self, game: Game) -> None:
        record = self._record
        if not self._is_whole:
            return
        if not game.finished and record.get("status") in ("finished", "archived"):
            game.warnings.append("the file says that the game is finished, but its actions stop before the end")
        if record.get("result") and (fault := result_fault(record, game.result())):
            game.warnings.append(fault)


def _require_rules(title: Title, header: Header) -> None:
    """Someone with a game to replay has no use for the list of what a rules module would have to supply."""
    try:
        title.ruleset(len(header.seats), header.optional_rules)
    except UnplayableTitle:
        if title.data.rule_code and rules.find(title.data) is None:
            raise UnplayableTitle(f"{title.name} cannot be played: convert18 does not have its rules yet") from None
        raise


def _data_warnings(record: Mapping[str, Any], title: Title, setup: Setup) -> Iterator[str]:
    if isinstance(noted := record.get(DATA_NOTE), Mapping):
        digests = title.data_digests(setup)
        if other := [section for section, digest in digests.items() if noted.get(section, digest) != digest]:
            yield _other_data(title, other)


def _other_data(title: Title, sections: list[str]) -> str:
    return f"this game was played on other data than {title.name} now has: it differs in {', '.join(sections)}"


def _sections_unlike(namesake: Title, title: Title, setup: Setup) -> list[str]:
    theirs, ours = (provenance.section_digests(each.data.document, setup) for each in (namesake, title))
    code = ["rule code"] if namesake.data.fingerprint != title.data.fingerprint else []
    return [section for section, digest in ours.items() if theirs[section] != digest] + code


def _header_warnings(record: Mapping[str, Any], header: Header, title: str, known_rules: list[str]) -> Iterator[str]:
    for rule in header.optional_rules:
        if rule not in known_rules:
            hint = did_you_mean(rule, known_rules)
            yield f"{title} has no optional rule {rule!r:.60}, so it is ignored, as on the site.{hint}"
    if pinned := pin_note(record):
        yield f"{pinned}, and it is replayed under today's"
    if header.has_unused_seed:
        yield "this file is in an older format: the site then seeded from the game's id, so settings.seed is not used"
