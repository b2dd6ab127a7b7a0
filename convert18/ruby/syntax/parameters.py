"""Binding arguments to the parameters of a method or block."""

from tree_sitter import Node

from convert18.ruby.core.coerce import array
from convert18.ruby.errors import Unevaluable
from convert18.ruby.limits import walk
from convert18.ruby.objects import MISSING
from convert18.ruby.syntax.assignments import compile_target
from convert18.ruby.syntax.scope import Code, Frame, Scope, Store, field, parts
from convert18.ruby.values import Block, Keywords, Proc, Value, is_array, symbol


class Parameters:
    """A block is lenient: it spreads a lone array over several parameters, and ignores a wrong count."""

    def __init__(self, scope: Scope, node: Node | None, *, lenient: bool, implicit: tuple[str, ...] = ()) -> None:
        self.lenient = lenient
        self.positional: list[tuple[str, Code | None]] = [(name, None) for name in implicit]
        self.unpacked: dict[str, Store] = {}
        self.rest: str | None = None
        self.keywords: dict[str, Code | None] = {}
        self.other_keywords: str | None = None
        self.block: str | None = None
        scope.names.update(implicit)
        own_variables = node.children_by_field_name("locals") if node else []
        scope.names.update(scope.source.text(variable) for variable in own_variables if variable.is_named)
        for parameter in parts(node):
            if parameter not in own_variables:
                self._add(scope, parameter)
        self.names = [name for name, _ in self.positional]
        self.optional = sum(default is not None for _, default in self.positional)
        self.required = len(self.positional) - self.optional - (self.rest is not None)
        takes_several = len(self.positional) > 1 and (self.required > 0 or self.optional > 1)
        self.spreads = lenient and (takes_several or (node is not None and node.children[-2].type == ","))
        extras = self.unpacked or self.keywords or self.other_keywords or self.block
        self.simple = self.required == len(self.positional) and not extras

    def _add(self, scope: Scope, node: Node) -> None:
        named = node if node.type == "identifier" else node.child_by_field_name("name")
        name = scope.source.text(named) if named else ""
        if not name or any(name == earlier for earlier, _ in self.positional):  # The first `_` is the one that is read.
            name = f"{node.type} {len(self.positional)}"
        scope.names.add(name)
        match node.type:
            case "identifier":
                self.positional.append((name, None))
            case "destructured_parameter":
                self.positional.append((name, None))
                self.unpacked[name] = compile_target(scope, node, declare=True)
            case "optional_parameter":
                self.positional.append((name, scope.compile(field(node, "value"))))
            case "splat_parameter":
                self.positional.append((name, None))
                self.rest = name
            case "keyword_parameter":
                default = node.child_by_field_name("value")
                self.keywords[name] = default and scope.compile(default)
            case "hash_splat_parameter":
                self.other_keywords = name
            case "block_parameter":
                self.block = name
            case _:
                raise Unevaluable(f"{node.type.replace('_', ' ')} is not supported", scope.source.locate(node))

    def bind(self, frame: Frame, args: "list[Value] | tuple[Value, ...]", block: Block | None = None) -> None:
        if not args and self.simple and not self.required:
            return
        if self.spreads and len(args) == 1 and is_array(args[0]):
            args = args[0]
        if self.simple and len(args) == self.required and not (args and type(args[-1]) is Keywords):
            frame.locals = dict(zip(self.names, args))  # noqa: B905 - the lengths were just compared
            return
        values, keywords = list(args), {}
        walk(values)
        if values and type(values[-1]) is Keywords:
            if self.keywords or self.other_keywords:
                keywords = dict(values.pop())
            else:
                values[-1] = dict(values[-1])
        self._bind_positional(frame, values)
        self._bind_keywords(frame, keywords)
        if self.block:
            frame.locals[self.block] = block if block is None or isinstance(block, Proc) else Proc(block)

    def _bind_positional(self, frame: Frame, values: list[Value]) -> None:
        spare = len(values) - self.required
        if not self.lenient and (spare < 0 or (spare > self.optional and self.rest is None)):
            raise Unevaluable(f"wrong number of arguments (given {len(values)}, expected {self.required})")
        remaining = iter(values)
        for name, default in self.positional:
            if name == self.rest:
                frame.locals[name] = [next(remaining) for _ in range(spare)]
            elif default is None or spare > 0:
                frame.locals[name] = next(remaining, None)
                spare -= default is not None
            else:
                frame.locals[name] = default(frame)
        for name, store in self.unpacked.items():
            store(frame, frame.locals[name])

    def _bind_keywords(self, frame: Frame, given: dict[Value, Value]) -> None:
        for name, default in self.keywords.items():
            value = given.pop(symbol(name), MISSING)
            if value is MISSING and default is None:
                raise Unevaluable(f"the keyword argument `{name}` is missing")
            frame.locals[name] = default(frame) if value is MISSING and default else value
        if self.other_keywords:
            frame.locals[self.other_keywords] = given
        elif given:
            raise Unevaluable(f"unknown keyword argument {next(iter(given))!r}")

    def current(self, frame: Frame) -> list[Value]:
        """The parameters as they stand now, which a bare `super` passes on."""
        args: list[Value] = []
        for name in self.names:
            args += array(frame.locals[name]) if name == self.rest else [frame.locals[name]]
        keywords = Keywords({symbol(name): frame.locals[name] for name in self.keywords})
        keywords.update(frame.locals[self.other_keywords] if self.other_keywords else {})
        return [*args, keywords] if keywords else args
