"""Symbols where plain Ruby needs strings, and the reverse. In a browser, and in a title file, the two are the same."""

from collections.abc import Iterable, Iterator
from typing import Any

from convert18.lint.findings import Finding
from convert18.lint.subject import Subject, as_list
from convert18.ruby import to_plain
from convert18.ruby.values import TracedText

_SYMBOL_LISTS = (
    *("CERT_LIMIT_TYPES", "MULTIPLE_BUY_TYPES", "IMPASSABLE_HEX_COLORS", "TILE_UPGRADES_MUST_USE_MAX_EXITS"),
    *("GAME_END_TIMING_PRIORITY", "TILE_LAYS", "DEV_STAGE"),
)
_ABILITY_STRINGS = ("hex", "hexes", "tiles", "trains", "on_phase", "after_phase", "corporation", "company")

_Use = tuple[str, str, Iterable[Any]]
"""An owner, one of its fields, and the values or keys there."""


def check(subject: Subject) -> Iterator[Finding]:
    for uses, needs_symbol in ((_strings(subject), False), (_symbols(subject), True)):
        for owner, field, values in uses:
            wrong = next(
                (each for each in values if isinstance(each, TracedText) and each.was_symbol != needs_symbol), None
            )
            if wrong is not None and wrong not in ("", "any", "never"):
                symbol, string = f"the symbol :{wrong}", f"the string '{wrong}'"
                has, needs = (string, symbol) if needs_symbol else (symbol, string)
                message = f"{owner}{': ' * bool(owner)}{field} has {has}, where plain Ruby needs {needs}"
                yield subject.finding("warning" if subject.data.is_released else "error", message, wrong)


def _strings(subject: Subject) -> Iterator[_Use]:
    for train in subject.trains():
        owner = f"train {train['name']}"
        for field in ("name", "rusts_on", "obsolete_on", "available_on", "discount"):
            yield owner, field, as_list(train.get(field))
        rows = train["distance"] if isinstance(train.get("distance"), list) else ()
        yield owner, "distance", (each for row in rows for each in (*row, *as_list(row.get("nodes"))))
    for phase in subject.entries("phases"):
        for field in ("name", "on", "status"):
            yield f"phase {phase['name']}", field, as_list(phase.get(field))
    for kind, entity in subject.entities():
        owner = f"{kind} {entity['sym']}"
        for field in ("sym", "coordinates"):
            yield owner, field, as_list(entity.get(field))
        for ability in as_list(entity.get("abilities")):
            for field in _ABILITY_STRINGS:
                yield owner, f"{ability['type']} {field}", as_list(ability.get(field))
    for board in subject.values("hexes"):
        yield "", "HEXES", (name for _, names, _ in subject.hex_groups(board) for name in names)


def _symbols(subject: Subject) -> Iterator[_Use]:
    for train in subject.trains():
        yield f"train {train['name']}", "track_type", as_list(train.get("track_type"))
    for phase in subject.entries("phases"):
        for field in ("tiles", "train_limit"):
            yield f"phase {phase['name']}", field, as_list(phase.get(field))
    for corporation in subject.entries("corporations"):
        yield f"corporation {corporation['sym']}", "capitalization", as_list(corporation.get("capitalization"))
    for rule in subject.conversion.optional_rules:
        yield f"optional rule {rule['sym']}", "sym", [rule["sym"]]
    for table in subject.values("game_end"):
        yield "", "GAME_END_CHECK", (*table, *table.values())
    for grid in subject.values("grid"):
        yield "", "LAYOUT", [grid["layout"]]
    constants, unknown = subject.title.constants(), {gap["section"] for gap in subject.document.get("gaps", ())}
    for name in _SYMBOL_LISTS if "rules" not in unknown else ():
        items = as_list(to_plain(constants.get(name)))
        for item in items:
            yield "", name, (*item, *item.values()) if isinstance(item, dict) else [item]
