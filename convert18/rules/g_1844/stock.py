"""Stock rounds and the market: debtors buy nothing, and a corporation that has not operated sells at a discount."""

from collections.abc import Iterator, Sequence

from convert18.kit import (
    BANK,
    POOL,
    Bundle,
    BuyCompany,
    Cell,
    Certificate,
    Corporation,
    Direction,
    Entity,
    Offers,
    Operator,
    Player,
    RoundTable,
    Rulebook,
    State,
    StockTurnStep,
    certificates,
    ending,
    market,
    money,
    operators,
    override,
    payouts,
    presidency,
    standard,
    stock_turn,
    trading,
)
from convert18.mechanics import moves, player_debts, share_register
from convert18.mechanics.moves.debts import PayoffPlayerDebt
from convert18.rules.g_1844.kinds import REGIONAL, is_a, series

_SERIES_BOUGHT = RoundTable[Entity, frozenset[str | None]](frozenset())


def stock_rules(book: Rulebook) -> None:
    moves.use(book, PayoffPlayerDebt)
    book.use_steps(BuySellParShares=InvestorsTurn)
    book.round("stock").on_end(player_debts.add_interest)
    book.adjust(stock_turn.offers_shares, lambda game, player, _, usual: usual and not money.DEBT[game, player])
    book.replace(operators.par_cells, lambda game, corporation: game.rules.market.of_type("par"))
    book.replace(trading.gain_objection, _no_limit_from_the_market)
    book.replace(stock_turn.may_keep_excess, lambda game, player: True)
    book.adjust(certificates.price_per_share, _a_row_lower_until_it_operates)
    book.adjust(certificates.bundles, _with_their_price)
    book.adjust(ending.worth, _at_full_price)
    book.replace(market.next_cell, _regionals_keep_below_the_line)
    book.replace(payouts.treasury_stake, lambda game, corporation: 0)
    book.after(payouts.pay_shareholders, _market_shares_round_down)
    book.adjust(presidency.certs_for_swap, _one_certificate_if_possible)
    share_register.follow_the_register(book)


class InvestorsTurn(StockTurnStep):
    """A player may buy one mountain railway and one tunnel in a round. Repaying a debt does not count as acting."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        yield from super().offers(game, entity)
        if money.DEBT[game, entity] and game.cash[entity] > 0:
            yield PayoffPlayerDebt

    @override
    def companies_on_offer(self, game: State, buyer: Entity) -> Iterator[BuyCompany]:
        for action in () if money.DEBT[game, buyer] else super().companies_on_offer(game, buyer):
            if series(action.company) not in _SERIES_BOUGHT[game, buyer]:
                yield action

    @override
    def on_buy_company(self, game: State, action: BuyCompany) -> None:
        super().on_buy_company(game, action)
        _SERIES_BOUGHT[game, action.entity] |= {series(action.company)}

    def on_payoff_player_debt(self, game: State, action: PayoffPlayerDebt) -> None:
        trades = stock_turn.TRADES[game]
        player_debts.repay(game, action, player_debts.repayable(game, action.entity))
        stock_turn.TRADES[game] = trades


def _no_limit_from_the_market(game: State, buyer: Entity, bundle: Bundle, by_exchange: bool) -> str | None:
    if bundle.holder is POOL and certificates.certificate_count(game, buyer) < game.cert_limit:
        return None
    return standard(trading.gain_objection)(game, buyer, bundle, by_exchange)


def _discount(game: State, corporation: Corporation) -> int:
    if corporation in game.last_run or corporation not in game.price:
        return 0
    return game.price[corporation].price - market.cell_after(game, corporation, "down").price


def _a_row_lower_until_it_operates(game: State, corporation: Corporation, holder: Entity, usual: int) -> int:
    return usual - _discount(game, corporation) if isinstance(holder, Player) else usual


def _with_their_price(game: State, holder: Entity, corporation: Corporation, usual: list[Bundle]) -> list[Bundle]:
    """The site gives the discount only if the sale names it."""
    if not usual or corporation in game.last_run:
        return usual
    return [bundle._replace(share_price=certificates.unit_price(game, bundle)) for bundle in usual]


def _at_full_price(game: State, player: Player, usual: int) -> int:
    return usual + sum(
        [_discount(game, each) * certificates.shares_held(game, player, each) for each in game.corporations]
    )


def _regionals_keep_below_the_line(game: State, corporation: Operator, cell: Cell, direction: Direction) -> Cell:
    usual = standard(market.next_cell)(game, corporation, cell, direction)
    if usual.type == "type_limited" and is_a(game, corporation, REGIONAL):
        return standard(market.next_cell)(game, corporation, cell, "up")
    return usual


def _market_shares_round_down(game: State, operator: Operator, amount: int) -> None:
    assert isinstance(operator, Corporation)
    money.pay(game, BANK, amount * certificates.percent_held(game, POOL, operator) // 100, operator)


def _one_certificate_if_possible(
    game: State, president: Entity, corporation: Corporation, usual: Sequence[Certificate]
) -> Sequence[Certificate]:
    size = game.charter[corporation].president_percent
    return [cert for cert in certificates.held(game, president, corporation) if cert.percent == size][:1] or usual
