"""Runs one stage for one choice of players and optional rules, and notes all that its result rests on."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import count
from typing import Any

from convert18.importer.base_game import pieces
from convert18.importer.base_game.choice import Choice
from convert18.importer.base_game.game import Game
from convert18.importer.base_game.tables import defaults
from convert18.importer.faults import Invalid
from convert18.importer.loader import LoadedTitle
from convert18.importer.methods import TitleMethods, variables_changed
from convert18.importer.stages import SET_UP, Stage
from convert18.ruby import DependsOnChance, Refused, Unevaluable, to_plain
from convert18.ruby.limits import MAX_STEPS, Journal, meter, refill, trial
from convert18.ruby.objects import Instance, Module, Unknown
from convert18.ruby.syntax.invocation import WRONG_ARGUMENTS
from convert18.ruby.syntax.literals import fresh
from convert18.ruby.values import ArrayKey, Chance, Symbol, Value

MAX_TITLE_STEPS = 10 * MAX_STEPS
EVERYTHING = "@"
"""A question whose answer is different for every branch."""

_HARMLESS = frozenset({"@log", "@round_counter", "@two_player", "@axes"})
_LEAVES = frozenset({str, int, bool, type(None), Symbol})


@dataclass(frozen=True, slots=True)
class Branch:
    """A player count, and as much of the choice of rules as decides how the title starts."""

    players: int
    answers: Mapping[str, bool] = field(default_factory=dict)
    settled: Mapping[str, bool] = field(default_factory=dict)
    """The rules that the title itself then adds or drops."""
    state: Mapping[str, Any] = field(default_factory=dict)
    """For each instance variable that is then set, a value that is equal where the variable's is."""
    variables: Mapping[str, Value] | None = None
    """Those variables, if they are simple enough to copy in place of starting again."""


@dataclass(slots=True, eq=False)
class Outcome:
    asked: dict[str, Any] = field(default_factory=dict)
    """Each optional rule, and each variable of the branch, that was looked at, in order and with its answer."""
    sections: dict[str, Any] = field(default_factory=dict)
    fault: Unevaluable | None = None
    """With `sections` too, they hold only what there is before a draw, or one of its outcomes."""
    reads: set[object] = field(default_factory=set)
    writes: set[object] = field(default_factory=set)
    """Names of instance variables, and ids of the values of constants."""
    methods_run: set[object] = field(default_factory=set)
    only_data: bool = True
    notes: dict[str, Any] = field(default_factory=dict)


@cache
def _unknown_variables(in_play: bool) -> dict[str, Unknown]:
    known = {
        "@players",
        "@optional_rules",
        *_HARMLESS,
        *(() if in_play else (name for stage in SET_UP for name in stage.makes)),
    }
    return {name: Unknown(Unevaluable(f"{name} depends on play")) for name in {*defaults().variables} - known}


def _containers(value: Value, found: set[int]) -> set[int]:
    """Add the id of each array and hash that a value holds, however deeply."""
    waiting = [value]
    while waiting:
        value = waiting.pop()
        if type(value) in _LEAVES:
            continue
        if isinstance(value, (list, dict)):
            if id(value) not in found:
                found.add(id(value))
                waiting += (*value, *value.values()) if isinstance(value, dict) else value
        elif type(value) is ArrayKey:
            waiting.append(value.array)
        elif isinstance(value, pieces.Piece):
            waiting += (value.variables, value.given, value.derived)
        elif isinstance(value, Chance):
            waiting.append(value.pool)
        elif isinstance(value, Instance) and not isinstance(value, Game):
            waiting.append(value.variables)
    return found


def _is_flat(value: Value) -> bool:
    items = (*value, *value.values()) if type(value) is dict else value if type(value) is list else [value]
    return all(item is None or isinstance(item, str | int | Symbol) for item in items)


def _with_fixed_draws(stage: Stage) -> Stage:
    def build(game: Game) -> None:
        game.draw = count().__next__
        stage.build(game)
        game.draw = Chance
        game.notes["run_with_draws"] = set(meter.journal.methods_run if meter.journal else ())

    return replace(stage, build=build, before_chance=None)


class Trials:
    def __init__(self, title: LoadedTitle, methods: TitleMethods, rules: Sequence[str]) -> None:
        self.title = title
        self.methods = methods
        self.rules = rules
        self.branch_variables: Collection[str] = {"@players"}
        self.set_up_methods: set[object] = set()
        holders = dict.fromkeys(outer for module in title.game.ancestors for outer in module.nesting)
        holders |= dict.fromkeys(inner for m in holders for inner in m.constants.values() if isinstance(inner, Module))
        self._constants = {id(value): value for module in holders for value in module.constants.values()}
        self._contents: dict[int, set[int]] = {}
        self._may_write: dict[tuple[tuple[str, ...], bool], frozenset[str]] = {}
        self.steady_memos = methods.steady_memos()
        self._steps = 0
        self._player_class = pieces.standard_class(title.game, pieces.PLAYER)
        self._log_class = pieces.standard_class(title.game, pieces.LOG)

    def admit(self, branch: Branch, answers: Mapping[str, bool]) -> Outcome:
        """How the title starts. The notes then hold a Branch's `settled`, `state` and `variables`."""
        outcome = Outcome()
        with self._metered(), trial() as journal:
            game = self._new_game(branch.players)
            game.on_read = lambda name: name == "@players" and outcome.asked.setdefault(name, branch.players)
            try:
                self._admit(game, lambda rule: outcome.asked.setdefault(rule, answers.get(rule, False)))
                outcome.notes = self._start_of(game, journal)
            except Unevaluable as fault:
                outcome.fault = fault.with_traceback(None)
            outcome.methods_run = journal.methods_run
            outcome.only_data = outcome.notes.get("settled") == game.notes.get("settled", {})
        return outcome

    def run(self, stage: Stage, needs: Sequence[Stage], branch: Branch, answers: Mapping[str, bool]) -> Outcome:
        """Run the stages that this one `needs`, and then it.

        If nothing can be made without a draw, the sections are one outcome: that of the draws 0, 1, 2 and so on.
        """
        outcome = self._run(stage, needs, branch, answers, Outcome())
        if isinstance(outcome.fault, DependsOnChance) and not outcome.sections and stage.before_chance:
            *earlier, last = map(_with_fixed_draws, (*needs, stage))
            example = self._run(last, earlier, branch, answers, Outcome(outcome.asked))
            outcome.reads |= example.reads
            if not example.fault:
                outcome.sections = example.sections
                outcome.methods_run |= example.notes["run_with_draws"]
                outcome.writes = example.writes | self.methods.changed_near(example.methods_run) - _HARMLESS
        return outcome

    def _run(
        self, stage: Stage, needs: Sequence[Stage], branch: Branch, answers: Mapping[str, bool], outcome: Outcome
    ) -> Outcome:
        asked = outcome.asked
        with self._metered(), trial():
            game = self._new_game(branch.players)
            if branch.variables is None:
                self._admit(game, lambda rule: answers.get(rule, False))
            else:
                game.variables |= fresh(branch.variables)
            game.reads, game.writes = {}, set()
            started = game.variables["@optional_rules"]
            if isinstance(started, Choice):
                known = {**answers, **branch.settled}
                game.variables["@optional_rules"] = Choice(
                    started.names, lambda r: asked.setdefault(r, known.get(r, False))
                )
            game.on_read = lambda name: name in self.branch_variables and asked.setdefault(name, branch.state.get(name))
            game.on_read(EVERYTHING)
            for earlier in needs:
                self._prepare(game, earlier)
            game.reads, game.writes, game.only_data = {}, set(), True
            with trial() as journal:
                self._attempt(game, stage, outcome)
                self._note_effects(game, stage, journal, outcome)
        game.variables.clear()  # Its pieces point back at it, and would wait for the garbage collector.
        if outcome.fault:
            outcome.fault.__traceback__ = None  # It would keep every frame, and with them the whole survey.
        return outcome

    def may_write(self, stage: Stage, *, memos: bool = True) -> frozenset[str]:
        """All that a stage might have set if it had run to its end."""
        key = (stage.hooks, memos)
        if key not in self._may_write:
            self._may_write[key] = variables_changed(self.methods.reachable(stage.hooks), memos=memos) - _HARMLESS
        return self._may_write[key].union(stage.makes)

    @contextmanager
    def _metered(self) -> Iterator[None]:
        """Each trial has the whole budget of steps, and all of a title's together have ten times that."""
        refill()
        budget = meter.steps
        yield
        self._steps += budget - meter.steps
        if self._steps > MAX_TITLE_STEPS:
            reason = f"working out every set-up passed the limit of {MAX_TITLE_STEPS:,} steps"
            raise Refused(reason, self.title.constant_location("OPTIONAL_RULES"))

    def _new_game(self, players: int) -> Game:
        cls = self.title.game
        game = Game(cls)
        game.steady_memos = self.steady_memos
        player, log = self._player_class, self._log_class
        game.variables = _unknown_variables(False) | {
            "@players": [player.allocate(player) for _ in range(players)],
            "@log": log.allocate(log),
            "@round_counter": 0,
            "@turn": 1,
        }
        return game

    def _admit(self, game: Game, ask: Callable[[str], bool]) -> None:
        try:
            game.set("@optional_rules", game.call("init_optional_rules", Choice(self.rules, ask)))
            game.call("check_player_range!")
        except WRONG_ARGUMENTS as error:
            raise Unevaluable("the optional rules or the range of players are malformed") from error

    def _start_of(self, game: Game, journal: Journal) -> dict[str, Any]:
        state: dict[str, Any] = {}
        chosen = game.variables["@optional_rules"]
        for name in sorted(game.writes):
            try:
                value = game.variables[name]
                state[name] = (
                    tuple(chosen.names) if value is chosen and isinstance(chosen, Choice) else repr(to_plain(value))
                )
            except Unevaluable:
                state[name] = object()
        if self._constants_changed(journal):
            state[EVERYTHING] = object()
        variables = {name: game.variables[name] for name in game.writes}
        is_simple = EVERYTHING not in state and all(v is chosen or _is_flat(v) for v in variables.values())
        is_simple = (
            is_simple and isinstance(chosen, Choice) and not journal.constants_read & set(map(id, variables.values()))
        )
        return game.notes | {
            "variables": fresh(variables) if is_simple else None,
            "state": state,
            "settled": chosen.settled if isinstance(chosen, Choice) else {},
        }

    def _prepare(self, game: Game, stage: Stage) -> None:
        game.reads, game.writes = {}, set()
        try:
            stage.build(game)
        except (Unevaluable, *WRONG_ARGUMENTS) as fault:
            known = fault if isinstance(fault, Unevaluable) else Unevaluable(f"the {stage.name} could not be set up")
            game.variables |= dict.fromkeys(self.may_write(stage, memos=False), Unknown(known))
            game.maybe_set |= self.may_write(stage)

    def _attempt(self, game: Game, stage: Stage, outcome: Outcome) -> None:
        if stage.in_play:
            self._skip_to_play(game)
        try:
            try:
                stage.build(game)
                outcome.sections = stage.read(game)
            except DependsOnChance as fault:
                if stage.before_chance is None:
                    raise
                outcome.fault = fault
                stage.before_chance(game)
                outcome.sections = stage.read(game)
        except Unevaluable as fault:
            outcome.fault = outcome.fault or fault
        except WRONG_ARGUMENTS as error:
            outcome.fault = Invalid(f"the {stage.name} do not have the form that the engine needs")
            outcome.fault.__cause__ = error
        except Refused as fault:
            fault.place(self.title.constant_location(stage.constant))
            raise

    def _skip_to_play(self, game: Game) -> None:
        assigned, with_memos = self._set_in_play
        game.maybe_set |= with_memos
        game.variables |= _unknown_variables(True)
        game.variables |= assigned

    @cached_property
    def _set_in_play(self) -> tuple[dict[str, Unknown], frozenset[str]]:
        """The variables that methods other than those of set-up assign, without memos and with them."""
        later = [method for method in self.methods.all if method not in self.set_up_methods]
        assigned = variables_changed(later, memos=False) - _HARMLESS - {"@players"}
        return dict.fromkeys(assigned, Unknown(Unevaluable("this depends on play"))), variables_changed(later)

    def _note_effects(self, game: Game, stage: Stage, journal: Journal, outcome: Outcome) -> None:
        outcome.reads = {*game.reads, *journal.constants_read}
        outcome.writes = {*game.writes, *self._constants_changed(journal)} - _HARMLESS
        if journal.mutated:
            changed = journal.mutated.keys()
            outcome.writes |= {
                n for n in game.reads if not changed.isdisjoint(_containers(game.variables.get(n), set()))
            }
        standard = outcome.writes.intersection(defaults().variables).difference(stage.makes)
        if outcome.fault:
            outcome.writes |= self.may_write(stage)
        outcome.methods_run, outcome.notes = journal.methods_run, game.notes
        outcome.only_data = game.only_data and not standard and not outcome.fault

    def _constants_changed(self, journal: Journal) -> set[int]:
        """The ids of the constants that hold something that was mutated."""
        if not journal.mutated or not self._holds_mutated(journal.constants_read, journal):
            return set()
        return self._holds_mutated(self._constants, journal)

    def _holds_mutated(self, constants: Collection[int], journal: Journal) -> set[int]:
        for key in (self._constants.keys() & constants) - self._contents.keys():
            self._contents[key] = _containers(self._constants[key], set())
        mutated = set(journal.mutated)
        return {key for key in self._contents.keys() & constants if not mutated.isdisjoint(self._contents[key])}
