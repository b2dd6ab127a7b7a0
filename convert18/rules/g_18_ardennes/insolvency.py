"""Bankruptcy, after which play goes on, and the corporations that it leaves in receivership."""

from convert18.kit import (
    BANK,
    DEPOT,
    POOL,
    Bankrupt,
    Dividend,
    Entity,
    Operator,
    Player,
    Rulebook,
    State,
    TokenStep,
    TrackStep,
    bankruptcy,
    buying,
    certificates,
    companies,
    depot,
    events,
    money,
    ownership,
    presidency,
    seats,
    trading,
    trains,
    turns,
)
from convert18.mechanics.moves.companies import SellCompany
from convert18.mechanics.receivership import has_president, show_status
from convert18.rules.g_18_ardennes import concessions


def play_goes_on(book: Rulebook) -> None:
    """A corporation in receivership builds and buys nothing, and pays out all that it earns."""
    book.keep_standard("Bankrupt")
    book.adjust(bankruptcy.liquidity, _with_companies)
    book.replace(bankruptcy.wind_up, sell_up)
    book.after_taking(Bankrupt, _receiver_gets_a_train)
    for step in (TrackStep, TokenStep):
        book.round("operating").only_if(step, has_president)
    book.adjust(buying.buys_trains, lambda game, operator, usual: usual and has_president(game, operator))
    book.forbid(Dividend, _withholding_objection)
    book.adjust(seats.decider_for, _caretaker)
    show_status(book, "in receivership", ownership.in_receivership)


def company_sales(game: State, player: Entity) -> list[SellCompany]:
    """The bank buys any company but a concession, at its value."""
    sellable = (each for each in game.privates[player] if not concessions.is_concession(game, each))
    return [SellCompany(player, game.terms[company].value, company) for company in sellable]


def sell_company(game: State, sale: SellCompany) -> None:
    companies.give(game, sale.company, BANK)
    money.pay(game, BANK, sale.price, sale.entity)
    game.tell(events.CompanyBought(BANK, sale.company, sale.entity, sale.price))


def _with_companies(game: State, player: Entity, usual: int) -> int:
    return usual + sum(sale.price for sale in company_sales(game, player))


def sell_up(game: State, player: Entity, creditor: Entity) -> None:
    """All goes to the market, whatever its limit, and no price moves. Concessions will be auctioned again."""
    for corporation in game.corporations:
        if certificates.held(game, player, corporation):
            trading.sell(game, certificates.bundles(game, player, corporation)[-1])
            if game.owner[corporation] is player:
                presidency.appoint(game, corporation, POOL)
    for sale in company_sales(game, player):
        sell_company(game, sale)
    for concession in concessions.held_by(game, player):
        companies.give(game, concession, None)
        concessions.PLEDGED[game, concession.id] = None
    game.note("{} hands {:$} to {}", player, game.cash[player], creditor)
    money.surrender_cash(game, player, creditor)


def _receiver_gets_a_train(game: State, action: Bankrupt) -> None:
    buyer = action.entity
    if isinstance(buyer, Operator) and not has_president(game, buyer) and (train := depot.cheapest(game)):
        price = trains.model(game, train).price
        if (lacking := price - game.cash[buyer]) > 0:
            money.pay(game, BANK, lacking, buyer)
            game.note("The bank gives {} {:$} towards a train", buyer, lacking)
        buying.complete_purchase(game, buyer, train, DEPOT, price)


def _withholding_objection(game: State, action: Dividend) -> str | None:
    if action.kind == "payout" or has_president(game, action.entity) or game.trusting:
        return None
    return "a corporation in receivership pays out"


def _caretaker(game: State, entity: Entity, usual: Player) -> Player:
    """The last player to have operated, or else the next, runs a corporation in receivership."""
    if entity is not game.operator or has_president(game, entity):
        return usual
    owners = (game.owner[each] for each in (*reversed(turns.earlier(game)), *turns.later(game)))
    return next((owner for owner in owners if isinstance(owner, Player)), usual)
