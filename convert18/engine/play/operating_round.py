"""The operating round: companies pay their owners, and then each operator has a turn."""

from __future__ import annotations

from collections.abc import Sequence

from typing_extensions import override

from convert18.engine import events, ownership, turns
from convert18.engine.actions import Action, Message
from convert18.engine.board import stations
from convert18.engine.entities import POOL, Entity, Operator, Player
from convert18.engine.hooks import rule
from convert18.engine.privates import abilities, companies
from convert18.engine.quirks import faults
from convert18.engine.rounds import Round
from convert18.engine.state import State
from convert18.engine.step import as_operator
from convert18.engine.stock import operators

__all__ = ["begin_operating", "begin_turns", "end_operating", "settle_move", "sits_out"]


class OperatingRound(Round):
    """A turn lasts for as long as a step waits and someone is there to run the operator."""

    kind = "operating"
    title = "Operating round"

    @override
    def participants(self, game: State) -> Sequence[Entity]:
        return operators.operating_order(game)

    @override
    def begin(self, game: State) -> None:
        companies.pay_revenues(game)
        for operator in map(as_operator, game.order):
            # As on the site, a train that was discarded after its run cannot run until its next owner starts a round.
            game.has_run = game.has_run.difference(game.trains[operator])
            if game.settings.home_token_timing == "operating_round":
                stations.place_home_token(game, operator)
        abilities.refresh_for_operating_round(game)
        begin_turns(game)

    @override
    def after_action(self, game: State, action: Action) -> None:
        if type(action) is not Message:
            if not game.operator_acted:
                game.operator_acted = ownership.corporation_behind(game, action.entity) is game.operator
            self.move_on(game)

    @override
    def move_on(self, game: State) -> None:
        settle_move(game)
        unanswered = game.waiting or turns.waiting_step(game)
        if unanswered and (game.interruption or _is_run_by_someone(game, game.order[game.position])):
            return
        if game.operator:
            end_operating(game, game.operator)
        if not game.finished:
            _play_turns(game, game.position + 1)
            if unanswered:
                faults.check_step_left_behind(game, unanswered)

    @override
    def after_closure(self, game: State) -> None:
        _play_turns(game, game.position + 1)

    @override
    def abandon_turn(self, game: State) -> None:
        """The site goes no further than the next operator, even if that one has nothing to do."""
        turns.end_turn(game)
        _begin_next_turn(game, game.position + 1)

    @override
    def is_over(self, game: State) -> bool:
        if (game.waiting or turns.waiting_step(game)) is None:
            return True
        if game.order and not sits_out(game, game.order[game.position]):
            return False
        return all(sits_out(game, entity) for entity in game.order)


def _is_run_by_someone(game: State, operator: Entity) -> bool:
    owner = game.owner[operator]
    return isinstance(owner, Player) or owner is POOL


def _play_turns(game: State, place: int) -> None:
    """From a place in the order, play out the turns that hold no decision."""
    while (operator := _begin_next_turn(game, place)) and turns.waiting_step(game) is None:
        end_operating(game, operator)
        place = game.position + 1


def _begin_next_turn(game: State, first_place: int) -> Operator | None:
    """Find who operates next, if anyone does, and play up to its first decision."""
    for place in range(first_place, len(game.order)):
        game.position, game.waiting = place, None
        operator = as_operator(game.order[place])
        if not sits_out(game, operator):
            turns.begin_turn(game)
            game.operator, game.operator_acted = operator, False
            begin_operating(game, operator)
            turns.skip_idle_steps(game)
            return operator
    return None


@rule
def begin_turns(game: State) -> None:
    """Start the round's first turn. A title that has something to settle first calls the standard rule when it has."""
    _play_turns(game, 0)


@rule
def sits_out(game: State, operator: Entity) -> bool:
    """Whether an operator misses its turn in this round."""
    return operator in game.closed


@rule
def begin_operating(game: State, operator: Operator) -> None:
    """The start of an operator's turn, before any step."""
    game.tell(events.TurnBegan(operator, game.owner[operator]))
    if game.settings.home_token_timing == "operate":
        stations.place_home_token(game, operator)


@rule
def settle_move(game: State) -> None:
    """After each move in an operating round, before it is known whether the turn goes on."""


@rule
def end_operating(game: State, operator: Operator) -> None:
    """The end of an operator's turn."""
