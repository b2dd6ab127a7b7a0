"""State that a step, mechanic or title declares for itself.

    LAYS = TurnVar(0)                       LAYS[game] += 1
    LOANS = GameTable[Operator, int](0)     LOANS[game, corporation] += 1

Values must be immutable, since copies of a game share them.
A variable returns to its default when its turn or round ends.
"""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any, Generic, TypeVar

from typing_extensions import override

from convert18.engine.state import State

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")


class _Variable(Generic[Value]):
    __slots__ = ("default",)

    def __init__(self, default: Value) -> None:
        self.default = default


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


class _Table(Generic[Key, Value]):
    """One value for each key."""

    __slots__ = ("default",)

    def __init__(self, default: Value) -> None:
        self.default = default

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


class GameTable(_Table[Key, Value]):
    """A value for each key, for the whole game."""

    __slots__ = ()

    @override
    def _store(self, game: State) -> dict[Hashable, Any]:
        return game.game_vars


class RoundTable(_Table[Key, Value]):
    """A value for each key, until the round ends."""

    __slots__ = ()

    @override
    def _store(self, game: State) -> dict[Hashable, Any]:
        return game.round_vars
