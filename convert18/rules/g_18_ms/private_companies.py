"""The companies: each player drafts one, and can sell it only to a corporation of their own."""

from convert18.kit import (
    BuyCompanyStep,
    Company,
    CompanyTokenStep,
    Entity,
    Rulebook,
    State,
    as_operator,
    companies,
    company_steps,
    depot,
    opening,
    trains,
)
from convert18.mechanics import company_powers, draft

_TRAIN_COMPANY, _ITS_TRAIN, _ITS_LAST_TURN = "MC", "2+-4", 2


def add_to(book: Rulebook) -> None:
    book.use_steps(SimpleDraft=draft.PricedDraftStep, BuyCompany=BuyCompanyStep, SpecialToken=CompanyTokenStep)
    book.replace(draft.may_pass, lambda game: False)
    book.replace(draft.ends_early, lambda game: all(game.privates[player] for player in game.players))
    book.round("initial").on_end(_remove_undrafted)
    company_powers.stations_need_a_route(book)
    company_powers.stations_only_through_the_company(book)
    book.adjust(company_steps.can_buy_company, _early_without_waiting)
    book.adjust(companies.for_sale, _presidents_own)
    book.after(opening.set_up, _set_train_aside)
    book.after(companies.sell_to_operator, _exchange_for_train)


def _presidents_own(game: State, buyer: Entity, for_sale: list[Company]) -> list[Company]:
    own = [company for company in for_sale if game.owner[company] is game.owner[buyer]]
    if "can_buy_companies_operation_round_one" in game.phase.status:
        return [company for company in own if company.id in game.rules.constants["COMPANY_1_AND_2"]]
    return [
        company
        for company in own
        if company.id != _TRAIN_COMPANY or (game.turn <= _ITS_LAST_TURN and trains.has_room(game, as_operator(buyer)))
    ]


def _set_train_aside(game: State) -> None:
    train = game.rules.trains[_ITS_TRAIN]
    depot.remove(game, train)
    game.unbuyable |= {train}


def _exchange_for_train(game: State, company: Company, buyer: Entity, price: int) -> None:
    if company.id == _TRAIN_COMPANY:
        train = game.rules.trains[_ITS_TRAIN]
        game.note("{} hands {} in for a {} train, which it may not sell", buyer, company, train.symbol)
        depot.give(game, train, as_operator(buyer))
        companies.close(game, company)


def _remove_undrafted(game: State) -> None:
    for company in draft.DECK[game]:
        companies.remove_from_game(game, company)


def _early_without_waiting(game: State, buyer: Entity, waits: bool, usual: bool) -> bool:
    """In the first operating round companies may be bought, but the turn does not wait for that."""
    return usual if waits else any(company_steps.affordable_purchases(game, buyer))
