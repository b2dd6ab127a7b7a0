"""Rounds: an order of entities, and the steps that each goes through. Like steps, they hold no state."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, TypeVar

from convert18.engine import abilities, certificates, companies, market, operators, stations, turns
from convert18.engine.actions import Action, Log, Message, Program
from convert18.engine.entities import POOL, Corporation, Entity, Operator, Player
from convert18.engine.hooks import rule
from convert18.engine.site_faults import SITE_FAULT
from convert18.engine.state import State
from convert18.engine.step import Step
from convert18.engine.variables import RoundVar
from convert18.errors import IllegalAction

Kind = TypeVar("Kind", bound=Step)

_ASIDES = frozenset({Message, Log, Program})  # No step takes these.
# After an abandoned turn the site goes no further than the next operator, even if that one has nothing to do.
_TAKING_OVER = RoundVar(False)


class Round:
    """A round among the players, whose steps move the turn on themselves: an auction or a draft."""

    kind: ClassVar[str] = "other"  # "stock" and "operating" rounds have rules of their own.
    title: ClassVar[str] = "Auction round"

    def __init__(self, steps: Sequence[Step], **options: Any) -> None:
        self.name = ""  # Its key in the rulebook.
        self.steps = tuple(steps)
        self.options = options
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
        """Move play on, once idle steps have been skipped."""

    def abandon_turn(self, game: State) -> None:
        """End the turn of an entity that is leaving the game."""

    def after_closure(self, game: State) -> None:
        """Move on from an entity that another's closure has left with nothing to do."""

    def is_over(self, game: State) -> bool:
        return turns.waiting_step(game) is None

    def process(self, game: State, action: Action) -> None:
        if type(action) not in _ASIDES:
            step = self.taker(game, action)
            game.waiting = None
            step.perform(game, action)
        elif game.waiting and not game.round_untouched:
            return
        game.round_untouched = False
        turns.skip_idle_steps(game)
        self.after_action(game, action)

    def taker(self, game: State, action: Action) -> Step:
        """The first step that offers an action. None after the waiting one is asked."""
        kind, entity, waiting = type(action), action.entity, game.waiting or turns.waiting_step(game)
        offered = game.offered
        for step in self._takers.get((kind, waiting)) or self._find_takers(kind, waiting):
            if offered and step is waiting and offered[0] is step and offered[1] is entity and kind in offered[2]:
                return step
            if step.is_active(game) and kind in step.offers(game, entity):
                return step
        raise IllegalAction(_why_not_offered(game, action, waiting))

    def _find_takers(self, kind: type[Action], waiting: Step | None) -> tuple[Step, ...]:
        asked = self.steps[: self.steps.index(waiting) + 1] if waiting else self.steps
        return self._takers.setdefault(
            (kind, waiting), tuple(step for step in asked if hasattr(step, f"on_{kind.type}"))
        )

    def moves(self, game: State) -> Iterator[Action]:
        """Every distinct choice, for every entity that may act."""
        waiting = turns.waiting_step(game)
        taken: set[tuple[Entity, type[Action]]] = set()
        for step in self.steps:
            if step.is_active(game):
                for entity in step.candidates(game):
                    for kind in step.offers(game, entity):
                        if (entity, kind) not in taken:
                            taken.add((entity, kind))
                            yield from step.choices(game, entity, kind)
            if step is waiting:
                return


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


class StockRound(Round):
    kind = "stock"
    title = "Stock round"

    def participants(self, game: State) -> Sequence[Entity]:
        return [player for player in game.players if player not in game.bankrupt]

    def begin(self, game: State) -> None:
        turns.skip_idle_steps(game)
        self.pass_on(game)

    def after_action(self, game: State, action: Action) -> None:
        self.pass_on(game)

    def after_closure(self, game: State) -> None:
        """If the next player's forced pass then ends the round, the site moves no share prices."""
        if self._begin_next_turn(game) and not self.is_over(game):
            if turns.waiting_step(game) is None:
                SITE_FAULT[game] = "after a closure, it waits for a player who has no move"
            self.pass_on(game)

    def pass_on(self, game: State) -> None:
        """Give the turn to the next player who can act, or end the round."""
        while (game.waiting or turns.waiting_step(game)) is None and self._begin_next_turn(game):
            continue

    def _begin_next_turn(self, game: State) -> bool:
        """Say whether there is one. If not, the round ends."""
        turns.advance(game)
        if self.is_over(game):
            end_stock_round(game)
            return False
        turns.begin_turn(game)
        turns.skip_idle_steps(game)
        return True

    def is_over(self, game: State) -> bool:
        return game.finished or game.passed.issuperset(game.order)


@rule
def end_stock_round(game: State) -> None:
    floated = (each for each in game.corporations if each in game.floated and each in game.price)
    for corporation in market.by_share_price(game, floated):
        if game.charter[corporation].type != "minor":
            move_price_after_stock_round(game, corporation)


@rule
def move_price_after_stock_round(game: State, corporation: Corporation) -> None:
    if game.settings.sold_out_increase and is_sold_out(game, corporation):
        reward_sold_out(game, corporation)
    in_pool = certificates.percent_held(game, POOL, corporation) // game.charter[corporation].share_percent
    drop = game.settings.pool_share_drop
    if in_pool > 0 and drop in ("down_block", "down_share", "left_block"):
        market.move(
            game, corporation, "left" if drop == "left_block" else "down", in_pool if drop == "down_share" else 1
        )


@rule
def is_sold_out(game: State, corporation: Corporation) -> bool:
    return sum(certificates.player_stakes(game, corporation).values()) == 100


@rule
def reward_sold_out(game: State, corporation: Corporation) -> None:
    market.move(game, corporation, "up")


class OperatingRound(Round):
    kind = "operating"
    title = "Operating round"

    def participants(self, game: State) -> Sequence[Entity]:
        return operators.operating_order(game)

    def begin(self, game: State) -> None:
        companies.pay_revenues(game)
        if game.settings.home_token_timing == "operating_round":
            for operator in game.order:
                assert isinstance(operator, Operator)
                stations.place_home_token(game, operator)
        # As on the site, a train that was discarded after its run cannot run until its next owner starts a round.
        game.has_run = game.has_run.difference(
            *(game.trains[each] for each in game.order if isinstance(each, Operator))
        )
        abilities.refresh_for_operating_round(game)
        self.begin_first_turn(game)

    def begin_first_turn(self, game: State) -> None:
        if game.order:
            self.begin_turn(game)

    def begin_turn(self, game: State) -> None:
        operator = game.order[game.position]
        assert isinstance(operator, Operator)
        if sits_out(game, operator):
            self.next_turn(game)
            return
        game.operator, game.operator_acted = operator, False
        begin_operating(game, operator)
        turns.skip_idle_steps(game)
        if turns.waiting_step(game) is None and not _TAKING_OVER[game]:
            end_operating(game, operator)
            self.next_turn(game)

    def next_turn(self, game: State) -> None:
        while game.position < len(game.order) - 1:
            turns.advance(game)
            if not sits_out(game, game.order[game.position]):
                turns.begin_turn(game)
                self.begin_turn(game)
                return

    def after_action(self, game: State, action: Action) -> None:
        if isinstance(action, Message):
            return
        if not game.operator_acted and operators.corporation_behind(game, action.entity) is game.operator:
            game.operator_acted = True
        if left_waiting := game.waiting or turns.waiting_step(game):
            owner = game.owner[game.order[game.position]]
            if isinstance(owner, Player) or owner is POOL:
                return
        if game.operator:
            end_operating(game, game.operator)
        if not game.finished:
            self.next_turn(game)
            if left_waiting:
                _note_stale_step(game, left_waiting)

    def after_closure(self, game: State) -> None:
        self.next_turn(game)

    def abandon_turn(self, game: State) -> None:
        game.done = frozenset(self.steps)
        game.waiting = None
        _TAKING_OVER[game] = True
        self.next_turn(game)
        _TAKING_OVER[game] = False

    def is_over(self, game: State) -> bool:
        if (game.waiting or turns.waiting_step(game)) is None:
            return True
        return sits_out(game, game.order[game.position]) and all(sits_out(game, entity) for entity in game.order)


def _note_stale_step(game: State, step: Step) -> None:
    """When an operator goes in the middle of its turn, the site still shows the step that was waiting."""
    if step.is_active(game) and (shown := step.actor(game)) and (acting := turns.acting(game)) not in (shown, None):
        SITE_FAULT[game] = f"it waits for {shown} to {step.task}, but takes only a move by {acting}"


@rule
def sits_out(game: State, operator: Entity) -> bool:
    """Whether an operator misses its turn in this round."""
    return operator in game.closed


@rule
def begin_operating(game: State, operator: Operator) -> None:
    game.note("{} operates, run by {}", operator, game.owner[operator])
    if game.settings.home_token_timing == "operate":
        stations.place_home_token(game, operator)


@rule
def end_operating(game: State, operator: Operator) -> None:
    """The end of an operator's turn."""


@rule
def reorder_remaining_operators(game: State) -> None:
    """Share prices have moved in an operating round, so sort those that have yet to operate again."""
    if game.round.kind == "operating":
        rest = game.order[game.position + 1 :]
        game.order = (
            *game.order[: game.position + 1],
            *(each for each in operators.operating_order(game) if each in rest),
        )
