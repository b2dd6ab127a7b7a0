"""Names of trains, phases, hexes, tiles, entities, events and end triggers that do not exist."""

from collections.abc import Collection, Iterator
from typing import Any

from convert18.errors import did_you_mean
from convert18.lint.findings import Finding, Severity
from convert18.lint.subject import Subject, as_list
from convert18.lint.tiles import check_color
from convert18.ruby import to_plain
from convert18.title.entities import ABILITY_FIELDS

PAGES_ONLY_EVENTS = ("remove_reservations", "remove_bonuses", "minors_cannot_start", "majors_can_ipo")
PAGES_ONLY = "is only on the reference pages: the Ruby engine"
_ABILITY_NAMES = {
    **{"hex": "hex", "hexes": "hex", "tiles": "tile", "trains": "train", "train_types": "train"},
    **{"on_phase": "phase", "after_phase": "phase", "corporation": "corporation", "corporations": "corporation"},
}


class _Names:
    """What exists in any set-up. A kind is left out if some set-up's section is unknown."""

    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        boards = subject.values("hexes")
        operators = (*subject.entries("corporations"), *subject.entries("minors"))
        found = {
            ("train", "trains"): [train.get("name") for train in subject.trains()],
            ("phase", "phases"): [phase["name"] for phase in subject.entries("phases")],
            ("tile", "tiles"): [tile["name"] for tile in subject.entries("tiles")],
            ("hex", "hexes"): [name for board in boards for _, group, _ in subject.hex_groups(board) for name in group],
            ("corporation", "corporations"): [operator["sym"] for operator in operators],
        }
        self.known = {kind: dict.fromkeys(names) for (kind, part), names in found.items() if subject.is_known(part)}

    def has(self, kind: str, name: str) -> bool:
        train, _, copy = name.rpartition("-")
        known = self.known.get(kind)
        return known is None or name in known or (kind == "train" and copy.isdigit() and train in known)

    def check(self, owner: str, field: str, kind: str, names: Any, severity: Severity = "error") -> Iterator[Finding]:
        subject = self._subject
        for name in as_list(names):
            if not isinstance(name, str) or not name or self.has(kind, name):
                continue
            # The title's own code may give a meaning to a name. A bare number or a hex there is more likely by chance.
            if kind != "hex" and not name.isdigit() and name in subject.code_values:
                continue
            message = f"{owner}: {field} names no {kind}: {str(name)!r}.{did_you_mean(name, self.known[kind])}"
            if subject.is_inherited(name):
                yield subject.finding("warning", f"in {subject.title.folder.name}, {message}", name)
            else:
                yield subject.finding(severity, message, name)


def check(subject: Subject) -> Iterator[Finding]:
    names = _Names(subject)
    yield from _trains(subject, names)
    yield from _phases(subject, names)
    yield from _entities(subject, names)
    yield from _end_triggers(subject)
    for table in subject.values("location_names"):
        yield from names.check("the location names", "a key", "hex", list(table), "warning")


def _trains(subject: Subject, names: _Names) -> Iterator[Finding]:
    for train in subject.trains():
        owner = f"train {train['name']}"
        for field in ("rusts_on", "obsolete_on", "discount"):
            yield from names.check(owner, field, "train", train.get(field))
            for number in (name for name in as_list(train.get(field)) if type(name) is int):
                message = f"{owner}: {field} is the number {number}, which matches no train. Did you mean '{number}'?"
                yield subject.finding("error", message, train["name"], constant="TRAINS")
        start = train.get("available_on")
        if start and not names.has("phase", start) and start in names.known.get("train", ()):
            message = f"{owner}: available_on names the train {str(start)!r}, but no phase. That {PAGES_ONLY} crashes"
            yield subject.finding("warning", message, start)
        else:
            yield from names.check(owner, "available_on", "phase", start)
        yield from _events(subject, owner, train)
    for outcome in subject.outcomes("trains"):
        for name in outcome.notes.get("unlimited_as_on_the_pages", ()):
            message = f"train {name}: `unlimited: true`, or no `num`, {PAGES_ONLY} needs `num: 'unlimited'`"
            yield subject.finding("warning", message, name, constant="TRAINS")


def _phases(subject: Subject, names: _Names) -> Iterator[Finding]:
    for phase in subject.entries("phases"):
        owner = f"phase {phase['name']}"
        yield from names.check(owner, "on", "train", phase.get("on"))
        for color in as_list(phase.get("tiles")):
            yield from check_color(subject, owner, color)
        if phase.get("events"):
            message = f"{owner}: `events` on a phase {PAGES_ONLY} never fires them"
            yield subject.finding("warning", message, *(key for key in phase if key == "events"))
            yield from _events(subject, owner, phase)


def _handled(subject: Subject, prefix: str, suffix: str) -> list[str]:
    methods = (name for module in subject.title.game.ancestors for name in module.methods)
    return [name[len(prefix) : -1] for name in methods if name.startswith(prefix) and name.endswith(suffix)]


def _events(subject: Subject, owner: str, holder: dict[str, Any]) -> Iterator[Finding]:
    for name in (event["type"] for event in as_list(holder.get("events"))):
        if subject.has_method(f"event_{name}!"):
            continue
        if name in PAGES_ONLY_EVENTS:
            yield subject.finding("warning", f"{owner}: the event {name} {PAGES_ONLY} needs `event_{name}!`", name)
        else:
            hint = did_you_mean(name, _handled(subject, "event_", "!"))
            yield subject.finding("error", f"{owner}: no method `event_{name}!` handles the event {name}.{hint}", name)


def _entities(subject: Subject, names: _Names) -> Iterator[Finding]:
    for kind, entity in subject.entities():
        owner = f"{kind} {entity['sym']}"
        for field in ("coordinates", "destination_coordinates"):
            yield from names.check(owner, field, "hex", entity.get(field))
        for ability in as_list(entity.get("abilities")):
            yield from _ability(subject, names, owner, ability)


def _ability(subject: Subject, names: _Names, owner: str, ability: dict[str, Any]) -> Iterator[Finding]:
    kind = ability["type"]
    if kind not in ABILITY_FIELDS and kind not in subject.code_words:
        message = f"{owner}: no ability is called {str(kind)!r}.{did_you_mean(kind, ABILITY_FIELDS)}"
        yield subject.finding("error", message, kind)
    for field, named in _ABILITY_NAMES.items():
        given = [name for name in as_list(ability.get(field)) if name not in ("any", "ipoed", "never")]
        # A scenario keeps its parent's lists of hexes and tiles, of which it has only some.
        own = [name for name in given if field not in ("hexes", "tiles") or not subject.is_inherited(name)]
        yield from names.check(owner, f"{kind} {field}", named, own)
    for share in as_list(ability.get("shares")):
        corporation, _, number = share.rpartition("_")
        if number.isdigit() and not names.has("corporation", corporation) and corporation not in subject.code_words:
            hint = did_you_mean(corporation, names.known["corporation"])
            yield subject.finding("error", f"{owner}: the share {share} is of no corporation.{hint}", share)


def _end_triggers(subject: Subject) -> Iterator[Finding]:
    triggers: Collection[str] = _handled(subject, "game_end_check_", "?")
    timings = to_plain(subject.title.game.constant("GAME_END_TIMING_PRIORITY"))
    for trigger, timing in (pair for table in subject.values("game_end") for pair in table.items()):
        for what, name, known in (("trigger", trigger, triggers), ("timing", timing, timings)):
            if name not in known and name not in subject.code_words:
                message = f"the end {what} {str(name)!r} does not exist.{did_you_mean(name, known)}"
                yield subject.finding("error", message, name, constant="GAME_END_CHECK")
