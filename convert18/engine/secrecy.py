"""What players cannot see. A module declares it by calling `hide` at its top, after its variables.

Events and notes are public, so they must not name what is hidden.
A secret that must hold while its round is suspended belongs in a `GameVar` or `GameTable`.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from random import Random
from typing import NamedTuple

from convert18.engine import chance
from convert18.engine.actions import Action
from convert18.engine.entities import Player
from convert18.engine.state import State
from convert18.engine.variables import Variable

__all__ = ["hide"]


class Secret(NamedTuple):
    """The arguments of `hide`."""

    variables: tuple[Variable, ...]
    deal: Callable[[State, Player, Random], None]
    shown: Callable[[State, Player], Mapping[str, object]] | None
    moves: tuple[type[Action], ...]
    when: Callable[[State], bool] | None


_SECRETS: dict[object, Secret] = {}


def hide(
    *variables: Variable,
    deal: Callable[[State, Player, Random], None],
    shown: Callable[[State, Player], Mapping[str, object]] | None = None,
    moves: tuple[type[Action], ...] = (),
    when: Callable[[State], bool] | None = None,
) -> None:
    """Make variables secret. A table's entry is seen by the player who is its key; all else by nobody.

    `deal(game, viewer, random)` sets what the viewer cannot see to something that it might be, and keeps the rest. It
    must not depend on how things really lie: sort the unseen cards before shuffling them.
    `shown(game, viewer)` names what the viewer sees all the same, such as the size of a deck or its top card.
    `moves` are the kinds of action whose details the other players do not learn while the secret holds.
    `when(game)` says whether it holds, for what is revealed later. It is asked once a variable has been set.
    """
    _SECRETS.update(dict.fromkeys(variables, Secret(variables, deal, shown, moves, when)))


def in_force(game: State) -> list[Secret]:
    """The secrets that hold now."""
    stores = (game.game_vars, game.round_vars, game.turn_vars)
    found = {_SECRETS[variable] for store in stores for variable in store if variable in _SECRETS}
    holding = (secret for secret in found if secret.when is None or secret.when(game))
    return sorted(holding, key=lambda secret: secret.variables[0].name)


def dealt_afresh(game: State, viewer: Player, random: Random) -> State:
    """A copy that looks the same to the viewer, in which all that they cannot see is drawn anew."""
    dealt = game.copy()
    dealt.rounds_just_ended = ()
    chance.start(dealt, random.getrandbits(31))
    for secret in in_force(game):
        secret.deal(dealt, viewer, random)
        dealt.waiting = dealt.offered = None
    return dealt
