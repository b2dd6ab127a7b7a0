"""EVA is the one company that players buy from each other, which they may also do in an operating round."""

from collections.abc import Iterator

from convert18.errors import IllegalAction
from convert18.kit import (
    BuyCompany,
    Entity,
    Offers,
    Player,
    Rulebook,
    State,
    Step,
    companies,
    company_sales,
    override,
    ownership,
)

_EVA = "EVA"


def traded_between_players(book: Rulebook) -> None:
    book.use_steps(BuyCompany=BuyForPresident)
    book.on_event("eva_closed", lambda game: companies.close(game, game.rules.companies[_EVA]))


def purchases(game: State, entity: Entity) -> Iterator[BuyCompany]:
    """At any price that the player behind an entity can pay."""
    eva, buyer = game.rules.companies[_EVA], ownership.player_behind(game, entity)
    if buyer and isinstance(game.owner[eva], Player) and game.owner[eva] is not buyer and game.cash[buyer] > 0:
        yield BuyCompany(entity, 1, eva, max_price=game.cash[buyer])


def check(game: State, action: BuyCompany) -> None:
    if not any(
        each.company is action.company and action.price in each.prices for each in purchases(game, action.entity)
    ):
        raise IllegalAction(f"{action.company} cannot be bought at that price")


class BuyForPresident(Step):
    """The operator acts, but its president pays and gets the company."""

    blocks = False

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (BuyCompany,) if any(purchases(game, entity)) else ()

    def list_buy_company(self, game: State, operator: Entity) -> Iterator[BuyCompany]:
        return purchases(game, operator)

    def on_buy_company(self, game: State, action: BuyCompany) -> None:
        check(game, action)
        buyer = ownership.player_behind(game, action.entity)
        assert buyer
        company_sales.sell_to_player(game, action.company, buyer, action.price)
