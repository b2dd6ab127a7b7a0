"""Checks title JSON against the published schema: quickly when it is right, and clearly when it is not."""

import json
import math
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

import jsonschema_rs

from convert18.errors import TitleError, did_you_mean
from convert18.resources import SCHEMAS
from convert18.title.limits import MAX_LENGTHS, excess, too_many
from convert18.title.tile_language import KEYS, NODE_KINDS

FORMAT_VERSION = 1
_MOST_FAULTS = 100
_POINT_ZERO, _EXPONENT = re.compile(r"\.0[],}]"), re.compile(r"\+(?<=e\+)")


class _Fault(NamedTuple):
    instance_path: list[str | int]
    schema_path: list[str | int]
    instance: Any
    message: str


@cache
def schema() -> dict[str, Any]:
    loaded: dict[str, Any] = json.loads((SCHEMAS / "title.schema.json").read_bytes())
    return loaded


@cache
def _validator() -> jsonschema_rs.Draft202012Validator:
    return jsonschema_rs.Draft202012Validator(schema())


def is_valid(document: Any) -> bool:
    return not excess(document) and _validator().is_valid(document)


def schema_errors(document: Any) -> Iterator[tuple[list[str | int], str]]:
    """The path and the message of each fault."""
    if fault := excess(document):
        yield fault
        return
    for error in _causes(_validator().iter_errors(json.loads(json.dumps(document)))):
        yield list(error.instance_path), error.message[:300]


def validate(document: Any, source: str = "title") -> None:
    """Raise TitleError, naming `source` and the JSON path, at the first fault."""
    if faults := schema_faults(document):
        more = f" (and {len(faults) - 1} more)" if len(faults) > 1 else ""
        raise TitleError(f"{source}: {faults[0]}{more}")


def schema_faults(document: Any) -> list[str]:
    """Each way in which a document breaks the schema, as `<JSON path>: <cause>`."""
    if not isinstance(document, dict) or "format_version" not in document:
        return ["this is not a title file: it has no format_version"]
    version = document["format_version"]
    if isinstance(version, int) and version > FORMAT_VERSION:
        return [f"format_version {version} is newer than this convert18 reads ({FORMAT_VERSION}); upgrade convert18"]
    if too_large := excess(document):
        return [f"{_json_path(too_large[0])}: {too_large[1]}"]
    try:
        if _validator().is_valid(document):
            return []
    except (ValueError, RecursionError) as fault:
        return [f"$: not plain JSON ({fault})"]
    return _explain(document)


def with_whole_numbers(document: Any) -> Any:
    """To a schema 80.0 is an integer, and some tools write it so. Here it becomes one."""
    text = json.dumps(document, check_circular=False)
    if not may_have_whole_floats(text):
        return document
    return json.loads(text, parse_float=whole_if_it_is)


def may_have_whole_floats(json_text: str) -> bool:
    return bool(_POINT_ZERO.search(json_text) or _EXPONENT.search(json_text))


def whole_if_it_is(digits: str) -> int | float:
    return int(number) if (number := float(digits)).is_integer() else number


def validate_setup(sections: Mapping[str, Any], source: str) -> None:
    """Raise TitleError for what a schema cannot say, and without which no set-up can be built."""
    missing = {"bank", "starting_cash", "cert_limit"}.difference(sections["money"] or ())
    if sections["money"] is not None and missing:
        raise TitleError(f"{source}: money has no {min(missing)}")
    # The limits hold for what the differences add up to, too.
    for section in MAX_LENGTHS.keys() & sections.keys():
        if cause := too_many(section, sections[section] or []):
            raise TitleError(f"{source}: {section}: {cause}")
    for section, key in (("hexes", "id"), ("tiles", "name")):
        for entry in sections[section] or ():
            parts = entry.get("parts", ())
            nodes = sum(part["kind"] in NODE_KINDS for part in parts)
            for end in (part[side] for part in parts if part["kind"] == "path" for side in "ab"):
                if isinstance(end, str) and int(end[1:]) >= nodes:
                    raise TitleError(f"{source}: {section} entry {entry[key]!r} has a path to {end}, but no such node")


def _explain(document: Any) -> list[str]:
    if faults := [f"{path}: NaN is not a number in JSON" for path in _not_finite(document, "$")]:
        return faults
    for error in islice(_causes(_validator().iter_errors(document)), _MOST_FAULTS):
        path = _json_path(error.instance_path)
        if error.schema_path[-1] == "additionalProperties":
            definition: Any = schema()
            for step in error.schema_path[:-1]:
                definition = definition[step]
            faults += _unknown_keys(path, error.instance, definition)
        else:
            message = error.message if len(error.message) < 200 else f"{error.message[:60]} ... {error.message[-100:]}"
            faults.append(f"{path}: {message}")
    return faults or ["$: the document does not match the schema"]


def _causes(errors: Iterable[Any]) -> Iterator[_Fault]:
    """Where a value fits none of several forms, what is wrong with it as the one that it was meant to have."""
    for error in errors:
        fault = _Fault(error.instance_path, error.schema_path, error.instance, error.message)
        if error.schema_path[-1] != "anyOf":
            yield fault
            continue
        forms = error.kind.context
        meant = [form for form in forms if not any(_rules_out(each, error.instance_path) for each in form)]
        if len(meant) == 1 or error.schema_path[-2] != "part":
            yield from _causes((meant or forms)[0])
        elif isinstance(error.instance, dict) and "kind" in error.instance:
            kind = error.instance["kind"]
            message = f"{json.dumps(kind)} is not a kind of part.{did_you_mean(str(kind), KEYS)}"
            yield fault._replace(instance_path=[*error.instance_path, "kind"], message=message)
        else:
            yield fault._replace(message='a part is an object with a "kind"')


def _rules_out(fault: Any, path: list[str | int]) -> bool:
    return (fault.schema_path[-1], fault.instance_path) in (("type", path), ("const", [*path, "kind"]))


def _json_path(steps: Iterable[str | int]) -> str:
    return "$" + "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps)


def _not_finite(value: Any, path: str) -> Iterator[str]:
    if isinstance(value, float) and not math.isfinite(value):
        yield path
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield from _not_finite(inner, f"{path}[{key}]" if isinstance(key, int) else f"{path}.{key}")


def _unknown_keys(path: str, instance: Any, definition: Any) -> Iterable[str]:
    known = definition.get("properties", {})
    unknown = islice((key for key in instance if key not in known), _MOST_FAULTS)
    return (f"{path}: unknown key {key!r}.{did_you_mean(key, known)}" for key in unknown)
