"""Other ways to share out revenue, and to move the share price by it."""

from collections.abc import Callable, Sequence

from convert18.kit import BANK, Direction, Minor, Operator, Rulebook, State, money, payouts, standard

__all__ = [
    "Moves",
    "half_pay",
    "is_minor",
    "minors_split_revenue",
    "multiples_of_price",
    "price_follows_dividend",
    "up_for_double_price",
]

Moves = Sequence[tuple[Direction, int]]  # Directions on the stock market, each with a number of steps.


def is_minor(game: State, operator: Operator) -> bool:
    """A minor, or a corporation of that type."""
    return isinstance(operator, Minor) or game.charter[operator].type == "minor"


def half_pay(book: Rulebook) -> None:
    """A corporation may keep half of its revenue, rounded down to a whole amount for each share."""

    def kinds(game: State, operator: Operator, usual: Sequence[str]) -> Sequence[str]:
        return ("payout", "half", "withhold") if len(usual) > 1 else usual

    def kept(game: State, operator: Operator, kind: str, revenue: int, usual: int) -> int:
        shares = game.charter[operator].total_shares
        return revenue // 2 // shares * shares if kind == "half" else usual

    book.keep_standard("Dividend")
    book.adjust(payouts.dividend_kinds, kinds)
    book.adjust(payouts.withheld, kept)


def minors_split_revenue(book: Rulebook) -> None:
    """A minor has no choice: it keeps half of its revenue, and its owner gets the rest."""

    def kinds(game: State, operator: Operator, usual: Sequence[str]) -> Sequence[str]:
        return ("payout",) if is_minor(game, operator) else usual

    def kept(game: State, operator: Operator, kind: str, revenue: int, usual: int) -> int:
        return revenue // 2 if kind == "payout" and is_minor(game, operator) else usual

    def pay(game: State, operator: Operator, amount: int) -> None:
        if is_minor(game, operator):
            money.pay(game, BANK, amount, game.owner[operator] or BANK)
        else:
            standard(payouts.pay_shareholders)(game, operator, amount)

    book.adjust(payouts.dividend_kinds, kinds)
    book.adjust(payouts.withheld, kept)
    book.replace(payouts.pay_shareholders, pay)


def price_follows_dividend(book: Rulebook, steps: Callable[[int, int], int]) -> None:
    """`steps(paid_out, share_price)` says how far the price moves: to the right, or if negative to the left."""

    def moves(game: State, operator: Operator, paid_out: int) -> Moves:
        count = steps(paid_out, game.price[operator].price)
        return [("right" if count > 0 else "left", abs(count))]

    book.replace(payouts.price_moves, moves)


def multiples_of_price(most: int) -> Callable[[int, int], int]:
    """The commonest scale: back for no dividend, and a step forward for each multiple of the price, up to a limit."""
    return lambda paid_out, price: sum(paid_out >= price * n for n in range(1, most + 1)) if paid_out > 0 else -1


def up_for_double_price(book: Rulebook) -> None:
    """A dividend of twice the share price moves it up as well as right."""

    def moves(game: State, operator: Operator, paid_out: int, usual: Moves) -> Moves:
        return [*usual, ("up", 1)] if paid_out >= 2 * game.price[operator].price else usual

    book.adjust(payouts.price_moves, moves)
