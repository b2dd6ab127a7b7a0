"""What differs in one section of two set-ups."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest
from typing import Any

from convert18.diff.change import Change, listed
from convert18.diff.track import tile_changes, tile_summary
from convert18.diff.values import (
    Json,
    Subject,
    entry_changes,
    field_changes,
    gains_and_losses,
    in_words,
    keyed,
    order_changes,
    value_changes,
)
from convert18.title import Ability, Company, Corporation, Minor, Phase, Train
from convert18.title.differences import LIST_KEYS
from convert18.title.geometry import Axes

_PHRASES = {
    "price": "costs {}",
    "value": "is worth {}",
    "revenue": "pays {}",
    "name": "is called {}",
    "rusts_on": "rusts on {}",
    "obsolete_on": "is made obsolete by {}",
    "available_on": "is available on {}",
    "on": "begins with the train {}",
    "tiles": "allows the tiles {}",
    "tokens": "has stations costing {}",
    "coordinates": "has its home at {}",
    "float_percent": "floats at {}%",
}
_MONEY = {
    "bank": "the bank's cash is",
    "starting_cash": "each player starts with",
    "cert_limit": "the certificate limit is",
}
_MOST_CELLS = 3
_LONGEST_VALUE = 60


def section_changes(section: str, old: Any, new: Any) -> Iterable[Change]:
    if section in _ENTRIES:
        return _ENTRIES[section].changes(section, old, new)
    return _OTHERS[section](Subject(section, (), ""), old, new)


def _card_changes(model: Callable[[Json], object], subject: Subject, old: Json, new: Json) -> Iterator[Change]:
    """A field that only one of them states is compared with the other's default."""
    keys = [key for key in {**old, **new} if key not in ("abilities", "variants")]
    before, after = (_with_defaults(entry, model(entry), keys) for entry in (old, new))
    yield from field_changes(subject, before, after, _PHRASES if model != Ability.from_json else {})
    yield from entry_changes(
        lambda key: subject.part("abilities").part(key, f"the {key} ability of {subject.name}"),
        keyed(old.get("abilities", ()), "type"),
        keyed(new.get("abilities", ()), "type"),
        partial(_card_changes, Ability.from_json),
        partial(_summary, "type"),
    )
    yield from entry_changes(
        lambda key: subject.part("variants").part(key, f"the {key} variant of {subject.name}"),
        keyed(old.get("variants", ()), "name"),
        keyed(new.get("variants", ()), "name"),
        partial(field_changes, phrases=_PHRASES),
        partial(_summary, "name"),
    )


def _with_defaults(entry: Json, card: object, keys: Sequence[str]) -> Json:
    def default(key: str) -> Any:
        value = card.fields.get(key) if isinstance(card, Ability) and key in card.fields else getattr(card, key, None)
        return list(value) if isinstance(value, tuple) else value

    return {key: default(key) if entry.get(key) is None else entry[key] for key in keys}


def _summary(without: str, entry: Json) -> str:
    stated = {key.replace("_", " "): value for key, value in entry.items() if key != without}
    return in_words(stated) if stated else ""


def _card_summary(*keys: str) -> Callable[[Json], str]:
    return lambda entry: _summary("", {key: entry[key] for key in keys if key in entry})


@dataclass(frozen=True)
class _Entries:
    """A section that is a list."""

    name: str
    compare: Callable[[Subject, Json, Json], Iterable[Change]]
    summary: Callable[[Json], str]
    is_ordered: bool = True

    def changes(self, section: str, old: Sequence[Json], new: Sequence[Json]) -> Iterator[Change]:
        def subject_of(key: str) -> Subject:
            return Subject(section, (key,), self.name.format(key))

        before, after = keyed(old, LIST_KEYS[section]), keyed(new, LIST_KEYS[section])
        yield from entry_changes(subject_of, before, after, self.compare, self.summary)
        if self.is_ordered:
            yield from order_changes(subject_of, before, after)


_OPERATOR_SUMMARY = _card_summary("name", "coordinates", "tokens")
_ENTRIES = {
    "trains": _Entries("the {}-train", partial(_card_changes, Train.from_json), partial(_summary, "name")),
    "phases": _Entries("phase {}", partial(_card_changes, Phase.from_json), partial(_summary, "name")),
    "companies": _Entries(
        "the private {}", partial(_card_changes, Company.from_json), _card_summary("name", "value", "revenue")
    ),
    "corporations": _Entries(
        "the corporation {}",
        partial(_card_changes, lambda entry: Corporation.from_json(entry, "the title's", None)),
        _OPERATOR_SUMMARY,
    ),
    "minors": _Entries("the minor {}", partial(_card_changes, Minor.from_json), _OPERATOR_SUMMARY),
    "hexes": _Entries("hex {}", tile_changes, tile_summary, is_ordered=False),
    "tiles": _Entries("tile {}", tile_changes, tile_summary, is_ordered=False),
}


def _by_key(name: str, subject: Subject, old: Json, new: Json) -> Iterator[Change]:
    for key in {**old, **new}:
        yield from value_changes(subject.part(key, name.format(key)), old.get(key), new.get(key))


def _constants(subject: Subject, old: Json, new: Json) -> Iterator[Change]:
    for key in {**old, **new}:
        constant = subject.part(key, f"the data in {key}" if "#" in key else f"the constant {key}")
        if key in old and key in new:
            yield from value_changes(constant, old[key], new[key])
        elif key in old:
            yield constant.says("is gone", old[key], None)
        else:
            words = in_words(new[key])
            yield constant.says("is new" if len(words) > _LONGEST_VALUE else f"is new: {words}", None, new[key])


def _money(subject: Subject, old: Json, new: Json) -> Iterator[Change]:
    for key, words in _MONEY.items():
        yield from value_changes(subject.part(key, words), old.get(key), new.get(key), "{}")
    for players, limit in new["cert_limits"].items():
        row = subject.part("cert_limits").part(players, f"the table of certificate limits, at {players} players,")
        yield from value_changes(row, old["cert_limits"][players], limit, "has {}")


def _grid(subject: Subject, old: Json, new: Json) -> Iterator[Change]:
    def whole(grid: Json) -> Json:
        axes = Axes(**grid["axes"]) if "axes" in grid else Axes.usual(grid["layout"])
        return {**grid, "axes": {"x": axes.x, "y": axes.y}}

    return field_changes(Subject(subject.section, (), "the map"), whole(old), whole(new))


def _market(subject: Subject, old: Json, new: Json) -> Iterator[Change]:
    unusual = {"zigzag": False, "ledge_movement": False, "hex_market": False}
    before, after = ({**unusual, **market, "rows": None} for market in (old, new))
    yield from field_changes(Subject(subject.section, (), "the market"), before, after)
    for number, (was, now) in enumerate(zip_longest(old["rows"], new["rows"], fillvalue=())):
        row = subject.part(str(number), f"row {number + 1} of the market")
        pairs = enumerate(zip_longest(was, now))
        cells = [(column, a, b) for column, (a, b) in pairs if _cell_in_words(a) != _cell_in_words(b)]
        if len(cells) > _MOST_CELLS:
            words = [" ".join(map(_cell_in_words, each)) or "not there" for each in (now, was)]
            yield row.says("is {}, was {}".format(*words), was or None, now or None)
            continue
        for column, a, b in cells:
            cell = row.part(str(column), f"the market's cell in row {number + 1}, column {column + 1}")
            yield cell.says(f"is {_cell_in_words(b)}, was {_cell_in_words(a)}", a, b)


def _cell_in_words(cell: Json | None) -> str:
    if not cell:
        return "blank"
    notes = ", ".join(filter(None, [*cell.get("types", ()), cell.get("info")]))
    return f"{cell['price']} ({notes})" if notes else str(cell["price"])


def _rounds(subject: Subject, old: Json, new: Json) -> Iterator[Change]:
    for key in ("initial", "stock", "operating"):
        round, was, now = subject.part(key, f"the {key} round"), old.get(key), new.get(key)
        if not was or not now:
            if was or now:
                yield round.says(f"is {'no longer' if now else 'now'} built from the state of play", was, now)
            continue
        before, after = ({"class": each["name"], "options": each.get("options", {})} for each in (was, now))
        yield from field_changes(round, before, after)
        lost, gained = ([_step_in_words(step) for step in each["steps"]] for each in (was, now))
        if lost != gained:
            words = gains_and_losses(lost, gained, str) or f"takes its steps in the order {listed(gained)}"
            yield round.part("steps").says(words, was["steps"], now["steps"])


def _step_in_words(step: Json) -> str:
    return f"{step['name']} ({in_words(step['options'])})" if step.get("options") else str(step["name"])


_OTHERS: Mapping[str, Callable[[Subject, Json, Json], Iterable[Change]]] = {
    "money": _money,
    "game_end": partial(_by_key, "the timing of the game's end by {}"),
    "rules": partial(_by_key, "the rule {}"),
    "rounds": _rounds,
    "market": _market,
    "grid": _grid,
    "location_names": partial(_by_key, "the name of {}"),
    "constants": _constants,
}
