"""The companies: each player drafts one, and can sell it only to a corporation of their own."""

from convert18.kit import (
    Ability,
    BuyCompanyStep,
    Company,
    CompanyTokenStep,
    Entity,
    Operator,
    Rulebook,
    State,
    Stop,
    as_operator,
    companies,
    depot,
    opening,
    override,
    tokens,
    trains,
)
from convert18.mechanics.draft import DECK, OpenDraftStep

_TRAIN_COMPANY, _ITS_TRAIN, _ITS_LAST_TURN = "MC", "2+-4", 2


def add_to(book: Rulebook) -> None:
    book.use_steps(SimpleDraft=_OneEachDraftStep, BuyCompany=_BuyCompanyStep, SpecialToken=_ConnectedTokenStep)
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


class _OneEachDraftStep(OpenDraftStep):
    @override
    def is_over(self, game: State) -> bool:
        return all(game.privates[player] for player in game.players)

    @override
    def may_pass(self, game: State) -> bool:
        return False

    @override
    def take(self, game: State, player: Entity, company: Company) -> None:
        super().take(game, player, company)
        if self.is_over(game):
            for left_over in DECK[game]:
                companies.remove_from_game(game, left_over)


class _BuyCompanyStep(BuyCompanyStep):
    """In the first operating round companies may be bought, but the turn does not wait for that."""

    @override
    def can_buy_any(self, game: State, buyer: Entity) -> bool:
        return super().can_buy_any(game, buyer) if self.blocks else any(self.list_buy_company(game, buyer))


class _ConnectedTokenStep(CompanyTokenStep):
    @override
    def cities(self, game: State, operator: Operator, ability: Ability) -> list[Stop]:
        return super().cities(game, operator, ability) if game.trusting else list(tokens.token_reach(game, operator))
