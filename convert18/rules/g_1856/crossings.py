"""The tunnel and the bridge. A right to one adds to each run there. It comes with its company, or is bought."""

from typing import NamedTuple

from convert18.kit import (
    BANK,
    Company,
    Corporation,
    Entity,
    GameTable,
    Player,
    Rulebook,
    State,
    abilities,
    companies,
    money,
    opening,
)
from convert18.mechanics import bonuses, special_steps
from convert18.mechanics.places import hex_named
from convert18.rules.families.g_1856 import formation
from convert18.rules.families.g_1856.national import national


class Crossing(NamedTuple):
    name: str
    company: str
    place: str


RIGHTS = GameTable[Entity, frozenset[str]](frozenset())  # The crossings that each corporation may use.
RIGHTS_FOR_SALE = GameTable[str, int | None](None)  # None if there is no limit.
_CROSSINGS = Crossing("Tunnel", "SCFTC", "Sarnia"), Crossing("Bridge", "NFSBC", "Buffalo")
_BONUS = 10


def border_crossings(book: Rulebook) -> None:
    book.keep_standard("SpecialBuy")
    book.replace(special_steps.wares, _rights_on_sale)
    book.replace(special_steps.buy_ware, _buy_right)
    bonuses.hex_bonuses(book)
    book.after(companies.sell_to_operator, _right_comes_with_company)
    book.before(companies.close, _release_unclaimed_right)
    book.before(formation.hand_over, _pass_to_national)
    if not book.has_option("unlimited_bonus_tokens"):
        book.after(opening.set_up, _count_printed_rights)


def _count_printed_rights(game: State) -> None:
    printed = [icon.name for icons in game.icons.values() for icon in icons]
    for crossing in _CROSSINGS:
        RIGHTS_FOR_SALE[game, crossing.name] = printed.count(crossing.name.lower())


def _restock(game: State, crossing: Crossing, count: int) -> None:
    if (left := RIGHTS_FOR_SALE[game, crossing.name]) is not None:
        RIGHTS_FOR_SALE[game, crossing.name] = left + count


def _grant(game: State, crossing: Crossing, corporation: Entity) -> None:
    named = hex_named(game, crossing.place)
    groups = set(game.laid[named].stops[0].groups)
    area = [hex.id for hex, laid in game.laid.items() if any(groups.intersection(stop.groups) for stop in laid.stops)]
    abilities.grant(game, abilities.new(corporation, "hex_bonus", hexes=tuple(area) or (named.id,), amount=_BONUS))
    RIGHTS[game, corporation] |= {crossing.name}


def _right_comes_with_company(game: State, company: Company, buyer: Entity, price: int) -> None:
    for crossing in _CROSSINGS:
        if company.id == crossing.company:
            _grant(game, crossing, buyer)


def _release_unclaimed_right(game: State, company: Company) -> None:
    for crossing in _CROSSINGS:
        if company.id == crossing.company and isinstance(game.owner[company], Player):
            _restock(game, crossing, 1)


def _pass_to_national(game: State, corporation: Corporation) -> None:
    for crossing in _CROSSINGS:
        if crossing.name in RIGHTS[game, corporation] & RIGHTS[game, national(game)]:
            _restock(game, crossing, 1)
        elif crossing.name in RIGHTS[game, corporation]:
            _grant(game, crossing, national(game))


def _rights_on_sale(game: State, buyer: Entity) -> dict[str, int]:
    return {
        f"{crossing.name} Token": game.rules.constants["RIGHT_COST"]
        for crossing in _CROSSINGS
        if RIGHTS_FOR_SALE[game, crossing.name] != 0 and crossing.name not in RIGHTS[game, buyer]
        if not isinstance(_seller(game, crossing), Player)
    }


def _seller(game: State, crossing: Crossing) -> Entity:
    return game.owner[game.rules.companies[crossing.company]] or BANK


def _buy_right(game: State, buyer: Entity, ware: str, price: int) -> None:
    crossing = next(each for each in _CROSSINGS if ware.startswith(each.name))
    money.pay(game, buyer, price, _seller(game, crossing))
    game.note("{} buys a {} from {} for {:$}", buyer, ware.lower(), _seller(game, crossing), price)
    _restock(game, crossing, -1)
    _grant(game, crossing, buyer)
