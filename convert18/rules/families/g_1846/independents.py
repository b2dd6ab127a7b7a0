"""The independent railways: minors that come with the private company of the same name."""

from collections.abc import Iterator

from convert18.kit import (
    BANK,
    BuyCompany,
    BuyCompanyStep,
    Company,
    Entity,
    Minor,
    Offers,
    Operator,
    Rulebook,
    State,
    as_operator,
    buying,
    closing,
    companies,
    company_sales,
    depot,
    money,
    opening,
    override,
    ownership,
    refuse_if,
    stations,
    trains,
)
from convert18.mechanics import dividends


def rules(book: Rulebook) -> None:
    dividends.minors_split_revenue(book)
    book.use_steps(BuyCompany=TakeoverStep)
    book.after(opening.set_up, _equip)
    book.after(company_sales.hand_out_gifts, _start)
    book.before(companies.close_all, _close_all)


def cash_within_reach(game: State, buyer: Entity) -> int:
    """What a corporation would gain by buying them all at the lowest price."""
    if not game.minors or isinstance(buyer, Minor) or game.cash[buyer] <= 0:
        return 0
    return sum([max(0, game.cash[minor] - 1) for minor in game.minors])


def close_undrafted(game: State) -> None:
    for minor in game.minors:
        if game.owner[minor] is None:
            closing.close(game, minor)


def _minor_of(game: State, company: Company) -> Minor | None:
    return next((minor for minor in game.minors if minor.id == company.id), None)


def _equip(game: State) -> None:
    for minor in game.minors:
        train = game.upcoming[0]
        depot.give(game, train, minor)
        game.unbuyable |= {train}
        stations.place_home_token(game, minor)


def _start(game: State, company: Company, player: Entity) -> None:
    if minor := _minor_of(game, company):
        game.owner[minor] = player
        game.floated |= {minor}
        money.pay(game, BANK, next(card.treasury for card in game.rules.setup.companies if card.sym == minor.id), minor)


def _close_all(game: State) -> None:
    for minor in game.minors:
        closing.close(game, minor)


class TakeoverStep(BuyCompanyStep):
    """With an independent's company, a corporation gets its cash, its train and its station."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return () if ownership.in_receivership(game, entity) else super().offers(game, entity)

    @override
    def can_buy_any(self, game: State, buyer: Entity) -> bool:
        if buying.HAS_ISSUED[game] and game.obsolete.issuperset(game.trains[as_operator(buyer)]):
            return False  # What it has raised in an emergency is for a train.
        return super().can_buy_any(game, buyer)

    def takeover_objection(self, game: State, action: BuyCompany) -> str | None:
        minor, buyer = _minor_of(game, action.company), as_operator(action.entity)
        if minor and not trains.has_room(game, buyer):
            return f"{buyer} has no room for the train of {minor}"
        return f"{minor} has no train to hand over" if minor and not game.trains[minor] else None

    @override
    def list_buy_company(self, game: State, buyer: Entity) -> Iterator[BuyCompany]:
        return (each for each in super().list_buy_company(game, buyer) if not self.takeover_objection(game, each))

    @override
    def on_buy_company(self, game: State, action: BuyCompany) -> None:
        refuse_if(self.takeover_objection(game, action))
        super().on_buy_company(game, action)
        if minor := _minor_of(game, action.company):
            _absorb(game, minor, as_operator(action.entity))


def _absorb(game: State, minor: Minor, buyer: Operator) -> None:
    game.note("{} takes over {}, with its train and {:$}", buyer, minor, game.cash[minor])
    money.surrender_cash(game, minor, buyer)
    for train in game.trains[minor]:
        game.unbuyable -= {train}
        depot.give(game, train, buyer)
    for city in stations.cities_of(game, minor):
        stations.lift(game, game.tokens[minor][0])
        if city not in stations.cities_of(game, buyer):
            stations.place(game, stations.add_token(game, buyer), city)
    closing.withdraw(game, minor)
