"""Playing whole games from the legal actions, the same for the same seed."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from functools import partial
from random import Random
from typing import NamedTuple

from convert18.corpus import Title
from convert18.engine.quirks.faults import SITE_FAULT
from convert18.errors import TitleError
from convert18.game import Game, abandon, take_in_place
from convert18.garbage import seldom_collecting
from convert18.playout import MAX_ACTIONS, chosen_without_trace
from convert18.simulation.heuristic import HeuristicPlayer
from convert18.simulation.loading import loading_fault
from convert18.simulation.match import Match, PlayerFunction
from convert18.simulation.player import BuiltInPlayer, move
from convert18.simulation.tournaments import Standing, Tournament, tournament

__all__ = ["BuiltInPlayer", "HeuristicPlayer", "Standing", "Tournament", "simulate", "tournament"]

_OPTION_CHANCE = 0.3
_MOST_DEALS = 50
_MOST_SURPRISES = 3  # Games that fail to load for no known cause. More would only show that the rules module is wrong.


class Discard(NamedTuple):
    """A game that was dealt again."""

    seed: int
    cause: str
    is_known: bool
    """Whether the rules said so themselves, as a fault of the site."""


class Deal(NamedTuple):
    game: Game
    discards: tuple[Discard, ...]
    is_stuck: bool


def simulate(
    title: Title,
    seed: int = 1,
    players: int | None = None,
    optional_rules: Iterable[str] | None = None,
    player: PlayerFunction | Sequence[PlayerFunction] | None = None,
) -> Game:
    """Play a game to its end. A player count or optional rules that are not given are drawn from the seed.

    `player` is one for each seat, or a single one that chooses for the whole table, sees all and needs no consent.
    A game that cannot go on is ended by hand, with a warning that says why. One that 18xx.games could not play or
    load is dealt again, from a seed that follows from this one.
    """
    return deal(title, seed, players, optional_rules, player).game


def deal(
    title: Title,
    seed: int,
    players: int | None,
    optional_rules: Iterable[str] | None,
    player: PlayerFunction | Sequence[PlayerFunction] | None,
) -> Deal:
    """`simulate`, with what became of the earlier deals."""
    if isinstance(player, Sequence):
        if players not in (None, len(player)):
            raise TitleError(f"give one player for each seat: there are {players} seats, and {len(player)} were given")
        players = len(player)
    table, random = _table(title, seed, players, optional_rules), Random(f"deal {seed}")
    discards: list[Discard] = []
    while True:
        is_last = len(discards) + 1 >= _MOST_DEALS or sum(not each.is_known for each in discards) >= _MOST_SURPRISES
        game = title.new_game(*table, seed)
        with nullcontext() if player else seldom_collecting():
            stuck = _play(game, _stepper(player, seed), stop_at_site_fault=not is_last)
            known = SITE_FAULT[game.state]
            surprise = None if known else loading_fault(game)
        if surprise:
            game.warnings.append(f"the game does not load as 18xx.games loads it: {surprise}")
        if is_last or not (known or surprise):
            return Deal(game, tuple(discards), stuck)
        discards.append(Discard(seed, f"18xx.games fails: {known}" if known else game.warnings[-1], bool(known)))
        seed = random.randrange(2**31)


def _play(game: Game, step: Callable[[Game], bool], *, stop_at_site_fault: bool) -> bool:
    """Returns whether the game got stuck."""
    for _ in range(MAX_ACTIONS):
        if game.finished or (stop_at_site_fault and SITE_FAULT[game.state]):
            return False
        if not step(game):
            break
    if is_stuck := not game.finished:
        abandon(game)
    return is_stuck


def _stepper(player: PlayerFunction | Sequence[PlayerFunction] | None, seed: int) -> Callable[[Game], bool]:
    """What takes one action in a game, and says whether there was one."""
    if player is None:
        return partial(_built_in_step, BuiltInPlayer(seed).random)
    return partial(_step, Match(player, seed) if isinstance(player, Sequence) else player)


def _step(choose: PlayerFunction, game: Game) -> bool:
    if (action := choose(game)) is not None:
        game.apply(action)
    return action is not None


def _built_in_step(random: Random, game: Game) -> bool:
    """The same as `_step` with a `BuiltInPlayer`. That keeps no copy of the game, so the game can change in place."""
    if (action := chosen_without_trace(game.state, move, random)) is not None:
        take_in_place(game, action)
    return action is not None


def _with_required_choices(title: Title, players: int, rules: list[str], random: Random) -> list[str]:
    """Rules that exclude each other and have a default, such as a title's maps, are a choice of exactly one."""
    for group in title.data.meta.mutex_rules:
        members = [rule for rule in title.data.optional_rules if rule.sym in group]
        suitable = [rule.sym for rule in members if rule.players is None or players in rule.players]
        if suitable and any(rule.default for rule in members):
            rules = [*(rule for rule in rules if rule not in group), random.choice(suitable)]
    return rules


def _table(title: Title, seed: int, players: int | None, optional_rules: Iterable[str] | None) -> tuple[int, list[str]]:
    """Draw what was left open until the title allows the combination."""
    random, given = Random(f"table {seed}"), None if optional_rules is None else list(optional_rules)
    for _ in range(200):
        count = random.choice(title.data.player_counts) if players is None else players
        rules = given
        if rules is None:
            rules = [rule.sym for rule in title.data.optional_rules if random.random() < _OPTION_CHANCE]
            rules = _with_required_choices(title, count, rules, random)
        if any(len(set(group).intersection(rules)) > 1 for group in title.data.meta.mutex_rules) and given is None:
            continue
        try:
            if len(title.setup(count, rules).optional_rules) == len(rules) or players is not None:
                return count, rules
        except TitleError:
            continue
    return title.setup(players, given or ()).players, given or []
