"""The powers that mark hexes: they reserve, block, add to or enrich a city, or dig the hole."""

from collections.abc import Sequence
from typing import Any

from convert18.errors import IllegalAction
from convert18.kit import (
    Ability,
    Assign,
    Company,
    CompanyStep,
    Entity,
    Hex,
    Offers,
    Operator,
    PlaceToken,
    Rulebook,
    State,
    Stop,
    Token,
    abilities,
    as_operator,
    companies,
    faults,
    markers,
    override,
    reach,
    stations,
    tokens,
)
from convert18.rules.families.g_18_zoo import hole

WHEAT = "WHEAT"
_RESERVE, _ROADWORKS = "THAT_S_MINE", "WORK_IN_PROGRESS"
_BLOCKING = "blocking"


def station_powers(book: Rulebook) -> None:
    book.use_steps(Assign=_MarkStep)
    book.adjust(tokens.ability_cities, _on_reached_hexes)
    book.after_taking(PlaceToken, _close_power)


def is_shut_by_roadworks(game: State, city: Stop) -> bool:
    """Whether the block is all that a city holds."""
    return [token.kind for token in stations.tokens_in(game, city)] == [_BLOCKING]


def _on_reached_hexes(game: State, operator: Operator, ability: Ability, usual: Sequence[Stop]) -> Sequence[Stop]:
    reached = reach.of(game, operator).hexes
    return [city for city in usual if city.hex in reached]


def _close_power(game: State, action: PlaceToken) -> None:
    if isinstance(action.entity, Company):
        companies.close(game, action.entity)


def _places(game: State, power: Entity) -> list[Hex]:
    if power.id == hole.HOLE:
        return hole.mouths(game)
    own = stations.cities_of(game, as_operator(game.owner[power]))
    if power.id == WHEAT:
        return [city.hex for city in own]
    free = [city for city in game.slots if city.laid.tile.color != "white" and stations.open_slots(game, city)]
    return [city.hex for city in free if power.id == _ROADWORKS or city not in own]


def _reserve(game: State, ability: Ability, hex: Hex) -> None:
    """The power lives on, to place a station there."""
    owner = as_operator(game.owner[ability.holder])
    stations.reserve(game, hex, owner)
    terms: dict[str, Any] = {"when": ability.when, "owner_type": ability.owner_type, "hexes": (hex.id,)}
    abilities.remove(game, ability)
    abilities.grant(game, abilities.new(ability.holder, "token", from_owner=True, special_only=True, **terms))
    game.note("{} reserves a slot on {}", owner, hex)


def _block(game: State, power: Company, city: Stop) -> None:
    stations.put(game, Token(Operator(power.id), 0, _BLOCKING), city)
    game.note("{} blocks a slot on {}", power, city.hex)
    for holder in game.reserved.get(city, ()):
        if holder and holder not in game.started:
            faults.SITE_FAULT[game] = f"it puts {power} in the slot that is reserved for {holder}"


class _MarkStep(CompanyStep):
    """Once one end of the hole is marked, play waits for the other."""

    task = "mark a hex"

    @override
    def actor(self, game: State) -> Entity | None:
        return game.rules.companies[hole.HOLE] if hole.is_half_dug(game) else super().actor(game)

    @override
    def waits(self, game: State) -> bool:
        return hole.is_half_dug(game)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Assign,) if isinstance(entity, Company) and abilities.usable(game, entity, "assign_hexes") else ()

    def list_assign(self, game: State, power: Entity) -> list[Assign]:
        return [Assign(power, hex) for hex in _places(game, power)]

    def on_assign(self, game: State, action: Assign) -> None:
        power, hex = action.entity, action.target
        if not isinstance(power, Company) or not isinstance(hex, Hex) or hex not in _places(game, power):
            raise IllegalAction(f"{power} cannot be used on {hex}")
        if power.id == _RESERVE:
            _reserve(game, abilities.usable(game, power, "assign_hexes")[0], hex)
            return
        if power.id == _ROADWORKS:
            _block(game, power, game.laid[hex].cities[0])
        else:
            markers.move_marker(game, power.id, hex, ())
        if power.id == hole.HOLE:
            hole.dig(game, hex)
        if power.id != hole.HOLE or not hole.is_half_dug(game):
            companies.close(game, power)
