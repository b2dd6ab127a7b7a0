"""What runs for a title, as plain data: its rounds, and all that its rules module changes."""

from collections.abc import Callable, Iterable
from typing import Any

from convert18.engine.ruleset import Ruleset
from convert18.reference import surface
from convert18.title.data import RuleCode


def outline(rules: Ruleset) -> dict[str, Any]:
    names = surface.rule_names()
    changes: list[tuple[str, str, Callable[..., Any]]] = [
        (names.get(rule) or f"{_home(rule)}.{rule.__name__}", how, function) for rule, how, function in rules.changes
    ]
    changes += [(kind.type, "forbid", each) for kind, held in rules.objections.items() for each in held]
    changes += [(kind.type, "after_taking", each) for kind, held in rules.action_listeners.items() for each in held]
    changes += [(name, "on_event", rules.events[name]) for name in sorted(rules.event_names)]
    changes += [(name, "end_when", trigger) for name, trigger in rules.end_triggers]
    return {
        "rounds": [
            {
                "name": name,
                **_origin(type(round)),
                "followed_by": list(round.followers),
                "steps": [{**_origin(type(step)), "task": step.task if step.blocks else None} for step in round.steps],
            }
            for name, round in rules.rounds.items()
        ],
        "settings": {
            name: getattr(rules.settings, name)
            for name, usual in type(rules.settings).__dataclass_fields__.items()
            if _comparable(getattr(rules.settings, name)) != _comparable(usual.default)
        },
        "changes": [
            {"rule": name, "how": how, "function": _origin(function)["class"], "module": _home(function)}
            for name, how, function in changes
            if how not in ("on_event", "end_when") or not _home(function).startswith("convert18.engine")
        ],
    }


def missing_code(code: Iterable[RuleCode]) -> list[dict[str, Any]]:
    """Each piece of rule code, with the rules that answer to a method of its name."""
    answering = surface.ruby_methods().items()
    return [
        {
            "kind": item.kind,
            "name": item.name,
            "file": item.file,
            "line": item.line,
            "rules": [rule for rule, methods in answering if item.name in methods],
        }
        for item in sorted(code, key=lambda item: (item.file or "", item.line or 0))
    ]


def _origin(thing: Callable[..., Any]) -> dict[str, str]:
    thing = getattr(thing, "func", thing)
    return {
        "class": getattr(thing, "__qualname__", type(thing).__name__).replace(".<locals>", ""),
        "module": _home(thing),
    }


def _home(thing: object) -> str:
    return getattr(thing, "func", thing).__module__


def _comparable(value: object) -> object:
    return list(value) if isinstance(value, tuple | list) else value
