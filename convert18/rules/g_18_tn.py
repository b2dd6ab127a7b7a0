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
    TileLay,
    TokenStep,
    TrackStep,
    abilities,
    companies,
    construction,
    opening,
    override,
    routes,
    schedule,
)
from convert18.mechanics import company_prices, extra_lays, presidencies

FINGERPRINT = "25792f3a42d577d6"

_AT_WAR = GameVar[frozenset[Operator]](frozenset())  # Those whose next run the war will cut.
_SELLERS = RoundVar[frozenset[Entity | None]](frozenset())


def rules(book: Rulebook) -> None:
    book.set_round("operating", _operating_round())
    book.after(opening.set_up, _set_up)

    book.adjust(construction.tile_lays, _add_second_yellow)
    if book.has_option("triple_yellow_first_or"):
        extra_lays.extra_yellow_in_first_turn(book)

    company_prices.priced_between(book, lambda value: (value, value))
    book.after(schedule.after_operating_round, _free_company_prices)
    book.adjust(companies.for_sale, _one_early_sale_a_player)
    book.before(companies.sell_to_operator, _note_seller)

    book.on_event("civil_war", _begin_civil_war)
    book.replace(routes.forfeit, _poorest_route_in_war)


def _operating_round() -> OperatingRound:
    return OperatingRound(
        [
            BankruptStep(),
            CompanyTrackStep(),
            _EarlyBuyCompanyStep(),
            HomeTokenStep(),
            TrackStep(),
            TokenStep(),
            RouteStep(),
            _WarDividendStep(),
            DiscardTrainStep(),
            OneDepotTrainStep(),
            BuyCompanyStep(blocks=True),
        ]
    )


def _set_up(game: State) -> None:
    presidencies.enlarge(game, game.rules.corporations["IC"])
    abilities.grant(game, abilities.new(game.rules.companies["LNR"], "close", when=("par",), corporation="L&N"))


def _add_second_yellow(game: State, entity: Entity, lays: Sequence[TileLay]) -> Sequence[TileLay]:
    return (*lays, extra_lays.EXTRA_YELLOW)


def _is_early_sale(game: State) -> bool:
    first_round = game.turn == 1 and game.round.kind == "operating"
    return first_round and "can_buy_companies_operation_round_one" in game.phase.status


class _EarlyBuyCompanyStep(BuyCompanyStep):
    """Before companies are on general sale, a corporation may buy one in the first operating round."""

    @override
    def can_buy_any(self, game: State, buyer: Entity) -> bool:
        if _is_early_sale(game):
            return not game.privates[buyer] and any(self.list_buy_company(game, buyer))
        return super().can_buy_any(game, buyer)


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


class _WarDividendStep(DividendStep):
    @override
    def settle(self, game: State, operator: Operator, kind: str) -> None:
        super().settle(game, operator, kind)
        _AT_WAR[game] -= {operator}

    @override
    def move_price(self, game: State, operator: Operator, paid_out: int) -> None:
        if operator in _AT_WAR[game] and len(game.trains[operator]) == 1:
            game.note("{} has lost its only run to the war, and its share price stays", operator)
        else:
            super().move_price(game, operator, paid_out)
