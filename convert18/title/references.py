"""Finds names in a title that refer to nothing. The Ruby engine passes over most, so such a title still loads."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from typing_extensions import override

from convert18.errors import did_you_mean
from convert18.title.conditions import Condition
from convert18.title.data import TitleData
from convert18.title.setup import Setup


@dataclass(frozen=True, slots=True)
class BrokenReference:
    section: str
    entry: str
    """The name, symbol or coordinate of the entry that holds the reference."""
    field: str
    kind: str
    """What it should name: a train, phase, hex, tile or optional rule."""
    name: str | int
    hint: str = ""

    @override
    def __str__(self) -> str:
        return f"{self.section} {self.entry!r}: {self.field} names no {self.kind}: {self.name!r}.{self.hint}"


_Use = tuple[str, str, str, str, Iterable[object]]
"""The section, entry, field and kind of a reference, and the names it holds."""


def broken_references(title: TitleData) -> list[BrokenReference]:
    """References that no set-up can satisfy. Raises TitleError if a set-up cannot be built at all."""
    setups = distinct_setups(title)
    known: dict[str, set[str]] = {"optional rule": {rule.sym for rule in title.optional_rules}}
    for kind, section in (("train", "trains"), ("phase", "phases"), ("hex", "hexes"), ("tile", "tiles")):
        if not any(section in setup.unknown for setup in setups):
            known[kind] = {name for setup in setups for name in _names(setup, kind)}
    if "phase" in known and "train" in known:
        known["phase or train"] = known["phase"] | known["train"]
    uses = [*_rule_uses(title), *(use for setup in setups for use in _uses(setup))]
    broken = dict.fromkeys(
        (section, entry, field, kind, name)
        for section, entry, field, kind, names in uses
        for name in names
        if name and isinstance(name, str | int) and kind in known and not _is_known(name, kind, known[kind])
    )
    return [BrokenReference(*found, did_you_mean(str(found[-1]), sorted(known[found[-2]]))) for found in broken]


def distinct_setups(title: TitleData) -> list[Setup]:
    """The plain set-up, and one for each difference."""
    conditions = [Condition(), *(Condition.from_json(d["when"]) for d in title.document.get("differences", ()))]
    known = {rule.sym for rule in title.optional_rules}
    setups: dict[Setup, None] = {}
    for condition in conditions:
        rules = condition.on & known
        counts = (n for n in title.player_counts if condition.holds(n, rules) and not title.refusal(n, rules))
        if (players := next(counts, None)) is not None:
            setups[title.setup(players, rules)] = None
    return list(setups)


def _names(setup: Setup, kind: str) -> Iterable[str]:
    if kind == "train":
        return (form.name for train in setup.trains for form in (train, *train.variants))
    if kind == "phase":
        return (phase.name for phase in setup.phases)
    return setup.tiles if kind == "tile" else (place.id for place in setup.hexes)


def _is_known(name: str | int, kind: str, known: Collection[str]) -> bool:
    train, _, copy = str(name).rpartition("-")
    return name in known or (kind == "train" and copy.isdigit() and train in known)


def _rule_uses(title: TitleData) -> Iterator[_Use]:
    for section in ("differences", "gaps", "refusals"):
        for place, item in enumerate(title.document.get(section, ())):
            condition = Condition.from_json(item.get("when", {}))
            yield section, str(place), "when", "optional rule", sorted(condition.on | condition.off)


def _uses(setup: Setup) -> Iterator[_Use]:
    for train in (form for main in setup.trains for form in (main, *main.variants)):
        yield "trains", train.name, "rusts_on", "train", train.rusts_on
        yield "trains", train.name, "obsolete_on", "train", train.obsolete_on
        yield "trains", train.name, "discount", "train", train.discount
        yield "trains", train.name, "available_on", "phase or train", [train.available_on]
    for phase in setup.phases:
        yield "phases", phase.name, "on", "train", phase.on
    for section, operators in (("corporations", setup.corporations), ("minors", setup.minors)):
        for operator in operators:
            yield section, operator.sym, "coordinates", "hex", operator.coordinates
            yield section, operator.sym, "destination_coordinates", "hex", operator.destination_coordinates
    for section, entities in (
        ("companies", setup.companies),
        ("corporations", setup.corporations),
        ("minors", setup.minors),
    ):
        for entity in entities:
            for ability in entity.abilities:
                for field, kind in (("hex", "hex"), ("hexes", "hex"), ("tiles", "tile"), ("trains", "train")):
                    names = ability.fields.get(field)
                    named = names if isinstance(names, tuple) else [names]
                    yield section, entity.sym, f"{ability.type} {field}", kind, named
