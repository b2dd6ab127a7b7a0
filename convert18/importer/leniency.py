"""Values that are not of the type that a title file holds, but that Ruby ignores or makes do with."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from convert18.importer.faults import Oddity
from convert18.ruby import Location, Unevaluable
from convert18.ruby.values import location_of
from convert18.title.entries import fields_of

Plain = dict[str, Any]

_ENTRY_OF_SECTION = {
    **{"trains": "train", "phases": "phase"},
    **{"companies": "company", "corporations": "corporation", "minors": "minor"},
}
_NESTED = {"abilities": "ability", "variants": "variant"}
_NEEDED = {"name", "sym", "value", "price", "distance", "tokens", "train_limit", "revenue", "type"}
_MADE_TEXT = {"remove", "when"}
_ONLY_SEARCHED = {"on", "status"}
_ONLY_SHOWN = {
    *("desc", "description", "desc_detail", "short_name", "color", "text_color", "reservation_color", "logo"),
    *("simple_logo", "destination_icon", "destination_loc", "display_title", "full_title", "subtitle", "designer"),
    *("implementer", "location", "info_url"),
}


class _Reading(NamedTuple):
    value: Any
    """None for a value that has no effect."""
    reason: str


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _reading(definition: str, key: str, value: Any) -> _Reading | None:
    """What Ruby makes of a value, where that is not what was written."""
    types, items = set(_listed(fields_of(definition)[key].get("type"))), _listed(value)
    if types - {"null"} == {"boolean"}:
        return None if isinstance(value, bool) else _Reading(True, "is not false or nil, so Ruby takes it for true")
    if value is False and "boolean" not in types and key not in _NEEDED and (definition != "rules" or "null" in types):
        return _Reading(None, "is false, which Ruby takes for nil")
    if (definition, key) == ("phase", "events"):
        if not all(isinstance(event, dict) and isinstance(event.get("type"), str) for event in items):
            return _Reading(None, "is not a list of events, and Ruby ignores a phase's events")
    elif key in _ONLY_SEARCHED and not all(isinstance(item, str) for item in items):
        return _Reading([item for item in items if isinstance(item, str)], "has a value that can match no name")
    elif key in ("on_phase", "after_phase") and type(value) is int:
        return _Reading(value, "is a number, which can match no phase")
    elif key in _MADE_TEXT and any(type(item) is int for item in items):
        texts = [str(item) if type(item) is int else item for item in items]
        return _Reading(texts if isinstance(value, list) else texts[0], "has a number, which Ruby turns into text")
    elif key in _ONLY_SHOWN and not isinstance(value, str):
        return _Reading(str(value) if type(value) in (int, float) else None, "is only shown, and should be text")
    return None


def _unfinished(definition: str, values: Plain) -> Iterator[tuple[str, str]]:
    """What was left open, which Ruby sets a game up with and fails on only if play gets there."""
    if definition in ("corporation", "minor") and None in _listed(values.get("tokens")):
        yield "tokens", "a token has no price"
    for form in (values, *_listed(values.get("variants"))) if definition == "train" else ():
        rows = _listed(form.get("distance")) if isinstance(form, dict) else ()
        if any(isinstance(row, dict) and row.get("nodes") is None for row in rows):
            yield "distance", "a row of `distance` has no 'nodes'"


def _place(values: Plain, key: str) -> Location | None:
    return next((location_of(each) for each in values if each == key), None)


class Leniency:
    """Gives each such value as Ruby takes it, and keeps a list of them."""

    def __init__(self) -> None:
        self.oddities: dict[Oddity, None] = {}

    def entry(self, definition: str, values: Plain, near: Callable[[str], Location | None] = lambda _: None) -> Plain:
        """`definition` names one of the schema's `$defs`. `near` places a key that does not know its own line."""
        mended = dict(values)
        for key in filter(fields_of(definition).__contains__, values):
            value = values[key]
            if reading := None if value is None else _reading(definition, key, value):
                mended[key] = reading.value
                reason = f"{_owner(definition, values)}`{key}` {reading.reason}"
                self.oddities[Oddity(reason, _place(values, key) or near(key))] = None
            elif key in _NESTED and isinstance(value, list):
                mended[key] = [self.entry(_NESTED[key], item) if isinstance(item, dict) else item for item in value]
        return mended

    def sections(self, sections: Mapping[str, Any]) -> Plain:
        """Raises Unevaluable for a section that was left unfinished."""
        mended = dict(sections)
        for section in sections.keys() & _ENTRY_OF_SECTION.keys():
            definition = _ENTRY_OF_SECTION[section]
            mended[section] = [self.entry(definition, values) for values in sections[section]]
            for values in sections[section]:
                for key, lack in _unfinished(definition, values):
                    oddity = Oddity(f"{_owner(definition, values)}{lack}", _place(values, key), breaks_play=True)
                    self.oddities[oddity] = None
                    raise Unevaluable(oddity.reason, oddity.location)
        return mended


def _owner(definition: str, values: Plain) -> str:
    name = values.get("sym") or values.get("name") or values.get("type")
    return f"{definition.replace('_', ' ')} {name}: " if name else ""
