"""The special abilities of companies and operators: who has which, when they apply, and using them up."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from functools import cache
from typing import Any

from convert18.engine import ownership, turns
from convert18.engine.amending import keywords_of
from convert18.engine.board import stations
from convert18.engine.entities import Company, Corporation, Entity, Player
from convert18.engine.hooks import rule
from convert18.engine.privates.ability import Ability, AbilityTerms
from convert18.engine.state import State
from convert18.engine.variables import RoundVar
from convert18.errors import IllegalAction
from convert18.title.entities import Ability as PrintedAbility

__all__ = [
    "ANY",
    "LAYING_TOGETHER",
    "THIS_STEP",
    "amend",
    "available_to",
    "first_usable",
    "grant",
    "has",
    "new",
    "occasion_holds",
    "remove",
    "remove_on",
    "token_ability_has_use",
    "usable",
    "use",
]

ANY = "any"  # For a time or phase that is to be ignored.
THIS_STEP = "this_step"  # As a time: whichever step of the operating turn play has come to.

LAYING_TOGETHER = RoundVar[Company | None](None)  # A company that is between tile lays which nothing may part.


@keywords_of(AbilityTerms)
def new(holder: Entity, kind: str, **terms: Any) -> Ability:
    """An ability with the defaults that a title file would give its kind."""
    by_default = Ability.from_printed(holder, PrintedAbility.from_json({"type": kind, **terms}))
    return replace(by_default, **terms)


def grant(game: State, ability: Ability) -> None:
    """Give a `new` ability to its holder."""
    game.abilities[ability.holder] += (ability,)
    game.over_train_limit = game.reaches = None


@keywords_of(AbilityTerms)
def amend(game: State, ability: Ability, **changes: Any) -> Ability:
    """Change what an ability says, and return it as it then is."""
    return _store(game, replace(ability, **changes))


def _store(game: State, changed: Ability) -> Ability:
    game.abilities[changed.holder] = tuple(
        changed if each.key is changed.key else each for each in game.abilities[changed.holder]
    )
    return changed


@rule
def remove(game: State, ability: Ability) -> None:
    """Take an ability away, with any reservation that it holds."""
    holder = ability.holder
    game.abilities[holder] = tuple(each for each in game.abilities[holder] if each.key is not ability.key)
    game.over_train_limit = None
    if ability.kind == "reservation" and (hex := game.rules.hexes.get(ability.hex or "")):
        for city in game.laid[hex].cities:
            stations.release_reservation(game, city, holder)


def remove_on(game: State, holder: Entity, occasion: str) -> None:
    """Remove the abilities that last until a phase, a sale or the like."""
    for ability in game.abilities[holder]:
        if ability.remove == occasion:
            remove(game, ability)


def use(game: State, ability: Ability, *, upgrade: bool = False) -> Ability:
    """Count one use, and return the ability as it then is. One that is used up is removed."""
    count = None if ability.count is None else ability.count - 1
    if ability.lay_count is not None and ability.upgrade_count is not None:  # Lays or upgrades, but not some of each.
        left = (ability.upgrade_count if upgrade else ability.lay_count) - 1
        if left < 0:
            raise IllegalAction(f"{ability.holder} cannot {'upgrade' if upgrade else 'lay'} a tile now")
        ability = replace(ability, lay_count=0 if upgrade else left, upgrade_count=left if upgrade else 0)
        count = count if left else 0
    ability = _store(game, replace(ability, count=count, uses=ability.uses + 1, uses_this_or=ability.uses_this_or + 1))
    if count is not None and count <= 0 and ability.remove_when_used_up:
        remove(game, ability)
    return ability


def refresh_for_operating_round(game: State) -> None:
    for held in list(game.abilities.values()):
        for ability in held:
            if ability.uses and not ability.use_across_ors:
                remove(game, ability)
            elif ability.uses_this_or:
                _store(game, replace(ability, uses_this_or=0))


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
                if ability.when and _is_for_owning_player(tuple(ability.when)):
                    found += (ability,)
    return found


@cache
def _is_for_owning_player(times: tuple[str, ...]) -> bool:
    return any(time.startswith("owning_player") for time in times)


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
    """The first of `usable`, if there is one."""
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
    if ability.must_lay_all and ability.must_lay_together and LAYING_TOGETHER[game]:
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
        return game.operator is ownership.corporation_behind(game, ability.holder)
    return game.round.kind == "stock" and turns.acting(game) is ownership.player_behind(game, ability.holder)


@rule
def occasion_holds(game: State, ability: Ability, time: str) -> bool | None:
    """Whether it is now one of an ability's times. None where only the caller knows, as with `sold`."""
    operating, holder = game.round.kind == "operating", ability.holder
    owner = None if isinstance(holder, Corporation) else game.owner.get(holder)
    match time:
        case "owning_corp_or_turn":
            return operating and isinstance(game.operator, Corporation) and game.operator in (holder, owner)
        case "owning_player_or_turn" | "owning_player_track" | "owning_player_token":
            if not isinstance(owner, Player) or ownership.player_behind(game, game.operator) is not owner:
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
    """Whether a token ability still has a token to place and a city to take it."""
    corporation = ownership.corporation_behind(game, ability.holder)
    if not ability.hexes or corporation is None:
        return True
    if ability.from_owner and not stations.next_token(game, corporation):
        return False
    taken = {city.hex.id for city in stations.cities_of(game, corporation)}
    return bool(ability.same_hex_allowed) or not taken.issuperset(ability.hexes)


def remove_all_on(game: State, occasion: str) -> None:
    for holder in (*game.companies, *game.corporations):
        remove_on(game, holder, occasion)
