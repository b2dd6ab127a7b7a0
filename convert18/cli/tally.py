"""What `convert18 simulate` counts of its games, and how it prints that."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from convert18.balance import Balance
from convert18.balance.report import Report
from convert18.batch import GameSummary
from convert18.cli.output import counted, one_line, print_table, say


@dataclass
class Tally:
    """It keeps nothing of a sound game but counts, so that it stays small."""

    failed: int = 0
    balance: Balance = field(default_factory=Balance)
    """Of the games that have a result."""
    end_reasons: Counter[str] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    wins: dict[int, list[int]] = field(default_factory=dict)
    """For each player count, the wins of each seat. A tie is a win for each."""
    dealt_again: Counter[str] = field(default_factory=Counter)
    stuck: list[int] = field(default_factory=list)
    reached_turn_100: list[int] = field(default_factory=list)

    def add(self, seed: int, game: GameSummary) -> None:
        self.end_reasons["stuck" if game.stuck else game.end_reason or "unfinished"] += 1
        self.lengths[game.actions] += 1
        self.dealt_again.update(game.dealt_again)
        if not game.has_result:
            (self.stuck if game.stuck else self.reached_turn_100).append(seed)
            return
        self.balance.add(game.measures)
        scores = [player.score for player in game.scores]
        wins = self.wins.setdefault(len(scores), [0] * len(scores))
        for seat, score in enumerate(scores):
            wins[seat] += score == max(scores)

    def to_dict(self) -> dict[str, Any]:
        games = self.lengths.total()
        actions = sum(length * count for length, count in self.lengths.items())
        lengths = {"min": min(self.lengths), "mean": round(actions / games), "max": max(self.lengths)} if games else {}
        return {
            "failed": self.failed,
            "games": games,
            "end_reasons": dict(self.end_reasons.most_common()),
            "actions": lengths,
            "wins_by_seat": dict(sorted(self.wins.items())),
            "no_result": {"stuck": self.stuck, "turn_100": self.reached_turn_100},
            "dealt_again": dict(self.dealt_again.most_common()),
            "balance": self.balance.to_dict(),
        }


def print_summary(name: str, summary: dict[str, Any]) -> None:
    failed = f", and {summary['failed']:,} that failed" if summary["failed"] else ""
    say(f"{one_line(name)}: {counted(summary['games'], 'game')}{failed}")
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


def print_report(report: Report) -> None:
    say("\n".join(["", *map(one_line, report.notes)]))
    for grid in report.grids():
        say(f"\n{grid.table.heading}. {grid.table.note}" if grid.table.note else f"\n{grid.table.heading}")
        print_table(grid.headings, grid.rows)
