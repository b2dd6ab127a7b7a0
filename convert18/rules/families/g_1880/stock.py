"""Shares go back to the corporation at a fee, capital comes in halves, and the communists close the exchange."""

from collections.abc import Iterator
from functools import partial

from convert18.kit import (
    BANK,
    Bundle,
    BuyShares,
    Corporation,
    Entity,
    GameVar,
    Offers,
    Par,
    Rulebook,
    State,
    StockRound,
    StockTurnStep,
    certificates,
    companies,
    events,
    market,
    money,
    opening,
    operators,
    override,
    rule,
    stock_round,
    stock_turn,
    trading,
)
from convert18.mechanics import moves, player_debts
from convert18.mechanics.moves.debts import PayoffPlayerDebt
from convert18.rules.families.g_1880 import founding, investors

_BROKERS_FEE = 5  # For each share.
_HALF = 5  # Of a corporation's shares.
_FLOAT_PERCENTS = (30, 40, 60)

EXCHANGE_CLOSED = GameVar(False)
FULLY_FUNDED = GameVar[frozenset[Corporation]](frozenset())
_SECOND_HALF_IS_DUE = GameVar(False)


def add_to(book: Rulebook) -> None:
    moves.use(book, PayoffPlayerDebt)
    book.set_round("stock", StockRound([TradingStep()]))
    book.after(trading.sell, _charge_fee)
    book.before(stock_round.end_stock_round, player_debts.add_interest)
    book.replace(
        stock_round.is_sold_out,
        lambda game, corporation: not certificates.one_of_each_size(game, corporation, corporation),
    )

    book.after(opening.set_up, _hold_back_half)
    book.on_event("all_shares_available", _release_all_shares)
    book.replace(operators.float_corporation, _pay_first_half)
    book.on_event("receive_capital", _open_second_half)
    book.after_taking(BuyShares, lambda game, action: _pay_second_half(game, action.shares.corporation))
    for percent in _FLOAT_PERCENTS:
        book.on_event(f"float_{percent}", partial(operators.amend_unfloated, float_percent=percent))

    book.on_event("communist_takeover", communists_take_over)
    book.on_event("stock_exchange_reopens", _reopen_exchange)
    book.adjust(
        market.next_cell, lambda game, corporation, cell, direction, usual: cell if EXCHANGE_CLOSED[game] else usual
    )
    book.replace(stock_turn.sale_objection, _presidents_may_not_sell)


def _charge_fee(game: State, bundle: Bundle) -> None:
    fee = _BROKERS_FEE * certificates.share_count(game, bundle)
    money.pay(game, bundle.holder, fee)
    game.note("{} pays a broker's fee of {:$}", bundle.holder, fee)


def _hold_back_half(game: State) -> None:
    for corporation in game.corporations:
        certs = certificates.in_ipo(game, corporation)
        held_back = [cert._replace(buyable=False) for cert in certs[-_HALF:]]
        certificates.set_held(game, corporation, corporation, [*certs[:-_HALF], *held_back])


def _release_all_shares(game: State) -> None:
    for corporation in game.corporations:
        released = [cert._replace(buyable=True) for cert in certificates.in_ipo(game, corporation)]
        certificates.set_held(game, corporation, corporation, released)


def _pay_first_half(game: State, corporation: Corporation) -> None:
    capital = _HALF * game.par[corporation].price
    game.tell(events.Floated(corporation, capital))
    money.pay(game, BANK, capital, corporation)


def _open_second_half(game: State) -> None:
    _SECOND_HALF_IS_DUE[game] = True
    for corporation in game.corporations:
        _pay_second_half(game, corporation)


def _pay_second_half(game: State, corporation: Corporation) -> None:
    is_half_sold = len(certificates.in_ipo(game, corporation)) <= _HALF
    if _SECOND_HALF_IS_DUE[game] and is_half_sold and corporation not in FULLY_FUNDED[game]:
        FULLY_FUNDED[game] |= {corporation}
        capital = _HALF * game.par[corporation].price
        money.pay(game, BANK, capital, corporation)
        game.note("{} has sold half of its shares, and receives {:$}", corporation, capital)


@rule
def communists_take_over(game: State) -> None:
    """Share prices freeze until the exchange reopens. Investors and private companies never earn again."""
    EXCHANGE_CLOSED[game] = investors.EXPELLED[game] = True
    for company in game.companies:
        companies.amend(game, company, revenue=0)


def _reopen_exchange(game: State) -> None:
    EXCHANGE_CLOSED[game] = False


def _presidents_may_not_sell(game: State, seller: Entity, bundle: Bundle) -> str | None:
    if EXCHANGE_CLOSED[game] and game.owner[bundle.corporation] is seller:
        return "a president may not sell while the stock exchange is closed"
    return None


class TradingStep(founding.Founding, StockTurnStep):
    """A player in debt may start a corporation but buy no share. With nothing else to do, they must repay."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if not money.DEBT[game, entity]:
            return super().offers(game, entity)
        kinds = [kind for kind in super().offers(game, entity) if kind is not BuyShares]
        may_repay = entity is self.actor(game) and player_debts.repayable(game, entity) > 0
        return [*kinds, PayoffPlayerDebt] if may_repay else kinds

    def on_payoff_player_debt(self, game: State, action: PayoffPlayerDebt) -> None:
        player_debts.repay(game, action, player_debts.repayable(game, action.entity))

    @override
    def list_par(self, game: State, player: Entity) -> Iterator[Par]:
        return founding.in_free_slots(game, super().list_par(game, player))

    @override
    def on_par(self, game: State, action: Par) -> None:
        self.apply(game, action)

    @override
    def found(self, game: State, par: Par) -> None:
        self.start(game, par)
