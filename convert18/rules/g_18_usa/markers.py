"""What companies put on the map besides tiles: bridges, stations in full cities, and tokens in the red areas."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from convert18.errors import IllegalAction
from convert18.kit import (
    Ability,
    Assign,
    Choose,
    Company,
    Entity,
    GameVar,
    Hex,
    Offers,
    Operator,
    PlaceToken,
    Rulebook,
    State,
    Stop,
    abilities,
    as_operator,
    companies,
    company_steps,
    override,
    reach,
    snapshot,
    stations,
    tokens,
)
from convert18.mechanics import token_merging
from convert18.rules.families.g_1817 import charters, improvements
from convert18.rules.g_18_usa import areas, privates, tiles

_HUB_VALUES = [30, 40, 50, 80]
_GIVE_UP_FREIGHT = "Remove"


class FreightToken(NamedTuple):
    """It counts as one of its holder's tokens, but it is in no city."""

    holder: Operator
    hex: Hex


_FREIGHT = GameVar[FreightToken | None](None)


def marker_rules(book: Rulebook) -> None:
    book.adjust(company_steps.assignable_hexes, _reached_hexes)
    book.forbid(Assign, _out_of_reach)
    book.replace(improvements.assign, _assign)
    book.replace(tokens.ability_cities, _cities_on_reached_hexes)
    book.after_taking(PlaceToken, _close_company)
    book.adjust(snapshot.token_hexes, _with_freight_token)
    book.adjust(token_merging.limit, lambda game, survivor, limit: limit - bool(freight_token(game, survivor)))
    book.after(token_merging.pool_tokens, _inherit_freight_token)


def freight_token(game: State, corporation: Entity) -> FreightToken | None:
    return _FREIGHT[game] if charters.owns(game, corporation, privates.FREIGHT) else None


def _with_freight_token(game: State, operator: Operator, hexes: list[str]) -> list[str]:
    freight = _FREIGHT[game]
    if freight and freight.holder is operator and game.rules.companies[privates.FREIGHT] not in game.closed:
        return [*hexes, freight.hex.id]
    return hexes


def _inherit_freight_token(game: State, survivor: Operator, others: Sequence[Operator]) -> None:
    if freight := freight_token(game, survivor):
        _FREIGHT[game] = freight._replace(holder=survivor)


def reached_areas(game: State, corporation: Operator) -> list[Hex]:
    return [hex for hex in reach.of(game, corporation).hexes if game.laid[hex].tile.color == "red"]


def is_contestable(game: State, corporation: Operator, stop: Stop) -> bool:
    """Whether the law firm could win a station in a city."""
    if not stop.is_city or stations.open_slots(game, stop) or stop in stations.cities_of(game, corporation):
        return False
    return not tiles.is_one_of(game, stop.laid.tile, "COMPANY_TOWN_TILES")


def _reached_hexes(game: State, ability: Ability, printed: Sequence[Hex]) -> Sequence[Hex]:
    """A company that names no hexes acts in the red areas."""
    corporation = as_operator(game.owner[ability.holder])
    if not ability.hexes:
        return reached_areas(game, corporation)
    reached = reach.of(game, corporation).hexes
    banks = [hex for hex in printed if game.trusting or hex in reached]
    return [hex for hex in banks if hex.id not in areas.METROPOLISES[game] and _has_place(game, hex)]


def _out_of_reach(game: State, action: Assign) -> str | None:
    """The site checks this even when it loads a game."""
    if game.trusting and isinstance(action.entity, Company):
        ability = abilities.first_usable(game, action.entity, "assign_hexes")
        if ability and action.target not in company_steps.assignable_hexes(game, ability):
            return f"{action.entity} cannot put its marker on {action.target} now"
    return None


def _assign(game: State, ability: Ability, hex: Hex) -> None:
    company = ability.holder
    if company.id == privates.HUB:
        game.note("{} sets new values for {}", company, hex)
        areas.set_value(game, hex, _HUB_VALUES)
        privates.close(game, privates.HUB)
    elif company.id == privates.FREIGHT:
        named = next(each for each in areas.area_of(game, hex) if each.location_name)
        game.note("The token of {} goes to {}", company, named)
        _FREIGHT[game] = FreightToken(as_operator(game.owner[company]), named)
        abilities.remove(game, ability)
    else:
        improvements.build(game, ability, hex, improvements.BRIDGE)


def _has_place(game: State, hex: Hex) -> bool:
    tile = game.laid[hex].tile
    return bool(tile.cities or tile.towns)


def _cities_on_reached_hexes(game: State, operator: Operator, ability: Ability) -> Sequence[Stop]:
    """The site asks only that the hex be reached, whichever of its cities takes the token."""
    reached = reach.of(game, operator)
    if ability.holder.id == privates.LAW_FIRM:
        laid_tiles = [game.laid[hex] for hex in reached.edges]
        laid_tiles = [laid for laid in laid_tiles if any(is_contestable(game, operator, city) for city in laid.cities)]
    else:
        laid_tiles = [game.laid[hex] for hex in reached.hexes]
    return [city for laid in laid_tiles for city in laid.cities]


def _close_company(game: State, action: PlaceToken) -> None:
    if isinstance(action.entity, Company):
        companies.close(game, action.entity)


class ReduceTokensStep(token_merging.ReduceTokensStep):
    """The freight token may go in place of a station, and its company with it."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        kinds = tuple(super().offers(game, entity))
        return (*kinds, Choose) if kinds and freight_token(game, entity) else kinds

    def list_choose(self, game: State, survivor: Entity) -> Iterator[Choose]:
        yield Choose(survivor, _GIVE_UP_FREIGHT)

    def on_choose(self, game: State, action: Choose) -> None:
        survivor, *others = token_merging.REDUCING[game]
        freight = freight_token(game, survivor)
        if freight is None or action.choice != _GIVE_UP_FREIGHT:
            raise IllegalAction(f"the only choice is {_GIVE_UP_FREIGHT!r}")
        stations.add_token(game, freight.holder)
        privates.close(game, privates.FREIGHT)
        if not token_merging.must_reduce(game, survivor, others):
            token_merging.finish_reducing(game, survivor, others)
