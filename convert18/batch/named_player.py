"""A user's player function, named so that each worker can load it for itself."""

import importlib
import importlib.util
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any

from typing_extensions import override

from convert18.errors import Convert18Error, did_you_mean

# The classes of `convert18.simulation` that `--player` knows by a word.
OWN_PLAYERS = {"builtin": "BuiltInPlayer", "heuristic": "HeuristicPlayer"}


def at_seat(player: Callable[[Any], Any] | str, seed: int, seat: int) -> Callable[[Any], Any]:
    """One of convert18's own players is made for this game and seat, so that the same seed gives the same game."""
    if not isinstance(player, str):
        return player
    if player not in OWN_PLAYERS:
        raise Convert18Error(f"there is no player {player!r:.60}.{did_you_mean(player, OWN_PLAYERS)}")
    kind = getattr(importlib.import_module("convert18.simulation"), OWN_PLAYERS[player])
    made: Callable[[Any], Any] = kind(seed * 100 + seat)
    return made


@dataclass(frozen=True)
class NamedPlayer:
    home: Path | str
    """A Python file, or the name of a module."""
    function: str

    @classmethod
    def find(cls, name: str) -> "NamedPlayer":
        """From `FILE.py:FUNCTION` or `MODULE:FUNCTION`. Raises Convert18Error unless the function can be loaded."""
        home, _, function = name.rpartition(":")
        if not home or not function:
            forms = f"FILE.py:FUNCTION or MODULE:FUNCTION, not {name!r}"
            raise Convert18Error(f"name a player as {forms}; or give {' or '.join(OWN_PLAYERS)}")
        player = cls(Path(home).absolute() if home.endswith(".py") else home, function)
        player._load()
        return player

    def __call__(self, game: Any) -> Any:
        return self._choose(game)

    def consents(self, game: Any, action: Any) -> bool:
        consents = getattr(self._choose, "consents", None)
        return consents is not None and bool(consents(game, action))

    @override
    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.home, self.function)

    @cached_property
    def _choose(self) -> Callable[[Any], Any]:
        return self._load()

    def _load(self) -> Callable[[Any], Any]:
        try:
            module = _import_file(self.home) if isinstance(self.home, Path) else importlib.import_module(self.home)
        except Exception as fault:
            raise Convert18Error(f"cannot load a player from {self.home}: {type(fault).__name__}: {fault}") from None
        found: object = getattr(module, self.function, None)
        if not callable(found):
            hint = did_you_mean(self.function, (name for name, value in vars(module).items() if callable(value)))
            raise Convert18Error(f"{self.home} has no function {self.function!r}.{hint}")
        return found


def _import_file(file: Path) -> ModuleType:
    name = f"convert18 player {file}"
    if name not in sys.modules:
        spec = importlib.util.spec_from_file_location(name, file)
        assert spec is not None and spec.loader is not None, "every .py path has a loader"
        sys.path.append(str(file.parent))  # so that it can import the files beside it, as a script can
        sys.modules[name] = importlib.util.module_from_spec(spec)
        try:
            spec.loader.exec_module(sys.modules[name])
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]
