"""Rules: functions of the game that a title may replace, adjust or listen to.

`@rule` marks one. Callers call it like any function, and get whatever the game's rulebook made of it.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import update_wrapper
from typing import TYPE_CHECKING, Any, Protocol, TypeVar, TypeVarTuple, cast

if TYPE_CHECKING:
    from convert18.engine.state import State

Args = TypeVarTuple("Args")
Result = TypeVar("Result")
AnyRule = Callable[..., Any]


class Rule(Protocol[*Args, Result]):
    """What `@rule` makes of a function. As a type, it holds a replacement to exactly the rule's result."""

    __name__: str
    __wrapped__: Callable[[*Args], Result]

    def __call__(self, *args: *Args) -> Result: ...


def rule(function: Callable[[*Args], Result]) -> Rule[*Args, Result]:
    """Open a function to titles. It takes the state first, and only positional arguments with no defaults."""
    if function.__defaults__ or function.__code__.co_kwonlyargcount:
        raise TypeError(f"the rule {function.__name__} may have neither defaults nor keyword arguments")
    dispatcher = update_wrapper(_dispatcher(function), function)
    vars(dispatcher)["open_to_titles"] = True
    return cast("Rule[*Args, Result]", dispatcher)


def is_rule(thing: object) -> bool:
    """Whether something is marked `@rule`."""
    return hasattr(thing, "open_to_titles")


def standard(hook: Rule[*Args, Result]) -> Callable[[*Args], Result]:
    """The rule as the engine has it, for a replacement that differs only in some cases."""
    if not is_rule(hook):
        raise TypeError(f"{hook.__name__} is not marked with @rule")
    return hook.__wrapped__


def is_standard(game: State, *hooks: AnyRule) -> bool:
    """Whether the title leaves these rules alone, so that a shortcut which assumes them is safe."""
    return game.rules.customised.isdisjoint(hooks)


def _dispatcher(default: AnyRule) -> AnyRule:
    # CPython inlines a call only if it has no *args, which makes these three times as fast as the last case.
    match default.__code__.co_argcount:
        case 1:
            return lambda game: game.hooks.get(default, default)(game)
        case 2:
            return lambda game, a: game.hooks.get(default, default)(game, a)
        case 3:
            return lambda game, a, b: game.hooks.get(default, default)(game, a, b)
        case 4:
            return lambda game, a, b, c: game.hooks.get(default, default)(game, a, b, c)
        case _:
            return lambda game, *args: game.hooks.get(default, default)(game, *args)
