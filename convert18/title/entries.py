"""Builds the entries of a title file from plain values with upstream's keys.

Keys take the schema's order, nulls are dropped, a lone value becomes a list where the schema has one, and keys that the
schema does not know go under `extra`. A value of the wrong type is kept, for validation to refuse.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from convert18.title.entities import ABILITY_FIELDS, Ability
from convert18.title.frozen import UNLIMITED
from convert18.title.market import CELL_TYPES, parse_cell
from convert18.title.validation import schema

Entry = dict[str, Any]

PAGES_ONLY_RULE_VALUES: Mapping[str, Mapping[object, str]] = {
    "EBUY_FROM_OTHERS": {True: "value", False: "never"},
    "MUST_BUY_TRAIN": {False: "never"},
    "POOL_SHARE_DROP": {"bank": "none", "left": "left_block", "down": "down_block"},
}
"""Values that only upstream's reference pages have, and the engine's value for each."""
_NEVER_ALONE = ("tokens", "shares")  # Ruby crashes on `tokens: 2`, which is not one token that costs 2.


def fields_of(definition: str) -> Mapping[str, Any]:
    """The schema of each key of one of the schema's `$defs`, such as `train` or `rules`."""
    properties: Mapping[str, Any] = schema()["$defs"][definition]["properties"]
    return properties


def entry(definition: str, values: Mapping[str, Any]) -> Entry:
    """Any object of the schema's `$defs`: `meta`, `optional_rule`, `company`, `corporation`, `minor`, `phase`."""
    return _shaped(fields_of(definition), values)


@lru_cache(maxsize=200)
def ability_fields(kind: str) -> Mapping[str, Any]:
    """The schema of each key that this type of ability has."""
    own = ABILITY_FIELDS.get(kind, {})
    return {key: field for key, field in fields_of("ability").items() if key in own or key in Ability.__match_args__}


def train_entry(values: Mapping[str, Any], count: int | str | None = None) -> Entry:
    """`count` stands in for `num`. With neither, or with `unlimited: true`, the supply is unlimited."""
    rest = dict(values)
    stated = rest.pop("num", None)
    count = stated if count is None else count
    unlimited = rest.pop("unlimited", False) or count is None
    return entry("train", rest | {"count": UNLIMITED if unlimited else count})


def cell_entry(cell: str | Mapping[str, Any] | None, meanings: Mapping[str, str] = CELL_TYPES) -> Entry | None:
    """A market cell, from its code or from a hash of `price`, `types` and `info`."""
    if isinstance(cell, Mapping):
        return {"price": cell.get("price")} | {key: cell[key] for key in ("types", "info") if cell.get(key)}
    return parse_cell(cell, meanings=meanings)


def rules_entry(constants: Mapping[str, Any]) -> Entry:
    """The `rules` section: those of a title's constants that the standard rules read."""
    rules = {name: constants[name] for name in fields_of("rules") if name in constants}
    for name, meanings in PAGES_ONLY_RULE_VALUES.items():
        if isinstance(rules.get(name), bool | str):
            rules[name] = meanings.get(rules[name], rules[name])
    return rules


def _shaped(fields: Mapping[str, Any], values: Mapping[str, Any]) -> Entry:
    shaped = {}
    for key in filter(values.__contains__, fields):
        value = values[key]
        if value is None or key == "extra":
            continue
        if fields[key].get("type") in ("array", ["array", "null"]) and not isinstance(value, list):
            value = value if key in _NEVER_ALONE and not isinstance(value, str) else [value]
        if key in _NESTED and isinstance(value, list):
            if not value:
                continue
            value = [_NESTED[key](item) if isinstance(item, Mapping) else item for item in value]
        shaped[key] = value
    extra = {key: value for key, value in values.items() if key not in fields or key == "extra"}
    return shaped | {"extra": extra} if extra else shaped


def _variant(values: Mapping[str, Any]) -> Entry:
    fields = fields_of("variant")
    cleared = {key: None for key, value in values.items() if value is None and key in fields}
    return _shaped(fields, {"count" if key == "num" else key: value for key, value in values.items()}) | cleared


def _ability(values: Mapping[str, Any]) -> Entry:
    return _shaped(ability_fields(str(values.get("type"))), values)


def _distance_row(values: Mapping[str, Any]) -> Entry:
    return _shaped(schema()["$defs"]["distance"]["items"]["properties"], values)


_NESTED: Mapping[str, Callable[[Mapping[str, Any]], Entry]] = {
    "abilities": _ability,
    "distance": _distance_row,
    "events": lambda values: entry("event", values),
    "variants": _variant,
}
