"""Any title that plays, as a PettingZoo environment. It needs the extra `rl`."""

from __future__ import annotations

from collections.abc import Iterable
from importlib.util import find_spec
from typing import TYPE_CHECKING

from convert18.corpus import Corpus, Title

if TYPE_CHECKING:
    from convert18.rl.environment import Environment

__all__ = ["env"]


def env(
    title: Title | str,
    players: int | None = None,
    optional_rules: Iterable[str] = (),
    *,
    out_of_turn: bool = True,
    max_actions: int = 20_000,
    render_mode: str | None = None,
) -> Environment:
    """An AEC environment for a title, or for the one of that name in `Corpus()`.

    With `out_of_turn`, a player who may move in another's turn is asked first. `max_actions` truncates an episode.
    """
    if find_spec("pettingzoo") is None:
        raise ModuleNotFoundError("convert18.rl needs PettingZoo: pip install 'convert18[rl]'", name="pettingzoo")
    from convert18.rl.environment import Environment

    title = Corpus()[title] if isinstance(title, str) else title
    return Environment(title, players, tuple(optional_rules), out_of_turn, max_actions, render_mode)
