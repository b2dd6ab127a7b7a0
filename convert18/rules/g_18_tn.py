"""18TN: two yellow tiles a turn, companies at face value in the first operating round, and the Civil War."""

from collections.abc import Sequence

from convert18.kit import (
    BankruptStep,
    BuyCompanyStep,
    Company,
    CompanyTrackStep,
    DiscardTrainStep,
    DividendStep,
    Entity,
    GameVar,
    HomeTokenStep,
    OneDepotTrainStep,
    OperatingRound,
    Operator,
    RoundVar,
    Route,
    RouteStep,
    Rulebook,
    State,
    TokenStep,
    TrackStep,
    abilities,
    companies,
    company_steps,
    opening,
    payouts,
    routes,
    schedule,
)
from convert18.mechanics import company_prices, extra_lays, presidencies
from convert18.mechanics.dividends import Moves

FINGERPRINT = "25792f3a42d577d6"

_AT_WAR = GameVar[frozenset[Operator]](frozenset())  # Those whose next run the war will cut.
_SELLERS = RoundVar[frozenset[Entity | None]](frozenset())


def rules(book: Rulebook) -> None:
    book.set_round("operating", _operating_round())
    book.after(opening.set_up, _set_up)

    extra_lays.extra_yellow(book)
    if book.has_option("triple_yellow_first_or"):
        extra_lays.extra_yellow_in_first_turn(book)

    company_prices.priced_between(book, lambda value: (value, value))
    book.after(schedule.after_operating_round, _free_company_prices)
    book.adjust(companies.for_sale, _one_early_sale_a_player)
    book.adjust(company_steps.can_buy_company, _one_early_purchase)
    book.before(companies.sell_to_operator, _note_seller)

    book.on_event("civil_war", _begin_civil_war)
    book.replace(routes.forfeit, _poorest_route_in_war)
    book.adjust(payouts.price_moves, _no_move_for_a_lost_run)
    book.after(payouts.settle, _make_peace)


def _operating_round() -> OperatingRound:
    """The title's file has none, since the Ruby reprices the companies as it builds the round."""
    return OperatingRound(
        [
            BankruptStep(),
            CompanyTrackStep(),
            BuyCompanyStep(),
            HomeTokenStep(),
            TrackStep(),
            TokenStep(),
            RouteStep(),
            DividendStep(),
            DiscardTrainStep(),
            OneDepotTrainStep(),
            BuyCompanyStep(blocks=True),
        ]
    )


def _set_up(game: State) -> None:
    presidencies.enlarge(game, game.rules.corporations["IC"])
    abilities.grant(game, abilities.new(game.rules.companies["LNR"], "close", when=("par",), corporation="L&N"))


def _is_early_sale(game: State) -> bool:
    first_round = game.turn == 1 and game.round.kind == "operating"
    return first_round and "can_buy_companies_operation_round_one" in game.phase.status


def _one_early_purchase(game: State, buyer: Entity, waits: bool, usual: bool) -> bool:
    """Before companies are on general sale, a corporation may buy one in the first operating round."""
    if not waits and _is_early_sale(game):
        return not game.privates[buyer] and any(company_steps.affordable_purchases(game, buyer))
    return usual


def _free_company_prices(game: State) -> None:
    if game.turn == 1:
        for company in game.companies:
            value = game.terms[company].value
            companies.amend(game, company, min_price=value // 2, max_price=value * 3 // 2)


def _note_seller(game: State, company: Company, buyer: Entity, price: int) -> None:
    _SELLERS[game] |= {game.owner[company]}


def _one_early_sale_a_player(game: State, buyer: Entity, for_sale: list[Company]) -> list[Company]:
    return [each for each in for_sale if game.owner[each] not in _SELLERS[game]] if _is_early_sale(game) else for_sale


def _begin_civil_war(game: State) -> None:
    _AT_WAR[game] = frozenset(each for each in game.corporations if game.trains[each])


def _poorest_route_in_war(game: State, operator: Operator, run: Sequence[Route]) -> int:
    """One train earns nothing. If one stays idle, it is that one."""
    if operator in _AT_WAR[game] and len(run) >= len(game.trains[operator]):
        return min((route.revenue for route in run), default=0)
    return 0


def _no_move_for_a_lost_run(game: State, operator: Operator, paid_out: int, moves: Moves) -> Moves:
    if operator in _AT_WAR[game] and len(game.trains[operator]) == 1:
        game.note("{} has lost its only run to the war, and its share price stays", operator)
        return ()
    return moves


def _make_peace(game: State, operator: Operator, kind: str) -> None:
    _AT_WAR[game] -= {operator}
