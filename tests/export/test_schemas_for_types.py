"""Generators of types read only some of JSON Schema. The published schemas give shapes in those forms alone."""

import json

import pytest

from convert18.resources import SCHEMAS
from convert18.title import schema_faults


def schemas_in(value):
    if isinstance(value, dict):
        yield value
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from schemas_in(inner)


@pytest.mark.parametrize("name", ["title", "setup"])
def test_no_shape_is_given_in_a_form_that_generators_lose(name):
    for schema in schemas_in(json.loads((SCHEMAS / f"{name}.schema.json").read_bytes())):
        assert not schema.keys() & {"if", "then", "else"}
        assert "$ref" not in schema or len(schema) == 1
        assert "prefixItems" not in schema or "items" in schema
        assert not (isinstance(schema.get("type"), list) and isinstance(schema.get("additionalProperties"), dict))


@pytest.mark.parametrize(
    ("part", "fault"),
    [
        ({"kind": "city", "revenue": 1, "slot": 2}, ": unknown key 'slot'. Did you mean 'slots'"),
        ({"kind": "city", "revenue": {"green": "x"}}, '.revenue.green: "x" is not of type "integer"'),
        ({"kind": "path", "a": 1}, ': "b" is a required property'),
        ({"kind": "cty"}, ".kind: \"cty\" is not a kind of part. Did you mean 'city'"),
        ({}, ': a part is an object with a "kind"'),
        (3, ': a part is an object with a "kind"'),
    ],
)
def test_a_fault_is_told_for_the_form_that_was_meant(lakes, part, fault):
    lakes["base"]["hexes"][0]["parts"] = [part]
    (found,) = schema_faults(lakes)
    assert found.startswith(f"$.base.hexes[0].parts[0]{fault}")
