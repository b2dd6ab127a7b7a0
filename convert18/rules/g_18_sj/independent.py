"""The one minor: it comes with a company, a train and a station, and merges into the corporation that buys that."""

from convert18.kit import (
    BuyCompany,
    Company,
    Entity,
    Operator,
    Rulebook,
    State,
    as_operator,
    closing,
    companies,
    opening,
    stations,
    trains,
)
from convert18.mechanics import company_minors, dividends, nationals, token_merging
from convert18.mechanics.company_minors import minor_of, minors_come_with_companies


def add_to(book: Rulebook) -> None:
    minors_come_with_companies(book)
    dividends.minors_split_revenue(book)
    book.after(opening.set_up, company_minors.equip)
    book.forbid(BuyCompany, _merger_objection)
    book.after(companies.sell_to_operator, _merge)
    book.after(companies.close_all, _close)


def _merger_objection(game: State, purchase: BuyCompany) -> str | None:
    minor, buyer = minor_of(game, purchase.company), purchase.entity
    if minor and game.trains[minor] and isinstance(buyer, Operator) and not trains.has_room(game, buyer):
        return f"{buyer} has no room for the train of {minor}"
    return None


def _merge(game: State, company: Company, taker: Entity, price: int) -> None:
    minor, buyer = minor_of(game, company), as_operator(taker)
    if minor is None:
        return
    game.unbuyable -= set(game.trains[minor])
    game.has_run |= set(game.trains[minor])
    nationals.take_over(game, buyer, minor)
    (home,) = game.tokens[minor]
    if game.placed[home] in stations.cities_of(game, buyer):
        token_merging.lift_duplicates(game, buyer, [minor])  # On the site the minor's token then stays for good.
    else:
        token_merging.exchange(game, home, stations.add_token(game, buyer))
    closing.withdraw(game, minor)
    game.closed |= {minor}
    companies.close(game, company)


def _close(game: State) -> None:
    for minor in game.minors:
        closing.close(game, minor)
