"""The rulebook: where a title says which mechanics it uses, and what is its alone."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any, TypeVar, TypeVarTuple

from convert18.engine import companies, ending, page_events
from convert18.engine.hooks import AnyRule, standard
from convert18.engine.rounds import OperatingRound, Round, StockRound
from convert18.engine.state import State
from convert18.engine.step import Step
from convert18.engine.steps import STANDARD_STEPS
from convert18.engine.steps.token import HomeTokenStep
from convert18.errors import UnplayableTitle
from convert18.title.setup import RoundSpec, Setup

Args = TypeVarTuple("Args")
Result = TypeVar("Result")

_STANDARD_ROUNDS: dict[str, type[Round]] = {
    "Auction": Round,
    "Draft": Round,
    "Operating": OperatingRound,
    "Stock": StockRound,
}


class RuleClash(Exception):
    """Two mechanics both claim a rule that only one can own."""


class Rulebook:
    """A rules module fills one in for each player count and choice of optional rules.

    A rule's replacement runs first, then its modifiers in the order given; listeners run around both.
    """

    def __init__(self, setup: Setup) -> None:
        self.setup = setup  # A rules module may put an edited one here.
        self.settings: dict[str, Any] = {}
        self.events: dict[str, Callable[[State], object]] = {
            "close_companies": companies.close_all,
            **page_events.EVENTS,
        }
        self.end_triggers: dict[str, Callable[[State], bool]] = dict(ending.STANDARD_TRIGGERS)
        self._policies: dict[AnyRule, AnyRule] = {}
        self._modifiers: defaultdict[AnyRule, list[AnyRule]] = defaultdict(list)
        self._before: defaultdict[AnyRule, list[AnyRule]] = defaultdict(list)
        self._after: defaultdict[AnyRule, list[AnyRule]] = defaultdict(list)
        self._classes: dict[str, Callable[..., Any]] = {}
        self._rounds: dict[str, Round] = {}

    @property
    def players(self) -> int:
        return self.setup.players

    def has_option(self, name: str) -> bool:
        return name in self.setup.optional_rules

    def set(self, **settings: Any) -> None:
        """Change rule constants, by their names in `Settings`."""
        self.settings |= {name.upper(): value for name, value in settings.items()}

    def replace(self, hook: Callable[[*Args], Result], policy: Callable[[*Args], Result]) -> None:
        """Own a rule. `standard(hook)` still gives the engine's version."""
        if self._policies.setdefault(hook, policy) is not policy:
            raise RuleClash(f"{hook.__name__} is replaced by both {self._policies[hook]} and {policy}")

    def adjust(self, hook: Callable[[*Args], Result], modifier: Callable[[*Args, Result], Result]) -> None:
        """Change a rule's answer. The modifier takes the rule's arguments and then the answer so far."""
        self._modifiers[hook].append(modifier)

    def before(self, hook: Callable[[*Args], object], listener: Callable[[*Args], object]) -> None:
        self._before[hook].append(listener)

    def after(self, hook: Callable[[*Args], object], listener: Callable[[*Args], object]) -> None:
        self._after[hook].append(listener)

    def on_event(self, name: str, handler: Callable[[State], object]) -> None:
        """Say what an event on a train or phase does."""
        self.events[name] = handler

    def end_when(self, reason: str, is_triggered: Callable[[State], bool]) -> None:
        """Say when one of the title's end triggers fires."""
        self.end_triggers[reason] = is_triggered

    def use_steps(self, **classes: Callable[..., Step]) -> None:
        """Supply steps of the title file's rounds, by the last part of their names. They may be standard ones too."""
        self._classes |= {f"Step::{name}": factory for name, factory in classes.items()}

    def use_rounds(self, **classes: Callable[..., Round]) -> None:
        """The same for the classes of its rounds."""
        self._classes |= {f"Round::{name}": factory for name, factory in classes.items()}

    def set_round(self, name: str, round: Round) -> None:
        """Add a round for `flow.begin_round`, or set aside the title file's "initial", "stock" or "operating"."""
        self._rounds[name] = round

    def compiled_rounds(self) -> dict[str, Round]:
        rounds = dict(self._rounds)
        for name in ("initial", "stock", "operating"):
            if name not in rounds:
                rounds[name] = self._round(name, getattr(self.setup.rounds, name))
        for name, round in rounds.items():
            round.name = name
        return rounds

    def _round(self, name: str, spec: RoundSpec | None) -> Round:
        if spec is None:
            raise UnplayableTitle(f"the steps of its {name} round are unknown")
        steps = [self._class(step.name, STANDARD_STEPS)(**step.options) for step in spec.steps]
        if all(step.name.startswith("Step::") and step.name != "Step::HomeToken" for step in spec.steps):
            steps.insert(0, HomeTokenStep(site_lacks_it=True))
        round: Round = self._class(spec.name, _STANDARD_ROUNDS)(steps, **spec.options)
        return round

    def _class(self, name: str, standard_classes: dict[str, Any]) -> Callable[..., Any]:
        parts = name.split("::")
        found = self._classes.get("::".join(parts[-2:])) or (
            standard_classes.get(parts[1]) if len(parts) == 2 else None
        )
        if not found:
            raise UnplayableTitle(f"nothing supplies {name}")
        return found

    def compiled_hooks(self) -> dict[AnyRule, AnyRule]:
        """For each rule that the title touches, the one function that stands for it."""
        hooks = {}
        for hook in {**self._policies, **self._modifiers, **self._before, **self._after}:
            function = self._policies.get(hook) or standard(hook)
            for modifier in self._modifiers.get(hook, ()):
                function = _modified(function, modifier)
            if hook in self._before or hook in self._after:
                function = _with_listeners(function, self._before.get(hook, ()), self._after.get(hook, ()))
            hooks[hook] = function
        return hooks


def _modified(function: AnyRule, modifier: AnyRule) -> AnyRule:
    return lambda *args: modifier(*args, function(*args))


def _with_listeners(function: AnyRule, before: Sequence[AnyRule], after: Sequence[AnyRule]) -> AnyRule:
    def heard(*args: object) -> object:
        for listener in before:
            listener(*args)
        result = function(*args)
        for listener in after:
            listener(*args)
        return result

    return heard
