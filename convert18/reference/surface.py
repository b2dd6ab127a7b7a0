"""The names that a rules module may use: `convert18.kit`, its namespaces, and the mechanics, each by its `__all__`."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib import import_module, resources
from pkgutil import walk_packages
from types import ModuleType

from convert18 import kit, mechanics
from convert18.engine.hooks import AnyRule, is_rule


def kit_namespaces() -> dict[str, ModuleType]:
    return {name: value for name in kit.__all__ if isinstance(value := getattr(kit, name), ModuleType)}


def mechanics_modules() -> dict[str, ModuleType]:
    found = (import_module(each.name) for each in walk_packages(mechanics.__path__, f"{mechanics.__name__}."))
    return {each.__name__.removeprefix(f"{mechanics.__name__}."): each for each in found if hasattr(each, "__all__")}


@cache
def rule_names() -> Mapping[AnyRule, str]:
    """Each public rule, with its name as a rules module writes it."""
    return {
        value: f"{space}.{name}"
        for space, module in (*kit_namespaces().items(), *mechanics_modules().items())
        for name in getattr(module, "__all__", ())
        if is_rule(value := getattr(module, name))
    }


@cache
def ruby_methods() -> Mapping[str, list[str]]:
    """For the name of a rule, the Ruby methods that it answers to."""
    table = tomllib.loads(resources.files(__package__).joinpath("ruby_names.toml").read_text(encoding="utf-8"))
    return {f"{space}.{name}": methods.split() for space, rules in table.items() for name, methods in rules.items()}
