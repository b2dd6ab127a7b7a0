"""Shares: a corporation redeems them from the market, keeps them off sale, and may reissue them at the top par."""

from convert18.kit import (
    BANK,
    POOL,
    Bundle,
    BuyShares,
    Cell,
    Corporation,
    Entity,
    IssueStep,
    Rulebook,
    State,
    StockRound,
    StockTurnStep,
    certificates,
    issues,
    market,
    money,
    operators,
    override,
    payouts,
    seats,
    stock_round,
    stock_turn,
    trading,
)
from convert18.mechanics import reserved_shares
from convert18.rules.g_1894 import start

_TIGHT_HOLD = 80  # Percent, between the president and the redeemed shares.
_PRESIDENTS_PURCHASES = 2


def share_rules(book: Rulebook) -> None:
    book.use_rounds(Stock=StockRound)
    book.use_steps(BuySellParShares=_TurnStep, RedeemShares=IssueStep)
    book.keep_standard("Dividend")
    book.adjust(operators.par_cells, _below_reissue_price)
    book.replace(stock_turn.may_keep_excess, lambda game, player: True)
    book.replace(payouts.treasury_stake, lambda game, corporation: game.percent[corporation].get(corporation, 0))

    book.replace(trading.redeemable, _redeemable)
    book.after(trading.buy, _keep_off_sale)
    book.replace(trading.issuable, _reissuable)
    book.replace(issues.issue, _reissue)
    book.replace(stock_round.is_sold_out, _is_sold_out)
    book.replace(stock_round.reward_sold_out, _rise)


def _reissue_cell(game: State) -> Cell:
    return game.rules.market.par_cells[0]


def _below_reissue_price(game: State, corporation: Corporation, cells: list[Cell]) -> list[Cell]:
    """Only a presidency that comes from the auction may start there."""
    return [cell for cell in cells if cell is not _reissue_cell(game) or game.round.kind != "stock"]


def _redeemed_percent(game: State, corporation: Corporation) -> int:
    return sum(cert.percent for cert in reserved_shares.reserved(game, corporation))


def _redeemable(game: State, corporation: Corporation) -> list[Bundle]:
    """Two shares in the first operating round of a set, and one in the others."""
    if corporation in start.STARTERS[game]:
        return []
    bundles = certificates.bundles(game, POOL, corporation)[: 2 if game.round_number == 1 else 1]
    return [bundle for bundle in bundles if certificates.price_of(game, bundle) <= game.cash[corporation]]


def _keep_off_sale(game: State, buyer: Entity, bundle: Bundle, price: int) -> None:
    if buyer is bundle.corporation:
        reserved_shares.reserve(game, bundle.corporation, [cert.number for cert in bundle.certs])


def _reissuable(game: State, corporation: Corporation) -> list[Bundle]:
    """All the redeemed shares at once, when they outnumber those still for sale."""
    if _redeemed_percent(game, corporation) <= reserved_shares.percent_for_sale(game, corporation):
        return []
    redeemed = Bundle.of(corporation, *reserved_shares.reserved(game, corporation))
    return [redeemed._replace(share_price=_reissue_cell(game).price)]


def _reissue(game: State, bundle: Bundle) -> None:
    corporation, cell = bundle.corporation, _reissue_cell(game)
    proceeds = cell.price * certificates.share_count(game, bundle)
    money.pay(game, BANK, proceeds, corporation)
    game.note("{} reissues {}% for {:$}, and its par price is {:$}", corporation, bundle.percent, proceeds, cell.price)
    game.par[corporation] = cell
    for cert in bundle.certs:
        reserved_shares.release(game, cert)


def _is_sold_out(game: State, corporation: Corporation) -> bool:
    return sum(certificates.player_stakes(game, corporation).values()) + _redeemed_percent(game, corporation) == 100


def _rise(game: State, corporation: Corporation) -> None:
    """One step, another from the gray cells, and another for a tight hold."""
    presidents = certificates.percent_held(game, seats.decider_for(game, corporation), corporation)
    is_held_tight = presidents + _redeemed_percent(game, corporation) >= _TIGHT_HOLD
    market.move(game, corporation, "up", 1 + (game.price[corporation].type == "unlimited") + is_held_tight)


class _TurnStep(StockTurnStep):
    """In the gray cells only the president may buy a second share."""

    @override
    def may_buy_again(self, game: State, bundle: Bundle) -> bool:
        bought = sum(len(trade.shares.certs) for trade in stock_turn.TRADES[game] if isinstance(trade, BuyShares))
        is_president = game.owner[bundle.corporation] is self.actor(game)
        return (
            is_president and bought + len(bundle.certs) <= _PRESIDENTS_PURCHASES and super().may_buy_again(game, bundle)
        )
