"""Corporations that hold shares of others: they deal in them as they operate, and may become presidents."""

from collections.abc import Iterator, Sequence

from convert18.kit import (
    POOL,
    Bundle,
    CorporateBuyShares,
    CorporateSellShares,
    Corporation,
    Entity,
    Offers,
    Pass,
    Rulebook,
    State,
    Step,
    TurnVar,
    certificates,
    issues,
    operators,
    override,
    presidency,
    rule,
    stock_turn,
    trading,
)
from convert18.mechanics import sliding_prices
from convert18.mechanics.figures import Figures, show_figures

__all__ = [
    "BOUGHT_INTO",
    "CorporateBuyStep",
    "CorporateSellStep",
    "corporations_may_preside",
    "holdings",
    "players_buy_holdings",
    "purchase_objection",
]

BOUGHT_INTO = TurnVar[tuple[Corporation, ...]](())  # Those whose shares the operator has bought in this turn.


def holdings(game: State, holder: Entity) -> list[Corporation]:
    """The other corporations of which one holds shares."""
    return [each for each in game.corporations if each is not holder and game.certs[each].get(holder)]


def corporate_holders(game: State, corporation: Corporation) -> list[Corporation]:
    """The other open corporations that hold, or have held, a corporation's shares."""
    holders = (each for each in game.certs[corporation] if isinstance(each, Corporation))
    return [each for each in holders if each is not corporation and each not in game.closed]


def corporations_may_preside(book: Rulebook) -> None:
    """The largest holder is president, player or not. Players win ties, and then the dearest corporation."""
    book.adjust(presidency.contenders, _and_corporations)
    book.adjust(presidency.seats_apart, _players_then_dearest_corporation)
    show_figures(book, _show_holdings)


def _show_holdings(game: State) -> Figures:
    for holder in game.corporations:
        if stakes := [f"{each} {game.percent[each][holder]}%" for each in holdings(game, holder)]:
            yield holder, "Holds", ", ".join(stakes)


def _and_corporations(game: State, corporation: Corporation, players: dict[Entity, int]) -> dict[Entity, int]:
    stakes = game.percent[corporation]
    return players | {holder: stakes[holder] for holder in corporate_holders(game, corporation)}


def _players_then_dearest_corporation(game: State, first: Entity | None, second: Entity, seats: int) -> int:
    if not isinstance(second, Corporation):
        return seats
    dearest = max(cell.price for cell in game.price.values())
    return len(game.players) + 1 + dearest - game.price[second].price


def players_buy_holdings(book: Rulebook) -> None:
    """In a stock turn, what a corporation holds of another is for sale too. It gets the money."""

    def sellers(game: State, buyer: Entity, corporation: Corporation, usual: Sequence[Entity]) -> Sequence[Entity]:
        return (*usual, *corporate_holders(game, corporation))

    book.adjust(stock_turn.sellers, sellers)


@rule
def purchase_objection(game: State, buyer: Entity, bundle: Bundle) -> str | None:
    """A title's own reason why a corporation may not buy a certificate of another that it can afford."""
    return None


class CorporateBuyStep(Step):
    """A corporation buys shares of others from the market, and perhaps from its president."""

    task = "buy other corporations' shares"

    def on_offer(self, game: State, buyer: Entity) -> Iterator[Bundle]:
        sellers = [POOL]
        if game.settings.corporate_buy_share_allow_buy_from_president and (president := game.owner[buyer]):
            sellers.append(president)
        only = BOUGHT_INTO[game][-1:] if game.rules.setup.rules.get("CORPORATE_BUY_SHARE_SINGLE_CORP_ONLY") else ()
        for corporation in only or game.corporations:
            if corporation in game.started and corporation is not buyer:
                for seller in sellers:
                    for bundle in _ordinary_of_each_size(game, seller, corporation):
                        if certificates.price_of(game, bundle) <= game.cash[buyer]:
                            if not purchase_objection(game, buyer, bundle):
                                yield bundle

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        may_act = entity is self.actor(game) and next(self.on_offer(game, entity), None)
        return (CorporateBuyShares, Pass) if may_act else ()

    def list_corporate_buy_shares(self, game: State, buyer: Entity) -> list[CorporateBuyShares]:
        return [CorporateBuyShares(buyer, bundle) for bundle in self.on_offer(game, buyer)]

    def on_corporate_buy_shares(self, game: State, action: CorporateBuyShares) -> None:
        buyer = action.entity
        bundle = issues.one_of(game, action.shares, list(self.on_offer(game, buyer)))
        stock_turn.take_shares(game, buyer, bundle, certificates.price_of(game, bundle))
        BOUGHT_INTO[game] += (bundle.corporation,)
        if not self.offers(game, buyer):
            self.finish(game)


def _ordinary_of_each_size(game: State, holder: Entity, corporation: Corporation) -> Iterator[Bundle]:
    sizes = set()
    for cert in certificates.held(game, holder, corporation):
        if cert.buyable and not cert.president and cert.percent not in sizes:
            sizes.add(cert.percent)
            yield Bundle.of(holder, cert)


class CorporateSellStep(Step):
    """The operator may sell any holding that it has not added to in this turn, however full the market is."""

    task = "sell other corporations' shares"

    def sellable(self, game: State, seller: Entity) -> list[Bundle]:
        older = (each for each in holdings(game, seller) if each not in BOUGHT_INTO[game])
        return [bundle for each in older for bundle in certificates.bundles(game, seller, each)]

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (CorporateSellShares, Pass) if entity is self.actor(game) and self.sellable(game, entity) else ()

    def list_corporate_sell_shares(self, game: State, seller: Entity) -> list[CorporateSellShares]:
        return [CorporateSellShares(seller, bundle) for bundle in self.sellable(game, seller)]

    def on_corporate_sell_shares(self, game: State, action: CorporateSellShares) -> None:
        bundle = sliding_prices.one_of(game, action.shares, self.sellable(game, action.entity))
        trading.sell_and_drop_price(game, bundle)
        operators.reorder_remaining_operators(game)
