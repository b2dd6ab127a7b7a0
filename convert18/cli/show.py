"""`convert18 show`."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import click

from convert18.cli.list import describe, player_range
from convert18.cli.options import corpus_option, json_option, players_option, rules_option, title_argument
from convert18.cli.output import print_json, print_table, say
from convert18.cli.titles import open_title

if TYPE_CHECKING:
    from convert18.corpus import Title
    from convert18.title import Setup, Train


@click.command()
@title_argument
@players_option
@rules_option
@corpus_option
@json_option
def show(name: str, players: int | None, rules: list[str] | None, corpus: Path, as_json: bool) -> None:
    """Show one title's set-up: money, trains, phases, market, companies, tiles and gaps."""
    from convert18.corpus import Corpus

    title = open_title(name, Corpus(corpus))
    setup = title.setup(players, rules or ())
    if as_json:
        from convert18.export import whole_setup

        whole = whole_setup(title.data, setup)
        print_json(whole | describe(title) | {"players": setup.players})
        return
    _heading(title, setup)
    for section, print_section in _SECTIONS.items():
        if section in setup.unknown or getattr(setup, section):
            say(f"\n{section.replace('_', ' ').capitalize()}")
            if section in setup.unknown:
                say("unknown: see the gaps")
            else:
                print_section(setup)
    if setup.gaps:
        say("\nGaps")
        say("\n".join(map(str, setup.gaps)))


def _heading(title: "Title", setup: "Setup") -> None:
    data = title.data
    say(": ".join(filter(None, [data.name, data.meta.subtitle])))
    say("\n  ".join([f"Status: {title.status.level}", *title.status.notes]))
    say(f"Players: {setup.players}" + (f" (of {player_range(data.player_range)})" if data.player_range else ""))
    if data.optional_rules:
        say()
        print_table(
            ["Optional rule", "In force", "Name"],
            ([r.sym, "yes" if r.sym in setup.optional_rules else "no", r.short_name] for r in data.optional_rules),
        )


def _money(setup: "Setup") -> None:
    money = setup.money
    say(
        f"bank {_amount(money.bank)}, {money.starting_cash} for each player, "
        f"certificate limit {'none' if money.cert_limit is None else money.cert_limit}"
    )


def _trains(setup: "Setup") -> None:
    print_table(
        ["Train", "Count", "Price", "Distance", "Rusts on", "Obsolete on", "From phase", "Events"],
        (
            [
                form.name if form is train else f"  or {form.name}",
                _amount(train.count) if form is train else None,
                form.price,
                _distance(form),
                _listed(form.rusts_on),
                _listed(form.obsolete_on),
                form.available_on,
                _listed(event.type for event in train.events) if form is train else None,
            ]
            for train in setup.trains
            if train.count != 0
            for form in (train, *train.variants)
        ),
    )


def _distance(train: "Train") -> str:
    if not isinstance(train.distance, tuple):
        return str(train.distance)
    return " + ".join(
        f"{row.pay}{'' if row.visit in (None, row.pay) else f' of {row.visit}'} {'/'.join(row.nodes)}"
        for row in train.distance
    )


def _phases(setup: "Setup") -> None:
    print_table(
        ["Phase", "On", "Train limit", "Tiles", "Operating rounds", "Status"],
        (
            [p.name, _listed(p.on), _by_key(p.train_limit), _listed(p.tiles), p.operating_rounds, _listed(p.status)]
            for p in setup.phases
        ),
    )


def _market(setup: "Setup") -> None:
    from convert18.title.market import CELL_TYPES

    letters = {kind: letter for letter, kind in CELL_TYPES.items()}
    rows = [
        [f"{cell.price}{''.join(letters.get(kind, '?') for kind in cell.types)}" if cell else "" for cell in row]
        for row in setup.market.rows
    ]
    width = max((len(cell) for row in rows for cell in row), default=0)
    for row in rows:
        say(" ".join(cell.ljust(width) for cell in row).rstrip())
    used = {kind for cell in setup.market.cells() for kind in cell.types}
    if used:
        say(_listed(f"{letters.get(kind, '?')} {kind}" for kind in sorted(used)))


def _companies(setup: "Setup") -> None:
    print_table(
        ["Id", "Name", "Value", "Revenue", "Abilities"],
        ([c.sym, c.name, c.value, c.revenue, _listed(a.type for a in c.abilities)] for c in setup.companies),
    )


def _operators(section: str) -> Callable[["Setup"], None]:
    return lambda setup: print_table(
        ["Id", "Name", "Home", "Tokens"],
        ([o.sym, o.name, _listed(o.coordinates), _listed(o.tokens)] for o in getattr(setup, section)),
    )


def _tiles(setup: "Setup") -> None:
    by_color: dict[str, list[str]] = {}
    for name, supply in setup.tiles.items():
        by_color.setdefault(supply.tile.color, []).append(f"{name} ({_amount(supply.count)})")
    for color, tiles in by_color.items():
        say(f"{color}: {_listed(tiles)}")


def _hexes(setup: "Setup") -> None:
    colors = Counter(place.tile.color for place in setup.hexes if not place.empty)
    say(f"{setup.layout}: {_listed(f'{count} {color}' for color, count in colors.items())}")


def _listed(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))


def _by_key(value: object) -> object:
    return _listed(f"{key}: {inner}" for key, inner in value.items()) if isinstance(value, Mapping) else value


def _amount(count: int | None) -> int | str:
    return "unlimited" if count is None else count


_SECTIONS: dict[str, Callable[["Setup"], None]] = {
    "money": _money,
    "trains": _trains,
    "phases": _phases,
    "market": _market,
    "companies": _companies,
    "corporations": _operators("corporations"),
    "minors": _operators("minors"),
    "tiles": _tiles,
    "hexes": _hexes,
    "game_end": lambda setup: say(_by_key(setup.game_end)),
}
