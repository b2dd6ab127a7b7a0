"""State that a step, mechanic or title declares for itself.

    LAYS = TurnVar(0)                       LAYS[game] += 1
    LOANS = GameTable[Operator, int](0)     LOANS[game, corporation] += 1

Values must be immutable, since copies of a game share them.
A variable returns to its default when its turn or round ends.
Declare it at the top of a module: positions and pickles know it by that name.
"""

from __future__ import annotations

import re
import sys
from collections.abc import Hashable
from typing import Any, Generic, TypeVar

from typing_extensions import override

from convert18.engine.state import State

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")

_OWN_PACKAGES = re.compile(r"^convert18\.(engine|mechanics|rules(\.families)?)\.")


class Variable:
    """What all variables and tables share: a default, and the name under which a module declares them."""

    __slots__ = ("_line", "_name", "_namespace", "default")

    def __init__(self, default: Any) -> None:
        self.default = default
        frame = sys._getframe(1)
        while frame.f_back and frame.f_globals.get("__name__") in (__name__, "typing"):
            frame = frame.f_back
        self._namespace, self._line, self._name = frame.f_globals, frame.f_lineno, ""

    @property
    def address(self) -> tuple[str, str]:
        """Its module and its name there. One that is not at the top of a module goes by its line."""
        names = (name for name, value in self._namespace.items() if value is self)
        return str(self._namespace.get("__name__")), next(names, f"line_{self._line}")

    @property
    def name(self) -> str:
        """Such as "loans.held" for `HELD` in `mechanics.loans`."""
        if not self._name:
            module, name = self.address
            self._name = f"{_OWN_PACKAGES.sub('', module)}.{name.strip('_').lower()}"
        return self._name


class _Variable(Variable, Generic[Value]):
    __slots__ = ()
    default: Value

    def __init__(self, default: Value) -> None:
        super().__init__(default)


class GameVar(_Variable[Value]):
    """A value that lasts for the whole game."""

    __slots__ = ()

    def __getitem__(self, game: State) -> Value:
        value: Value = game.game_vars.get(self, self.default)
        return value

    def __setitem__(self, game: State, value: Value) -> None:
        game.game_vars[self] = value


class RoundVar(_Variable[Value]):
    """A value that lasts until the round ends."""

    __slots__ = ()

    def __getitem__(self, game: State) -> Value:
        value: Value = game.round_vars.get(self, self.default)
        return value

    def __setitem__(self, game: State, value: Value) -> None:
        game.round_vars[self] = value


class TurnVar(_Variable[Value]):
    """A value that lasts until the turn ends."""

    __slots__ = ()

    def __getitem__(self, game: State) -> Value:
        value: Value = game.turn_vars.get(self, self.default)
        return value

    def __setitem__(self, game: State, value: Value) -> None:
        game.turn_vars[self] = value


class Table(Variable, Generic[Key, Value]):
    """One value for each key."""

    __slots__ = ()
    default: Value

    def __init__(self, default: Value) -> None:
        super().__init__(default)

    def _store(self, game: State) -> dict[Hashable, Any]:
        raise NotImplementedError

    def __getitem__(self, where: tuple[State, Key]) -> Value:
        entries: dict[Key, Value] | None = self._store(where[0]).get(self)
        return entries.get(where[1], self.default) if entries else self.default

    def __setitem__(self, where: tuple[State, Key], value: Value) -> None:
        game, key = where
        self._store(game)[self] = {**self._store(game).get(self, {}), key: value}

    def items(self, game: State) -> list[tuple[Key, Value]]:
        """The entries that differ from the default, oldest first."""
        return [entry for entry in self._store(game).get(self, {}).items() if entry[1] != self.default]

    def clear(self, game: State) -> None:
        self._store(game).pop(self, None)


class GameTable(Table[Key, Value]):
    """A value for each key, for the whole game."""

    __slots__ = ()

    @override
    def _store(self, game: State) -> dict[Hashable, Any]:
        return game.game_vars


class RoundTable(Table[Key, Value]):
    """A value for each key, until the round ends."""

    __slots__ = ()

    @override
    def _store(self, game: State) -> dict[Hashable, Any]:
        return game.round_vars
