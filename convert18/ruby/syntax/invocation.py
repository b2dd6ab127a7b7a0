"""The one gate that every call passes: it pays for the result, and turns any failure into a located fault."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

from tree_sitter import Node

from convert18.ruby.dispatch import KERNEL_FUNCTIONS, check_visible, class_name, plain_methods, send
from convert18.ruby.errors import Fault, Location, Refused, Unevaluable
from convert18.ruby.limits import reserve
from convert18.ruby.objects import Holder, Instance, Native
from convert18.ruby.syntax.scope import Scope
from convert18.ruby.values import Block, Value

Call: TypeAlias = Callable[[Value, list[Value], Block | None], Value]
Send: TypeAlias = Callable[[Value, str, list[Value], Block | None], Value]

# Core methods leave it to Python to notice most wrong arguments.
WRONG_ARGUMENTS = (TypeError, ValueError, LookupError, AttributeError, ArithmeticError)
_SIZED = frozenset({str, list, dict})


def caller(scope: Scope, node: Node, name: str, dispatch: Send | None = None, *, is_outside: bool = False) -> Call:
    """A call `is_outside` if it names a receiver other than `self`, and so cannot reach a private method."""
    source, line = scope.source, node.start_point[0] + 1
    is_lookup = name in ("[]", "fetch", "dig")
    # Most calls are to a core method without a block, or to an object's own method. Both skip the general dispatch.
    is_kernel_function = name in KERNEL_FUNCTIONS
    core = {} if dispatch or is_kernel_function else plain_methods(name)
    general = dispatch or send

    def call(receiver: Value, args: list[Value], block: Block | None) -> Value:
        try:
            if block is None and (function := core.get(type(receiver))):
                result = function(receiver, *args)
            elif not dispatch and isinstance(receiver, Instance) and (method := receiver.cls.find_method(name)):
                if is_outside and receiver.cls.spans:
                    check_visible(receiver, name)
                if type(method) is Native and not method.takes_block:
                    result = method.function(receiver, *args)
                else:
                    result = method.invoke(receiver, args, block)
            else:
                if is_outside and not dispatch and (is_kernel_function or isinstance(receiver, Holder)):
                    check_visible(receiver, name)
                result = general(receiver, name, args, block)
            if type(result) in _SIZED and len(result) > 64:
                # A call that hands back what was there already is cheap, unless that has grown very large.
                shared = result is receiver or (is_lookup and type(receiver) is dict)
                reserve(0 if shared and len(result) < 100_000 else len(result))
            return result
        except (Fault, RecursionError, *WRONG_ARGUMENTS) as error:
            raise _as_fault(error, name, receiver, Location(source.path, line)) from error.__cause__

    return call


def _as_fault(error: BaseException, name: str, receiver: Value, location: Location) -> Fault:
    if isinstance(error, Fault):
        error.place(location)
        return error
    if isinstance(error, RecursionError):
        return Refused("values or calls are nested too deeply", location)
    if isinstance(error, ZeroDivisionError):
        return Unevaluable("divided by zero", location)
    return Unevaluable(f"`{name}` of {class_name(receiver)} cannot take these arguments", location)
