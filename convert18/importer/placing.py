"""Traces a value in a title file back to the line of Ruby that wrote it."""

from collections.abc import Iterator
from typing import Any

from convert18.importer.faults import Invalid
from convert18.importer.loader import LoadedTitle
from convert18.ruby import Location
from convert18.ruby.values import location_of
from convert18.title.differences import LIST_KEYS
from convert18.title.validation import schema_errors

_CONSTANTS = {
    **{"game_end": "GAME_END_CHECK", "money": "STARTING_CASH", "bank": "BANK_CASH", "cert_limit": "CERT_LIMIT"},
    **{"cert_limits": "CERT_LIMIT", "grid": "LAYOUT", "name": "GAME_TITLE", "aliases": "GAME_ALIASES"},
}


def locations_in(value: Any) -> Iterator[Location]:
    if location := location_of(value):
        yield location
    for inner in (*value.values(), *value) if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from locations_in(inner)


def schema_faults(title: LoadedTitle, document: dict[str, Any]) -> Iterator[Invalid]:
    """Each way in which a traced document breaks the schema."""
    return (_placed(title, document, path, message) for path, message in schema_errors(document))


def _placed(title: LoadedTitle, document: dict[str, Any], path: list[str | int], message: str) -> Invalid:
    trail: list[Any] = [document]
    words = []
    for place, step in enumerate(path):
        step = path[place] = str(step) if isinstance(trail[-1], dict) else step
        trail.append(trail[-1][step])
        if isinstance(step, str):
            words += [] if step in ("base", "differences", "put", "replace", "rules") else [step]
        elif isinstance(trail[-1], dict):
            words += [repr(str(trail[-1][key])) for key in dict.fromkeys(LIST_KEYS.values()) if key in trail[-1]][:1]
    constants = [_CONSTANTS.get(step, step.upper()) for step in path[:3] if isinstance(step, str)]
    own = [name for name in constants if title.game.owner_of(name) in title.own_modules]
    constant = own[-1 if "money" in path else 0] if own else ""
    # Of the things that hold the value, only an entry of a list is small enough to say where it is.
    holders = [trail[-1], *(held for held, step in zip(trail[:0:-1], path[::-1], strict=True) if isinstance(step, int))]
    location = next((found for held in holders for found in locations_in(held)), title.constant_location(constant))
    return Invalid(f"{' '.join(words)}: {message}", location)
