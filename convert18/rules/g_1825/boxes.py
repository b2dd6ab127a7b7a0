"""Putting units and kits together.

There are too many combinations for a title file to list. It has those of up to three optional rules, which show what
each kit adds to each choice of units, and a larger game is the sum of its parts.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any

from convert18.errors import TitleError
from convert18.title import TitleData, differences, parse_tile
from convert18.title.setup import Setup

_Entry = dict[str, Any]

_UNITS = ("1", "2", "3", "12", "23", "123")  # In the order of the title's tables.
_PHASE_FOUR, _ADVANCED_TRAINS = "k3", "k2"  # The first changes what other kits add. The second needs it.
_REGIONALS = ("r1", "r2", "r3")
_MINORS = {"r1": 2, "r2": 2, "k5": 2, "k7": 1}  # As the site counts them: R3's goes with R2.
_MAPS = ("db2", "db3", "unit4", *_REGIONALS, "unit1", "unit2", "unit3")  # Where two overlap, the first lies on top.
_BANK_PER_KIT, _BANK_PER_MINOR = 2000, 1000
_CASH, _CERTIFICATES = "G1825::Game#cash_by_options", "G1825::Game#certs_by_options"


def has_box(setup: Setup, box: str) -> bool:
    """Whether a unit or kit with corporations is in play, by choice or by default."""
    last = setup.constants[f"{box.upper()}_CORPORATIONS"][-1]
    return any(card.sym == last["sym"] for card in setup.corporations)


def bank_size(setup: Setup) -> int:
    banks = [setup.constants[f"BANK_UNIT{unit}"] for unit in "123" if has_box(setup, f"unit{unit}")]
    size: int = sum(banks) if "big_bank" in setup.optional_rules else banks[0]
    if "strict_bank" in setup.optional_rules:
        return size
    kits = sum(kit in setup.optional_rules for kit in (_PHASE_FOUR, _ADVANCED_TRAINS))
    return size + _BANK_PER_KIT * kits + _BANK_PER_MINOR * sum(n for box, n in _MINORS.items() if has_box(setup, box))


def complete_setup(title: TitleData, setup: Setup) -> Setup:
    """The set-up for a choice of optional rules that the title file leaves out."""
    if _CERTIFICATES not in setup.constants:
        raise TitleError(f"the file of {title.name} was written by an older release, so import it again")
    players, rules = setup.players, setup.optional_rules
    units = "".join(unit for unit in "123" if any(unit in rule for rule in rules if rule.startswith("unit_")))
    kits = [rule for rule in rules if rule.removeprefix("unit_") not in _UNITS]
    if reason := _refusal(title, players, units, kits):
        raise TitleError(f"there is no {title.name} for {players} players with {', '.join(rules)}: {reason}")

    core = [f"unit_{units}", *({_PHASE_FOUR} & {*kits})]
    table = _usual_table(title, units)
    plain = differences.resolve(title.document, table, core)
    parts = {kit: differences.resolve(title.document, table, {*core, kit}) for kit in kits}
    sections = plain | {
        "money": plain["money"] | _money(setup.constants, players, units, kits),
        "trains": _trains(setup.constants, plain["trains"], [part["trains"] for part in parts.values()]),
        "tiles": _tiles(plain["tiles"], {kit: part["tiles"] for kit, part in parts.items()}),
        "hexes": list(
            _hexes(setup.constants, {*(f"unit{unit}" for unit in units), *(kit.replace("_", "") for kit in kits)})
        ),
    }
    for name in ("corporations", "location_names"):
        changes = (differences.diff(name, plain[name], part[name]) for part in parts.values())
        sections[name] = differences.apply_patches(name, plain[name], changes)
    return Setup.from_sections(title.name, players, rules, sections)


def _usual_table(title: TitleData, units: str) -> int:
    """A player count that the units suit with no kit. Only the money depends on it."""
    return next((count for count in title.player_counts if not title.refusal(count, [f"unit_{units}"])), 0)


def _refusal(title: TitleData, players: int, units: str, kits: Sequence[str]) -> str | None:
    """Each of the title's conditions is about the units and at most two kits."""
    if units not in _UNITS:
        return title.refusal(players, [f"unit_{unit}" for unit in units] or kits[:1])
    core, table = f"unit_{units}", _usual_table(title, units)
    trials = [(players, [core, *[kit for kit in kits if kit in _REGIONALS][:1]])]
    trials += [(table, [core, *pair]) for pair in combinations([kit for kit in kits if kit != _ADVANCED_TRAINS], 2)]
    trials += [(table, [core, *{kit, _PHASE_FOUR}.intersection(kits)]) for kit in kits]
    return next(filter(None, (title.refusal(*trial) for trial in trials)), None)


def _money(constants: Mapping[str, Any], players: int, units: str, kits: Collection[str]) -> _Entry:
    """The tables for the units are followed by one for each number of minors."""
    row, minors = _UNITS.index(units), sum(_MINORS.get(kit, 0) for kit in kits)
    more = constants[_CERTIFICATES][len(_UNITS) + minors - 1].get(str(players), 0) if minors else 0
    return {
        "starting_cash": constants[_CASH][row][str(players)],
        "cert_limit": constants[_CERTIFICATES][row][str(players)] + more,
    }


def _summed(plain: Sequence[_Entry], with_each_kit: Collection[Sequence[_Entry]]) -> dict[str, _Entry]:
    cards = {card["name"]: card for pile in (*with_each_kit, plain) for card in pile}
    counts = Counter[str]()
    for pile in with_each_kit:
        counts.update({card["name"]: card["count"] for card in pile})
    counts.subtract({card["name"]: card["count"] * (len(with_each_kit) - 1) for card in plain})
    return {name: card | {"count": counts[name]} for name, card in cards.items() if counts[name] > 0}


def _trains(
    constants: Mapping[str, Any], plain: Sequence[_Entry], with_each_kit: Sequence[Sequence[_Entry]]
) -> list[_Entry]:
    trains = _summed(plain, with_each_kit)
    return [trains[name] for name in constants["G1825::Game#game_trains"][0] if name in trains]


def _tiles(plain: Sequence[_Entry], with_each_kit: Mapping[str, Sequence[_Entry]]) -> list[_Entry]:
    """The towns that DB1 replaces are left out of the other kits too."""
    kept = {tile["name"] for tile in with_each_kit.get("db1", plain)}
    replaced = {tile["name"] for tile in plain if any(part["kind"] == "town" for part in tile["parts"])} - kept
    return [tile for name, tile in _summed(plain, with_each_kit.values()).items() if name not in replaced]


def _hexes(constants: Mapping[str, Any], boxes: Collection[str]) -> Iterator[_Entry]:
    """Hexes that are printed alike are numbered through all the boards, since game files name their cities so."""
    boards = [f"{box.upper()}_{sort}" for sort in ("HEXES", "OFFMAP_HEXES") for box in _MAPS if box in boxes]
    covered, alike = set[str](), Counter[tuple[str, str]]()
    for board in boards:
        for color, drawings in constants.get(board, {}).items():
            for hex, text in ((hex, text) for hexes, text in drawings.items() for hex in hexes.split()):
                if hex not in covered:
                    yield {"id": hex, "color": color, "index": alike[color, text], "parts": parse_tile(text)}
                    covered.add(hex)
                    alike[color, text] += 1
