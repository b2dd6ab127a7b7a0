"""A title as the checks see it: its values with upstream's keys, and with the line on which each was written."""

import json
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from convert18.importer.document import IN_SECTIONS, Conversion
from convert18.importer.faults import Invalid
from convert18.importer.loader import LoadedTitle
from convert18.importer.placing import locations_in, schema_faults
from convert18.importer.spelling import as_json
from convert18.importer.stages import SET_UP
from convert18.importer.trials import Outcome
from convert18.lint.findings import Finding, Severity
from convert18.ruby import Location
from convert18.ruby.limits import spend
from convert18.ruby.values import location_of
from convert18.title import TitleData

ENTITY_KINDS = {"companies": "company", "corporations": "corporation", "minors": "minor"}


def as_list(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | dict) else [] if value is None else [value]


def _strings(value: Any) -> Iterator[str]:
    spend(1)
    if isinstance(value, str):
        yield value
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _strings(inner)


class Subject:
    def __init__(self, title: LoadedTitle) -> None:
        self.title = title
        self.conversion = Conversion(title)
        self.document = self.conversion.document(lenient=True)
        self.wrong_types = list(schema_faults(title, self.document))
        self.faults = {
            outcome: (stage.sections[0], fault)
            for stage in SET_UP
            for outcome in (self.outcomes(stage.sections[0]) if stage.sections else ())
            if (fault := self.conversion.shaped(stage, outcome)[1])
        }
        self._malformed = {outcome for outcome, (_, fault) in self.faults.items() if isinstance(fault, Invalid)}
        self._values: dict[str, list[Any]] = {}
        self.is_well_formed = not self.wrong_types

    @cached_property
    def data(self) -> TitleData:
        """The title as its file would give it. Only one that is well formed has this."""
        return TitleData.from_json(json.loads(json.dumps(self.document)))

    def outcomes(self, section: str) -> list[Outcome]:
        stage = next(stage for stage in SET_UP if section in stage.sections)
        return self.conversion.survey.findings[stage].outcomes

    def values(self, section: str) -> list[Any]:
        """The section in each of the set-ups in which it differs. One that is malformed has had its finding."""
        if section not in self._values:
            self._values[section] = self._read(section)
        return self._values[section]

    def _read(self, section: str) -> list[Any]:
        sound = (o for o in self.outcomes(section) if o not in self._malformed or section in ("hexes", "tiles"))
        found = [outcome.sections[section] for outcome in sound if section in outcome.sections]
        # In the form that the schema has checked, except for the map, whose keys are lists of hexes.
        return found if section == "hexes" else [as_json(value) for value in found]

    def entries(self, section: str) -> list[dict[str, Any]]:
        """Each distinct entry of a list, over all the set-ups."""
        return list({repr(entry): entry for entries in self.values(section) for entry in entries}.values())

    def entities(self) -> Iterator[tuple[str, dict[str, Any]]]:
        """Those that are in play in some set-up."""
        found = ((kind, entity) for section, kind in ENTITY_KINDS.items() for entity in self.entries(section))
        return ((kind, entity) for kind, entity in found if not entity.get("closed"))

    def trains(self) -> Iterator[dict[str, Any]]:
        """Trains and their variants."""
        return (form for train in self.entries("trains") for form in (train, *as_list(train.get("variants"))))

    def hex_groups(self, board: dict[str, Any]) -> Iterator[tuple[str, tuple[str, ...], Any]]:
        return ((color, *group) for color, groups in board["groups"].items() for group in groups.items())

    @cached_property
    def code_words(self) -> set[str]:
        """Every name that the title's methods and classes mention."""
        methods = self.conversion.survey.methods.all
        return self.conversion.rule_code.words.union(*(method.span.words for method in methods))

    @cached_property
    def code_values(self) -> set[str]:
        """Those names, and the strings in the title's own constants that its code names."""
        rules = self.conversion.rule_code
        constants = self.title.constants().items()
        named = [value for name, value in constants if name in rules.words and name not in IN_SECTIONS]
        return self.code_words.union(_strings(named))

    def is_inherited(self, name: Any) -> bool:
        """Whether this was written in another title, where it may well be right."""
        location = location_of(name)
        return location is not None and not location.path.is_relative_to(self.title.folder)

    def finding(self, severity: Severity, message: str, *near: Any, constant: str = "") -> Finding:
        """Placed at the first thing `near` that knows its line, or else where the constant is set."""
        places = (at for thing in near for at in ([thing] if isinstance(thing, Location) else locations_in(thing)))
        return Finding(*(next(places, None) or self.title.constant_location(constant)), severity, message)
