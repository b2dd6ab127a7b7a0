"""1880: China. A corporation floats only when its president holds enough, and routes pay tolls on the ferries."""

from collections.abc import Sequence

from convert18.kit import (
    BANK,
    Bonus,
    Cell,
    Corporation,
    Entity,
    Operator,
    Rulebook,
    State,
    TileLay,
    Train,
    certificates,
    construction,
    operators,
    routes,
    stock_round,
)
from convert18.mechanics import shut_out
from convert18.rules.families.g_1880 import building, founding, shared_rules, train_buying
from convert18.rules.g_1880 import private_companies

FINGERPRINT = "0986d7203661ec79"

_FERRY_COMPANY, _FERRY_TOLL = "P2", 10
_TRANS_SIBERIAN_BONUS = 50
_ONCE_PRICED_AS = {"2R": "2", "6E": "6"}


def rules(book: Rulebook) -> None:
    book.before(stock_round.end_stock_round, _float_corporations)
    shared_rules(book)
    book.replace(operators.has_sold_enough, lambda game, corporation: False)
    book.adjust(operators.par_cells, _state_railway_starts_at_the_top)
    book.adjust(construction.tile_lays, _state_railway_always_lays_two)
    book.replace(routes.route_bonuses, _tolls_and_bonuses)
    private_companies.add_to(book)
    prices = {train.name: train.price for train in book.setup.trains}
    book.replace(train_buying.former_price, lambda game, train: prices.get(_ONCE_PRICED_AS.get(train.symbol, "")))
    shut_out.until_someone_builds(book)


def _float_corporations(game: State) -> None:
    """At the end of a stock round: those whose presidents hold enough, and those that are sold out."""
    for corporation in game.corporations:
        if (president := game.owner[corporation]) and corporation not in game.floated:
            stake = certificates.percent_held(game, president, corporation)
            if stake >= game.charter[corporation].float_percent or not certificates.in_ipo(game, corporation):
                game.floated |= {corporation}
                operators.float_corporation(game, corporation)


def _state_railway_starts_at_the_top(game: State, corporation: Corporation, usual: list[Cell]) -> list[Cell]:
    return usual[:1] if founding.comes_with_a_company(game, corporation) else usual


def _state_railway_always_lays_two(game: State, operator: Entity, usual: Sequence[TileLay]) -> Sequence[TileLay]:
    return building.TWO_LAYS if usual == building.ONE_LAY and founding.comes_with_a_company(game, operator) else usual


def _tolls_and_bonuses(game: State, operator: Operator, train: Train) -> list[Bonus]:
    """A private company serves all of its owner's operators."""
    constants, held = game.rules.constants, game.privates.get(game.owner[operator] or BANK, ())
    bonuses = [Bonus(_TRANS_SIBERIAN_BONUS, *constants["G1880::Game#trans_siberian_hexes"][0])]
    if game.rules.companies[_FERRY_COMPANY] not in held:
        bonuses += [Bonus(-_FERRY_TOLL, hex, over="track") for hex in constants["G1880::Game#ferry_hexes"][0]]
    powers = (ability for company in held for ability in game.abilities[company])
    return bonuses + [Bonus(each.amount, each.hexes) for each in powers if each.kind == "hex_bonus"]
