"""The independent railways: minors that come with the private company of the same name."""

from convert18.kit import (
    BuyCompany,
    BuyCompanyStep,
    Company,
    Corporation,
    Entity,
    Minor,
    Operator,
    Purpose,
    Rulebook,
    State,
    as_operator,
    buying,
    closing,
    companies,
    company_steps,
    depot,
    money,
    opening,
    stations,
    trains,
)
from convert18.mechanics import company_minors, dividends
from convert18.mechanics.company_minors import minor_of, minors_come_with_companies

_TRAINS_FOR_TAKEOVER = {"track": range(4), "station": range(4), "train": range(1, 3)}  # By what the cash is for.


def rules(book: Rulebook) -> None:
    dividends.minors_split_revenue(book)
    book.use_steps(BuyCompany=BuyCompanyStep)
    book.after(opening.set_up, company_minors.equip)
    minors_come_with_companies(book, with_treasury=True)
    book.before(companies.close_all, _close_all)
    book.adjust(money.budget, _count_their_cash)
    book.adjust(company_steps.can_buy_company, _not_with_emergency_money)
    book.forbid(BuyCompany, _takeover_objection)
    book.after(companies.sell_to_operator, _take_over)


def close_undrafted(game: State) -> None:
    for minor in game.minors:
        if game.owner[minor] is None:
            closing.close(game, minor)


def _close_all(game: State) -> None:
    for minor in game.minors:
        closing.close(game, minor)


def _count_their_cash(game: State, buyer: Entity, purpose: Purpose, budget: int) -> int:
    """A step stays open for a corporation that could pay by first buying them all at the lowest price."""
    if game.minors and isinstance(buyer, Corporation) and game.cash[buyer] > 0:
        if len(game.trains[buyer]) in _TRAINS_FOR_TAKEOVER.get(purpose, ()):
            return budget + sum([max(0, game.cash[minor] - 1) for minor in game.minors])
    return budget


def _not_with_emergency_money(game: State, buyer: Entity, waits: bool, usual: bool) -> bool:
    return usual and not (buying.HAS_ISSUED[game] and game.obsolete.issuperset(game.trains[as_operator(buyer)]))


def _takeover_objection(game: State, action: BuyCompany) -> str | None:
    minor, buyer = minor_of(game, action.company), action.entity
    if minor is None or not isinstance(buyer, Operator):
        return None
    if not trains.has_room(game, buyer):
        return f"{buyer} has no room for the train of {minor}"
    return None if game.trains[minor] else f"{minor} has no train to hand over"


def _take_over(game: State, company: Company, buyer: Entity, price: int) -> None:
    """With an independent's company, a corporation gets its cash, its train and its station."""
    if minor := minor_of(game, company):
        _absorb(game, minor, as_operator(buyer))


def _absorb(game: State, minor: Minor, buyer: Operator) -> None:
    closing.announce_merger(game, buyer, minor)
    money.surrender_cash(game, minor, buyer)
    for train in game.trains[minor]:
        game.unbuyable -= {train}
        depot.give(game, train, buyer)
    for city in stations.cities_of(game, minor):
        stations.lift(game, game.tokens[minor][0])
        if city not in stations.cities_of(game, buyer):
            stations.place(game, stations.add_token(game, buyer), city)
    closing.withdraw(game, minor)
