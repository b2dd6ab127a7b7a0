"""Batches of imports, replays, simulations and cross-checks, on any `concurrent.futures.Executor`.

Each function yields an `Outcome` for each item, in the order of the items, and holds only a window of them in memory.
Files are written by the calling process, whole or not at all. Workers must see the input files under the same paths.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from convert18.batch.runner import Outcome, run_batch

if TYPE_CHECKING:
    from convert18.batch.crosschecks import crosscheck_all
    from convert18.batch.games import GameSummary, replay_games, simulate_games
    from convert18.batch.imports import ImportSummary, import_titles

__all__ = [
    "GameSummary",
    "ImportSummary",
    "Outcome",
    "crosscheck_all",
    "import_titles",
    "replay_games",
    "run_batch",
    "simulate_games",
]

# Loaded on first use, so that playing never imports tree-sitter and importing never loads the engine.
_HOMES = {
    "GameSummary": "games",
    "ImportSummary": "imports",
    "crosscheck_all": "crosschecks",
    "import_titles": "imports",
    "replay_games": "games",
    "simulate_games": "games",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
