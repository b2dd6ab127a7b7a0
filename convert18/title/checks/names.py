"""Parts that are missing, names that refer to nothing, and names that are given twice."""

from collections import Counter
from collections.abc import Iterable, Iterator

from convert18.errors import did_you_mean
from convert18.title.checks.flaws import ANY_CODE, ENTRY_KINDS, FATAL, ODD, SUSPECT, WRONG, Flaw, Gravity, Scope
from convert18.title.data import TitleData
from convert18.title.differences import LIST_KEYS
from convert18.title.references import BrokenReference, Names, uses_in, uses_in_conditions

GIVEN_TWICE = "is given twice"
NO_CASH = {
    "there is no starting cash for this many players": "STARTING_CASH",
    "there is no bank cash for this many players": "BANK_CASH",
}
"""The reasons for a gap that are a title's own mistake, and the constant that each is about."""
_STAGES = ("prealpha", "alpha", "beta", "production")
_NEEDED = ("corporations", "phases", "trains", "hexes")
_FOLLOWED_IN_PLAY = {"on", "available_on", "coordinates", "acquire_company company", "shares corporations"}


def check_header(title: TitleData) -> Iterator[Flaw]:
    for broken in Names(title).broken(uses_in_conditions(title)):
        yield Flaw(WRONG, broken.section, "", "when", str(broken))
    yield from _repeats(WRONG, "optional_rules", (rule.sym for rule in title.optional_rules))
    if (stage := title.meta.stage) not in _STAGES:
        yield Flaw(WRONG, "meta", "", "DEV_STAGE", f"no stage is called {stage!r}.{did_you_mean(stage, _STAGES)}")
    if not title.player_counts or title.player_counts.start < 1:
        yield Flaw(FATAL, "players", "", "PLAYER_RANGE", "the player range must run upward from 1 or more")


def check_parts(scope: Scope) -> Iterator[Flaw]:
    needed = _NEEDED[:1] if scope.setup.layout == "none" else _NEEDED  # A game of shares alone says so.
    if absent := [section for section in needed if scope.knows(section) and not getattr(scope.setup, section)]:
        yield Flaw(FATAL, absent[0], "", "", f"it has no {' and no '.join(absent)}", remedy="^init_phase")


def check(scope: Scope) -> Iterator[Flaw]:
    setup = scope.setup
    for broken in scope.names.broken(uses_in(setup)):
        name = broken.name if isinstance(broken.name, str) else None
        field = broken.field.split()[-1]
        number = f"{field} is the number {broken.name}, which matches no {broken.kind}.{broken.hint}"
        yield Flaw(_gravity(broken), broken.section, broken.entry, field, broken.cause if name else number, name)
    for place in (place for place in setup.location_names if not scope.names.has("hex", place)):
        text = f"the location names: a key names no hex: {place!r}.{scope.names.hint('hex', place)}"
        yield Flaw(ODD, "location_names", "", "", text, place)
    for section in ("companies", "corporations", "minors", "phases", "trains", "hexes"):
        names = (getattr(entry, LIST_KEYS[section]) for entry in getattr(setup, section))
        # Of two hexes the later counts. Set-up code may choose between two companies or trains.
        may_choose = section in ("companies", "trains") and "setup" in scope.code
        yield from _repeats(SUSPECT if section == "hexes" else FATAL, section, names, ANY_CODE if may_choose else "")
    for gap in setup.gaps:
        if gap.reason in NO_CASH:
            constant = NO_CASH[gap.reason]
            yield Flaw(FATAL, "money", "", constant, nothing_for(scope, constant))
        elif is_crash(gap.reason):
            yield Flaw(FATAL, "gaps", "", "", f"the Ruby engine crashes as it sets up {gap}")


def nothing_for(scope: Scope, constant: str) -> str:
    if scope.title.player_range is None:
        return f"with no PLAYER_RANGE any number may play, but {constant} is only for some"
    return f"{constant} has nothing for {scope.setup.players} players"


def is_crash(reason: str) -> bool:
    """Whether the reason for a gap is an error that Ruby raises too, and not a limit of the importer."""
    return "FrozenError" in reason


def _gravity(broken: BrokenReference) -> Gravity:
    if broken.field in _FOLLOWED_IN_PLAY or broken.field == "exchange corporations":
        return FATAL
    return WRONG if broken.section == "trains" and broken.hint else SUSPECT


def _repeats(gravity: Gravity, section: str, names: Iterable[str], remedy: str = "") -> Iterator[Flaw]:
    what = ENTRY_KINDS[section] + " symbol" * (LIST_KEYS.get(section) == "sym")
    for name, times in Counter(names).items():
        if times > 1:
            yield Flaw(gravity, section, "", name, f"the {what} {name} {GIVEN_TWICE}", remedy=remedy)
