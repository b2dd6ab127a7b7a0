"""The 1856 family: capital is held in escrow, and corporations that cannot repay their loans become a national."""

from collections.abc import Mapping, Sequence
from typing import Any

from convert18.kit import (
    Assign,
    Bonus,
    Bundle,
    BuyShares,
    Entity,
    Hex,
    Operator,
    Rulebook,
    State,
    StockRound,
    Train,
    certificates,
    markers,
    market,
    routes,
    stock_round,
    stock_turn,
)
from convert18.mechanics import company_powers, shut_out, treasury_shares
from convert18.rules.families.g_1856.capital import capital_by_phase
from convert18.rules.families.g_1856.escrow import escrow_until_connected
from convert18.rules.families.g_1856.formation import nationalisation
from convert18.rules.families.g_1856.government_loans import government_loans
from convert18.rules.families.g_1856.national import national_rules
from convert18.rules.families.g_1856.short_presidency import PresidencyFirstStep
from convert18.rules.families.g_1856.towns import towns_can_be_replaced

_PORT_BONUS = 20


def family_rules(book: Rulebook, destinations: Mapping[str, Any], port_company: str) -> None:
    book.use_rounds(Stock=StockRound)
    book.use_steps(BuySellParShares=PresidencyFirstStep)
    book.keep_standard("Assign", "BuyCompany", "BuyTrain", "Token", "Track")
    book.adjust(stock_turn.sale_objection, _unvested)
    book.replace(stock_round.end_stock_round, _reward_all_that_are_sold_out)
    treasury_shares.market_shares_pay_the_corporation(book)
    capital_by_phase(book)
    escrow_until_connected(book, destinations)
    government_loans(book)
    nationalisation(book)
    national_rules(book)
    towns_can_be_replaced(book)
    _port_marker(book, port_company)
    shut_out.until_someone_builds(book)


def _unvested(game: State, seller: Entity, bundle: Bundle, usual: str | None) -> str | None:
    corporation = bundle.corporation
    for trade in stock_turn.TRADES[game]:
        if isinstance(trade, BuyShares) and trade.shares.corporation is corporation:
            if bundle.percent >= certificates.percent_held(game, seller, corporation):
                return "a share cannot be sold in the turn in which it is bought"
    return usual


def _reward_all_that_are_sold_out(game: State) -> None:
    """Also those that have yet to operate."""
    for corporation in market.by_share_price(game, filter(game.started.__contains__, game.corporations)):
        stock_round.move_price_after_stock_round(game, corporation)


def _port_marker(book: Rulebook, company: str) -> None:
    """The company closes when it places its marker, which pays until the first 6-train."""

    def bonus(game: State, operator: Operator, train: Train, others: Sequence[Bonus]) -> Sequence[Bonus]:
        if not markers.is_marked(game, operator, company):
            return others
        ports = (place for place, names in game.markers.items() if isinstance(place, Hex) and company in names)
        return [*others, *(Bonus(_PORT_BONUS, hex) for hex in ports)]

    def remove(game: State) -> None:
        for place in game.markers:
            markers.unmark(game, place, company)

    company_powers.closed_by(book, Assign)
    book.adjust(routes.route_bonuses, bonus)
    book.on_event("remove_tokens", remove)
