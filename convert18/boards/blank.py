"""The empty board: a title as its set-up leaves it, but with nothing drawn by chance, placed or owned."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import Any

from convert18.engine.entities import Entity, Player
from convert18.engine.notation.plain import plain
from convert18.engine.play import opening
from convert18.engine.ruleset import Ruleset
from convert18.engine.state import State

# Set-ups to compare. Whatever any of them changes differently is taken to be a matter of chance.
_DEALS = 32
_TABLES = ("laid", "neighbors", "icons", "borders", "future_labels", "markers", "abilities", "terms", "charter")


@lru_cache(maxsize=16)
def blank(rules: Ruleset, /) -> State:
    """Copy it; never change it."""
    players = [Player(number) for number in range(1, rules.setup.players + 1)]
    seeds = Random(0).sample(range(2**31), _DEALS)
    first, printed = opening.new_game(rules, players, seeds[0]), rules.printed
    game = first.copy()
    if first.random != seeds[0]:
        deals = [first, *(opening.new_game(rules, players, seed) for seed in seeds[1:])]
        for name in (*_TABLES, "game_vars", "train_models"):
            _undo_chance(name, game, deals)
        game.closed = frozenset.intersection(*(deal.closed for deal in deals))
        game.companies = tuple(dict.fromkeys((*printed.companies, *game.companies)))
        game.corporations = tuple(dict.fromkeys((*printed.corporations, *game.corporations)))
    game.slots = {city: (None,) * city.printed.slots for laid in game.laid.values() for city in laid.cities}
    game.placed, game.reserved, game.round_vars, game.turn_vars = {}, {}, {}, {}
    game.owner |= dict.fromkeys(game.terms)
    game.privates, game.trains = dict.fromkeys(game.privates, ()), dict.fromkeys(game.trains, ())
    game.reaches = game.over_train_limit = None
    return game


def _undo_chance(name: str, game: State, deals: Sequence[State]) -> None:
    """Put back as printed each entry of a table that is not the same in all deals."""
    table, printed = getattr(game, name), getattr(game.rules.printed, name)
    for key in {*table, *printed}:
        is_made_anew = isinstance(key, Entity) and key not in deals[-1].owner  # No other deal knows it.
        if not is_made_anew and not _is_constant([(getattr(deal, name).get(key), deal) for deal in deals]):
            if key in printed:
                table[key] = printed[key]
            else:
                del table[key]


def _is_constant(values: Sequence[tuple[Any, State]]) -> bool:
    (first, its_deal), *others = values
    return all(value == first or plain(value, deal) == plain(first, its_deal) for value, deal in others)
