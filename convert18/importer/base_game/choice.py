"""A stand-in for the array of chosen optional rules, which notes each rule that is asked about."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from convert18.ruby import Unevaluable
from convert18.ruby.core.coerce import array
from convert18.ruby.dispatch import ARRAY, send
from convert18.ruby.objects import Instance, Module, Native
from convert18.ruby.values import Block, Proc, Symbol, Value, symbol, truthy

_MUTATORS = {"[]=", "clear", "replace", "fill", "insert", "unshift", "prepend", "shift", "pop", "delete_at"}
_MUTATORS |= {"delete_if", "keep_if"}
_CLASS = Module("Array", is_class=True)


class Choice(Instance):
    """Its order is that in which the title declares its rules."""

    def __init__(self, names: Iterable[str], ask: Callable[[str], bool]) -> None:
        super().__init__(_CLASS)
        self.names = dict.fromkeys(names)
        self.ask = ask
        self.settled: dict[str, bool] = {}
        """The rules that code has added or deleted."""

    def copy(self) -> "Choice":
        twin = Choice(self.names, self.ask)
        twin.settled = dict(self.settled)
        return twin

    def has(self, rule: Value) -> bool:
        if not isinstance(rule, Symbol):
            return False
        name = rule.name
        return self.settled[name] if name in self.settled else name in self.names and self.ask(name)

    def chosen(self) -> Iterator[Symbol]:
        """Asks only as far as it is read."""
        return filter(self.has, map(symbol, list(self.names)))

    def settle(self, rules: Sequence[Value], chosen: bool) -> "Choice":
        for rule in rules:
            if not isinstance(rule, Symbol):
                raise Unevaluable("an optional rule must be a symbol")
            self.names[rule.name] = None
            self.settled[rule.name] = chosen
        return self


def _delete(choice: Choice, rule: Value) -> Value:
    found = choice.has(rule)
    choice.settle([rule], False)
    return rule if found else None


def _find(choice: Choice, block: Block) -> Value:
    return next((rule for rule in choice.chosen() if truthy(block(rule))), None)


def _any(choice: Choice, block: Block | None, *pattern: Value) -> Value:
    return send(list(choice.chosen()), "any?", list(pattern)) if pattern else _find(choice, block or bool) is not None


def _map(choice: Choice, block: Block | None) -> Value:
    if isinstance(block, Proc) and block.method_name == "to_sym":
        return choice.copy()
    return send(list(choice.chosen()), "map", [], block)


def _common(choice: Choice, other: Value) -> list[Value]:
    return [symbol(name) for name in choice.names if symbol(name) in array(other) and choice.has(symbol(name))]


def _on_whole_array(name: str) -> Native:
    return Native(lambda choice, block, *args: send(list(choice.chosen()), name, list(args), block), takes_block=True)


_CLASS.methods = {
    **{
        name: _on_whole_array(name)
        for name in (*ARRAY.plain, *ARRAY.with_block, "==", "to_s", "inspect")
        if name not in _MUTATORS and not name.endswith("!")
    },
    **dict.fromkeys(("include?", "member?"), Native(Choice.has)),
    **dict.fromkeys(("dup", "clone", "uniq", "compact"), Native(Choice.copy)),
    **dict.fromkeys(("<<", "push", "append"), Native(lambda choice, *rules: choice.settle(rules, True))),
    **dict.fromkeys(("&", "intersection"), Native(_common)),
    **dict.fromkeys(("find", "detect"), Native(_find, takes_block=True)),
    "concat": Native(lambda choice, rules: choice.settle(array(rules), True)),
    "delete": Native(_delete),
    "empty?": Native(lambda choice: not _any(choice, None)),
    "any?": Native(_any, takes_block=True),
    "intersect?": Native(lambda choice, other: bool(_common(choice, other))),
    "map": Native(_map, takes_block=True),
}
