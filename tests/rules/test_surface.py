"""The title interface is declared and described, and the bundled titles keep to it."""

import ast
import inspect
import re
from importlib import import_module
from pathlib import Path
from types import ModuleType

import pytest

from convert18 import kit
from convert18.engine.hooks import is_rule
from convert18.reference import surface
from convert18.reference.definitions import define
from convert18.reference.page import page

ROOT = Path(__file__).resolve().parents[2]
PUBLIC = {**surface.kit_namespaces(), **{f"mechanics.{k}": v for k, v in surface.mechanics_modules().items()}}
BOOKKEEPING = {
    *("waiting", "offered", "position", "order", "done", "passed", "operator"),
    *("reaches", "trains_on_offer", "over_train_limit"),
}
MOST_ANCESTORS = 5


@pytest.fixture(scope="module")
def modules():
    paths = sorted(path for part in ("rules", "mechanics") for path in (ROOT / "convert18" / part).rglob("*.py"))
    names = (".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__") for path in paths)
    return {import_module(name): ast.parse(path.read_bytes()) for name, path in zip(names, paths, strict=True)}


def attributes(modules):
    for module, tree in modules.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
                yield module, node


def test_the_reference_is_fresh():
    """Renew it with `python -m convert18.reference docs/reference.md`."""
    assert (ROOT / "docs/reference.md").read_text(encoding="utf-8") == page()


def test_every_public_name_is_described():
    names = [(kit, name) for name in kit.__all__ if name not in (*PUBLIC, "override")]
    names += [(module, name) for module in PUBLIC.values() if module is not kit.events for name in module.__all__]
    assert [f"{module.__name__}.{name}" for module, name in names if not define(module, name).summary] == []


def test_every_rule_of_the_engine_and_the_mechanics_is_public(modules):
    mechanics = [module for module in modules if module.__name__.startswith("convert18.mechanics")]
    engine = map(inspect.getmodule, surface.rule_names())
    rules = {value for module in (*engine, *mechanics) for value in vars(module).values() if is_rule(value)}
    assert [rule.__name__ for rule in rules - surface.rule_names().keys()] == []


def test_titles_use_only_public_names(modules):
    internal = [
        f"{module.__name__}:{node.lineno}: {ast.unparse(node)}"
        for module, node in attributes(modules)
        if isinstance(space := getattr(module, node.value.id, None), ModuleType)
        and space in PUBLIC.values()
        and node.attr not in space.__all__
        and node.attr in vars(space)
    ]
    for module, tree in modules.items():
        for node in (node for node in tree.body if isinstance(node, ast.ImportFrom)):
            if node.module.startswith("convert18.mechanics."):
                source = import_module(node.module)
                hidden = [each.name for each in node.names if each.name not in getattr(source, "__all__", ())]
                internal += [
                    f"{module.__name__}: {name}" for name in hidden if not inspect.ismodule(vars(source)[name])
                ]
    assert internal == []


def test_titles_move_play_on_by_verbs(modules):
    assert [
        f"{module.__name__}:{node.lineno}: {ast.unparse(node)}"
        for module, node in attributes(modules)
        if isinstance(node.ctx, ast.Store) and node.value.id == "game" and node.attr in BOOKKEEPING
    ] == []


def test_classes_are_shallow(modules):
    classes = {value for module in modules for value in vars(module).values() if isinstance(value, type)}
    ours = [each for each in classes if issubclass(each, kit.Step | kit.Round)]
    assert [each for each in ours if len(each.__mro__) - 2 > MOST_ANCESTORS] == []


def test_each_ruby_name_belongs_to_a_rule():
    assert surface.ruby_methods().keys() - set(surface.rule_names().values()) == set()


def test_each_ruby_name_is_upstreams(upstream):
    def is_defined(method):
        owner, _, name = method.rpartition("#")
        file = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", owner or "Game::Base").replace("::", "/").lower()
        source = (upstream / f"lib/engine/{file}.rb").read_text(encoding="utf-8")
        return re.search(rf"(def |attr_\w+ [\s:\w,]*:){re.escape(name)}(?![\w?!])", source)

    assert [method for methods in surface.ruby_methods().values() for method in methods if not is_defined(method)] == []
