"""Private companies that players sell to the bank for a fee, and buy from it at their value."""

from collections.abc import Iterator, Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    BuyCompany,
    Company,
    Entity,
    Offers,
    RoundVar,
    State,
    certificates,
    companies,
    events,
    money,
    override,
    stock_turn,
)
from convert18.mechanics.moves.companies import SellCompany
from convert18.mechanics.receivership import ReceivershipStockStep

__all__ = ["ResaleStockStep", "sales_to_bank", "sell_to_bank"]

_SOLD = RoundVar[frozenset[tuple[Entity, Company]]](frozenset())


def sales_to_bank(game: State, player: Entity) -> list[SellCompany]:
    """Each of a player's companies, at its value less the title's `COMPANY_SALE_FEE`."""
    fee = game.rules.constants["COMPANY_SALE_FEE"]
    return [SellCompany(player, game.terms[company].value - fee, company) for company in game.privates[player]]


def sell_to_bank(game: State, action: SellCompany) -> None:
    """Make one of `sales_to_bank`, and refuse any other."""
    if action not in sales_to_bank(game, action.entity):
        fee = money.as_text(game, game.rules.constants["COMPANY_SALE_FEE"])
        raise IllegalAction(f"the bank buys a player's own company for {fee} under its value")
    companies.give(game, action.company, BANK)
    money.pay(game, BANK, action.price, action.entity)
    game.tell(events.CompanyBought(BANK, action.company, action.entity, action.price))


class ResaleStockStep(ReceivershipStockStep):
    """The title uses the move `SellCompany`, and has a `COMPANY_SALE_FEE`. Nobody buys back in the same round."""

    @override
    def open_kinds(self, game: State, player: Entity) -> Offers:
        """The site waits for a player with any cash while the bank has a company, whatever that costs."""
        yield from super().open_kinds(game, player)
        if game.cash[player] > 0 and self.open_to(game, player):
            yield BuyCompany
        if self.may_sell_companies(game, player):
            yield SellCompany

    def in_bank(self, game: State) -> Sequence[Company]:
        return game.privates[BANK]

    def open_to(self, game: State, buyer: Entity) -> list[Company]:
        for_sale = [company for company in self.in_bank(game) if (buyer, company) not in _SOLD[game]]
        if not for_sale or self.has_bought(game):
            return []
        has_room = certificates.certificate_count(game, buyer) < certificates.certificate_limit(game, buyer)
        return for_sale if has_room else []

    @override
    def companies_on_offer(self, game: State, buyer: Entity) -> Iterator[BuyCompany]:
        for company in self.open_to(game, buyer):
            if game.terms[company].value <= game.cash[buyer]:
                yield BuyCompany(buyer, game.terms[company].value, company)

    def may_sell_companies(self, game: State, player: Entity) -> bool:
        return game.turn > 1 and bool(game.privates[player]) and not self.has_bought(game)

    def list_sell_company(self, game: State, player: Entity) -> list[SellCompany]:
        return sales_to_bank(game, player)

    def on_sell_company(self, game: State, action: SellCompany) -> None:
        sell_to_bank(game, action)
        _SOLD[game] |= {(action.entity, action.company)}
        stock_turn.TRADES[game] += (action,)
