"""18 Los Angeles, second edition: the players pick which companies and corporations come into play."""

from collections.abc import Sequence

from convert18.kit import (
    Ability,
    Bonus,
    Corporation,
    GameVar,
    Hex,
    Operator,
    PlaceToken,
    Rulebook,
    State,
    Token,
    Train,
    Work,
    abilities,
    board,
    construction,
    faults,
    markers,
    opening,
    operators,
    routes,
    snapshot,
    stations,
)
from convert18.mechanics import draft, places
from convert18.rules.families.g_1846 import removals, revenue
from convert18.rules.families.g_1846.los_angeles import los_angeles_rules

FINGERPRINT = "aa2f1809599ace75"

_DUMP = Operator("DUMP")

_STARTS = GameVar(0)
_JUNCTION_TOKEN = GameVar[Token | None](None)
_DUMPED = GameVar[tuple[Operator, Hex] | None](None)  # Whose token became the dump, and where.


def rules(book: Rulebook) -> None:
    los_angeles_rules(book)
    book.replace(draft.ends_early, _enough_are_drafted)
    book.after_taking(PlaceToken, _note_special_token)
    book.after(opening.prepare, _set_out_corporations)
    book.replace(stations.home_choices, _any_open_city_on_list)
    book.after(operators.after_par, _count_start)
    book.adjust(construction.total_cost, _excavation_discount)
    book.adjust(routes.route_bonuses, _dump_penalty)
    book.adjust(snapshot.token_hexes, _with_dump)
    book.adjust(abilities.token_ability_has_use, _not_on_own_dump)
    book.on_event("remove_bonuses", _remove_bonuses_and_junction)


def _limit(game: State, table: str) -> int:
    limit: int = game.rules.constants[table][str(len(game.players))]
    return limit


def _enough_are_drafted(game: State) -> bool:
    return len(game.companies) - len(draft.DECK[game]) >= _limit(game, "COMPANY_DRAFT_LIMIT")


def _set_out_corporations(game: State) -> None:
    """Printed homes have their stations from the start. Two players do without two of the corporations."""
    if len(game.players) == 2:
        removals.remove_companies(game, 0)  # None goes, but the site draws for it.
        for corporation in removals.remove_corporations(game, "CORPORATIONS_GROUP", 2):
            removals.block_second_home(game, corporation)
            if not game.charter[corporation].homes:
                faults.SITE_FAULT[game] = f"it cannot leave out {corporation}, which has no home"
    for corporation in game.corporations:
        if game.charter[corporation].homes:
            stations.place_home_token(game, corporation)


def _any_open_city_on_list(game: State, operator: Operator) -> Sequence[Hex] | None:
    cities = (city for name in game.rules.constants["PER_HEXES"] for city in board.tile_on(game, name).cities)
    return places.hexes_with_room(game, operator, cities)


def _count_start(game: State, corporation: Corporation) -> None:
    _STARTS[game] += 1
    if _STARTS[game] >= _limit(game, "CORPORATION_START_LIMIT"):
        for other in game.corporations:
            if other not in game.started:
                removals.strike_off(game, other)


def _excavation_discount(game: State, work: Work, cost: int) -> int:
    """Once for a tile, whatever its terrain and borders."""
    if game.owner[game.rules.companies["CHE2"]] is work.layer:
        if work.old.tile.cost or construction.borders_crossed(game, work.old.hex, work.tile):
            cost -= game.rules.constants["CHE_DISCOUNT"]
    return cost


def _note_special_token(game: State, action: PlaceToken) -> None:
    """The Redondo Junction's token lasts until phase IV, and the Angeles Public Dump's belongs to nobody."""
    token = stations.tokens_in(game, action.city)[-1]  # The site takes the last in the city for the new one.
    if action.entity.id == "RJ":
        _JUNCTION_TOKEN[game] = token
    elif action.entity.id == "APD":
        stations.substitute(game, token, Token(_DUMP))
        _destroy(game, token)
        _DUMPED[game] = (token.owner, action.city.hex)


def _destroy(game: State, token: Token) -> None:
    stations.lift(game, token)
    if token.owner in game.tokens:
        stations.strike_off(game, token.owner, token)


def _with_dump(game: State, operator: Operator, hexes: list[str]) -> list[str]:
    """The site still lists it among the tokens of the corporation that it came from."""
    dumped = _DUMPED[game]
    return [*hexes, dumped[1].id] if dumped and dumped[0] is operator else hexes


def _not_on_own_dump(game: State, ability: Ability, has_use: bool) -> bool:
    """For the same reason, a corporation that dumps on its reserved city loses its cheap token there."""
    dumped = _DUMPED[game]
    return has_use and not (dumped and dumped[0] is ability.holder and dumped[1].id in ability.hexes)


def _dump_penalty(game: State, operator: Operator, train: Train, others: Sequence[Bonus]) -> Sequence[Bonus]:
    """Westminster cannot lose more than it pays, which is more to the owner of the steamship if that calls there."""
    if (dumped := _DUMPED[game]) is None:
        return others
    hex, constants = dumped[1], game.rules.constants
    has_port = game.owner[game.rules.companies["LAS"]] is operator and markers.is_marked(game, hex, "LAS")
    is_capped = hex.id == constants["WESTMINSTER_HEX"] and not has_port
    return [*others, Bonus(-constants["DUMP_PENALTY_WESTMINSTER" if is_capped else "DUMP_PENALTY"], hex)]


def _remove_bonuses_and_junction(game: State) -> None:
    revenue.remove_bonuses(game)
    if token := _JUNCTION_TOKEN[game]:
        if token not in game.placed:
            faults.SITE_FAULT[game] = "it cannot remove the Redondo Junction's station, which has gone already"
        game.note("{} loses the station of the Redondo Junction", token.owner)
        _destroy(game, token)
