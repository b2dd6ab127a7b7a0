"""The way in for users: a corpus of titles, each title's set-ups, and new and recorded games."""

from __future__ import annotations

import json
import re
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from functools import cached_property, lru_cache
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, cast

from typing_extensions import override

from convert18.caching import interned
from convert18.errors import RecordError, TitleError, UnplayableTitle, naming
from convert18.finding import Places, Search
from convert18.records import Header, Seat
from convert18.records.files import read_unchecked
from convert18.records.header import CARRIED_TITLE, DATA_NOTE
from convert18.title import Library, RuleCode, Setup, TitleData, provenance
from convert18.title.library import UnknownTitle

if TYPE_CHECKING:  # The engine is imported on first use: converting and drawing titles do without it.
    from convert18.boards import Board
    from convert18.engine.ruleset import Ruleset
    from convert18.game import Game
    from convert18.loading import RecordedGame
    from convert18.rules import Match, RulesModule

__all__ = ["Corpus", "Status", "Title"]

_GameFile: TypeAlias = Mapping[str, Any] | PathLike[str] | str

_RULE_CODE_SHOWN = 8
_MISTAKES_SHOWN = 3
_NOT_NEEDED_TO_PLAY = {"location_names", "rounds"}  # A rules module may supply the rounds.


class Status(NamedTuple):
    level: str
    """`converted`: it cannot be played. `plays`: it can. `verified`: its rules module matches its rule code."""
    notes: tuple[str, ...] = ()


class Title:
    """One 18xx title. One that `is_carried` is written into its games' files, which then load with any corpus."""

    def __init__(self, data: TitleData, *, is_carried: bool = False) -> None:
        self.data = data
        self.is_carried = is_carried
        self._data_digests: dict[Setup, dict[str, str]] = {}

    @property
    def name(self) -> str:
        return self.data.name

    def setup(self, players: int | None = None, optional_rules: Iterable[str] = ()) -> Setup:
        """The trains, map, market and all else for a player count and optional rules."""
        setup = self.data.setup(players, optional_rules or ())
        if any(gap.when.min_rules for gap in setup.gaps) and self._module and self._module.complete_setup:
            known = self._completed_setups
            return known.get(setup) or known.setdefault(setup, self._module.complete_setup(self.data, setup))
        return setup

    @cached_property
    def _completed_setups(self) -> dict[Setup, Setup]:
        return {}

    def new_game(
        self, players: int | Sequence[str] | None = None, optional_rules: Iterable[str] = (), seed: int = 1
    ) -> Game:
        """A game before its first action. `players` is a count, or their names in seating order."""
        from convert18.game import Game

        names = list(players) if isinstance(players, list | tuple) else []
        if not all(isinstance(name, str) for name in names):
            raise TitleError("the players' names should be text")
        setup = self.setup(len(names) if names else cast("int | None", players), optional_rules)
        names = names or [f"Player {number}" for number in range(1, setup.players + 1)]
        if len(set(names)) < len(names):
            raise TitleError("each player needs a name of their own")
        if type(seed) is not int:
            raise TitleError(f"a seed is a whole number, not {seed!r}")
        seats = tuple(Seat(number, name) for number, name in enumerate(names, 1))
        noted: dict[str, Any] = {DATA_NOTE: self.data_digests(setup)}
        if self.is_carried:
            noted[CARRIED_TITLE] = self.data.document
        return Game(self, Header(self.name, seats, setup.optional_rules, seed, noted), self.doubts)

    def data_digests(self, setup: Setup) -> dict[str, str]:
        """What a game file notes of the set-up that it was played on: a digest of each section."""
        if setup not in self._data_digests:
            self._data_digests[setup] = provenance.section_digests(self.data.document, setup)
        return dict(self._data_digests[setup])

    @cached_property
    def is_edited(self) -> bool:
        """Whether its JSON was changed after it was imported."""
        return provenance.is_edited(self.data.document)

    @cached_property
    def missing_rule_code(self) -> tuple[RuleCode, ...]:
        """What no rules module supplies. Of a title that builds on one that plays, only what it adds."""
        nearest = self._match.nearest
        missing = () if self._module else self.data.rule_code
        return tuple(item for item in missing if nearest is None or item.name in nearest.adds)

    @cached_property
    def status(self) -> Status:
        try:
            if self.data.rule_code and not self._module:  # No set-up need be built to tell.
                raise UnplayableTitle(self._lack_of_rules())
            self.ruleset()
        except TitleError as error:
            reason = str(error).removeprefix(f"{self.name} cannot be played: ")
            return Status("converted", (reason, self._edit_note) if self.is_edited else (reason,))
        if self._module and self._match.is_borrowed:
            note = f"it has another title's rule code, and plays by {self._module.name}"
            return Status("plays", (note, *self.doubts))
        return Status("verified" if self._module and not self.doubts else "plays", self.doubts)

    @cached_property
    def doubts(self) -> tuple[str, ...]:
        """Reasons why its games may not follow upstream's rules."""
        doubts = [self._edit_note] if self.is_edited else []
        if self._module and (changes := self._match.changes) != ():
            doubt = f"the Ruby rule code of {self.name} is not the one that {self._module.name} was verified against"
            doubts.append(f"{doubt}: it differs in {_first_few(changes)}" if changes else doubt)
        if changed := provenance.engine_changes(self.data.document):
            doubt = f"the Ruby engine that {self.name} was imported with is not the one that ours was verified against"
            doubts.append(f"{doubt}: it differs in {_first_few(changed)}")
        return tuple(doubts)

    @property
    def _edit_note(self) -> str:
        return f"the JSON of {self.name} was edited after it was imported"

    @cached_property
    def _match(self) -> Match:
        from convert18 import rules

        return rules.match(self.data)

    @cached_property
    def _module(self) -> RulesModule | None:
        return self._match.module

    def ruleset(self, players: int | None = None, optional_rules: Iterable[str] = ()) -> Ruleset:
        """The compiled rules that its games share. Raises UnplayableTitle where rules are missing."""
        setup = self.setup(players, optional_rules)
        try:
            return _compiled(self, setup)
        except TitleError as error:
            raise UnplayableTitle(f"{self.name} cannot be played: {error}") from None

    def _compile(self, setup: Setup) -> Ruleset:
        from convert18.engine.rulebook import Rulebook
        from convert18.engine.ruleset import Ruleset
        from convert18.mechanics import standard_steps

        book = Rulebook(setup, _class_names(self.data.document), standard_steps.STANDBY)
        if self._module:
            self._module.rules(book)
        elif self.data.rule_code:
            raise UnplayableTitle(self._lack_of_rules())
        else:
            standard_steps.add_actions(book)
        if faults := _missing_parts(book.setup) or _mistakes(self.data, setup, book.setup):
            raise UnplayableTitle("; ".join(faults))
        return Ruleset(book)

    def _lack_of_rules(self) -> str:
        nearest, missing = self._match.nearest, _first_few([item.name for item in self.missing_rule_code])
        if nearest is None:
            return f"no rules module supplies its rule code: {missing}"
        faults = [f"no rules module supplies the code that it adds to {nearest.name}: {missing}"] if missing else []
        if nearest.drops:
            faults.append(f"it does without some of the rule code of {nearest.name}: {_first_few(nearest.drops)}")
        return "; ".join(faults)

    def _repr_svg_(self) -> str | None:
        from convert18.render import has_map, map_svg

        return map_svg(self.setup()) if has_map(self.setup()) else None

    @override
    def __reduce__(self) -> tuple[Any, ...]:
        return _restore_title, (self._packed, self.is_carried)

    @cached_property
    def _packed(self) -> bytes:
        return zlib.compress(json.dumps(self.data.document).encode())

    @override
    def __repr__(self) -> str:
        return f"<Title {self.name}>"


def _first_few(names: Sequence[str]) -> str:
    more = f" and {len(names) - _RULE_CODE_SHOWN} more" if len(names) > _RULE_CODE_SHOWN else ""
    return ", ".join(names[:_RULE_CODE_SHOWN]) + more


# A ruleset gathers some 20 MB of laid tiles as it is played, so a long batch must let old ones go.
_compiled = interned(Title._compile, kept=16)


def _class_names(document: Mapping[str, Any]) -> list[str]:
    """The steps and rounds that any of a title's set-ups has."""
    rounds = [each.get("rounds") for each in (document["base"], *document.get("differences", ()))]
    return re.findall(r"(?:Step|Round)::\w+", json.dumps(rounds))


def _missing_parts(setup: Setup) -> list[str]:
    unknown = sorted(setup.unknown - _NOT_NEEDED_TO_PLAY)
    reasons = {gap.section: f" ({gap.file}:{gap.line}: {gap.reason})" for gap in setup.gaps}
    return [f"its {section} section is unknown{reasons.get(section, '')}" for section in unknown]


def _mistakes(data: TitleData, printed: Setup, edited: Setup) -> list[str]:
    """Those of the title's file that its rules module has not put right."""
    from convert18.title.checks import obstacles

    flaws = obstacles(data, printed)
    remaining = set(obstacles(data, edited) if flaws else ())
    found = [str(flaw) for flaw in flaws if flaw in remaining]
    more = len(found) - _MISTAKES_SHOWN
    return found if more <= 0 else [*found[:_MISTAKES_SHOWN], f"and {more} more, which `convert18 validate` lists"]


@lru_cache(maxsize=16)  # Games that arrive one by one in a worker share their title's rulesets.
def _restore_title(document: bytes | str, is_carried: bool = False) -> Title:
    text = document if isinstance(document, str) else zlib.decompress(document)  # Older pickles hold the text.
    return Title(TitleData.from_json(json.loads(text), CARRIED_TITLE), is_carried=is_carried)


class Corpus(Mapping[str, Title]):
    """The titles in a folder, and the bundled ones. Look one up by title, alias or folder name, in any letter case.

    The folder is by default that of the commands: `CONVERT18_CORPUS`, else `generated`. With `generated` come the
    titles that were imported from upstream's URL, wherever that was done.
    """

    def __init__(self, folder: Path | str | Library | None = None) -> None:
        self.library = folder if isinstance(folder, Library) else Places.of(folder).library()
        self._titles: dict[TitleData, Title] = {}

    @classmethod
    def bundled(cls) -> Corpus:
        """The bundled titles alone, whatever has been imported."""
        return cls(Library())

    def load_game(self, record: _GameFile, trust: bool = False, at: int | None = None) -> Game:
        """A game file, parsed or by its path, played to its end or to the action with id `at`."""
        with self._recorded(record, at) as recorded:
            return recorded.load(trust)

    def replay(self, record: _GameFile, trust: bool = False, at: int | None = None) -> Iterator[Game]:
        """One game object: after set-up, and again after each action that counts.

        Every rule and revenue is verified, unless `trust` asks to load as the site does.
        """
        with self._recorded(record, at) as recorded:
            yield from recorded.replay(trust)

    def title_of(self, record: Mapping[str, Any]) -> Title:
        """The title that a parsed game file is played on: the one that it carries, else the one that it names."""
        return self._titles_for(Header.of(record))[0]

    def load_board(self, board: Mapping[str, Any] | PathLike[str] | str) -> Board:
        """A board in the board form, parsed or by its path."""
        from convert18.boards import Board, form

        written = form.read(Path(board)) if isinstance(board, str | PathLike) else board
        with naming(board) if isinstance(board, str | PathLike) else nullcontext():
            form.check(written)
            return Board(self[form.text(written["title"])], written)

    @contextmanager
    def _recorded(self, record: _GameFile, at: int | None) -> Iterator[RecordedGame]:
        from convert18.loading import RecordedGame

        if isinstance(record, str | PathLike):
            parsed = read_unchecked(Path(record))
            with naming(record):
                yield RecordedGame(parsed, self._titles_for, at)
        else:
            yield RecordedGame(record, self._titles_for, at)

    @override
    def __getitem__(self, name: str) -> Title:
        if name not in self.library:
            search = Search.through(self.library, name)
            if not search.found and (suggestion := search.suggestion(self.library)):
                raise UnknownTitle(f"no title is called {name!r:.80}. {suggestion}")
            name = search.found or name
        return self._exactly(name)

    def _titles_for(self, header: Header) -> tuple[Title, Title]:
        """The title that a game is played on, and the one that its name means here."""
        if CARRIED_TITLE not in header.rest:
            return self._exactly(header.title), self._exactly(header.title)
        carried = _restore_title(json.dumps(header.rest[CARRIED_TITLE]), True)
        if carried.name != header.title:
            raise RecordError(f"the game is of {header.title!r:.80}, but its {CARRIED_TITLE} is {carried.name!r:.80}")
        return carried, self._exactly(header.title) if header.title in self.library else carried

    def _exactly(self, name: str) -> Title:
        """For a game file, whose title is never a matter of guessing."""
        data = self.library.load(name)
        return self._titles.get(data) or self._titles.setdefault(data, Title(data))

    @override
    def __contains__(self, name: object) -> bool:
        return name in self.library or (isinstance(name, str) and Search.through(self.library, name).found is not None)

    @override
    def __iter__(self) -> Iterator[str]:
        return iter(self.library)

    @override
    def __len__(self) -> int:
        return len(self.library)
