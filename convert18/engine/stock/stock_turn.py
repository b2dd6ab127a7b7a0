"""A player's turn in a stock round."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import ClassVar

from typing_extensions import override

from convert18.engine import events, money, turns
from convert18.engine.actions import Action, BuyCompany, BuyShares, Par, Pass, SellShares
from convert18.engine.board import stations
from convert18.engine.entities import BANK, IPO, POOL, Company, Corporation, Entity, Player
from convert18.engine.hooks import rule
from convert18.engine.privates import companies
from convert18.engine.quirks import portfolios
from convert18.engine.state import State
from convert18.engine.step import Offers, Step, refuse_if
from convert18.engine.stock import (
    certificates,
    company_sales,
    gifts,
    market,
    operators,
    presidency,
    sale_timing,
    trading,
)
from convert18.engine.stock.certificates import Bundle
from convert18.engine.variables import RoundTable, TurnVar
from convert18.errors import IllegalAction

__all__ = [
    "SOLD",
    "TRADES",
    "companies_for_players",
    "form_objection",
    "holds_turn_open",
    "may_keep_excess",
    "offers_shares",
    "price_objection",
    "purchase_objection",
    "purchase_price",
    "sale_objection",
    "sellers",
    "take_shares",
]

TRADES = TurnVar[tuple[Action, ...]](())  # What the player has done in this turn.
SOLD = RoundTable[Entity, frozenset[Corporation]](frozenset())  # What each has sold in this round.


def take_shares(game: State, buyer: Entity, bundle: Bundle, price: int) -> None:
    """Buy, and place the home token if that has made it due."""
    trading.buy(game, buyer, bundle, price)
    timing = game.settings.home_token_timing
    if bundle.corporation in (game.floated if timing == "float" else game.started if timing == "par" else ()):
        stations.place_home_token(game, bundle.corporation)


def form_objection(game: State, bundle: Bundle) -> str | None:
    """Why a bundle's stated percentage or price is not what its certificates come to."""
    if change := bundle.change_due:
        cert, unit = bundle.presidents_cert, game.charter[bundle.corporation].share_percent
        if cert is None or change % unit or not 0 < change < cert.percent:
            return f"those certificates do not come to {bundle.percent}%"
    return None if game.trusting else price_objection(game, bundle)


@rule
def price_objection(game: State, bundle: Bundle) -> str | None:
    """Why a player's trade may not be at the price that it states, or at the usual one if it states none."""
    if bundle.share_price is not None:
        usual = certificates.price_per_share(game, bundle.corporation, bundle.holder)
        if bundle.share_price != usual:
            return f"the price of a share is {money.as_text(game, usual)}"
    return None


@rule
def companies_for_players(game: State, buyer: Entity) -> Sequence[Company]:
    """The companies that a player may buy from other players."""
    return companies.for_sale(game, buyer) if "can_buy_companies_from_other_players" in game.phase.status else ()


@rule
def sellers(game: State, buyer: Entity, corporation: Corporation) -> Sequence[Entity]:
    """From whom a corporation's shares may be bought."""
    usual = (IPO, corporation, POOL) if game.charter[corporation].separate_ipo else (corporation, POOL)
    if game.settings.buy_share_from_other_player:
        return (*usual, *(player for player in game.players if player is not buyer))
    return usual


@rule
def purchase_price(game: State, buyer: Entity, bundle: Bundle) -> int:
    """What a bundle costs in a stock turn."""
    return certificates.price_of(game, bundle)


@rule
def purchase_objection(game: State, buyer: Entity, bundle: Bundle) -> str | None:
    """A title's own reason to refuse a purchase in a stock turn. It is asked before the standard ones."""
    return None


@rule
def sale_objection(game: State, seller: Entity, bundle: Bundle) -> str | None:
    """A title's own reason to refuse a sale in a stock turn. It is asked before the standard ones."""
    return None


@rule
def offers_shares(game: State, player: Entity, usual: bool) -> bool:
    """Whether a turn waits for a purchase of shares. Usually it does if the player could make one."""
    return usual


@rule
def holds_turn_open(game: State, player: Entity) -> bool:
    """Whether the site waits for a player's pass although they have no trade."""
    return False


@rule
def may_keep_excess(game: State, player: Entity) -> bool:
    """Whether a player who holds too much of a corporation is free not to sell it."""
    return False


class StockTurnStep(Step):
    """A player's turn in a stock round: selling, buying and starting."""

    task = "buy or sell shares"
    purpose: ClassVar[money.Purpose] = "shares"
    purchases: tuple[type[Action], ...] = (BuyShares, Par, BuyCompany)  # Any one uses up the turn's purchase.

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is not self.actor(game):
            return
        if game.settings.buy_share_from_other_player:
            portfolios.note_portfolio(self, game, entity)
        if self.must_sell(game, entity):
            yield SellShares
            return
        for kind in self.open_kinds(game, entity):
            yield kind
            yield Pass
        if holds_turn_open(game, entity):
            yield Pass

    def open_kinds(self, game: State, player: Entity) -> Offers:
        """What the player could do besides passing."""
        if offers_shares(game, player, self.can_buy_any(game, player)):
            yield BuyShares
        if next(self.list_sell_shares(game, player), None):
            yield SellShares
        if not self.has_bought(game):
            if self.can_start_any(game, player):
                yield Par
            if next(self.companies_on_offer(game, player), None):
                yield BuyCompany

    @override
    def why_not_offered(self, game: State, action: Action) -> str | None:
        if isinstance(action, SellShares):
            return self.sale_objection(game, action.entity, action.shares)
        if self.must_sell(game, action.entity):
            return f"{action.entity} is over a limit, and must sell shares"
        return self.purchase_objection(game, action.entity, action.shares) if isinstance(action, BuyShares) else None

    def has_bought(self, game: State) -> bool:
        trades = TRADES[game]
        return bool(trades) and any([isinstance(trade, self.purchases) for trade in trades])

    @override
    def finish(self, game: State) -> None:
        super().finish(game)
        player = game.order[game.position]
        if TRADES[game]:
            game.passed -= {player}
            if player in turns.PASS_ORDER[game]:
                turns.PASS_ORDER[game] = tuple([other for other in turns.PASS_ORDER[game] if other is not player])
        else:
            game.tell(events.Passed(player))
            game.passed |= {player}
            if player not in turns.PASS_ORDER[game]:
                turns.PASS_ORDER[game] += (player,)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        self.finish(game)

    # Buying

    def buyable_corporations(self, game: State) -> Sequence[Corporation]:
        """A first sieve, which spares listing from asking about each certificate."""
        if self.has_bought(game):
            return [
                each for each, cell in game.price.items() if cell.allows_multiple_buy and isinstance(each, Corporation)
            ]
        return game.corporations

    def list_buy_shares(self, game: State, buyer: Entity) -> Iterator[BuyShares]:
        for corporation in self.buyable_corporations(game):
            if corporation in game.started:
                holdings = game.certs[corporation]
                for holder in sellers(game, buyer, corporation):
                    if holdings.get(holder):
                        for bundle in certificates.one_of_each_size(game, holder, corporation):
                            if holder in game.players and bundle.presidents_cert:
                                continue  # The site lets it go without the presidency, and then miscounts.
                            if not self.purchase_objection(game, buyer, bundle):
                                yield BuyShares(buyer, bundle)

    def can_buy_any(self, game: State, buyer: Entity) -> bool:
        purchases = self.list_buy_shares(game, buyer)
        if not game.settings.buy_share_from_other_player:
            return next(purchases, None) is not None
        if any(not isinstance(purchase.shares.holder, Player) for purchase in purchases):
            return True
        return any(portfolios.may_approach(self, game, buyer, seller) for seller in game.players if seller is not buyer)

    def can_afford(self, game: State, buyer: Entity, bundle: Bundle) -> bool:
        return purchase_price(game, buyer, bundle) <= self.funds(game, buyer)

    def purchase_objection(self, game: State, buyer: Entity, bundle: Bundle) -> str | None:
        if objection := purchase_objection(game, buyer, bundle):
            return objection
        if not self.can_afford(game, buyer, bundle):
            return "it costs more than the buyer has"
        if bundle.holder is buyer or not all([cert.buyable for cert in bundle.certs]):
            return "that certificate is not for sale"
        return self.turn_objection(game, buyer, bundle) or trading.gain_objection(game, buyer, bundle, False)

    def turn_objection(self, game: State, buyer: Entity, bundle: Bundle) -> str | None:
        """Why the buyer's earlier trades rule a purchase out."""
        if bundle.corporation in SOLD[game, buyer]:
            return "a player cannot buy into a corporation after selling it in the same round"
        if self.has_bought(game) and not self.may_buy_again(game, bundle):
            return "only one purchase is allowed in a turn"
        return None

    def may_buy_again(self, game: State, bundle: Bundle) -> bool:
        cell, trades = game.price.get(bundle.corporation), TRADES[game]
        if cell is None or not cell.allows_multiple_buy or any(isinstance(trade, Par) for trade in trades):
            return False
        earlier = [trade.shares for trade in trades if isinstance(trade, BuyShares)]
        if game.settings.multiple_buy_only_from_market and any(each.holder is not POOL for each in (bundle, *earlier)):
            return False
        return all(each.corporation is bundle.corporation for each in earlier)

    def offer_objection(self, game: State, action: BuyShares) -> str | None:
        """Why a purchase is not one that the site would offer, whatever the buyer's cash and limits."""
        bundle = action.shares
        if bundle.corporation not in game.started:
            return f"{bundle.corporation} has not been started"
        if bundle.holder not in sellers(game, action.entity, bundle.corporation):
            return f"shares cannot be bought from {bundle.holder}"
        if len(bundle.certs) > 1 and not self.may_buy_again(game, bundle):
            return "only one certificate may be bought in a turn"
        if action.swap or bundle.change_due:
            return "a certificate is bought whole, for cash"
        return form_objection(game, bundle)

    def on_buy_shares(self, game: State, action: BuyShares) -> None:
        if not game.trusting or action.shares.corporation not in game.started:
            refuse_if(self.offer_objection(game, action))
        self.buy(game, action.entity, action.shares)
        TRADES[game] += (action,)

    def buy(self, game: State, buyer: Entity, bundle: Bundle) -> None:
        refuse_if(self.purchase_objection(game, buyer, bundle))
        sale_timing.PERCENT_BOUGHT[game, (buyer, bundle.corporation)] += bundle.percent
        take_shares(game, buyer, bundle, purchase_price(game, buyer, bundle))

    # Starting a corporation

    def founding_bundle(self, game: State, corporation: Corporation, cell: market.Cell | None = None) -> Bundle:
        """The president's certificate at a par price, or else at the lowest."""
        holder = certificates.ipo_holder(game, corporation)
        cert = game.certs[corporation][holder][0]
        price = cell.price * game.charter[corporation].price_multiplier if cell else None
        return Bundle(corporation, holder, (cert,), cert.percent, price)

    def startable(self, game: State, player: Entity) -> Iterator[Corporation]:
        for corporation in game.corporations:
            if corporation not in game.started and operators.can_start(game, corporation, player):
                if not self.purchase_objection(game, player, self.founding_bundle(game, corporation)):
                    yield corporation

    def can_start_any(self, game: State, player: Entity) -> bool:
        return next(self.startable(game, player), None) is not None

    def list_par(self, game: State, player: Entity) -> Iterator[Par]:
        funds = self.funds(game, player)
        for corporation in self.startable(game, player):
            for cell in operators.par_cells(game, corporation):
                if purchase_price(game, player, self.founding_bundle(game, corporation, cell)) <= funds:
                    yield Par(player, corporation, cell)

    def on_par(self, game: State, action: Par) -> None:
        if not game.trusting and action.share_price not in operators.par_cells(game, action.corporation):
            raise IllegalAction(f"{action.share_price.id} is not a par price for {action.corporation}")
        self.start(game, action)

    def start(self, game: State, action: Par) -> None:
        corporation = action.corporation
        if not operators.can_start(game, corporation, action.entity):
            raise IllegalAction(f"{corporation} cannot be started")
        market.set_par(game, corporation, action.share_price)
        self.buy(game, action.entity, self.founding_bundle(game, corporation))
        operators.after_par(game, corporation)
        TRADES[game] += (action,)

    # Selling

    def must_sell(self, game: State, player: Entity) -> bool:
        if certificates.certificate_count(game, player) > certificates.certificate_limit(game, player):
            return next(self.list_sell_shares(game, player), None) is not None
        if may_keep_excess(game, player):
            return False
        charters = game.charter
        for corporation, stakes in game.percent.items():
            stake = stakes.get(player, 0)
            if stake > charters[corporation].max_ownership_percent and not certificates.may_hold(
                game, player, corporation, stake
            ):
                if any(self.sellable(game, player, corporation)):
                    return True
        return False

    def sellable(self, game: State, seller: Entity, corporation: Corporation) -> Iterator[Bundle]:
        return (
            each
            for each in certificates.bundles(game, seller, corporation)
            if not self.sale_objection(game, seller, each)
        )

    def list_sell_shares(self, game: State, seller: Entity) -> Iterator[SellShares]:
        if self.order_allows_sale(game):
            for corporation in game.corporations:
                if game.certs[corporation].get(seller):
                    for bundle in self.sellable(game, seller, corporation):
                        yield SellShares(seller, bundle)

    def order_allows_sale(self, game: State) -> bool:
        order, trades = game.settings.sell_buy_order, TRADES[game]
        if order == "sell_buy_sell" or not trades:
            return True
        if order == "sell_buy":
            return not self.has_bought(game)
        return not (isinstance(trades[-1], self.purchases) and len({type(trade) for trade in trades}) == 2)

    @override
    def sale_objection(self, game: State, seller: Entity, bundle: Bundle) -> str | None:
        settings = game.settings
        if bundle.holder is not seller:
            return "the certificates are not the seller's"
        if objection := sale_objection(game, seller, bundle):
            return objection
        if not sale_timing.is_time_to_sell(game, seller, bundle):
            return "it is too early to sell that corporation"
        if not self.order_allows_sale(game):
            return "shares cannot be sold after this turn's purchase"
        if settings.must_sell_in_blocks or settings.turn_sell_limit:
            sales = [trade.shares for trade in TRADES[game] if isinstance(trade, SellShares)]
            sold = sum([sale.percent for sale in sales if sale.corporation is bundle.corporation])
            if sold and settings.must_sell_in_blocks:
                return "a turn's sales of one corporation must be made at once"
            if settings.turn_sell_limit and sold + bundle.percent > settings.turn_sell_limit:
                return f"no more than {settings.turn_sell_limit}% may be sold in a turn"
        if not certificates.fits_in_pool(game, bundle):
            return "the market cannot hold that much"
        return None if presidency.can_dump(game, bundle) else "nobody holds enough to take over the presidency"

    def on_sell_shares(self, game: State, action: SellShares) -> None:
        bundle = action.shares
        if bundle.corporation not in game.started:
            raise IllegalAction(f"{bundle.corporation} has no share price yet")
        refuse_if(form_objection(game, bundle) or self.sale_objection(game, action.entity, bundle))
        SOLD[game, action.entity] |= {bundle.corporation}
        trading.sell_and_drop_price(game, bundle)
        TRADES[game] += (action,)

    # Private companies

    def list_buy_company(self, game: State, buyer: Entity) -> Iterator[BuyCompany]:
        return (each for each in self.companies_on_offer(game, buyer) if not gifts.gift_objection(game, each.company))

    def companies_on_offer(self, game: State, buyer: Entity) -> Iterator[BuyCompany]:
        funds = self.funds(game, buyer)
        if funds > 0:
            for company in companies_for_players(game, buyer):
                yield BuyCompany(buyer, 1, company, max_price=funds)
        for company in game.privates[BANK]:
            if game.terms[company].value <= funds:
                yield BuyCompany(buyer, game.terms[company].value, company)

    def on_buy_company(self, game: State, action: BuyCompany) -> None:
        company, buyer = action.company, action.entity
        listed = [each for each in self.companies_on_offer(game, buyer) if each.company is company]
        if not listed and not (game.trusting and isinstance(game.owner[company], Player)):
            raise IllegalAction(f"{company} is not for sale")
        if action.price < 1 or not (game.trusting or action.price in listed[0].prices):
            raise IllegalAction(f"{buyer} cannot pay {money.as_text(game, action.price)} for {company}")
        company_sales.sell_to_player(game, company, buyer, action.price)
        TRADES[game] += (action,)
