"""docs/reference.md, written from the source."""

import inspect
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields
from types import ModuleType

from convert18 import kit
from convert18.engine import events, settings
from convert18.engine.hooks import is_rule
from convert18.engine.round_plans import STANDARD_CLASSES
from convert18.mechanics.standard_steps import STANDBY
from convert18.reference import surface
from convert18.reference.definitions import Definition, define, summary

_OPENING = """\
# Reference for rules modules

All that a rules module may use: see [Adding a title](adding-a-title.md). Any other name of the engine is internal.
This page is written from the source by `python -m convert18.reference docs/reference.md`.

[Settings](#settings) · [Standard steps](#standard-steps) · [Classes](#classes) · [Namespaces](#namespaces) ·
[Events](#events) · [Mechanics](#mechanics)

A **rule** can be called like any function, and a rulebook can replace, adjust or listen to it. *Ruby* names the methods
that a Ruby title overrides to the same end; a bare name is one of `Game::Base`.
"""
_WITH_MEMBERS = ("Rulebook", "RoundPlan", "Round", "Step", "State")


def page() -> str:
    return "\n".join([_OPENING, *_settings(), *_steps(), *_classes(), *_namespaces(), *_events(), *_mechanics()])


def _table(headings: Iterable[str], rows: Iterable[Iterable[str]]) -> Iterator[str]:
    headings = list(headings)
    for row in (headings, ["---"] * len(headings), *rows):
        yield "| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |"
    yield ""


def _settings() -> Iterator[str]:
    yield "## Settings\n\nFor `book.set`. Each is the Ruby constant of the same name in capitals.\n"
    said = {each.name: each.summary for each in define(settings, "Settings").members}
    rows = []
    for each in fields(settings.Settings):
        values = ", ".join(f"`{value}`" for value in settings.choices()[each.name])
        rows.append([f"`{each.name}`", f"`{each.default!r}`", said[each.name] + (values and f" One of {values}.")])
    yield from _table(["Setting", "Default", "Meaning"], rows)


def _steps() -> Iterator[str]:
    yield "## Standard steps\n\nThe Ruby steps and rounds that play with no rules module.\n"
    standard = sorted({**STANDARD_CLASSES, **STANDBY}.items())
    rows = ([f"`{ruby}`", f"`{ours.__name__}`", summary(ours.__doc__)] for ruby, ours in standard)
    yield from _table(["Ruby", "Class", "What happens"], rows)


def _classes() -> Iterator[str]:
    yield "## Classes\n\nThese and the namespaces are imported from `convert18.kit`.\n"
    names = [name for name in kit.__all__ if name not in (*surface.kit_namespaces(), *_WITH_MEMBERS, "override")]
    yield from (_entry(define(kit, name), getattr(kit, name)) for name in names)
    for name in _WITH_MEMBERS:
        whole = define(kit, name)
        yield f"\n### {name}\n\n{whole.summary}\n"
        shown = (each for each in whole.members if each.summary or (name == "State" and each.signature))
        yield from (_entry(each) for each in shown if not each.name.startswith("_"))
    yield ""


def _namespaces() -> Iterator[str]:
    yield "## Namespaces\n"
    yield from _modules({name: module for name, module in surface.kit_namespaces().items() if module is not events})


def _events() -> Iterator[str]:
    yield f"## Events\n\n{summary(events.__doc__)} `@events.event(wording)` adds a kind.\n"
    rows = (
        [f"`{each.__name__}`", f"`{kind.name}`", ", ".join(inspect.signature(each).parameters), f"`{kind.wording}`"]
        for each, kind in events.KINDS.items()
        if each.__module__ == events.__name__
    )
    yield from _table(["In `events`", "`kind`", "Fields", "In the log"], rows)


def _mechanics() -> Iterator[str]:
    yield "## Mechanics\n\nModules of `convert18.mechanics`. A function that takes `book` adds its mechanic.\n"
    yield from _modules(surface.mechanics_modules())


def _modules(modules: Mapping[str, ModuleType]) -> Iterator[str]:
    for space, module in modules.items():
        yield f"### {space}\n\n{summary(module.__doc__)}\n"
        for name in getattr(module, "__all__", ()):
            if getattr(kit, name, None) is not getattr(module, name):
                ruby = ", ".join(f"`{method}`" for method in surface.ruby_methods().get(f"{space}.{name}", ()))
                yield _entry(define(module, name), getattr(module, name)) + (ruby and f" *Ruby:* {ruby}.")
        yield ""


def _entry(definition: Definition, value: object = None) -> str:
    signature = definition.signature
    if isinstance(value, type) and (hasattr(value, "_fields") or issubclass(value, kit.Action)):
        positional = (each for each in inspect.signature(value).parameters.values() if each.kind != each.KEYWORD_ONLY)
        signature = f"({', '.join(each.name for each in positional)})"
    return f"- {'**rule** ' * is_rule(value)}`{definition.name}{signature}` {definition.summary}".rstrip()
