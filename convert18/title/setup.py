"""A title's components and rules for one player count and one choice of optional rules."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from typing_extensions import override

from convert18.errors import TitleError
from convert18.title.board import Hex, TileSupply, hexes_from_json
from convert18.title.conditions import Gap
from convert18.title.entities import Company, Corporation, Minor
from convert18.title.frozen import count_of
from convert18.title.geometry import Axes
from convert18.title.market import Market
from convert18.title.trains import Phase, Train

_T = TypeVar("_T")


@dataclass(frozen=True, slots=True)
class Money:
    bank: int | None
    """Before the players are paid. None where it is unlimited."""
    starting_cash: int
    cert_limit: int | None
    """At the start of the game. None where there is none."""
    cert_limits: Mapping[int, int | Mapping[int, int]] = field(default_factory=dict)
    """The title's whole table, if it has one: by player count, and then perhaps by the number of corporations."""

    @classmethod
    def from_json(cls, money: Mapping[str, Any]) -> "Money":
        table = {
            int(players): limit if isinstance(limit, int) else {int(count): inner for count, inner in limit.items()}
            for players, limit in money.get("cert_limits", {}).items()
        }
        return cls(count_of(money["bank"]), money["starting_cash"], money["cert_limit"], table)


@dataclass(frozen=True, slots=True)
class StepSpec:
    name: str
    """Upstream's class: `Step::Track` for a standard step, `G1846::Step::Route` for a title's own."""
    options: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class RoundSpec:
    name: str
    """Upstream's class, named like a step's: `Round::Stock`."""
    steps: tuple[StepSpec, ...]
    options: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def from_json(cls, spec: Mapping[str, Any]) -> "RoundSpec":
        return cls(spec["name"], tuple(StepSpec(**step) for step in spec["steps"]), spec.get("options", {}))


@dataclass(frozen=True, slots=True)
class Rounds:
    """None where a round is unknown, because the title builds it from the state of play."""

    initial: RoundSpec | None = None
    stock: RoundSpec | None = None
    operating: RoundSpec | None = None


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Setup:
    """A section that is not known is empty here and named in `unknown`; `require` refuses to go on without it."""

    title: str
    players: int
    optional_rules: tuple[str, ...]
    """Those in force, in the title's order."""
    trains: tuple[Train, ...]
    phases: tuple[Phase, ...]
    market: Market
    tiles: Mapping[str, TileSupply]
    hexes: tuple[Hex, ...]
    """In upstream's order, with empty ones. A hex that a title lists twice is here twice; the later one counts."""
    location_names: Mapping[str, str]
    layout: str | None
    axes: Axes
    game_end: Mapping[str, str]
    """The timing of each trigger."""
    money: Money
    companies: tuple[Company, ...]
    corporations: tuple[Corporation, ...]
    minors: tuple[Minor, ...]
    rules: Mapping[str, Any]
    """The constants that the standard rules read, such as SELL_AFTER, as plain JSON."""
    constants: Mapping[str, Any]
    """The title's other constants, as plain JSON. They are shared: do not change them."""
    rounds: Rounds
    gaps: tuple[Gap, ...]
    unknown: frozenset[str]

    @classmethod
    def from_sections(
        cls, title: str, players: int, rules: tuple[str, ...], sections: Mapping[str, Any], gaps: tuple[Gap, ...] = ()
    ) -> "Setup":
        def each(section: str, build: Callable[[Mapping[str, Any]], _T]) -> tuple[_T, ...]:
            return tuple(map(build, sections[section] or ()))

        grid = sections["grid"] or {"layout": None}
        axes = Axes(**grid["axes"]) if "axes" in grid else Axes.usual(grid["layout"])
        names = sections["location_names"] or {}
        market = Market.from_json(sections["market"] or {"rows": ()})
        constants = sections["rules"] or {}
        lowest_par = min((cell.price for cell in market.par_cells), default=None)
        capitalization = constants.get("CAPITALIZATION") or "full"
        unknown = {name for name, value in sections.items() if value is None}
        return cls(
            title=title,
            players=players,
            optional_rules=rules,
            trains=each("trains", Train.from_json),
            phases=each("phases", Phase.from_json),
            market=market,
            tiles={supply.tile.name: supply for supply in each("tiles", TileSupply.from_json)},
            hexes=hexes_from_json(sections["hexes"] or (), grid["layout"], axes, names) if sections["grid"] else (),
            location_names=names,
            layout=grid["layout"],
            axes=axes,
            game_end=sections["game_end"] or {},
            money=Money.from_json(sections["money"]) if sections["money"] else Money(0, 0, None),
            companies=each("companies", Company.from_json),
            corporations=each("corporations", lambda entry: Corporation.from_json(entry, capitalization, lowest_par)),
            minors=each("minors", Minor.from_json),
            rules=constants,
            constants=sections["constants"] or {},
            rounds=Rounds(**{k: RoundSpec.from_json(spec) for k, spec in (sections["rounds"] or {}).items() if spec}),
            gaps=gaps,
            unknown=frozenset(unknown | {"hexes"} if "grid" in unknown else unknown),
        )

    @property
    def partial(self) -> frozenset[str]:
        """The sections that hold only what is known, such as what there is before a draw by chance."""
        return frozenset(gap.section for gap in self.gaps if gap.partial) - self.unknown

    def require(self, *sections: str) -> None:
        """Raise TitleError unless these sections (by default, all) are known."""
        missing = sorted(self.unknown.intersection(sections) if sections else self.unknown)
        if missing:
            reasons = "".join(f"\n  {gap}" for gap in self.gaps if gap.section in missing)
            raise TitleError(f"{self.title} has no known {', '.join(missing)}{reasons}")

    def to_dict(self) -> dict[str, Any]:
        """The set-up form: a flat summary for comparing with other engines."""
        from convert18.title.setup_form import setup_form

        return setup_form(self)

    @override
    def __repr__(self) -> str:
        return f"<Setup of {self.title} for {', '.join([f'{self.players} players', *self.optional_rules])}>"
