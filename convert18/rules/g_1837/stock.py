"""Par prices, floating, and a stock market of hexagons on which a price can also move diagonally."""

from collections.abc import Iterator, Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    BuyCompany,
    Cell,
    Corporation,
    Entity,
    GameTable,
    Operator,
    Par,
    Rulebook,
    State,
    StockTurnStep,
    certificates,
    gifts,
    market,
    opening,
    operators,
    override,
    payouts,
    stock_round,
)
from convert18.mechanics import dividends, moves, nationals, reserved_shares
from convert18.mechanics.moves.stock import ParOnTerms
from convert18.rules.families.g_1837 import shares
from convert18.rules.families.g_1837.railways import is_major

_NATIONAL_PRICES, _NATIONAL_ROW = {"KK": 120, "SD": 142, "UG": 175}, 3
_SLOTS = (0, 1)  # Of each price on the par chart.
_WIDELY_HELD = 40  # The most that a president may hold for a sold-out price to rise by the longer way.

_PAR_CHART = GameTable[tuple[int, int], Corporation | None](None)  # By price and slot.


def stock_rules(book: Rulebook) -> None:
    moves.use(book, ParOnTerms)
    book.use_steps(BuySellParShares=ParChartTurn)
    book.after(opening.set_up, _price_nationals)
    book.replace(operators.has_sold_enough, _has_sold_enough)
    book.replace(operators.float_corporation, _float)
    book.replace(stock_round.reward_sold_out, _reward_sold_out)
    book.adjust(payouts.dividend_kinds, _half_pay)
    book.adjust(payouts.price_moves, _half_pay_moves_diagonally)


class ParChartTurn(StockTurnStep):
    """Each par price has room for two majors."""

    @override
    def list_buy_company(self, game: State, buyer: Entity) -> Iterator[BuyCompany]:
        """A minor's second share is listed once the minor has a president: if it goes first, the site is stuck."""
        for action in super().list_buy_company(game, buyer):
            if all(
                gift.presidents_cert or game.owner[gift.corporation] for gift in gifts.gift_shares(game, action.company)
            ):
                yield action

    @override
    def list_par(self, game: State, player: Entity) -> Iterator[Par]:
        for par in super().list_par(game, player):
            for slot in _free_slots(game, par.share_price):
                yield ParOnTerms(player, par.corporation, par.share_price, slot)

    @override
    def on_par(self, game: State, action: Par) -> None:
        assert isinstance(action, ParOnTerms)
        free = _free_slots(game, action.share_price)
        if action.slot is None or action.slot not in (_SLOTS if game.trusting else free):
            raise IllegalAction(f"a par names a free slot of its price; free: {', '.join(map(str, free)) or 'none'}")
        if action.purchase_for or action.borrow_from:
            raise IllegalAction("a player starts a corporation for themselves, with their own cash")
        super().on_par(game, action)
        _PAR_CHART[game, (action.share_price.price, action.slot)] = action.corporation


def _free_slots(game: State, cell: Cell) -> list[int]:
    return [slot for slot in _SLOTS if not _PAR_CHART[game, (cell.price, slot)]]


def _price_nationals(game: State) -> None:
    for national, price in _NATIONAL_PRICES.items():
        shares.open_at(game, game.rules.corporations[national], price, _NATIONAL_ROW)


def _percent_offered(game: State, major: Corporation) -> int:
    """What was for sale at the start. Exchanged shares count for neither floating nor capital."""
    card = next(card for card in game.rules.setup.corporations if card.sym == major.id)
    return sum(card.extra.get("ipo_shares", card.shares))


def _has_sold_enough(game: State, corporation: Corporation) -> bool:
    sold = _percent_offered(game, corporation) - reserved_shares.percent_for_sale(game, corporation)
    return is_major(game, corporation) and sold >= game.charter[corporation].float_percent


def _float(game: State, major: Corporation) -> None:
    paid_for = certificates.as_shares(game, major, _percent_offered(game, major))
    nationals.float_with(game, major, paid_for * game.par[major].price)


def _reward_sold_out(game: State, corporation: Corporation) -> None:
    held = certificates.percent_held(game, game.owner[corporation] or corporation, corporation)
    market.move(game, corporation, "up_right" if held <= _WIDELY_HELD else "up_left")


def _half_pay(game: State, operator: Operator, kinds: Sequence[str]) -> Sequence[str]:
    return ("payout", "half", "withhold") if len(kinds) > 1 else kinds


def _half_pay_moves_diagonally(
    game: State, operator: Operator, paid_out: int, usual: dividends.Moves
) -> dividends.Moves:
    return [("down_right", 1)] if game.last_run[operator].dividend == "half" else usual
