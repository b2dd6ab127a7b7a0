"""Positions that the rules allow, but at which 18xx.games crashes or is stuck. A game that has been in one warns."""

from convert18.engine import turns
from convert18.engine.actions import Action
from convert18.engine.hooks import rule
from convert18.engine.state import State
from convert18.engine.step import Step
from convert18.engine.variables import GameVar

__all__ = ["SITE_FAULT", "overtaxes_site"]

SITE_FAULT = GameVar[str | None](None)  # Completes "18xx.games fails in this game: ...".


@rule
def overtaxes_site(game: State, action: Action) -> bool:
    """Whether a legal action could take 18xx.games hours, or make it fail later. The built-in player avoids it."""
    return False


def check_step_left_behind(game: State, step: Step) -> None:
    """When an operator goes in the middle of its turn, the site still shows the step that was waiting."""
    if step.is_active(game) and (shown := step.actor(game)) and (acting := turns.acting(game)) not in (shown, None):
        SITE_FAULT[game] = f"it waits for {shown} to {step.task}, but takes only a move by {acting}"
