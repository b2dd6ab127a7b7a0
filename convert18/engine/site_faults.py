"""Positions that the rules allow, but at which 18xx.games crashes or is stuck. A game that has been in one warns."""

from convert18.engine.variables import GameVar

SITE_FAULT = GameVar[str | None](None)  # Completes "18xx.games fails in this game: ...".
