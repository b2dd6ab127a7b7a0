"""Playing whole games from the legal actions, the same for the same seed."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from random import Random

from convert18.corpus import Title
from convert18.engine.quirks.faults import SITE_FAULT
from convert18.errors import TitleError
from convert18.game import Game
from convert18.playout import MAX_ACTIONS, abandon
from convert18.simulation.match import Match, PlayerFunction
from convert18.simulation.player import BuiltInPlayer

__all__ = ["BuiltInPlayer", "simulate"]

_OPTION_CHANCE = 0.3
_MOST_DEALS = 50


def simulate(
    title: Title,
    seed: int = 1,
    players: int | None = None,
    optional_rules: Iterable[str] | None = None,
    player: PlayerFunction | Sequence[PlayerFunction] | None = None,
) -> Game:
    """Play a game to its end. A player count or optional rules that are not given are drawn from the seed.

    `player` is one for each seat, or a single one that chooses for the whole table, sees all and needs no consent.
    A game that cannot go on is ended by hand, with a warning that says why. One in which 18xx.games would crash or be
    stuck is dealt again, from a seed that follows from this one.
    """
    if isinstance(player, Sequence):
        if players not in (None, len(player)):
            raise TitleError(f"give one player for each seat: there are {players} seats, and {len(player)} were given")
        players = len(player)
    table, random = _table(title, seed, players, optional_rules), Random(f"deal {seed}")
    for _ in range(_MOST_DEALS):
        game = _played(title.new_game(*table, seed), _chooser(player, seed), stop_at_site_fault=True)
        if not SITE_FAULT[game.state]:
            return game
        seed = random.randrange(2**31)
    return _played(game, _chooser(player, seed), stop_at_site_fault=False)


def _chooser(player: PlayerFunction | Sequence[PlayerFunction] | None, seed: int) -> PlayerFunction:
    return Match(player, seed) if isinstance(player, Sequence) else player or BuiltInPlayer(seed)


def _played(game: Game, choose: PlayerFunction, *, stop_at_site_fault: bool) -> Game:
    for _ in range(MAX_ACTIONS):
        if game.finished or (stop_at_site_fault and SITE_FAULT[game.state]):
            return game
        action = choose(game)
        if action is None:
            return abandon(game, f"no action was found for {game.acting}")
        game.apply(action)
    return game if game.finished else abandon(game, f"it was not over after {MAX_ACTIONS} actions")


def _table(title: Title, seed: int, players: int | None, optional_rules: Iterable[str] | None) -> tuple[int, list[str]]:
    """Draw what was left open until the title allows the combination."""
    random, given = Random(f"table {seed}"), None if optional_rules is None else list(optional_rules)
    for _ in range(200):
        count = random.choice(title.data.player_counts) if players is None else players
        rules = given
        if rules is None:
            rules = [rule.sym for rule in title.data.optional_rules if random.random() < _OPTION_CHANCE]
        if any(len(set(group).intersection(rules)) > 1 for group in title.data.meta.mutex_rules) and given is None:
            continue
        try:
            if len(title.setup(count, rules).optional_rules) == len(rules) or players is not None:
                return count, rules
        except TitleError:
            continue
    return title.setup(players, given or ()).players, given or []
