"""The rulebook: where a title says which mechanics it uses, and what is its alone."""

from __future__ import annotations

import inspect
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from difflib import get_close_matches
from typing import Any, Literal, NamedTuple, NoReturn, TypeAlias, TypeVar, TypeVarTuple

from convert18.engine import settings
from convert18.engine.actions import STANDARD_KINDS, Action
from convert18.engine.amending import method_with_keywords_of
from convert18.engine.hooks import AnyRule, Rule, is_rule, standard
from convert18.engine.notation.reading import STANDARD_READERS, Notation, Reader
from convert18.engine.play import ending, standard_events
from convert18.engine.privates import companies
from convert18.engine.round_plans import STANDARD_CLASSES, RoundPlan, Supplies, short_name
from convert18.engine.rounds import Round
from convert18.engine.state import State
from convert18.engine.step import Step
from convert18.errors import RulebookError, did_you_mean
from convert18.title.setup import RoundSpec, Setup

Args = TypeVarTuple("Args")
Result = TypeVar("Result")
Move = TypeVar("Move", bound=Action)

SomeRule: TypeAlias = "Rule[*tuple[Any, ...], Any]"

_USUAL_ROUNDS = ("initial", "stock", "operating")
_NEAR_MISS = 0.85


class RuleClash(RulebookError):
    """Two mechanics both claim something that only one can own."""


class Change(NamedTuple):
    """One thing that a rulebook does to a rule."""

    rule: SomeRule
    how: Literal["replace", "adjust", "before", "after"]
    function: AnyRule


class Rulebook:
    """A rules module fills one in for each player count and choice of optional rules.

    A rule's replacement runs first, then its modifiers in the order given; listeners run around both. Whatever would
    have no effect is refused with a `RulebookError`.
    """

    def __init__(self, setup: Setup, other_classes: Iterable[str] = (), standby: Supplies | None = None) -> None:
        """`other_classes` names the steps and rounds of the title's other set-ups. `standby` has more standard ones."""
        self.setup = setup  # A rules module may put an edited one here.
        self.settings: dict[str, Any] = {}
        self.tiles_join_any_gauge = False  # Set by `mechanics.gauges`.
        self.approaches_merge = True  # If not, each path to a town on one branch can carry a train.
        self.changes: list[Change] = []
        self.objections: defaultdict[type[Action], tuple[AnyRule, ...]] = defaultdict(tuple)
        self.action_listeners: defaultdict[type[Action], tuple[AnyRule, ...]] = defaultdict(tuple)
        self.events: dict[str, Callable[[State], object]] = {}
        self.end_triggers: dict[str, Callable[[State], bool]] = {}
        self._other_classes = frozenset(map(short_name, other_classes))
        self._standard = {**STANDARD_CLASSES, **(standby or {})}
        self._classes: dict[str, Callable[..., Any]] = {}
        self._rounds: dict[str, Round] = {}
        self._plans: dict[str, RoundPlan] = {}
        self._extra_rounds: list[tuple[str, str, Callable[[State], bool] | None]] = []
        self._kinds: dict[str, type[Action]] = {}
        self._readers: dict[str, Reader] = {}

    @property
    def players(self) -> int:
        """How many play."""
        return self.setup.players

    def has_option(self, name: str) -> bool:
        """Whether an optional rule is in force."""
        return name in self.setup.optional_rules

    def has_step(self, name: str) -> bool:
        """Whether a round of the title's file has a step, for a family whose members differ."""
        return any(f"Step::{name}" in _names_in(self._spec(round)) for round in _USUAL_ROUNDS)

    @method_with_keywords_of(settings.Settings)
    def set(self, **changes: Any) -> None:
        """Change rule constants, by their names in `Settings`."""
        for name, value in changes.items():
            if name.lower() not in settings.choices():
                _refuse(f"there is no setting {name}", name, settings.choices())
            self.settings[name.upper()] = value

    def replace(self, hook: Rule[*Args, Result], policy: Callable[[*Args], Result]) -> None:
        """Own a rule. `standard(hook)` still gives the engine's version."""
        for earlier in self.changes:
            if earlier[:2] == (hook, "replace") and earlier.function is not policy:
                raise RuleClash(f"{hook.__name__} is replaced by both {_name(earlier.function)} and {_name(policy)}")
        self._change(Change(hook, "replace", policy))

    def adjust(self, hook: Rule[*Args, Result], modifier: Callable[[*Args, Result], Result]) -> None:
        """Change a rule's answer. The modifier takes the rule's arguments and then the answer so far."""
        self._change(Change(hook, "adjust", modifier))

    def before(self, hook: Rule[*Args, Result], listener: Callable[[*Args], object]) -> None:
        """Do something just before a rule runs. The listener takes the rule's arguments."""
        self._change(Change(hook, "before", listener))

    def after(self, hook: Rule[*Args, Result], listener: Callable[[*Args], object]) -> None:
        """Do something just after a rule has run. The listener takes the rule's arguments."""
        self._change(Change(hook, "after", listener))

    def _change(self, change: Change) -> None:
        if not is_rule(change.rule):
            raise RulebookError(f"{_name(change.rule)} is not a rule, so a title cannot change it")
        count = standard(change.rule).__code__.co_argcount + (change.how == "adjust")
        try:
            inspect.signature(change.function).bind(*range(count))
        except TypeError:
            use = f"{change.how}({change.rule.__name__}, ...)"
            raise RulebookError(f"{_name(change.function)} must take {count} arguments for {use}") from None
        self.changes.append(change)

    def forbid(self, kind: type[Move], objection: Callable[[State, Move], str | None]) -> None:
        """Give a title's own reason to refuse an action that a step offers. Such an action is not listed either.

        The step still waits as it would have, and the objection is also asked when `game.trusting`.
        """
        self.objections[kind.offered_as] += (objection,)

    def after_taking(self, kind: type[Move], listener: Callable[[State, Move], object]) -> None:
        """Do something as soon as a step has taken a kind of action, before play moves on."""
        self.action_listeners[kind.offered_as] += (listener,)

    def on_event(self, name: str, handler: Callable[[State], object]) -> None:
        """Say what an event on a train or phase does."""
        self.events[name] = handler

    def end_when(self, reason: str, is_triggered: Callable[[State], bool]) -> None:
        """Say when one of the title's end triggers fires."""
        self.end_triggers[reason] = is_triggered

    def use_steps(self, **classes: Callable[..., Step]) -> None:
        """Supply steps of the title file's rounds, by the last part of their names. They may be standard ones too."""
        for name, step in classes.items():
            _claim(self._classes, f"Step::{name}", step)

    def keep_standard(self, *names: str) -> None:
        """Play the standard step for a title's own of the same name, unless another is supplied: rules do the rest."""
        specs = filter(None, map(self._spec, _USUAL_ROUNDS))
        own = [step.name for spec in specs for step in spec.steps]
        for name in names:
            if (usual := self._standard.get(f"Step::{name}")) is None:
                _refuse(f"there is no standard step {name}", name, (each.partition("::")[2] for each in self._standard))
            self._standard |= {each: usual for each in own if short_name(each) == f"Step::{name}"}

    def use_rounds(self, **classes: Callable[..., Round]) -> None:
        """The same for the classes of its rounds."""
        for name, round in classes.items():
            _claim(self._classes, f"Round::{name}", round)

    def round(self, name: str) -> RoundPlan:
        """A round, to edit: "initial", "stock", "operating", or one that this rulebook adds."""
        return self._plans.setdefault(name, RoundPlan(name))

    def set_round(self, name: str, round: Round) -> None:
        """Give a round whole: one that the title's file lacks, or one for `schedule.play_next` or `interrupt`."""
        _claim(self._rounds, name, round)

    def add_round(self, name: str, round: Round, *, after: str, when: Callable[[State], bool] | None = None) -> None:
        """Play a round after each of another, or only `when` it is due. Several follow in the order given."""
        self.set_round(name, round)
        self._extra_rounds.append((name, after, when))

    def add_actions(self, *kinds: type[Action], **readers: Reader) -> None:
        """Add kinds of action, or extended ones, and say how to read each field whose name is new or read otherwise."""
        for kind in kinds:
            _claim(self._kinds, kind.type, kind)
        for name, reader in readers.items():
            _claim(self._readers, name, reader)

    def compiled_notation(self) -> Notation:
        notation = Notation((*STANDARD_KINDS, *self._kinds.values()), {**STANDARD_READERS, **self._readers})
        fields = {name for layout in notation.layouts.values() for name, _, _ in layout}
        for name in self._readers.keys() - fields:
            _refuse(f"no action has a field {name}", name, fields)
        return notation

    def compiled_events(self, in_title: Collection[str]) -> dict[str, Callable[[State], object]]:
        _check_spelling("event", self.events, in_title)
        return {"close_companies": companies.close_all, **standard_events.EVENTS, **self.events}

    def compiled_end_triggers(self) -> dict[str, Callable[[State], bool]]:
        _check_spelling("end trigger", self.end_triggers, self.setup.game_end)
        return {**ending.STANDARD_TRIGGERS, **self.end_triggers}

    def compiled_rounds(self) -> dict[str, Round]:
        self._check_supplies()
        names = tuple(dict.fromkeys((*_USUAL_ROUNDS, *self._rounds)))
        for name in (*self._plans, *(after for _, after, _ in self._extra_rounds)):
            if name not in names:
                _refuse(f"there is no round {name!r}", name, names)
        rounds = {
            name: self.round(name).from_module(self._rounds[name])
            if name in self._rounds
            else self.round(name).from_file(self._spec(name), self._classes, self._standard)
            for name in names
        }
        for name, after, when in self._extra_rounds:
            rounds[after].followers = (*rounds[after].followers, name)
            rounds[name].is_due = when
        return rounds

    def _spec(self, round: str) -> RoundSpec | None:
        spec: RoundSpec | None = getattr(self.setup.rounds, round)
        return spec

    def _check_supplies(self) -> None:
        in_file = {round: frozenset(_names_in(self._spec(round))) for round in _USUAL_ROUNDS}
        known = self._other_classes.union(*in_file.values())
        for supplied in self._classes:
            kind, _, name = supplied.partition("::")
            if supplied not in known:
                alike = (each.partition("::")[2] for each in known if each.startswith(kind))
                _refuse(f"the title's file has no {kind.lower()} {name}", name, alike)
            for round, names in in_file.items():
                if round in self._rounds and supplied in names:
                    raise RulebookError(
                        f"use_{kind.lower()}s({name}=...) does not reach the {round} round, which set_round gives "
                        f"whole: edit that with book.round({round!r})"
                    )

    def compiled_hooks(self) -> dict[SomeRule, AnyRule]:
        """For each rule that the title touches, the one function that stands for it."""
        parts: defaultdict[SomeRule, defaultdict[str, list[AnyRule]]] = defaultdict(lambda: defaultdict(list))
        for hook, how, function in self.changes:
            parts[hook][how].append(function)
        hooks = {}
        for hook, functions in parts.items():
            function = functions["replace"][0] if functions["replace"] else standard(hook)
            for modifier in functions["adjust"]:
                function = _modified(function, modifier, standard(hook).__code__.co_argcount)
            if functions["before"] or functions["after"]:
                function = _with_listeners(function, functions["before"], functions["after"])
            hooks[hook] = function
        return hooks


def _names_in(spec: RoundSpec | None) -> Iterator[str]:
    if spec:
        yield from map(short_name, (spec.name, *(step.name for step in spec.steps)))


def _name(thing: object) -> str:
    return getattr(thing, "__qualname__", type(thing).__qualname__)


def _claim(owners: dict[str, Any], name: str, claimant: object) -> None:
    if owners.setdefault(name, claimant) is not claimant:
        raise RuleClash(f"{name} is supplied by both {_name(owners[name])} and {_name(claimant)}")


def _refuse(fault: str, name: str, known: Iterable[str]) -> NoReturn:
    raise RulebookError(f"{fault}.{did_you_mean(name, sorted(known))}")


def _check_spelling(what: str, supplied: Collection[str], in_title: Collection[str]) -> None:
    """A family may supply what some members lack, so only a near miss of an unsupplied name is taken for a mistake."""
    unsupplied = sorted(name for name in in_title if name not in supplied)
    for name in supplied:
        if name not in in_title and get_close_matches(name, unsupplied, cutoff=_NEAR_MISS):
            _refuse(f"the title has no {what} {name}", name, unsupplied)


def _modified(function: AnyRule, modifier: AnyRule, count: int) -> AnyRule:
    match count:  # As in `hooks`, a call with no *args is far quicker.
        case 2:
            return lambda game, a: modifier(game, a, function(game, a))
        case 3:
            return lambda game, a, b: modifier(game, a, b, function(game, a, b))
        case 4:
            return lambda game, a, b, c: modifier(game, a, b, c, function(game, a, b, c))
        case _:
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
