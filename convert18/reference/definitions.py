"""What the source says of a name: its signature as written, and its docstring or comment."""

import ast
import inspect
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import NamedTuple


class Definition(NamedTuple):
    name: str
    signature: str
    summary: str
    members: tuple["Definition", ...] = ()


def define(module: ModuleType, name: str) -> Definition:
    """The definition of a name in a module, followed through imports."""
    own, imported = _read(module)
    return own[name] if name in own else define(import_module(imported[name]), name)


def summary(docstring: str | None) -> str:
    return " ".join((docstring or "").split())


@cache
def _read(module: ModuleType) -> tuple[dict[str, Definition], dict[str, str]]:
    source = inspect.getsource(module)
    body = ast.parse(source).body
    imported = {
        each.name: node.module or "" for node in body if isinstance(node, ast.ImportFrom) for each in node.names
    }
    return {each.name: each for each in _definitions(body, source.splitlines())}, imported


def _definitions(body: list[ast.stmt], lines: list[str]) -> tuple[Definition, ...]:
    found = []
    for node, following in zip(body, [*body[1:], None], strict=True):
        match node:
            case ast.FunctionDef(name=name):
                found.append(Definition(name, _signature(node), summary(ast.get_docstring(node))))
            case ast.ClassDef(name=name):
                members = _definitions(node.body, lines)
                found.append(Definition(name, "", summary(ast.get_docstring(node)), members))
            case ast.AnnAssign(target=ast.Name(id=name)):
                found.append(Definition(name, f": {ast.unparse(node.annotation)}", _remark(node, following, lines)))
            case ast.Assign(targets=[target]):
                names = (each.id for each in ast.walk(target) if isinstance(each, ast.Name))
                found += (Definition(name, "", _remark(node, following, lines)) for name in names)
    return tuple(found)


def _signature(function: ast.FunctionDef) -> str:
    """The first argument is always the same, so it goes without its type."""
    arguments = ast.unparse(function.args).replace("game: State", "game").replace("book: Rulebook", "book")
    result = ast.unparse(function.returns) if function.returns else "None"
    return f"({arguments.removeprefix('self').removeprefix(', ')})" + ("" if result == "None" else f" -> {result}")


def _remark(node: ast.stmt, following: ast.stmt | None, lines: list[str]) -> str:
    """A variable's docstring, or the comment after or above it."""
    match following:
        case ast.Expr(value=ast.Constant(value=str(docstring))):
            return summary(docstring)
    beside, above = lines[(node.end_lineno or node.lineno) - 1].partition("  # ")[2], lines[node.lineno - 2].strip()
    return beside or (above.removeprefix("# ") if above.startswith("# ") else "")
