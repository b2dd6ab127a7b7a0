"""Private companies: a line buys them for its tram company, and their owners may sell them to the bank."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from convert18.kit import (
    BANK,
    Action,
    BuyCompany,
    BuyCompanyStep,
    ChooseAbility,
    Company,
    CompanyStep,
    Entity,
    Offers,
    State,
    companies,
    money,
    override,
    turns,
)
from convert18.rules.g_1840 import lines


class BuyForOwnerStep(BuyCompanyStep):
    @override
    def on_buy_company(self, game: State, action: BuyCompany) -> None:
        super().on_buy_company(game, replace(action, entity=lines.payer(game, action.entity)))


class SellToBankStep(CompanyStep):
    """A player sells in their own turns, and a tram company in those of its lines."""

    @override
    def candidates(self, game: State) -> Iterable[Entity]:
        if not game.order:
            return ()
        in_turn = turns.current(game)
        sellers = (game.owner[in_turn], lines.payer(game, in_turn) if lines.is_line(game, in_turn) else None)
        return [company for seller in sellers if seller for company in game.privates[seller]]

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        """In a stock round the site takes a sale in anyone's turn."""
        is_owned = isinstance(entity, Company) and game.owner[entity]
        return (ChooseAbility,) if is_owned and (game.round.kind == "stock" or entity in self.candidates(game)) else ()

    def list_choose_ability(self, game: State, company: Entity) -> Iterator[ChooseAbility]:
        yield ChooseAbility(company, {"type": "sell"})

    def on_choose_ability(self, game: State, action: ChooseAbility) -> None:
        company, owner = action.entity, game.owner[action.entity]
        assert owner and isinstance(company, Company)
        game.note("{} sells {} to the bank for {:$}", owner, company, game.terms[company].value)
        money.pay(game, BANK, game.terms[company].value, owner)
        companies.close(game, company)


def sale_words(game: State, action: Action, words: tuple[str, ...]) -> tuple[str, ...]:
    if isinstance(action, ChooseAbility) and isinstance(company := action.entity, Company):
        return ("sell a company to the bank", f"{company} for {money.as_text(game, game.terms[company].value)}")
    return words
