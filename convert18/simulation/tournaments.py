"""Many games between the same players, with the seats rotated."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from copy import deepcopy
from functools import partial
from random import Random
from statistics import fmean
from typing import NamedTuple

from convert18 import intervals
from convert18.corpus import Title
from convert18.errors import Convert18Error
from convert18.simulation.match import PlayerFunction


class Standing(NamedTuple):
    name: str
    games: int
    wins: float
    """A tie is shared."""
    win_rate: float
    interval: tuple[float, float]
    """Wilson's 95% interval for the win rate."""
    mean_score: float


class Tournament(NamedTuple):
    standings: tuple[Standing, ...]
    """In the order in which the players were given."""
    warnings: tuple[str, ...]
    """Such as that a game had to be ended by hand, and was scored as it stood."""


def tournament(
    title: Title,
    players: Sequence[PlayerFunction] | Mapping[str, PlayerFunction],
    games: int,
    seed: int = 1,
    optional_rules: Iterable[str] = (),
    executor: Executor | None = None,
) -> Tournament:
    """Play `games` games, with the seeds from `seed` on. After each, every player moves on by one seat.

    Each game has its own copy of each player, whose `random`, if it has one, is seeded afresh. So the games differ, and
    the result is the same on any executor.
    """
    entrants = list(players.values() if isinstance(players, Mapping) else players)
    names = list(players) if isinstance(players, Mapping) else [_name(player) for player in players]
    rules = list(optional_rules)
    title.ruleset(len(entrants), rules)  # What would fail every game is said once.
    if games < 1 or games % len(entrants):
        raise Convert18Error(f"{games} games cannot give each of {len(entrants)} players every seat equally often")
    if kind := next((each for each in entrants if isinstance(each, type)), None):
        raise Convert18Error(f"give a player such as {_name(kind)}(), and not its class")
    play = partial(_play, title, entrants, rules)
    played = list((executor.map if executor else map)(play, range(seed, seed + games)))
    standings = (_standing(name, [scores for scores, _ in played], index) for index, name in enumerate(names))
    return Tournament(tuple(standings), tuple(warning for _, warnings in played for warning in warnings))


def _name(player: object) -> str:
    return getattr(player, "__name__", type(player).__name__)


def _play(title: Title, entrants: list[PlayerFunction], rules: list[str], seed: int) -> tuple[list[int], list[str]]:
    """Each entrant's score, and the game's warnings."""
    from convert18.simulation import simulate

    count = len(entrants)
    seated = [_afresh(entrants[(seat - seed) % count], f"{seed} {seat}") for seat in range(count)]
    game = simulate(title, seed, count, rules, seated)
    result = game.result()
    scores = [result.get(game.players[(index + seed) % count].id, 0) for index in range(count)]
    return scores, [f"seed {seed}: {warning}" for warning in game.warnings]


def _afresh(player: PlayerFunction, seed: str) -> PlayerFunction:
    twin = deepcopy(player)
    if isinstance(random := getattr(twin, "random", None), Random):
        random.seed(seed)
    return twin


def _standing(name: str, games: list[list[int]], index: int) -> Standing:
    wins = sum(1 / scores.count(max(scores)) for scores in games if scores[index] == max(scores))
    mean_score = fmean(scores[index] for scores in games)
    return Standing(name, len(games), wins, wins / len(games), intervals.of_share(wins, len(games)), mean_score)
