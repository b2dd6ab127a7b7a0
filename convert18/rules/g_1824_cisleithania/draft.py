"""Two players draft the minors in pairs. One pair, drawn by lot, only builds track."""

from collections.abc import Sequence

from convert18.kit import (
    BANK,
    BuyCompany,
    Company,
    Entity,
    GameTable,
    Offers,
    Operator,
    Pass,
    Rulebook,
    State,
    Work,
    buying,
    chance,
    closing,
    companies,
    company_sales,
    construction,
    opening,
    operators,
    override,
    stations,
)
from convert18.rules.families.g_1824 import first_round, formation
from convert18.rules.families.g_1837.railways import company_type, is_coal, is_mountain_railway, successor
from convert18.rules.g_1824_cisleithania import bond

_BUILDER = "construction_railway"  # The type on its charter, and the name of its stack.
_BUILDER_PRICE = 120

_STACK = GameTable[Company, str | None](None)  # The pair in which each minor is drafted.


def stacks_and_builders(book: Rulebook) -> None:
    book.round("initial").played_as(DraftRound).replace(first_round.FirstTurn, DraftTurn)
    book.after(opening.set_up, _deal_stacks)
    book.before(company_sales.sell_to_player, _make_builder)
    book.adjust(construction.total_cost, _builders_pay_nothing)
    book.adjust(buying.buys_trains, lambda game, operator, usual: usual and not _is_builder(game, operator))
    book.on_event("close_construction_railways", _close_builders)


class DraftRound(first_round.FirstStockRound):
    backward_laps = (1, 4)


class DraftTurn(first_round.FirstTurn):
    """One player opens a pair, and the other takes the rest. Each then buys a mountain railway, or one is lost."""

    @override
    def for_sale(self, game: State, buyer: Entity) -> Sequence[Company]:
        unsold = game.privates[BANK]
        stacks = [_STACK[game, company] for company in unsold]
        if not any(stacks):
            return () if game.privates[buyer] else unsold
        stacked = [company for company in unsold if _STACK[game, company]]
        return [company for company in stacked if stacks.count(_STACK[game, company]) == 1] or stacked

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        kinds, unsold = super().offers(game, entity), game.privates[BANK]
        allowed = (BuyCompany,) if any(_STACK[game, company] for company in unsold) else (BuyCompany, Pass)
        return [kind for kind in kinds if kind in allowed] if unsold else kinds

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        for company in game.privates[BANK][-1:]:
            companies.close(game, company)
        super().on_pass(game, action)


def _deal_stacks(game: State) -> None:
    minors = [company for company in game.companies if not is_mountain_railway(game, company)]
    for company in minors:
        _STACK[game, company] = company_type(game, company)
    for kind in ("coal", "pre_staatsbahn_secondary"):
        drawn = chance.shuffled(game, [company for company in minors if _STACK[game, company] == kind])[0]
        _STACK[game, drawn] = _BUILDER
        companies.amend(game, drawn, value=_BUILDER_PRICE)
        game.note("{} will be a construction railway", drawn)


def _make_builder(game: State, company: Company, player: Entity, price: int) -> None:
    """It is never exchanged. A coal railway's regional becomes the bond railway."""
    if _STACK[game, company] == _BUILDER:
        minor = game.rules.corporations[company.id]
        first_round.free_share_of(game, minor)
        if is_coal(game, minor):
            bond.issue(game, successor(game, minor))
        operators.amend(game, minor, type=_BUILDER)


def _is_builder(game: State, entity: Entity) -> bool:
    return isinstance(entity, Operator) and game.charter[entity].type == _BUILDER


def _builders_pay_nothing(game: State, work: Work, cost: int) -> int:
    return 0 if _is_builder(game, work.payer) else cost


def _close_builders(game: State) -> None:
    """They last until the train that forms the national to which one of them would have gone."""
    builders = [each for each in game.corporations if _is_builder(game, each)]
    if any(formation.is_due(game, successor(game, each)) for each in builders):
        for builder in builders:
            if formation.is_due(game, successor(game, builder)):
                stations.lift(game, game.tokens[builder][0])
            closing.close(game, builder)
