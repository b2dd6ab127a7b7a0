"""The special abilities of companies and operators: who has which, when they apply, and using them up."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from convert18.engine import companies, operators, stations, turns
from convert18.engine.entities import Company, Corporation, Entity, Operator, Player
from convert18.engine.hooks import rule
from convert18.engine.state import State
from convert18.engine.variables import RoundVar
from convert18.errors import IllegalAction
from convert18.title.entities import Ability as PrintedAbility

if TYPE_CHECKING:
    from convert18.engine.sites import Hex

ANY = "any"
THIS_STEP = "this_step"  # As a time: whichever step of the operating turn play has come to.

LAYING_TOGETHER = RoundVar[Company | None](None)  # A company that is between tile lays which nothing may part.


@dataclass(frozen=True, slots=True, eq=False)
class Ability:
    """`ability["discount"]` reads an option of its kind, and gives None for one that is not set."""

    kind: str
    holder: Entity
    when: tuple[str, ...] = ()
    passive: bool = True
    owner_type: str | None = None
    on_phase: str | None = None
    after_phase: str | None = None
    count: int | None = None
    count_per_or: int | None = None
    hexes: tuple[str, ...] = ()
    tiles: tuple[str, ...] = ()
    options: Mapping[str, Any] = field(default_factory=dict)
    uses: int = 0
    uses_this_or: int = 0
    key: object = field(default_factory=object)  # The same in each later version of this ability.

    def __getitem__(self, option: str) -> Any:
        return self.options.get(option)


def from_printed(holder: Entity, printed: PrintedAbility) -> Ability:
    lifetime = {name: getattr(printed, name) for name in ("remove", "use_across_ors", "remove_when_used_up")}
    hexes = printed.fields.get("hexes") or ()
    return Ability(
        kind=printed.type,
        holder=holder,
        when=printed.when,
        passive=printed.passive,
        owner_type=printed.owner_type,
        on_phase=printed.on_phase,
        after_phase=printed.after_phase,
        count=printed.count,
        count_per_or=printed.count_per_or,
        hexes=(hexes,) if isinstance(hexes, str) else hexes,
        tiles=printed.fields.get("tiles") or (),
        options={**printed.extra, **printed.fields, **lifetime, "description": printed.description},
    )


def grant(game: State, holder: Entity, kind: str, **fields: Any) -> None:
    """Add an ability, given as a title file would give it."""
    game.abilities[holder] += (from_printed(holder, PrintedAbility.from_json({"type": kind, **fields})),)
    game.over_train_limit = game.reaches = None


def update(game: State, ability: Ability, **changes: Any) -> Ability:
    changed = replace(ability, **changes)
    game.abilities[ability.holder] = tuple(
        changed if each.key is ability.key else each for each in game.abilities[ability.holder]
    )
    return changed


def set_options(game: State, ability: Ability, **options: Any) -> Ability:
    return update(game, ability, options={**ability.options, **options})


@rule
def remove(game: State, ability: Ability) -> None:
    holder = ability.holder
    game.abilities[holder] = tuple(each for each in game.abilities[holder] if each.key is not ability.key)
    game.over_train_limit = None
    if ability.kind == "reservation" and (hex := game.rules.hexes.get(ability["hex"])):
        for city in game.sites[hex].cities:
            stations.release_reservation(game, city, holder)


def remove_on(game: State, holder: Entity, occasion: str) -> None:
    """Remove the abilities that last until a phase, a sale or the like."""
    for ability in game.abilities[holder]:
        if ability["remove"] == occasion:
            remove(game, ability)


def use(game: State, ability: Ability, *, upgrade: bool = False) -> Ability:
    """Count one use, and return the ability as it then is. One that is used up is removed."""
    count = None if ability.count is None else ability.count - 1
    if ability["lay_count"] is not None and ability["upgrade_count"] is not None:
        # Lays or upgrades, but not some of each.
        chosen, forgone = ("upgrade_count", "lay_count") if upgrade else ("lay_count", "upgrade_count")
        if not ability[chosen]:
            raise IllegalAction(f"{ability.holder} cannot {'upgrade' if upgrade else 'lay'} a tile now")
        ability = set_options(game, ability, **{chosen: ability[chosen] - 1, forgone: 0})
        count = count if ability[chosen] else 0
    ability = update(game, ability, count=count, uses=ability.uses + 1, uses_this_or=ability.uses_this_or + 1)
    if count is not None and count <= 0 and ability["remove_when_used_up"] is not False:
        remove(game, ability)
    return ability


def close_if_used_up(game: State, ability: Ability) -> None:
    if ability.count == 0 and ability["closed_when_used_up"] and isinstance(ability.holder, Company):
        companies.close(game, ability.holder)


def refresh_for_operating_round(game: State) -> None:
    for held in list(game.abilities.values()):
        for ability in held:
            if ability.uses and ability["use_across_ors"] is False:
                remove(game, ability)
            elif ability.uses_this_or:
                update(game, ability, uses_this_or=0)


def has(game: State, holder: Entity, *kinds: str) -> bool:
    """Whether a holder has an ability of one of these kinds, usable or not: a quick test before a slow one."""
    for ability in game.abilities[holder]:  # noqa: SIM110 (a generator would double the cost)
        if ability.kind in kinds:
            return True
    return False


def available_to(game: State, entity: Entity) -> tuple[Ability, ...]:
    """An entity's own abilities. A corporation also has its companies', and those that its president may lend it."""
    abilities = game.abilities
    own = abilities.get(entity, ())
    if not isinstance(entity, Corporation):
        return own
    found: tuple[Ability, ...] = ()
    for company in game.privates[entity]:
        found += abilities[company]
    found += own
    if president := game.owner[entity]:
        for company in game.privates[president]:
            for ability in abilities[company]:
                if ability.when and any(time.startswith("owning_player") for time in ability.when):
                    found += (ability,)
    return found


def usable(
    game: State,
    entity: Entity,
    kind: str | None = None,
    *,
    times: Collection[str] = (),
    phase: str | None = None,
    passive: bool = True,
) -> list[Ability]:
    """The abilities of a kind that apply now.

    `times` narrows the occasions to those that the caller stands for, or is `(ANY,)` to ignore them.
    `phase` admits abilities that belong to the start of that phase.
    """
    found = []
    for ability in available_to(game, entity):
        if (
            (ability.kind == kind or kind is None)
            and (ability.owner_type is None or _has_right_owner(game, ability))
            and (not ability.count_per_or or ability.uses_this_or < ability.count_per_or)
            and _is_timely(game, ability, times, phase, passive)
            and (ability.kind != "token" or token_ability_has_use(game, ability))
        ):
            found.append(ability)
    return found


def first_usable(game: State, entity: Entity, kind: str, *, times: Collection[str] = ()) -> Ability | None:
    found = usable(game, entity, kind, times=times)
    return found[0] if found else None


def _has_right_owner(game: State, ability: Ability) -> bool:
    owner = game.owner.get(ability.holder)
    if ability.owner_type == "player":
        return owner is None or isinstance(owner, Player)
    return ability.owner_type == "corporation" and isinstance(owner, Corporation)


def _is_timely(game: State, ability: Ability, times: Collection[str], phase: str | None, passive: bool) -> bool:
    if game.round.kind == "setup":
        return True
    if ability.on_phase and phase not in (ANY, ability.on_phase):
        return False
    if ability.after_phase and all(past.name != ability.after_phase for past in game.rules.phases[: game.phase.index]):
        return False
    if ANY in times or ANY in ability.when:
        return True
    if ability.passive and not (passive and ability.when):
        return passive
    if ability["must_lay_all"] and ability["must_lay_together"] and LAYING_TOGETHER[game]:
        return LAYING_TOGETHER[game] is ability.holder

    step = turns.ability_step(game)
    window = step.window if step and not LAYING_TOGETHER[game] else None
    for time in ability.when:
        if times and time not in times and not (time == window and THIS_STEP in times):
            continue
        holds = _is_holders_turn(game, ability) if time == window else occasion_holds(game, ability, time)
        if holds or (holds is None and times):
            return True
    return False


def _is_holders_turn(game: State, ability: Ability) -> bool:
    if game.round.kind == "operating":
        return game.operator is operators.corporation_behind(game, ability.holder)
    return game.round.kind == "stock" and turns.acting(game) is operators.player_behind(game, ability.holder)


@rule
def occasion_holds(game: State, ability: Ability, time: str) -> bool | None:
    """Whether it is now one of an ability's times. None where only the caller knows, as with `sold`."""
    operating, holder = game.round.kind == "operating", ability.holder
    owner = None if isinstance(holder, Corporation) else game.owner.get(holder)
    match time:
        case "owning_corp_or_turn":
            return operating and isinstance(game.operator, Corporation) and game.operator in (holder, owner)
        case "owning_player_or_turn" | "owning_player_track" | "owning_player_token":
            if not isinstance(owner, Player) or operators.player_behind(game, game.operator) is not owner:
                return False
            step = turns.ability_step(game)
            return time.endswith("turn") or (step is not None and time == f"owning_player_{step.stage}")
        case "owning_player_sr_turn":
            return game.round.kind == "stock" and isinstance(owner, Player) and turns.acting(game) is owner
        case "or_between_turns":
            return operating and not game.operator_acted
        case "or_start":
            return operating and game.round_untouched
        case "stock_round":
            return game.round.kind == "stock"
    return None


@rule
def token_ability_has_use(game: State, ability: Ability) -> bool:
    corporation = operators.corporation_behind(game, ability.holder)
    if not ability.hexes or corporation is None:
        return True
    if ability["from_owner"] and not stations.next_token(game, corporation):
        return False
    taken = {city.hex.id for city in stations.cities_of(game, corporation)}
    return bool(ability["same_hex_allowed"]) or not taken.issuperset(ability.hexes)


def is_marked(game: State, target: Entity | Hex, marker: str) -> bool:
    """Whether a marker, such as a company's bonus token, is on a hex or an operator."""
    return marker in game.markers.get(target, ())


def mark(game: State, target: Entity | Hex, marker: str) -> None:
    game.markers[target] = game.markers.get(target, frozenset()) | {marker}


def unmark(game: State, target: Entity | Hex, marker: str) -> None:
    if target in game.markers:
        game.markers[target] -= {marker}


def move_marker(game: State, marker: str, target: Entity | Hex, off: Iterable[Operator | Hex]) -> None:
    for previous in off:
        unmark(game, previous, marker)
    mark(game, target, marker)
    game.note("The {} marker goes to {}", marker, target)
