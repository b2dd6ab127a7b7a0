"""Replays and simulates many games."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from convert18.batch.corpora import CorpusHandle
from convert18.batch.runner import Outcome, naming, run_batch
from convert18.corpus import Title
from convert18.errors import Convert18Error, RecordError
from convert18.files import write_atomically
from convert18.game import Game
from convert18.records import counted_actions, dumps
from convert18.records.files import read_unchecked

if TYPE_CHECKING:
    from convert18.balance.measures import Key
    from convert18.study.spreadsheets import Table

_Player = Callable[[Game], Any] | str


@dataclass(frozen=True)
class Score:
    id: str
    name: str
    score: int


@dataclass(frozen=True)
class GameSummary:
    title: str
    finished: bool
    end_reason: str | None
    actions: int
    """How many actions the game file holds."""
    scores: tuple[Score, ...]
    """In the order of the seats. For an unfinished game, the scores if it ended now."""
    warnings: tuple[str, ...]
    file: str | None = None
    rows: tuple[dict[str, Any], ...] = ()
    """If asked for: those of one of the tables of `convert18.study`."""
    missed: tuple[dict[str, Any], ...] = ()
    """If asked for: the rows of the runs that earned less than the best."""
    dealt_again: tuple[str, ...] = ()
    """For a simulated game, why each earlier deal was discarded."""
    stuck: bool = False
    """Whether it was simulated, could not go on, and was ended by hand."""
    measures: "Mapping[Key, float]" = field(default_factory=dict, repr=False)
    """If asked for: what a `convert18.balance.Balance` counts of the game."""

    @property
    def has_result(self) -> bool:
        """Whether it has a winner: it is over, and was neither stuck nor abandoned at turn 100."""
        return self.finished and not self.stuck and self.end_reason != "dnf"


def replay_games(
    files: Iterable[Path],
    *,
    corpus: Path | str | None = None,
    trust: bool = False,
    executor: Executor | None = None,
    rows: bool | str = False,
    missed: bool = False,
) -> Iterator[Outcome[Path, GameSummary]]:
    """Replay and verify game files. `rows` names a table to make of each; True is the table of rounds."""
    table = "rounds" if rows is True else rows or None
    if table and table not in _tables():
        raise Convert18Error(f"there is no table {table!r}; the tables are {', '.join(_tables())}")
    return run_batch(partial(_replay, CorpusHandle.of(corpus), trust, table, missed), files, executor)


def simulate_games(
    title: str | Title,
    seeds: Iterable[int],
    *,
    out: Path | None = None,
    corpus: Path | str | None = None,
    players: int | None = None,
    optional_rules: Sequence[str] | None = None,
    player: _Player | Sequence[_Player] | None = None,
    executor: Executor | None = None,
    measured: bool = False,
) -> Iterator[Outcome[int, GameSummary]]:
    """Play a game for each seed, and write it to `out/<folder>-<seed>.json`. What is None is drawn from the seed.

    A player may be the name of one of convert18's own, which is then seeded anew for each game.
    """
    choices = {"players": players, "optional_rules": optional_rules, "player": player}
    play = partial(_simulate, CorpusHandle.of(corpus), title, choices, out, measured)
    for outcome in run_batch(play, seeds, executor):
        if outcome.value is None:
            yield Outcome(outcome.item, error=outcome.error)
            continue
        summary, text = outcome.value
        if summary.file is not None:
            write_atomically(Path(summary.file), text)
        yield Outcome(outcome.item, summary)


def _tables() -> Mapping[str, "Table"]:
    from convert18.study.spreadsheets import TABLES  # Most replays make no table.

    return TABLES


def _replay(corpus: CorpusHandle, trust: bool, table: str | None, with_missed: bool, file: Path) -> GameSummary:
    record = read_unchecked(file)
    with naming(file):
        if table:
            positions = corpus.open().replay(record, trust=trust)
            game = next(positions)  # The replay goes on in this object.
            rows = tuple(_tables()[table].rows(chain([game], positions), str(file)))
        else:
            game, rows = corpus.open().load_game(record, trust=trust), ()
        if all(action["type"] == "message" for action in counted_actions(record)):
            raise RecordError("the game has no actions, so there is nothing to verify")
        missed: tuple[dict[str, Any], ...] = ()
        if with_missed:
            runs = (
                rows
                if table == "runs"
                else _tables()["runs"].rows(corpus.open().replay(record, trust=trust), str(file))
            )
            missed = tuple(run for run in runs if run["missed"])
    return replace(_summary(game, record, file), rows=rows, missed=missed)


def _simulate(
    corpus: CorpusHandle, name: str | Title, choices: dict[str, Any], out: Path | None, measured: bool, seed: int
) -> tuple[GameSummary, str]:
    from convert18.balance.measures import measure
    from convert18.batch.named_player import at_seat
    from convert18.simulation import deal

    if isinstance(player := choices["player"], str):
        choices = {**choices, "player": at_seat(player, seed, 0)}
    elif isinstance(player, Sequence):
        choices = {**choices, "player": [at_seat(each, seed, seat) for seat, each in enumerate(player)]}
    title = corpus.open()[name] if isinstance(name, str) else name
    with naming(f"seed {seed}"):
        game, discards, stuck = deal(title, seed, **choices)
    record = game.record()
    file = None if out is None else out / f"{Path(title.data.folder).name}-{seed}.json"
    summary = replace(_summary(game, record, file), dealt_again=tuple(each.cause for each in discards), stuck=stuck)
    if measured:
        summary = replace(summary, measures=measure(game))
    return summary, "" if file is None else dumps(record)


def _summary(game: Game, record: dict[str, Any], file: Path | None) -> GameSummary:
    result = game.result()
    return GameSummary(
        title=record["title"],
        finished=game.finished,
        end_reason=game.end_reason,
        actions=len(record.get("actions") or ()),
        scores=tuple(
            Score(player.id, player.name, result[player.id]) for player in game.players if player.id in result
        ),
        warnings=tuple(game.warnings),
        file=None if file is None else str(file),
    )
