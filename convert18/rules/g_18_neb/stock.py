"""Stock rounds: a president may give their turn to a corporation, and late corporations are capitalised in full."""

from collections.abc import Iterable, Iterator

from convert18.kit import (
    BANK,
    POOL,
    Bundle,
    BuyShares,
    Company,
    Corporation,
    Entity,
    ExchangeStep,
    GameVar,
    Offers,
    Operator,
    Pass,
    Rulebook,
    SellShares,
    State,
    StockTurnStep,
    certificates,
    exchanges,
    issues,
    money,
    opening,
    operators,
    override,
    stock_turn,
    trading,
    turns,
)
from convert18.mechanics import company_powers, treasury_shares

LOCAL = "local"  # A type of corporation.
_FULL_CAPITAL_AT = 5  # Shares left in the treasury.

_FULL_CAPITAL = GameVar(False)
_AWAITING_CAPITAL = GameVar[frozenset[Operator]](frozenset())


def share_rules(book: Rulebook) -> None:
    book.use_steps(BuySellParShares=_StockStep, Exchange=ExchangeStep)
    company_powers.exchange_is_a_purchase(book)
    book.adjust(exchanges.exchangeable, _once_priced)
    book.after_taking(BuyShares, _pay_for_exchanged_share)
    book.replace(trading.may_buy_from_player, _may_redeem_from_player)
    book.after(opening.set_up, _hold_back_locals)
    book.on_event("local_railways_available", _release_locals)
    book.on_event("full_capitalization", _begin_full_capitalization)
    book.after(operators.after_par, _promise_capital)
    book.after_taking(BuyShares, _capitalize_if_due)


def is_local(game: State, operator: Operator) -> bool:
    return game.charter[operator].type == LOCAL


def _hold_back_locals(game: State) -> None:
    operators.UNSTARTABLE_TYPES[game] |= {LOCAL}


def _release_locals(game: State) -> None:
    operators.UNSTARTABLE_TYPES[game] -= {LOCAL}


def _begin_full_capitalization(game: State) -> None:
    _FULL_CAPITAL[game] = True


def _promise_capital(game: State, corporation: Corporation) -> None:
    if _FULL_CAPITAL[game] and not is_local(game, corporation):
        _AWAITING_CAPITAL[game] |= {corporation}


def _capitalize_if_due(game: State, action: BuyShares) -> None:
    """An exchange does not set this off."""
    corporation = action.shares.corporation
    if corporation in _AWAITING_CAPITAL[game] and not isinstance(action.entity, Company):
        if certificates.shares_held(game, corporation, corporation) == _FULL_CAPITAL_AT:
            _AWAITING_CAPITAL[game] -= {corporation}
            treasury_shares.capitalize_fully(game, corporation, _FULL_CAPITAL_AT)


def _once_priced(game: State, company: Entity, bundles: Iterable[Bundle]) -> Iterable[Bundle]:
    return (bundle for bundle in bundles if bundle.corporation in game.price)


def _pay_for_exchanged_share(game: State, action: BuyShares) -> None:
    corporation = action.shares.corporation
    if isinstance(action.entity, Company) and action.shares.holder is corporation:
        money.pay(game, BANK, game.price[corporation].price, corporation)


def _may_redeem_from_player(game: State, buyer: Entity, bundle: Bundle) -> bool:
    """Not if that would change the president."""
    corporation, seller = bundle.corporation, bundle.holder
    left = certificates.percent_held(game, seller, corporation) - bundle.percent
    return buyer is corporation and (
        game.owner[corporation] is not seller or left >= certificates.largest_rival_stake(game, seller, corporation)
    )


class _StockStep(StockTurnStep):
    """In place of all their own trades, a player may have one of their corporations issue shares, or redeem one."""

    @override
    def candidates(self, game: State) -> Iterable[Entity]:
        player = turns.current(game)
        return (player, *(each for each in game.corporations if game.owner[each] is player))

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if isinstance(entity, Corporation):
            yield from self.corporate_kinds(game, entity)
        elif entity is self.actor(game):
            kinds = iter(super().offers(game, entity))
            if first := next(kinds, None):
                yield first
                yield from kinds
            elif any(kind for each in game.corporations for kind in self.corporate_kinds(game, each)):
                yield Pass

    def corporate_kinds(self, game: State, corporation: Corporation) -> Offers:
        if game.owner[corporation] is self.actor(game) and not stock_turn.TRADES[game]:
            if self.issuable(game, corporation):
                yield SellShares
            if next(self.redeemable(game, corporation), None):
                yield BuyShares

    def issuable(self, game: State, corporation: Corporation) -> list[Bundle]:
        return list(self.sellable(game, corporation, corporation))

    def redeemable(self, game: State, corporation: Corporation) -> Iterator[Bundle]:
        for holder in (POOL, *game.players):
            for cert in [cert for cert in certificates.held(game, holder, corporation) if not cert.president][:1]:
                if not self.purchase_objection(game, corporation, bundle := Bundle.of(holder, cert)):
                    yield bundle

    @override
    def list_sell_shares(self, game: State, seller: Entity) -> Iterator[SellShares]:
        if isinstance(seller, Corporation):
            return (SellShares(seller, bundle) for bundle in self.issuable(game, seller))
        return super().list_sell_shares(game, seller)

    @override
    def list_buy_shares(self, game: State, buyer: Entity) -> Iterator[BuyShares]:
        if isinstance(buyer, Corporation):
            return (BuyShares(buyer, bundle) for bundle in self.redeemable(game, buyer))
        return super().list_buy_shares(game, buyer)

    @override
    def offer_objection(self, game: State, action: BuyShares) -> str | None:
        if isinstance(action.entity, Corporation):
            issues.one_of(game, action.shares, list(self.redeemable(game, action.entity)))
            return None
        return super().offer_objection(game, action)

    @override
    def on_sell_shares(self, game: State, action: SellShares) -> None:
        super().on_sell_shares(game, action)
        if isinstance(action.entity, Corporation):
            self.finish(game)
