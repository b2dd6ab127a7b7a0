"""The Union Pacific's double certificate: held back for the Ames brothers, and hard to take from whoever has it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    POOL,
    Action,
    Bundle,
    BuyShares,
    Cell,
    Certificate,
    Choose,
    Corporation,
    Entity,
    GameTable,
    GameVar,
    Offers,
    Rulebook,
    SellShares,
    State,
    Step,
    StockTurnStep,
    TurnVar,
    bankruptcy,
    certificates,
    companies,
    events,
    faults,
    issues,
    market,
    money,
    opening,
    override,
    payouts,
    presidency,
    refuse_if,
    snapshot,
    standard,
    stock_round,
    stock_turn,
    trading,
    turns,
)
from convert18.rules.g_1868_wy import charters
from convert18.rules.g_1868_wy.cards import AMES, card, holder, union_pacific

GIVE_DOUBLE, GIVE_SINGLES = 0, 1


class Dump(NamedTuple):
    """The presidency has been dumped on the holder of the double certificate, who must say what to give for it."""

    heir: Entity
    seller: Entity
    to_buy: int  # The single shares that the heir lacks.
    old_price: int
    new_cell: Cell
    refund: int  # To the seller, whose price had fallen for shares that the heir then buys.


DUMP = GameVar[Dump | None](None)
HAS_EXCHANGED = TurnVar(False)
# The site's register of shareholders misses two kinds of swap, and it reads that for presidencies and some payments.
MISCOUNT = GameTable[Entity, int](0)


def double_certificate(book: Rulebook) -> None:
    book.use_steps(StockRoundAction=TradeStep, DoubleShareProtection=ProtectStep)
    book.after(opening.set_up, lambda game: _set_buyable(game, False))
    book.round("initial").on_end(lambda game: _set_buyable(game, holder(game, AMES) is None))
    book.adjust(payouts.treasury_stake, _without_reserved)
    book.adjust(certificates.bundles, _with_double_alone)
    book.replace(stock_turn.purchase_objection, _goes_last_from_market)
    book.replace(stock_turn.holds_turn_open, _may_exchange)
    book.replace(presidency.certs_for_swap, _certs_for_swap)
    book.after(presidency.settle_presidency, _give_single_as_change)
    book.adjust(presidency.can_dump, _can_dump)
    book.replace(trading.sell_and_drop_price, _sell)
    book.after(bankruptcy.wind_up, _forfeit_double)
    book.adjust(presidency.contenders, _as_registered)
    book.replace(stock_round.is_sold_out, _is_sold_out)
    book.adjust(snapshot.move_words, _words)


def _double(game: State) -> Bundle:
    number = int(game.rules.constants["UP_DOUBLE_SHARE"].rpartition("_")[2])
    place = certificates.locate(game, union_pacific(game), number)
    assert place
    return Bundle.of(*place)


def _set_buyable(game: State, buyable: bool) -> None:
    double = _double(game)
    certificates.reprint(game, double.corporation, lambda c: c._replace(buyable=buyable) if c in double.certs else c)


def _without_reserved(game: State, corporation: Corporation, stake: int) -> int:
    return stake - sum(cert.percent for cert in certificates.in_ipo(game, corporation) if not cert.buyable)


def registered_stakes(game: State) -> dict[Entity, int]:
    return presidency.contenders(game, union_pacific(game))


def _as_registered(game: State, corporation: Corporation, stakes: dict[Entity, int]) -> dict[Entity, int]:
    if corporation is not union_pacific(game):
        return stakes
    return {player: stake + MISCOUNT[game, player] for player, stake in stakes.items()}


def _is_sold_out(game: State, corporation: Corporation) -> bool:
    return sum(presidency.contenders(game, corporation).values()) == 100


# The exchange


def _may_exchange(game: State, player: Entity) -> bool:
    if player is not holder(game, AMES) or stock_turn.TRADES[game]:
        return False
    return not trading.gain_objection(game, player, _double(game), True)


def exchange(game: State) -> None:
    """The owner of the Ames brothers' company takes the certificate, and the bank pays the railroad for it."""
    if player := holder(game, AMES):
        _set_buyable(game, True)
        double = _double(game)
        value = certificates.price_of(game, double)
        trading.buy(game, player, double, 0)
        money.pay(game, BANK, value, double.corporation)
        game.note("{} receives {:$} for the certificate of {}", double.corporation, value, card(game, AMES))
        companies.close(game, card(game, AMES))


class TradeStep(StockTurnStep):
    """The exchange is a turn's purchase, after which the certificate may be sold at once, or half of it."""

    @override
    def candidates(self, game: State) -> Sequence[Entity]:
        return (*super().candidates(game), card(game, AMES))

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is card(game, AMES):
            return (BuyShares,) if _may_exchange(game, turns.current(game)) else ()
        return super().offers(game, entity)

    @override
    def list_buy_shares(self, game: State, buyer: Entity) -> Iterator[BuyShares]:
        if buyer is card(game, AMES):
            return iter([BuyShares(buyer, _double(game))])
        return super().list_buy_shares(game, buyer)

    @override
    def on_buy_shares(self, game: State, action: BuyShares) -> None:
        if action.entity is not card(game, AMES):
            super().on_buy_shares(game, action)
            return
        if action.shares[:4] != _double(game)[:4]:
            raise IllegalAction(f"{action.entity} is exchanged only for the double certificate")
        exchange(game)
        HAS_EXCHANGED[game] = True
        stock_turn.TRADES[game] += (action,)

    @override
    def order_allows_sale(self, game: State) -> bool:
        return HAS_EXCHANGED[game] or super().order_allows_sale(game)

    @override
    def sale_objection(self, game: State, seller: Entity, bundle: Bundle) -> str | None:
        if not HAS_EXCHANGED[game]:
            return super().sale_objection(game, seller, bundle)
        is_double = bundle.holder is seller and bundle.certs == _double(game).certs
        return None if is_double else "after the exchange, only the double certificate may be sold"

    @override
    def on_sell_shares(self, game: State, action: SellShares) -> None:
        bundle = action.shares
        if not _is_half(game, bundle):
            super().on_sell_shares(game, action)
            return
        issues.one_of(game, bundle, list(self.sellable(game, action.entity, bundle.corporation)))
        if not certificates.singles(game, POOL, bundle.corporation):
            raise IllegalAction("the market has no share to give as change")
        refuse_if(None if game.trusting else stock_turn.price_objection(game, bundle))
        stock_turn.SOLD[game, action.entity] |= {bundle.corporation}
        stock_turn.TRADES[game] += (action,)
        _sell_half(game, bundle)


# Trading it


def _is_half(game: State, bundle: Bundle) -> bool:
    return bundle.change_due > 0 and bundle.certs == _double(game).certs


def _with_double_alone(game: State, owner: Entity, corporation: Corporation, usual: list[Bundle]) -> list[Bundle]:
    if corporation is not union_pacific(game) or not usual or owner is POOL:
        return usual
    double = _double(game)
    if double.holder is not owner:
        return usual
    extra = [double] if usual[0].certs != double.certs else []
    in_market = certificates.percent_held(game, POOL, corporation)
    if game.round.kind == "stock" and 0 < in_market < certificates.pool_limit(game, corporation):
        extra.append(double._replace(percent=double.percent // 2))
    return sorted([*usual, *(charters.priced(game, each) for each in extra)], key=lambda bundle: bundle.percent)


def _goes_last_from_market(game: State, buyer: Entity, bundle: Bundle) -> str | None:
    if bundle.holder is POOL and len(bundle.certs) < certificates.share_count(game, bundle):
        if certificates.singles(game, POOL, bundle.corporation):
            return "the double certificate is the last to be bought from the market"
    return None


def _sell_half(game: State, bundle: Bundle) -> None:
    railroad, seller = bundle.corporation, bundle.holder
    change, president = certificates.singles(game, POOL, railroad)[0], game.owner[railroad]
    price = certificates.price_of(game, bundle)
    game.tell(events.SharesSold(seller, railroad, bundle.percent, price))
    money.pay(game, BANK, price, seller)
    certificates.hand_over(game, [change], POOL, seller)
    trading.transfer(game, Bundle.of(seller, *bundle.certs), POOL)
    if game.owner[railroad] is president:
        MISCOUNT[game, seller] += bundle.percent
        presidency.settle_presidency(game, Bundle.of(POOL, change), seller)
    market.move(game, railroad, "down")


def _forfeit_double(game: State, bankrupt: Entity, operator: Entity) -> None:
    """If the market has room for one share, the site sells half of a bankrupt's certificate, and gives no change."""
    double = _double(game)
    railroad = double.corporation
    in_market = certificates.percent_held(game, POOL, railroad)
    if double.holder is bankrupt and 0 < in_market < certificates.pool_limit(game, railroad):
        game.note("{} forfeits the double certificate of {}", bankrupt, railroad)
        trading.transfer(game, double, POOL)
        market.move(game, railroad, "down")


# The presidency


def _certs_for_swap(game: State, president: Entity, corporation: Corporation) -> Sequence[Certificate]:
    singles, double = certificates.singles(game, president, corporation), _double(game)
    has_double = (double.holder, double.corporation) == (president, corporation)
    return double.certs if has_double and len(singles) <= 2 else singles[:2]


def _can_dump(game: State, bundle: Bundle, usual: bool) -> bool:
    railroad, office = bundle.corporation, bundle.presidents_cert
    if railroad is not union_pacific(game) or office is None:
        return usual
    rivals = {player: stake for player, stake in registered_stakes(game).items() if player is not bundle.holder}
    most = max(rivals.values(), default=0)
    heirs = [player for player, stake in rivals.items() if stake == most]
    heirs = [player for player in heirs if certificates.percent_held(game, player, railroad) >= office.percent]
    if most < office.percent or not heirs:
        return False
    heir = min(heirs, key=lambda player: presidency.seats_apart(game, bundle.holder, player))
    sources = (*certificates.singles(game, POOL, railroad), *bundle.certs, *_certs_for_swap(game, heir, railroad))
    return not bundle.change_due or any(cert.percent == bundle.change_due for cert in sources)


def _give_single_as_change(game: State, bundle: Bundle, taker: Entity) -> None:
    if bundle.change_due and (double := _double(game))[:2] == bundle[:2]:
        certificates.hand_over(game, double.certs, bundle.holder, taker)
        certificates.hand_over(game, certificates.singles(game, taker, bundle.corporation)[:1], taker, bundle.holder)


def _sell(game: State, bundle: Bundle) -> None:
    railroad, heir = bundle.corporation, _double(game).holder
    cell, by_president = game.price[railroad], game.owner[railroad] is bundle.holder
    standard(trading.sell_and_drop_price)(game, bundle)
    if by_president and railroad is union_pacific(game) and heir is not bundle.holder:
        if game.owner[railroad] is heir and _double(game).holder is POOL:
            _offer_protection(game, bundle, heir, cell)


def _offer_protection(game: State, sale: Bundle, heir: Entity, old_cell: Cell) -> None:
    railroad, sold = sale.corporation, certificates.share_count(game, sale)
    to_buy = max(0, 2 - len(certificates.singles(game, heir, railroad)))
    if to_buy > len(certificates.singles(game, POOL, railroad)) or to_buy * old_cell.price > game.cash[heir]:
        return
    faults.SITE_FAULT[game] = "its server cannot offer the holder of the double certificate the choice to keep it"
    cell = old_cell
    for _ in range(sold - to_buy):  # The site counts upwards here, so the price all but always comes back whole.
        cell = market.next_cell(game, railroad, cell, "up")
    cell = old_cell if cell.price > old_cell.price else cell
    fallen = game.price[railroad].price
    refund = max(0, cell.price - fallen) * sold if sale.share_price == fallen else 0
    DUMP[game] = Dump(heir, sale.holder, to_buy, old_cell.price, cell, refund)
    _trade_office(game, heir, POOL, _double(game).certs)


def _trade_office(game: State, giver: Entity, taker: Entity, in_return: Sequence[Certificate]) -> None:
    railroad = union_pacific(game)
    office = [cert for cert in certificates.held(game, giver, railroad) if cert.president]
    certificates.hand_over(game, office, giver, taker)
    certificates.hand_over(game, in_return, taker, giver)
    game.owner[railroad] = taker


def _words(game: State, action: Action, usual: tuple[str, ...]) -> tuple[str, ...]:
    if DUMP[game] and isinstance(action, Choose):
        return ("take the presidency", "for two shares" if action.choice else "for the double certificate")
    return usual


class ProtectStep(Step):
    """The new president gives up the double certificate, or two single shares, and buys those that they lack."""

    task = "choose what to give for the presidency"

    @override
    def is_active(self, game: State) -> bool:
        return DUMP[game] is not None

    @override
    def actor(self, game: State) -> Entity | None:
        return dump.heir if (dump := DUMP[game]) else None

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Choose,) if entity is self.actor(game) else ()

    def list_choose(self, game: State, heir: Entity) -> list[Choose]:
        return [Choose(heir, GIVE_DOUBLE), Choose(heir, GIVE_SINGLES)]

    def on_choose(self, game: State, action: Choose) -> None:
        dump, railroad, DUMP[game] = DUMP[game], union_pacific(game), None
        assert dump
        if action.choice not in (GIVE_DOUBLE, GIVE_SINGLES):
            raise IllegalAction(
                f"the choice is {GIVE_DOUBLE} to give the double certificate, or {GIVE_SINGLES} to keep it"
            )
        if action.choice == GIVE_DOUBLE:
            game.note("{} gives the double certificate for the presidency of {}", dump.heir, railroad)
            _trade_office(game, POOL, dump.heir, _double(game).certs)
            return
        _trade_office(game, POOL, dump.heir, certificates.singles(game, dump.heir, railroad))
        MISCOUNT[game, dump.heir] -= dump.to_buy * game.charter[railroad].share_percent
        money.pay(game, dump.heir, cost := dump.to_buy * dump.old_price)
        game.note("{} keeps the double certificate, and pays {:$} for shares to give instead", dump.heir, cost)
        game.tell(events.PriceMoved(railroad, game.price[railroad].price, dump.new_cell.price))
        market.move_to(game, railroad, dump.new_cell)
        if dump.refund:
            money.pay(game, BANK, dump.refund, dump.seller)
            game.note("{} receives {:$} more for the sale", dump.seller, dump.refund)
