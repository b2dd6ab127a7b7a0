"""All that changes in a game, as flat tables of immutable values, so that a copy is one shallow copy of each table."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, MutableMapping
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from convert18.engine.events import Note

if TYPE_CHECKING:
    from convert18.engine.actions import Action
    from convert18.engine.board.graph import Hex, LaidTile, Stop
    from convert18.engine.board.stations import Token
    from convert18.engine.entities import Charter, Company, Corporation, Entity, Minor, Operator, Player, Terms
    from convert18.engine.hooks import AnyRule
    from convert18.engine.journal import Chapter
    from convert18.engine.play.ending import Ending
    from convert18.engine.play.schedule import SuspendedRound
    from convert18.engine.privates.ability import Ability
    from convert18.engine.rounds import Round
    from convert18.engine.routes.earnings import Run
    from convert18.engine.ruleset import Ruleset
    from convert18.engine.settings import Settings
    from convert18.engine.step import Step
    from convert18.engine.stock.certificates import Certificate
    from convert18.engine.stock.market import Cell
    from convert18.engine.track.reach import Reach
    from convert18.engine.trains.fleet import Train, TrainModel
    from convert18.engine.trains.phases import Phase
    from convert18.title.tile import Border, FutureLabel, Icon


@dataclass(slots=True, eq=False, repr=False)
class State:
    """A game at one moment. Rules read its tables, and change them through the kit's functions."""

    # The same for the whole game.
    rules: Ruleset
    settings: Settings
    hooks: Mapping[AnyRule, AnyRule]

    phase: Phase
    round: Round
    trusting: bool = False  # Skip the checks that 18xx.games skips when it loads a game.
    random: int = 0
    journal: Chapter | None = None
    jottings: tuple[tuple[Any, ...], ...] = ()  # What the action in hand has led to so far.

    # Who is in the game. Players are in priority order. Closed companies stay; closed operators go.
    players: tuple[Player, ...] = ()
    companies: tuple[Company, ...] = ()
    corporations: tuple[Corporation, ...] = ()
    minors: tuple[Minor, ...] = ()
    started: frozenset[Entity] = frozenset()
    floated: frozenset[Entity] = frozenset()
    closed: frozenset[Entity] = frozenset()
    bankrupt: frozenset[Entity] = frozenset()
    cert_limit: int = 0
    price_moves: int = 0

    upcoming: tuple[Train, ...] = ()
    discarded: tuple[Train, ...] = ()
    obsolete: frozenset[Train] = frozenset()
    unbuyable: frozenset[Train] = frozenset()
    has_run: frozenset[Train] = frozenset()  # Since its owner last began an operating round.

    # Where play is. `turn` counts stock rounds, and `set_length` is the number of operating rounds after this one.
    turn: int = 1
    set_length: int = 1
    round_number: int = 1
    order: tuple[Entity, ...] = ()
    position: int = 0
    done: frozenset[Step] = frozenset()
    passed: frozenset[Entity] = frozenset()
    operator: Operator | None = None
    operator_acted: bool = False
    round_untouched: bool = False
    # As each stood at its end, for the rounds that the last action ended. None where nobody will see this state.
    rounds_just_ended: tuple[State, ...] | None = ()

    agenda: tuple[str, ...] = ()  # Extra rounds to play before the usual order goes on.
    interlude_of: Round | None = None  # The usual round that this extra one follows.
    interruption: tuple[str, ...] = ()  # Rounds for which this one is about to be suspended.
    suspended: tuple[SuspendedRound, ...] = ()

    bank_broken: bool = False
    market_topped: bool = False
    ending: Ending | None = None
    final_turn: int | None = None
    end_reason: str | None = None
    finished: bool = False

    # Answers that are worked out when first asked for. Whatever outdates one resets it.
    waiting: Step | None = None
    offered: tuple[Step, Entity, tuple[type[Action], ...]] | None = None  # Some of what the waiting step offers.
    trains_on_offer: tuple[Train, ...] | None = None
    over_train_limit: tuple[Operator, ...] | None = None
    reaches: MutableMapping[Hashable, Reach] | None = None  # Copies share it until one of them changes the board.

    # The tables. They come last, and are the only fields that a copy duplicates.
    cash: dict[Entity, int] = field(default_factory=dict)
    owner: dict[Entity, Entity | None] = field(default_factory=dict)  # A player is their own owner.
    privates: dict[Entity, tuple[Company, ...]] = field(default_factory=dict)
    terms: dict[Company, Terms] = field(default_factory=dict)
    charter: dict[Operator, Charter] = field(default_factory=dict)
    abilities: dict[Entity, tuple[Ability, ...]] = field(default_factory=dict)
    markers: dict[Entity | Hex, frozenset[str]] = field(default_factory=dict)

    certs: dict[Corporation, Mapping[Entity, tuple[Certificate, ...]]] = field(default_factory=dict)
    percent: dict[Corporation, Mapping[Entity, int]] = field(default_factory=dict)
    price: dict[Operator, Cell] = field(default_factory=dict)
    par: dict[Operator, Cell] = field(default_factory=dict)
    arrival: dict[Operator, int] = field(default_factory=dict)  # `price_moves` when it came to its cell.

    trains: dict[Operator, tuple[Train, ...]] = field(default_factory=dict)
    train_owner: dict[Train, Entity] = field(default_factory=dict)
    train_models: dict[Train, TrainModel] = field(default_factory=dict)  # Only where not the printed one.
    last_run: dict[Operator, Run] = field(default_factory=dict)

    laid: dict[Hex, LaidTile] = field(default_factory=dict)
    neighbors: dict[Hex, tuple[Hex | None, ...]] = field(default_factory=dict)  # Only those that track may lead to.
    icons: dict[Hex, tuple[Icon, ...]] = field(default_factory=dict)
    borders: dict[Hex, tuple[Border, ...]] = field(default_factory=dict)
    future_labels: dict[Hex, FutureLabel] = field(default_factory=dict)
    supply: dict[str, tuple[int, ...]] = field(default_factory=dict)  # The copies of each tile that are off the map.
    tokens: dict[Operator, tuple[Token, ...]] = field(default_factory=dict)
    placed: dict[Token, Stop] = field(default_factory=dict)
    slots: dict[Stop, tuple[Token | None, ...]] = field(default_factory=dict)
    reserved: dict[Stop | Hex, tuple[Entity | None, ...]] = field(default_factory=dict)

    game_vars: dict[Hashable, Any] = field(default_factory=dict)
    round_vars: dict[Hashable, Any] = field(default_factory=dict)
    turn_vars: dict[Hashable, Any] = field(default_factory=dict)

    @property
    def sites(self) -> dict[Hex, LaidTile]:
        """An older name for `laid`."""
        return self.laid

    def copy(self) -> State:
        return State(*_shared_fields(self), *map(dict.copy, _table_fields(self)))

    def scratch(self) -> State:
        """A copy for asking questions, since a rule may take notes as it answers. Reaches found in it serve both."""
        if self.reaches is None:
            self.reaches = {}
        return self.copy()

    def tell(self, event: tuple[Any, ...]) -> None:
        """Record one of `events`."""
        self.jottings += (event,)

    def note(self, template: str, *values: object) -> None:
        """Add a line to the log, for what no kind of event covers. It is formatted only if read; `{:$}` is money."""
        self.jottings += (Note(template, values),)


_shared_fields = attrgetter(*(item.name for item in fields(State) if item.default_factory is not dict))
_table_fields = attrgetter(*(item.name for item in fields(State) if item.default_factory is dict))
