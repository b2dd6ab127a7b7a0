"""Bankruptcy, which the game outlasts, and the corporations that it leaves with no president."""

from collections.abc import Iterable

from convert18.errors import IllegalAction
from convert18.kit import (
    POOL,
    Action,
    Bundle,
    BuyShares,
    Corporation,
    Entity,
    Operator,
    Rulebook,
    SellShares,
    State,
    StockTurnStep,
    bankruptcy,
    buying,
    certificates,
    closing,
    companies,
    market,
    money,
    override,
    ownership,
    payouts,
    presidency,
    trading,
)
from convert18.mechanics import issuing, receivership
from convert18.rules.families.g_1846.train_buying import LAST_ISSUE


def rules(book: Rulebook) -> None:
    book.use_steps(Bankrupt=issuing.LastIssueBankruptStep, BuySellParShares=StockStep)
    book.adjust(bankruptcy.largest_sale, _none_in_receivership)
    book.replace(bankruptcy.wind_up, _wind_up)
    for step in ("BuyCompany", "IssueShares", "TrackAndToken"):
        book.round("operating").only_if(step, receivership.has_president)
    receivership.receivers_withhold(book)
    book.after(payouts.settle, _fall_again_if_idle)


def _fall_again_if_idle(game: State, operator: Operator, kind: str) -> None:
    """A corporation in receivership that has neither revenue nor a train loses a second step."""
    if ownership.in_receivership(game, operator) and not game.trains[operator]:
        if not game.last_run[operator].takings.revenue:
            market.move(game, operator, "left")


def _none_in_receivership(game: State, seller: Entity, corporation: Corporation, sale: Bundle | None) -> Bundle | None:
    return None if ownership.in_receivership(game, corporation) else sale


def _wind_up(game: State, president: Entity, operator: Operator) -> None:
    """The president sells everything, and the corporation gets the money."""
    bankruptcy.sell_largest_blocks(game, president, game.corporations)
    for corporation in market.by_share_price(game, game.corporations):
        if certs := certificates.held(game, president, corporation):
            trading.sell(game, Bundle.of(president, *certs))
            if game.owner[corporation] is president and game.price[corporation].price:
                presidency.appoint(game, corporation, POOL)
    LAST_ISSUE[game] = buying.LAST_SALE[game] = None

    for minor in game.minors:
        if game.owner[minor] is president:
            closing.close(game, minor)
    for company in game.privates[president]:
        companies.close(game, company)
    money.surrender_cash(game, president, operator)
    closing.close_worthless(game)


class StockStep(StockTurnStep):
    """A shareholder takes a corporation out of receivership by trading one share up to the president's certificate."""

    @override
    def can_buy_any(self, game: State, buyer: Entity) -> bool:
        """The site decides this as if that certificate cost its full price, and anyone could buy it."""
        return _AT_FULL_PRICE.can_buy_any(game, buyer)

    @override
    def choices(self, game: State, entity: Entity, kind: type[Action]) -> Iterable[Action]:
        if kind is SellShares and game.bankrupt:
            return [sale for sale in self.list_sell_shares(game, entity) if not self.is_frozen(game, sale)]
        return super().choices(game, entity, kind)

    def is_frozen(self, game: State, sale: SellShares) -> bool:
        """Shares of a corporation in receivership are sold only by a player who has no other way to obey a limit."""
        if not ownership.in_receivership(game, sale.shares.corporation):
            return False
        others = (each.shares.corporation for each in self.list_sell_shares(game, sale.entity))
        return not self.must_sell(game, sale.entity) or not all(
            ownership.in_receivership(game, each) for each in others
        )

    @override
    def on_sell_shares(self, game: State, action: SellShares) -> None:
        if not game.trusting and self.is_frozen(game, action):
            raise IllegalAction("shares of a corporation in receivership cannot be sold")
        super().on_sell_shares(game, action)

    @override
    def purchase_objection(self, game: State, buyer: Entity, bundle: Bundle) -> str | None:
        if game.bankrupt and _is_vacant_presidency(game, bundle):
            if not certificates.held(game, buyer, bundle.corporation):
                return "only a shareholder can take the presidency out of receivership"
            bundle = _as_one_share(game, bundle)
        return super().purchase_objection(game, buyer, bundle)

    @override
    def on_buy_shares(self, game: State, action: BuyShares) -> None:
        if _is_vacant_presidency(game, action.shares):  # Game files give it either percentage.
            action = BuyShares(action.entity, Bundle.of(POOL, *action.shares.certs))
        super().on_buy_shares(game, action)

    @override
    def buy(self, game: State, buyer: Entity, bundle: Bundle) -> None:
        if not _is_vacant_presidency(game, bundle):
            super().buy(game, buyer, bundle)
            return
        super().buy(game, buyer, _as_one_share(game, bundle))
        # The site then moves the market's first certificate to the back, which decides the change in later sales.
        certificates.hand_over(game, certificates.held(game, POOL, bundle.corporation)[:1], POOL, POOL)


_AT_FULL_PRICE = StockTurnStep()


def _is_vacant_presidency(game: State, bundle: Bundle) -> bool:
    return ownership.in_receivership(game, bundle.corporation) and bundle.presidents_cert is not None


def _as_one_share(game: State, bundle: Bundle) -> Bundle:
    return bundle._replace(percent=game.charter[bundle.corporation].share_percent)
