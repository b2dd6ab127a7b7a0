"""Functions that change some fields of a record take those as keywords. These let a type checker know which."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

Keywords = ParamSpec("Keywords")
First = TypeVar("First")
Second = TypeVar("Second")
Result = TypeVar("Result")


def keywords_of(
    record: Callable[Keywords, object],
) -> Callable[
    [Callable[Concatenate[First, Second, ...], Result]], Callable[Concatenate[First, Second, Keywords], Result]
]:
    """For a function of two arguments and then any of a record's fields, all of which have defaults."""
    return lambda function: cast("Any", function)


def method_with_keywords_of(
    record: Callable[Keywords, object],
) -> Callable[[Callable[Concatenate[First, ...], Result]], Callable[Concatenate[First, Keywords], Result]]:
    """The same for a method that takes nothing else."""
    return lambda function: cast("Any", function)
