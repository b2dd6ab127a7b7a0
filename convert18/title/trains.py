"""Trains and phases as printed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from convert18.title.frozen import count_of, frozen_fields


@dataclass(frozen=True, slots=True)
class Event:
    type: str
    when: int = 1
    """Which copy of the train fires it, from 1."""
    extra: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Distance:
    """How many stops of some kinds a train may visit, and how many of them pay."""

    nodes: tuple[str, ...]
    pay: int | None = None
    visit: int | None = None
    multiplier: int | float | None = None
    extra: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Train:
    """One entry of the depot, or a variant of one."""

    name: str
    distance: int | tuple[Distance, ...]
    price: int
    count: int | None
    """None where the supply is unlimited."""
    rusts_on: tuple[str | int, ...] = ()
    obsolete_on: tuple[str | int, ...] = ()
    available_on: str | None = None
    """A phase; or, where no phase has this name, a train that must have been bought."""
    discount: Mapping[str, int] = field(default_factory=dict)
    """By the name of the train traded in."""
    salvage: int | None = None
    multiplier: int | float | None = None
    track_type: str = "broad"
    no_local: bool = False
    reserved: bool = False
    requires_token: bool = True
    events: tuple[Event, ...] = ()
    variants: tuple["Train", ...] = ()
    """The other forms in which it may be bought. Each is this train with the variant's own values laid over it."""
    stated: frozenset[str] = frozenset()
    """For a variant, the fields that it states itself."""
    extra: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def from_json(cls, train: Mapping[str, Any]) -> "Train":
        values = frozen_fields(train)
        values["count"] = count_of(train["count"])
        values["events"] = _events(train)
        if isinstance(train["distance"], list):
            values["distance"] = tuple(Distance(**frozen_fields(row)) for row in train["distance"])
        values["variants"] = tuple(cls._variant(train, variant) for variant in train.get("variants", ()))
        return cls(**values)

    @classmethod
    def _variant(cls, train: Mapping[str, Any], variant: Mapping[str, Any]) -> "Train":
        extra = {**train.get("extra", {}), **variant.get("extra", {})}
        return cls.from_json({**train, **variant, "variants": (), "extra": extra, "stated": frozenset(variant)})


@dataclass(frozen=True, slots=True)
class Phase:
    name: str
    on: tuple[str, ...] = ()
    """The trains, by name or id, whose purchase starts it."""
    train_limit: int | Mapping[str, int] | None = None
    """One limit, or one for each type of corporation."""
    tiles: tuple[str, ...] = ()
    operating_rounds: int | None = None
    status: tuple[str, ...] = ()
    corporation_sizes: tuple[int | str, ...] = ()
    events: tuple[Event, ...] = ()
    extra: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def from_json(cls, phase: Mapping[str, Any]) -> "Phase":
        return cls(**frozen_fields(phase, events=_events(phase)))


def _events(holder: Mapping[str, Any]) -> tuple[Event, ...]:
    return tuple(Event(**event) for event in holder.get("events") or ())
