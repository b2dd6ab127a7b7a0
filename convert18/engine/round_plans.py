"""How a rulebook's rounds come about: from the title's file or its module, and then by edits."""

from __future__ import annotations

import copy
from collections.abc import Callable, Mapping
from typing import Any, Self, TypeAlias

from convert18.engine.entities import Entity
from convert18.engine.play.operating_round import OperatingRound
from convert18.engine.play.standard_steps import STANDARD_STEPS
from convert18.engine.rounds import Round
from convert18.engine.state import State
from convert18.engine.step import Step
from convert18.engine.stock.stock_round import StockRound
from convert18.engine.track.tokens import HomeTokenStep
from convert18.errors import RulebookError, UnplayableTitle, did_you_mean
from convert18.title.setup import RoundSpec

Target: TypeAlias = type[Step] | str  # A class of step, with its subclasses, or a step's name in the title's file.
Supplies: TypeAlias = Mapping[str, Callable[..., Any]]  # By names such as "Step::Track".
_Slot: TypeAlias = tuple[str, Step]

STANDARD_CLASSES: Supplies = {
    **{f"Step::{name}": step for name, step in STANDARD_STEPS.items()},
    **{"Round::Auction": Round, "Round::Draft": Round, "Round::Operating": OperatingRound, "Round::Stock": StockRound},
}


def short_name(name: str) -> str:
    """`G1::Step::Track` is supplied as `Step::Track`."""
    return "::".join(name.split("::")[-2:])


class _Unsupplied(Step):
    """It holds a place until an edit fills that."""


class RoundPlan:
    """Edits to one round. They are made in order when the ruleset is compiled, and each must find its step."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._class: type[Round] | None = None
        self._edits: list[Callable[[list[_Slot]], None]] = []
        self._openers: list[Callable[[State], object]] = []
        self._closers: list[Callable[[State], object]] = []

    def replace(self, target: Target, step: Callable[..., Step]) -> Self:
        """Put another class of step in the place of each that matches, with the same options."""
        return self._change(target, lambda old: step(**old.options))

    def insert_before(self, target: Target, *steps: Step) -> Self:
        """Add steps before the first that matches."""
        return self._insert(lambda slots: self._places(slots, target)[0], steps)

    def insert_after(self, target: Target, *steps: Step) -> Self:
        """Add steps after the last that matches."""
        return self._insert(lambda slots: self._places(slots, target)[-1] + 1, steps)

    def prepend(self, *steps: Step) -> Self:
        """Add steps before all others."""
        return self._insert(lambda slots: 0, steps)

    def append(self, *steps: Step) -> Self:
        """Add steps after all others."""
        return self._insert(len, steps)

    def remove(self, target: Target) -> Self:
        """Take out each step that matches."""

        def edit(slots: list[_Slot]) -> None:
            for place in reversed(self._places(slots, target)):
                del slots[place]

        self._edits.append(edit)
        return self

    def only_if(self, target: Target, takes_part: Callable[[State, Entity], bool]) -> Self:
        """Let each step that matches offer nothing to an entity that fails a test."""

        def gated(old: Step) -> Step:
            step = copy.copy(old)
            step.conditions += (takes_part,)
            return step

        return self._change(target, gated)

    def played_as(self, kind: type[Round]) -> Self:
        """Give the round another class, with the same steps and options."""
        self._class = kind
        return self

    def on_begin(self, listener: Callable[[State], object]) -> Self:
        """Do something once the round's order is known, before its first turn."""
        self._openers.append(listener)
        return self

    def on_end(self, listener: Callable[[State], object]) -> Self:
        """Do something when the round is over, unless the game ends with it."""
        self._closers.append(listener)
        return self

    def _change(self, target: Target, changed: Callable[[Step], Step]) -> Self:
        def edit(slots: list[_Slot]) -> None:
            for place in self._places(slots, target):
                name, old = slots[place]
                new = changed(old)
                new.conditions = tuple(dict.fromkeys((*old.conditions, *new.conditions)))
                slots[place] = name, new

        self._edits.append(edit)
        return self

    def _insert(self, where: Callable[[list[_Slot]], int], steps: tuple[Step, ...]) -> Self:
        def edit(slots: list[_Slot]) -> None:
            place = where(slots)
            slots[place:place] = [("", step) for step in steps]

        self._edits.append(edit)
        return self

    def _places(self, slots: list[_Slot], target: Target) -> list[int]:
        if isinstance(target, str):
            wanted, known = target, [name.rpartition("::")[2] for name, _ in slots]
            places = [place for place, name in enumerate(known) if name == target]
        else:
            wanted, known = target.__name__, [type(step).__name__ for _, step in slots]
            places = [place for place, (_, step) in enumerate(slots) if isinstance(step, target)]
        if not places:
            raise RulebookError(f"the {self.name} round has no step {wanted}.{did_you_mean(wanted, known)}")
        return places

    def from_file(self, spec: RoundSpec | None, supplies: Supplies, standard: Supplies) -> Round:
        if spec is None:
            raise UnplayableTitle(f"the steps of its {self.name} round are unknown")
        slots = [
            (step.name, (_class(step.name, supplies, standard) or _Unsupplied)(**step.options)) for step in spec.steps
        ]
        if all(step.name.startswith("Step::") and step.name != "Step::HomeToken" for step in spec.steps):
            slots.insert(0, ("", HomeTokenStep(site_lacks_it=True)))
        if (round_class := self._class or _class(spec.name, supplies, standard)) is None:
            raise UnplayableTitle(f"nothing supplies {spec.name}")
        return self._finished(round_class(self._edited(slots), **spec.options))

    def from_module(self, given: Round) -> Round:
        round = self._class(given.steps, **given.options) if self._class else copy.copy(given)
        round.set_steps(self._edited([("", step) for step in given.steps]))
        return self._finished(round)

    def _edited(self, slots: list[_Slot]) -> list[Step]:
        for edit in self._edits:
            edit(slots)
        if missing := [name for name, step in slots if isinstance(step, _Unsupplied)]:
            raise UnplayableTitle(f"nothing supplies {', '.join(missing)}")
        return [step.with_conditions() for _, step in slots]

    def _finished(self, round: Round) -> Round:
        round.name, round.openers, round.closers = self.name, tuple(self._openers), tuple(self._closers)
        return round


def _class(name: str, supplies: Supplies, standard: Supplies) -> Callable[..., Any] | None:
    """A standard class never stands in for a title's own of the same name."""
    return supplies.get(short_name(name)) or standard.get(name)
