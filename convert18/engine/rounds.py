"""Rounds: an order of entities, and the steps that each goes through. Like steps, they hold no state."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar, TypeAlias, TypeVar

from typing_extensions import override

from convert18.engine import turns
from convert18.engine.actions import Action, Log, Message, Program
from convert18.engine.entities import Entity
from convert18.engine.state import State
from convert18.engine.step import Step, refuse_if
from convert18.errors import IllegalAction

Kind = TypeVar("Kind", bound=Step)
Opening: TypeAlias = tuple[Step, Entity, type[Action]]

_ASIDES = frozenset({Message, Log, Program})  # No step takes these.


class Round:
    """A round among the players, whose steps move the turn on themselves: an auction or a draft."""

    kind: ClassVar[str] = "other"  # "stock" and "operating" rounds have rules of their own.
    title: ClassVar[str] = "Auction round"
    label: ClassVar[str | None] = None  # Its short name, if it is played once a turn and is no plain "SR" or "OR".

    def __init__(self, steps: Sequence[Step], **options: Any) -> None:
        self.name = ""  # Its key in the rulebook.
        self.options = options
        self.openers: Sequence[Callable[[State], object]] = ()
        self.closers: Sequence[Callable[[State], object]] = ()
        self.followers: Sequence[str] = ()  # The extra rounds that come after it.
        self.is_due: Callable[[State], bool] | None = None  # For an extra round that is not always played.
        self.set_steps(steps)

    def set_steps(self, steps: Sequence[Step]) -> None:
        self.steps = tuple(steps)
        # The steps that can wait, each with whether it has its own test for being active.
        self.holding_steps = tuple(
            (step, type(step).is_active is not Step.is_active)
            for step in steps
            if step.blocks or type(step).waits is not Step.waits
        )
        self.window_steps = tuple(step for step in steps if step.blocks and step.window)
        self._takers: dict[tuple[type[Action], Step | None], tuple[Step, ...]] = {}

    def step(self, kind: type[Kind]) -> Kind:
        """The first step of a class."""
        return next(step for step in self.steps if isinstance(step, kind))

    def participants(self, game: State) -> Sequence[Entity]:
        return game.players[::-1] if self.options.get("reverse_order") else game.players

    def begin(self, game: State) -> None:
        """Play up to the first decision."""

    def advance(self, game: State) -> None:
        game.position = (game.position + 1) % len(game.order)

    def after_action(self, game: State, action: Action) -> None:
        """Follow an action up, once idle steps have been skipped."""
        self.move_on(game)

    def move_on(self, game: State) -> None:
        """If no step waits, play on to the next decision or the end of the round."""

    def abandon_turn(self, game: State) -> None:
        """End the turn of an entity that is leaving the game."""

    def after_closure(self, game: State) -> None:
        """Move on from an entity that another's closure has left with nothing to do."""

    def is_over(self, game: State) -> bool:
        return turns.waiting_step(game) is None

    def process(self, game: State, action: Action) -> None:
        if type(action) not in _ASIDES:
            step = self.taker(game, action)
            rules, kind = game.rules, action.offered_as
            if kind in rules.objections:
                refuse_if(_objection(game, action))
            game.waiting = None
            step.perform(game, action)
            if kind in rules.action_listeners:
                for listener in rules.action_listeners[kind]:
                    listener(game, action)
        elif game.waiting and not game.round_untouched and turns.before_skipping not in game.rules.customised:
            return
        game.round_untouched = False
        if turns.before_skipping in game.rules.customised:
            game.waiting = None
            turns.before_skipping(game, action)
        turns.skip_idle_steps(game)
        self.after_action(game, action)

    def taker(self, game: State, action: Action) -> Step:
        """The first step that offers an action. None after the waiting one is asked."""
        step = self.step_offering(game, action.entity, action.offered_as)
        if step is None:
            raise IllegalAction(_why_not_offered(game, action, turns.waiting_step(game)))
        return step

    def step_offering(self, game: State, entity: Entity, kind: type[Action]) -> Step | None:
        waiting = game.waiting or turns.waiting_step(game)
        offered = game.offered
        for step in self._takers.get((kind, waiting)) or self._find_takers(kind, waiting):
            if offered and step is waiting and offered[0] is step and offered[1] is entity and kind in offered[2]:
                return step
            if step.is_active(game) and kind in step.offers(game, entity):
                return step
        return None

    def _find_takers(self, kind: type[Action], waiting: Step | None) -> tuple[Step, ...]:
        asked = self.steps[: self.steps.index(waiting) + 1] if waiting else self.steps
        return self._takers.setdefault((kind, waiting), tuple(step for step in asked if step.could_offer(kind)))

    def openings(self, game: State) -> Iterator[Opening]:
        """Each kind of action that someone may take, with the step that would take it."""
        waiting = turns.waiting_step(game)
        taken: set[tuple[Entity, type[Action]]] = set()
        for step in self.steps:
            if step.is_active(game):
                for entity in step.candidates(game):
                    for kind in step.offers(game, entity):
                        if (entity, kind) not in taken:
                            taken.add((entity, kind))
                            yield step, entity, kind
            if step is waiting:
                return

    def awaited_openings(self, game: State) -> Iterator[Opening]:
        """Those of `openings` that the waiting step would take."""
        if (waiting := turns.waiting_step(game)) is None or not waiting.is_active(game):
            return
        for entity in dict.fromkeys(waiting.candidates(game)):
            for kind in dict.fromkeys(waiting.offers(game, entity)):
                for step in self._takers.get((kind, waiting)) or self._find_takers(kind, waiting):
                    if step is waiting:
                        yield step, entity, kind
                    elif step.is_active(game) and kind in step.offers(game, entity):
                        break

    def moves(self, game: State) -> Iterator[Action]:
        """Every distinct choice, for every entity that may act."""
        for step, entity, kind in self.openings(game):
            yield from allowed(game, kind, step.choices(game, entity, kind))


class TurnRound(Round):
    """Each participant has one turn, in which it goes through the steps."""

    @override
    def begin(self, game: State) -> None:
        turns.skip_idle_steps(game)
        self.move_on(game)

    @override
    def move_on(self, game: State) -> None:
        while game.order and turns.waiting_step(game) is None:
            self.after_turn(game)
            if not turns.later(game):
                return
            turns.advance(game)
            turns.begin_turn(game)
            turns.skip_idle_steps(game)

    def after_turn(self, game: State) -> None:
        """When a participant has been through all the steps."""


class CirclingRound(Round):
    """The players take turns, round and round, until it `is_over`. Usually that is when all have passed."""

    @override
    def participants(self, game: State) -> Sequence[Entity]:
        return [player for player in game.players if player not in game.bankrupt]

    @override
    def begin(self, game: State) -> None:
        turns.skip_idle_steps(game)
        self.move_on(game)

    @override
    def move_on(self, game: State) -> None:
        while turns.waiting_step(game) is None and not self.is_over(game):
            turns.advance(game)
            turns.begin_turn(game)
            turns.skip_idle_steps(game)

    @override
    def is_over(self, game: State) -> bool:
        return turns.everyone_passed(game)


def allowed(game: State, kind: type[Action], choices: Iterable[Action]) -> Iterable[Action]:
    """The choices of one kind that the rulebook does not forbid."""
    return (each for each in choices if not _objection(game, each)) if kind in game.rules.objections else choices


def _objection(game: State, action: Action) -> str | None:
    reasons = (objection(game, action) for objection in game.rules.objections[action.offered_as])
    return next(filter(None, reasons), None)


def _why_not_offered(game: State, action: Action, waiting: Step | None) -> str:
    actor = waiting.actor(game) if waiting else None
    if waiting is None or actor is None:
        return "nothing can be done now"
    if actor is not action.entity:
        return f"the game is waiting for {actor} to {waiting.task}"
    if reason := waiting.why_not_offered(game, action):
        return reason
    offered = " or ".join(dict.fromkeys(kind.type.replace("_", " ") for kind in waiting.offers(game, actor)))
    return f"{actor} is to {waiting.task}, and can only {offered}"


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Older rules modules find the standard rounds here."""
        if name in ("OperatingRound", "StockRound"):
            return getattr(import_module("convert18.kit"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
