"""Stock rounds: shares are sold back to the bank, coal railways are exchanged, and debts must be repaid first."""

from collections.abc import Iterable, Iterator

from convert18.errors import IllegalAction
from convert18.kit import (
    POOL,
    Bundle,
    BuyShares,
    Company,
    Corporation,
    Entity,
    GameTable,
    Offers,
    Operator,
    Pass,
    Rulebook,
    SellShares,
    SpecialBuy,
    State,
    StockTurnStep,
    certificates,
    closing,
    money,
    operators,
    override,
    presidency,
    standard,
    stock_turn,
    turns,
)
from convert18.mechanics import nationals, player_debts, reserved_shares
from convert18.rules.families.g_1824 import mountain_railways
from convert18.rules.families.g_1837 import mergers
from convert18.rules.families.g_1837.railways import is_coal, is_major, is_national, successor

_EXCHANGED = GameTable[Corporation, int](0)  # The percentage that went for a coal railway, and brings no capital.


def stock_rules(book: Rulebook) -> None:
    book.set(sold_shares_destination="corporation")
    book.use_steps(BuySellParExchangeShares=ExchangingTurn)
    book.replace(operators.has_sold_enough, _has_sold_enough)
    book.replace(operators.float_corporation, _float)
    book.after(closing.close, _float_regional)
    book.replace(presidency.settle_presidency, _settle_presidency)
    book.replace(stock_turn.may_keep_excess, lambda game, player: True)
    book.adjust(stock_turn.sale_objection, _bank_holds_half_at_most)
    book.forbid(BuyShares, _purchase_objection)
    player_debts.repaid_in_stock_turns(book, before_forced_sales=True)
    book.adjust(operators.can_start, lambda game, corporation, founder, usual: usual and not money.DEBT[game, founder])
    book.forbid(Pass, _debtor_with_nothing_else_to_do)
    book.round("stock").on_end(player_debts.add_interest)


class ExchangingTurn(StockTurnStep):
    """In place of a purchase, a player may exchange a coal railway or a mountain railway."""

    purchases = (*StockTurnStep.purchases, SpecialBuy)

    @override
    def candidates(self, game: State) -> Iterable[Entity]:
        player = turns.current(game)
        return player, *game.privates[player]

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        player = turns.current(game)
        mountains = game.privates[player] if self.may_exchange(game, "mountain") else ()
        if entity in mountains:
            yield BuyShares
        elif entity is player:
            yield from super().offers(game, player)
            if self.list_special_buy(game, player):
                yield SpecialBuy
                yield from () if self.must_sell(game, player) else (Pass,)
            if mountains:
                yield Pass

    def may_exchange(self, game: State, kind: str) -> bool:
        return f"may_exchange_{kind}_railways" in game.phase.status and not self.has_bought(game)

    @override
    def list_buy_shares(self, game: State, buyer: Entity) -> Iterator[BuyShares]:
        if isinstance(buyer, Company):
            return iter(mountain_railways.exchanges(game, buyer))
        return super().list_buy_shares(game, buyer)

    @override
    def on_buy_shares(self, game: State, action: BuyShares) -> None:
        if isinstance(action.entity, Company):
            mountain_railways.exchange(game, action.entity, action.shares)
            stock_turn.TRADES[game] += (action,)
        else:
            super().on_buy_shares(game, action)

    def list_special_buy(self, game: State, player: Entity) -> list[SpecialBuy]:
        if not self.may_exchange(game, "coal") or any(isinstance(each, SellShares) for each in stock_turn.TRADES[game]):
            return []
        owned = [each for each in game.corporations if game.owner[each] is player]
        return [SpecialBuy(player, each.id, 0) for each in owned if is_coal(game, each)]

    def on_special_buy(self, game: State, action: SpecialBuy) -> None:
        if action not in self.list_special_buy(game, action.entity):
            raise IllegalAction(f"{action.entity} has no coal railway {action.description!r} to exchange for nothing")
        stock_turn.TRADES[game] += (action,)
        mergers.merge(game, game.rules.corporations[action.description])


def _has_sold_enough(game: State, corporation: Corporation) -> bool:
    """A regional railway floats once it has a president, and half of it is sold or exchanged."""
    if not is_major(game, corporation) or any(cert.president for cert in certificates.in_ipo(game, corporation)):
        return False
    return 100 - reserved_shares.percent_for_sale(game, corporation) >= game.charter[corporation].float_percent


def _float(game: State, regional: Corporation) -> None:
    paid_for = certificates.as_shares(game, regional, 100 - _EXCHANGED[game, regional])
    nationals.float_with(game, regional, paid_for * game.par[regional].price)


def _float_regional(game: State, closed: Operator) -> None:
    if isinstance(closed, Corporation) and is_coal(game, closed):
        regional = successor(game, closed)
        _EXCHANGED[game, regional] = game.charter[regional].president_percent
        if _has_sold_enough(game, regional):
            _float(game, regional)


def _settle_presidency(game: State, bundle: Bundle, taker: Entity) -> None:
    """Nobody presides before the president's certificate is out, or a national is formed."""
    corporation, president = bundle.corporation, game.owner[bundle.corporation]
    if is_national(game, corporation):
        if corporation not in game.floated:
            return
        game.owner[corporation] = None if president is POOL else president
        standard(presidency.settle_presidency)(game, bundle, taker)
        game.owner[corporation] = game.owner[corporation] or POOL
    elif not is_major(game, corporation):
        return
    elif president:
        standard(presidency.settle_presidency)(game, bundle, taker)
    elif bundle.presidents_cert:
        # The site leaves the certificate with its taker, even if a larger holder becomes president.
        stakes = certificates.player_stakes(game, corporation)
        presidency.appoint(game, corporation, max(stakes, key=lambda holder: (stakes[holder], holder is taker)))


def _bank_holds_half_at_most(game: State, seller: Entity, bundle: Bundle, objection: str | None) -> str | None:
    unsold = sum([certificates.percent_held(game, holder, bundle.corporation) for holder in (bundle.corporation, POOL)])
    return "the bank cannot hold that much" if unsold + bundle.percent > game.settings.market_share_limit else objection


def _purchase_objection(game: State, action: BuyShares) -> str | None:
    if money.DEBT[game, action.entity]:
        return "a player who is in debt cannot buy shares"
    if action.shares.presidents_cert and is_national(game, action.shares.corporation):
        return "the president's certificate of a national is not for sale"
    return None


def _debtor_with_nothing_else_to_do(game: State, action: Pass) -> str | None:
    player = action.entity
    if not money.DEBT[game, player] or not isinstance(turn := turns.waiting_step(game), ExchangingTurn):
        return None
    has_choice = any(turn.open_kinds(game, player)) or turn.list_special_buy(game, player)
    if has_choice or (game.privates[player] and turn.may_exchange(game, "mountain")):
        return None
    return f"{player} has nothing to trade, and must repay the bank"
