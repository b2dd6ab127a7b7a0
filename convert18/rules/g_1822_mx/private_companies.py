"""The private companies: tiles, cubes and ports, a train that earns half, and a company that costs its owner money."""

from collections.abc import Sequence

from convert18.kit import (
    Company,
    Operator,
    Route,
    Rulebook,
    RunBonus,
    State,
    Stop,
    Train,
    as_operator,
    companies,
    market,
    money,
    routes,
    tokens,
)
from convert18.mechanics import free_companies, special_steps
from convert18.rules.families.g_1822 import company_lays, exchange_tokens, pieces, powers, privates, revenue
from convert18.rules.families.g_1822.cards import owner_of

_HALF_TRAIN = "3/2P"
TRAINS = {"P1": "5P-0", "P2": "2P-0", "P3": f"{_HALF_TRAIN}-0", "P4": "LP-0", "P5": "P+-0", "P6": "P+-1"}
BUILDERS = ("P10", "P11")
_LIABILITY, _UPKEEP = "P16", 10
_ROUNDING = 10  # The half train's revenue goes to the nearest multiple.


def company_rules(book: Rulebook) -> None:
    privates.double_cash(book, "P7")
    company_lays.grant(book, ["P8"], company_lays.EARLY_UPGRADE)
    company_lays.grant(book, ["P9"], company_lays.EXTRA_TILES)
    pieces.grant_cubes(book, BUILDERS)
    company_lays.grant(book, ["P12", "P13"], company_lays.REMOVE_TOWN)
    pieces.grant(book, ["P17", "P18"], pieces.PORT)
    book.adjust(tokens.waits_for_station, _while_it_has_the_large_port)

    book.round("operating").replace(powers.SettleChoiceStep, special_steps.SpecialChooseStep)
    book.replace(special_steps.ability_choices, lambda game, ability: list(ability.extras["choices"]))
    book.replace(special_steps.make_choice, lambda game, ability, choice: _shed_liability(game))
    book.after(free_companies.acquire, _become_a_liability)
    book.after(companies.pay_revenues, _charge_upkeep)

    book.adjust(routes.stop_bonus, _half_of_each_stop)
    book.adjust(routes.run_bonuses, _add_rounding)


def _while_it_has_the_large_port(game: State, operator: Operator, _: bool, waits: bool) -> bool:
    """The site takes it for 1822's station swap, which has the same number, and waits for a pass."""
    has_port = owner_of(game, game.rules.constants["COMPANY_CHPR"]) is operator
    return waits or (has_port and exchange_tokens.LEFT[game, operator] > 0)


def _become_a_liability(game: State, company: Company, operator: Operator) -> None:
    if company.id == _LIABILITY:
        companies.amend(game, company, revenue=-_UPKEEP)


def _charge_upkeep(game: State) -> None:
    company = game.rules.companies[_LIABILITY]
    if isinstance(owner := game.owner[company], Operator):
        if game.cash[owner] < _UPKEEP:
            game.note("{} cannot pay for {}", owner, company)
            _shed_liability(game)
        else:
            money.pay(game, owner, _UPKEEP)
            game.note("{} pays {:$} for {}", owner, _UPKEEP, company)


def _shed_liability(game: State) -> None:
    company = game.rules.companies[_LIABILITY]
    market.move(game, as_operator(game.owner[company]), "left")
    companies.close(game, company)


def _half_of_each_stop(game: State, operator: Operator, train: Train, stop: Stop, bonus: int) -> int:
    if train.symbol != _HALF_TRAIN:
        return bonus
    return bonus - routes.stop_revenue(game, stop, train.front) // 2


def _add_rounding(game: State, operator: Operator, others: Sequence[RunBonus]) -> Sequence[RunBonus]:
    """The half train also earns only half of a destination bonus. Then its revenue is rounded, a half upwards."""
    if all(train.symbol != _HALF_TRAIN for train in game.trains[operator]):
        return others

    def correction(route: Route, destination: int) -> int:
        exact = route.revenue + destination // 2
        return (exact + _ROUNDING // 2) // _ROUNDING * _ROUNDING - route.revenue - destination

    def shares(run: Sequence[Route]) -> list[int]:
        bonuses = revenue.to_the_best([revenue.destination_worth(game, route) for route in run])
        pairs = zip(run, bonuses, strict=True)
        return [correction(route, bonus) if route.train.symbol == _HALF_TRAIN else 0 for route, bonus in pairs]

    return [*others, RunBonus(_ROUNDING // 2, shares)]
