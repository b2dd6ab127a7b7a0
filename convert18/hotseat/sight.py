"""The game as one seat sees it. A title keeps its secrets in variables, which are read here from `position(player)`."""

from __future__ import annotations

import pkgutil
from collections.abc import Iterator
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from convert18 import engine
from convert18.engine import journal, money, narration, secrecy
from convert18.engine.actions import Action, Bid
from convert18.engine.entities import Company, Entity, Operator, Player
from convert18.engine.play.auction import LOTS, StandingBid
from convert18.engine.state import State
from convert18.errors import IllegalAction
from convert18.game import Game

_ENGINE_PARTS = frozenset(module.name for module in pkgutil.iter_modules(engine.__path__))
_OF_INTEREST = frozenset({money.DEBT.name, money.PENALTY.name})  # The engine's other variables are its bookkeeping.
_TRIAL_DEALS = 3


class Variable(NamedTuple):
    """One of a title's own variables, in words."""

    label: str
    text: str
    is_simple: bool


class Sight:
    def __init__(self, game: Game, viewer: Player) -> None:
        self.viewer = viewer
        self.state: State = game.state.scratch()
        self._game = game
        self._parties = {narration.party(entity): entity for entity in self.state.owner}

    def money(self, amount: int) -> str:
        return money.as_text(self.state, amount)

    @cached_property
    def position(self) -> dict[str, Any]:
        return self._game.position(self.viewer)

    @cached_property
    def bids(self) -> list[StandingBid]:
        """Those that stand, in whatever kind of auction."""
        return [
            StandingBid(self._parties[bid["bidder"]], self._parties[bid["lot"]], bid["price"])
            for value in self.position["variables"].values()
            if _holds_bids(value)
            for bid in value
            if bid["bidder"] in self._parties and bid["lot"] in self._parties
        ]

    @property
    def lots(self) -> list[Entity]:
        """What is in the auction, or may be or has been bid for."""
        unsold = [self._parties[lot] for lot in self.position["variables"].get(LOTS.name, ())]
        open_to_bids = [move.company for move in self._game.legal_actions(self.viewer) if isinstance(move, Bid)]
        return list(dict.fromkeys([*unsold, *filter(None, open_to_bids), *(bid.lot for bid in self.bids)]))

    def figures_of(self, entity: Entity) -> dict[str, str]:
        """Those that the title has worded for players, by heading."""
        return dict(self.position["figures"].get(narration.party(entity), {}))

    def variables(self) -> Iterator[Variable]:
        """What the title keeps, less what its figures tell of already."""
        topics = {heading.partition(" ")[0] for each in self.position["figures"].values() for heading in each}
        for name, value in self.position["variables"].items():
            is_bookkeeping = name.partition(".")[0] in _ENGINE_PARTS and name not in _OF_INTEREST
            if is_bookkeeping or _label(name).partition(" ")[0] in topics or _holds_bids(value):
                continue
            if isinstance(value, dict):
                value = {key: each for key, each in value.items() if self._is_in_play(key)}
            if text := self._in_words(value):
                yield Variable(_label(name), text, _is_simple(value))

    def _is_in_play(self, party: str) -> bool:
        entity = self._parties.get(party)
        return not isinstance(entity, Operator | Company) or bool(self.state.owner[entity])

    def _in_words(self, value: Any) -> str:
        match value:
            case dict():
                separator = "; " if any(isinstance(each, list | dict) for each in value.values()) else ", "
                entries = ((self._in_words(key), self._in_words(each)) for key, each in value.items())
                return separator.join(f"{key} {each}" for key, each in entries if each)
            case list():
                separator = "; " if any(isinstance(each, list | dict) for each in value) else ", "
                return separator.join(filter(None, map(self._in_words, value)))
            case bool():
                return "yes" if value else "no"
            case str() if value in self._parties:
                entity = self._parties[value]
                return entity.id if isinstance(entity, Company) else str(entity)
        return "" if value is None else str(value)

    def after(self, action: Action) -> State | None:
        """The state once an action is taken, before play moves on. None where chance or a secret has a say in it."""
        outcomes = []
        for seed in range(_TRIAL_DEALS if secrecy.in_force(self.state) else 1):
            trial = secrecy.dealt_afresh(self.state, self.viewer, Random(seed))
            luck = trial.random
            try:
                trial.round.taker(trial, action).perform(trial, action)
                for listener in trial.rules.action_listeners.get(action.offered_as, ()):
                    listener(trial, action)
            except IllegalAction:
                return None
            if trial.random != luck:
                return None
            journal.close_chapter(trial)
            outcomes.append(trial)
        return outcomes[0] if len({tuple(self.news(each)) for each in outcomes}) == 1 else None

    def news(self, later: State) -> list[str]:
        return journal.lines(later, self.state.journal)


def _holds_bids(value: Any) -> bool:
    return isinstance(value, list) and all(
        isinstance(each, dict) and each.keys() >= set(StandingBid._fields) for each in value
    )


def _is_simple(value: Any) -> bool:
    """Whether it is more than a flag, and no more than a list for each key."""
    entries = value.values() if isinstance(value, dict) else [value]
    items = [item for entry in entries for item in (entry if isinstance(entry, list) else [entry])]
    return not any(isinstance(item, list | dict | bool) for item in items)


def _label(name: str) -> str:
    """Such as "Exchange tokens left" for `g_1822.exchange_tokens.left`."""
    module, variable = (part.split("_") for part in name.split(".")[-2:])
    says_enough = module[0] == "g" or not set(module).isdisjoint(variable)
    return " ".join(variable if says_enough else [*module, *variable]).capitalize()
