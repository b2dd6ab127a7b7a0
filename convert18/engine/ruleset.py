"""A ruleset: all that is the same in every game of one title, player count and choice of optional rules."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from difflib import get_close_matches
from itertools import count, starmap
from typing import Any

from convert18.caching import interned_property
from convert18.engine.board.graph import Hex
from convert18.engine.board.tiles import Tile, tile_at
from convert18.engine.entities import Company, Corporation, Entity, Minor
from convert18.engine.hooks import standard
from convert18.engine.play import opening
from convert18.engine.rounds import Round
from convert18.engine.rulebook import Rulebook
from convert18.engine.settings import Settings
from convert18.engine.state import State
from convert18.engine.stock.market import Cell, Market
from convert18.engine.track.construction import TileLay
from convert18.engine.trains.fleet import Allowance, Train, TrainModel
from convert18.engine.trains.phases import Phase
from convert18.errors import RulebookError, UnplayableTitle, did_you_mean
from convert18.title import trains as printed
from convert18.title.setup import Setup

_NO_LIMIT = 10**6
_ONLY_PHASE = Phase(0, "1", (), _NO_LIMIT, (), 1, (), (), {})  # For a title with no trains, which prints none.


class Ruleset:
    def __init__(self, book: Rulebook) -> None:
        self.setup = setup = book.setup
        self.constants: Mapping[str, Any] = setup.constants  # The title's own.
        self.settings = settings = Settings.from_constants({**setup.rules, **book.settings})
        hooks = book.compiled_hooks()
        self.customised = frozenset(hooks)
        self.hooks = {standard(hook): function for hook, function in hooks.items()}
        self.changes = tuple(book.changes)
        self.objections, self.action_listeners = dict(book.objections), dict(book.action_listeners)
        self.rounds = book.compiled_rounds()
        self.notation = book.compiled_notation()
        _check_steps(self.rounds.values(), self.notation.kinds)

        self.companies = {each.sym: Company(each.sym, each.name) for each in setup.companies}
        self.corporations = {each.sym: Corporation(each.sym, each.name) for each in setup.corporations}
        self.minors = {each.sym: Minor(each.sym, each.name) for each in setup.minors}
        everyone = (*self.companies.values(), *self.corporations.values(), *self.minors.values())
        self.entities: dict[tuple[type[Entity], str], Entity] = {(type(each), each.id): each for each in everyone}

        self.market = _market(setup, settings)
        self.phases: tuple[Phase, ...] = tuple(starmap(_phase, enumerate(setup.phases))) or (_ONLY_PHASE,)
        self.trains = {train.id: train for design in setup.trains for train in trains_of(design)}
        self.hexes = _hexes(setup)
        for hex in self.hexes.values():
            hex.tiles_join_any_gauge, hex.approaches_merge = book.tiles_join_any_gauge, book.approaches_merge
        self.tiles = {name: tile_at(supply.tile, 0) for name, supply in setup.tiles.items()}
        self.unlimited_tiles = frozenset(name for name, supply in setup.tiles.items() if supply.count is None)
        self.tile_lays = tuple(
            TileLay(**{k: v for k, v in lay.items() if k in TileLay._fields}) for lay in settings.tile_lays
        )
        self.known_upgrades: dict[Hashable, Sequence[Tile]] = {}

        self.event_names = {name for train in self.trains.values() for name in train.events}
        self.event_names.update(*(phase.events for phase in self.phases))
        self.events = book.compiled_events(self.event_names)
        self.end_timings, end_triggers = setup.game_end, book.compiled_end_triggers()
        _require("event", self.event_names, self.events)
        _require("end trigger", set(setup.game_end), end_triggers)
        self.end_triggers = tuple((reason, end_triggers[reason]) for reason in setup.game_end)

    @interned_property
    def printed(self) -> State:
        """The game as it comes out of the box, with no players. Copy it; never change it."""
        return opening.unboxed(self)

    def round(self, name: str) -> Round:
        if name not in self.rounds:
            raise RulebookError(f"there is no round {name!r}.{did_you_mean(name, self.rounds)}")
        return self.rounds[name]

    def cert_limit_for(self, players: int, corporations: int) -> int | None:
        money = self.setup.money
        limit = money.cert_limits.get(players) if money.cert_limits else money.cert_limit or _NO_LIMIT
        if limit is None or isinstance(limit, int):
            return limit
        return limit[min((size for size in limit if size >= corporations), default=next(iter(limit)))]


def _require(what: str, names: set[str], supplied: Mapping[str, object]) -> None:
    if missing := sorted(names - supplied.keys()):
        raise UnplayableTitle(f"nothing supplies the {what} {', '.join(missing)}")


def _check_steps(rounds: Iterable[Round], kinds: Collection[str]) -> None:
    """A step's `on_<type>` or `list_<type>` for a kind that the ruleset lacks would never be called."""
    for step in dict.fromkeys(type(step) for round in rounds for step in round.steps):
        for method in dir(step):
            verb, _, kind = method.partition("_")
            if verb in ("on", "list") and kind not in kinds and get_close_matches(kind, kinds, cutoff=0.8):
                raise RulebookError(f"{step.__name__}.{method} is for no kind of action.{did_you_mean(kind, kinds)}")


def _market(setup: Setup, settings: Settings) -> Market:
    exempt, multiple = settings.cert_limit_types, settings.multiple_buy_types
    rows: list[list[Cell | None]] = [[None] * len(row) for row in setup.market.rows]
    for cell in setup.market.cells():
        kind = cell.type
        rows[cell.row][cell.column] = Cell(
            cell.price, cell.row, cell.column, cell.types, kind, kind not in exempt, kind in multiple
        )
    return Market(rows, setup.market.shape, ledge_movement=setup.market.ledge_movement)


def _phase(index: int, phase: printed.Phase) -> Phase:
    limit = _NO_LIMIT if phase.train_limit is None else phase.train_limit
    events = tuple(event.type for event in phase.events)
    extras = {**phase.extra, "corporation_sizes": phase.corporation_sizes}
    return Phase(
        index, phase.name, phase.on, limit, phase.tiles, phase.operating_rounds or 1, phase.status, events, extras
    )


def trains_of(design: printed.Train) -> list[Train]:
    """The cards of one entry of the depot. Of an unlimited train, only those with events exist at first."""
    models: dict[str, TrainModel] = {}
    for side in (design, *design.variants):
        models.setdefault(side.name, _model(side))
    copies = max((event.when for event in design.events), default=1) if design.count is None else design.count
    return [
        Train(
            design.name,
            number,
            models,
            design.available_on,
            tuple(e.type for e in design.events if e.when == number + 1),
            design.count is None,
        )
        for number in range(copies)
    ]


def _model(side: printed.Train) -> TrainModel:
    distance: int | tuple[Allowance, ...]
    if isinstance(side.distance, tuple):
        distance = tuple(
            Allowance(
                row.nodes,
                row.pay or 0,
                (row.pay or 0) if row.visit is None else row.visit,
                None if row.multiplier is None else int(row.multiplier),
            )
            for row in side.distance
        )
    else:
        distance = side.distance
    return TrainModel(
        name=side.name,
        price=side.price,
        distance=distance,
        rusts_on=side.rusts_on,
        obsolete_on=side.obsolete_on,
        trade_ins=side.discount,
        multiplier=1 if side.multiplier is None else int(side.multiplier),
        gauge=side.track_type,
        requires_token=side.requires_token,
        no_local=side.no_local,
        extras={**side.extra, "salvage": side.salvage, "reserved": side.reserved},
    )


def _hexes(setup: Setup) -> dict[str, Hex]:
    bit_numbers = count()
    hexes = {each.id: Hex(each.id, each.location_name, bit_numbers) for each in setup.hexes}
    for each in setup.hexes:
        hexes[each.id].adjacent = tuple(hexes[name] if name else None for name in each.adjacent)
    return hexes
