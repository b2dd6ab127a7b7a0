"""Where a title file comes from: whose rule code it has, and whether its data is still what it was."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from convert18.title.differences import resolve
from convert18.title.setup import Setup
from convert18.title.validation import may_have_whole_floats, with_whole_numbers

_OUTSIDE_THE_DIGEST = ("$schema", "digest")


class Basis(NamedTuple):
    """A title of upstream's pinned commit that this one is, copies or inherits from."""

    folder: str
    name: str
    fingerprint: str | None
    adds: tuple[str, ...] = ()
    """The items of rule code that this title adds to that one's, or has in place of them."""
    drops: tuple[str, ...] = ()
    """The rule code of that title which this one does without."""
    changes: tuple[str, ...] = ()
    """Where that title's own code, in the source of this import, was not as at the pinned commit."""

    @classmethod
    def from_json(cls, entry: Mapping[str, Any]) -> "Basis":
        lists = (tuple(entry.get(key, ())) for key in ("adds", "drops", "changes"))
        return cls(entry["folder"], entry["name"], entry["fingerprint"], *lists)

    def to_json(self) -> dict[str, Any]:
        return {key: list(each) if isinstance(each, tuple) else each for key, each in self._asdict().items() if each}


def bases(document: Mapping[str, Any]) -> list[Basis]:
    """The nearest comes first."""
    return [Basis.from_json(entry) for entry in document.get("rule_code", {}).get("based_on", ())]


def engine_changes(document: Mapping[str, Any]) -> list[str]:
    return list(document.get("rule_code", {}).get("engine_changes", ()))


def with_digest(document: Mapping[str, Any]) -> dict[str, Any]:
    """As an import writes it."""
    text = _canonical(_digested_part(document))
    if may_have_whole_floats(text):
        text = _canonical(_digested_part(with_whole_numbers(document)))
    return {**document, "digest": _digest(text)[:16]}


def is_edited(document: Mapping[str, Any]) -> bool:
    """Whether a loaded file has changed since its import. One with no digest cannot tell."""
    return "digest" in document and document["digest"] != _digest(_canonical(_digested_part(document)))[:16]


def section_digests(document: Mapping[str, Any], setup: Setup) -> dict[str, str]:
    """A short digest of each section of one set-up, which no other set-up and no line number alters."""
    sections = resolve(document, setup.players, setup.optional_rules)
    # Data in rule code is watched with that code, and files of the first release lack it.
    sections["constants"] = {name: each for name, each in (sections["constants"] or {}).items() if "::" not in name}
    return {name: _digest(_canonical(section))[:8] for name, section in sections.items()}


def _digested_part(document: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in document.items() if key not in _OUTSIDE_THE_DIGEST}


def _canonical(value: Any) -> str:
    return json.dumps(value, sort_keys=True, check_circular=False)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
