"""`convert18 simulate`."""

from collections import Counter
from dataclasses import dataclass, field
from glob import escape
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from convert18.cli.batches import Batch
from convert18.cli.options import (
    DEFAULT_CORPUS,
    CorpusOption,
    JobsOption,
    JsonOption,
    PlayersOption,
    RulesOption,
    SchedulerOption,
    TitleArgument,
)
from convert18.cli.output import counted, print_json, say, tell
from convert18.files import spare_inputs

if TYPE_CHECKING:
    from convert18.batch import GameSummary


def simulate(
    name: TitleArgument,
    games: Annotated[int, typer.Option(min=1, metavar="N", help="How many games to play.")] = 1,
    seed: Annotated[int, typer.Option(min=0, metavar="S", help="The first game's seed; the next has S + 1.")] = 1,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Where to write the game files.")] = None,
    players: PlayersOption = None,
    rules: RulesOption = None,
    no_rules: Annotated[bool, typer.Option("--no-rules", help="Play with no optional rule.")] = False,
    player: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FILE.py:FUNCTION",
            help="Your own player, from a file or as MODULE:FUNCTION; or builtin. Repeat it for each seat.",
        ),
    ] = None,
    corpus: CorpusOption = DEFAULT_CORPUS,
    as_json: JsonOption = False,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
) -> None:
    """Play whole games with the built-in player or your own.

    Without --players, each game draws its player count from its seed. So it does with its optional rules, without
    --rule or --no-rules.
    """
    from convert18.batch import simulate_games
    from convert18.batch.named_player import OWN_PLAYERS, NamedPlayer
    from convert18.corpus import Corpus

    if rules and no_rules:
        raise typer.BadParameter("give --rule or --no-rules, not both")
    named = player or []
    if len(named) > 1:
        if players not in (None, len(named)):
            raise typer.BadParameter(f"give it once, or once for each of the {players} seats", param_hint="--player")
        players = len(named)
    titles = Corpus(corpus)
    title = titles[name]
    title.ruleset(players, rules or ())  # what would fail every game is said once
    for warning in title.doubts:
        tell(f"warning: {warning}")
    seated = [each if each in OWN_PLAYERS else NamedPlayer.find(each) for each in named]
    if out is not None:
        own_code = [Path(each.rpartition(":")[0]) for each in named if each not in OWN_PLAYERS]
        spare_inputs(out.glob(f"{escape(Path(title.data.folder).name)}-*.json"), [*titles.library.files(), *own_code])

    batch, tally = Batch("Simulating", games, jobs, scheduler), Tally()
    with batch.executor() as executor:
        outcomes = simulate_games(
            name,
            range(seed, seed + games),
            out=out,
            corpus=batch.shared(corpus),
            players=players,
            optional_rules=[] if no_rules else rules,
            player=seated[0] if len(seated) == 1 else seated or None,
            executor=executor,
        )
        for outcome in batch.watch(outcomes):
            if outcome.value is None:
                continue
            tally.add(outcome.item, outcome.value)
            for warning in outcome.value.warnings:
                if warning not in title.doubts:
                    tell(f"warning: seed {outcome.item}: {warning}")
    summary = {"title": title.name, "failed": batch.failures, **tally.to_dict()}
    if as_json:
        print_json(summary)
    else:
        _print_summary(summary)
    if out is not None and summary["games"]:
        tell(f"Wrote {counted(summary['games'], 'game file')} to {out}")
    raise typer.Exit(1) if tally.stuck else batch.exit()


@dataclass
class Tally:
    """It keeps nothing of a sound game but counts, so that it stays small."""

    end_reasons: Counter[str] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    wins: dict[int, list[int]] = field(default_factory=dict)
    """For each player count, the wins of each seat. A tie is a win for each."""
    dealt_again: Counter[str] = field(default_factory=Counter)
    stuck: list[int] = field(default_factory=list)
    reached_turn_100: list[int] = field(default_factory=list)

    def add(self, seed: int, game: "GameSummary") -> None:
        self.end_reasons["stuck" if game.stuck else game.end_reason or "unfinished"] += 1
        self.lengths[game.actions] += 1
        self.dealt_again.update(game.dealt_again)
        if not game.has_result:
            (self.stuck if game.stuck else self.reached_turn_100).append(seed)
            return
        scores = [player.score for player in game.scores]
        wins = self.wins.setdefault(len(scores), [0] * len(scores))
        for seat, score in enumerate(scores):
            wins[seat] += score == max(scores)

    def to_dict(self) -> dict[str, Any]:
        games = self.lengths.total()
        actions = sum(length * count for length, count in self.lengths.items())
        lengths = {"min": min(self.lengths), "mean": round(actions / games), "max": max(self.lengths)} if games else {}
        return {
            "games": games,
            "end_reasons": dict(self.end_reasons.most_common()),
            "actions": lengths,
            "wins_by_seat": dict(sorted(self.wins.items())),
            "no_result": {"stuck": self.stuck, "turn_100": self.reached_turn_100},
            "dealt_again": dict(self.dealt_again.most_common()),
        }


def _print_summary(summary: dict[str, Any]) -> None:
    failed = f", and {summary['failed']:,} that failed" if summary["failed"] else ""
    say(f"{summary['title']}: {counted(summary['games'], 'game')}{failed}")
    if not summary["games"]:
        return
    say(f"End reasons: {', '.join(f'{reason} {count}' for reason, count in summary['end_reasons'].items())}")
    say("Length: {min} to {max} actions, {mean} on average".format(**summary["actions"]))
    for players, wins in summary["wins_by_seat"].items():
        say(f"Wins by seat, {players} players: {' '.join(map(str, wins))}")
    for key, cause in (("stuck", "stuck"), ("turn_100", "reached turn 100")):
        if seeds := summary["no_result"][key]:
            say(f"No result, {cause}: seed{'s' * (len(seeds) > 1)} {', '.join(map(str, seeds))}")
    for cause, count in summary["dealt_again"].items():
        say(f"Dealt again, {counted(count, 'game')}: {cause}")
