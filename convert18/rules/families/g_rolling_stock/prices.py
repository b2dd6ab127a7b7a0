"""Share prices. No two corporations have the same one, so a move skips those that are taken."""

from convert18.errors import IllegalAction
from convert18.kit import (
    POOL,
    Bundle,
    Cell,
    Corporation,
    State,
    certificates,
    closing,
    events,
    market,
    money,
    rule,
    trading,
)


def issued(game: State, corporation: Corporation) -> int:
    """How many of its shares the players and the market hold."""
    return sum([len(held) for holder, held in game.certs[corporation].items() if holder is not corporation])


def beside(game: State, corporation: Corporation, steps: int) -> Cell:
    """The cell so many steps to the right of its price, taken or not, or else the end of the market."""
    row = game.rules.market.rows[0]
    cell = row[max(0, min(game.price[corporation].column + steps, len(row) - 1))]
    assert cell
    return cell


def after_move(game: State, corporation: Corporation, steps: int) -> Cell:
    """Where a move leads. Any number of corporations may be at either end of the market."""
    cell, taken = beside(game, corporation, steps), game.price.values()
    while steps and cell in taken and cell.type not in ("close", "endgame"):
        steps += 1 if steps > 0 else -1
        cell = beside(game, corporation, steps)
    return cell


def move(game: State, corporation: Corporation, steps: int) -> None:
    if steps:
        cell = after_move(game, corporation, steps)
        game.tell(events.PriceMoved(corporation, game.price[corporation].price, cell.price))
        market.move_to(game, corporation, cell)
        if cell.type == "close":
            go_bankrupt(game, corporation)


def go_bankrupt(game: State, corporation: Corporation) -> None:
    """Its companies close and its shares are void, but the charter can be used again."""
    game.note("{} goes bankrupt, and its {:$} goes to the bank", corporation, game.cash[corporation])
    money.surrender_cash(game, corporation)
    closing.reset(game, corporation)


def quoted(game: State, share: Bundle, steps: int) -> Bundle:
    """A share changes hands at the price to which its trade moves the market."""
    return share._replace(share_price=after_move(game, share.corporation, steps).price if steps else None)


def check_trade(game: State, share: Bundle, steps: int) -> None:
    if len(share.certs) > 1 or share.change_due:
        raise IllegalAction("shares are traded one at a time")
    price = after_move(game, share.corporation, steps).price
    if share.share_price is None and steps:
        game.note("The trade states no share price, so 18xx.games takes the present one in place of {:$}", price)
    elif certificates.price_of(game, share) != price and not game.trusting:
        raise IllegalAction(f"the share price for this trade is {money.as_text(game, price)}")


def sell(game: State, share: Bundle, steps: int) -> None:
    trading.sell(game, share)
    move(game, share.corporation, steps)


def in_market(game: State) -> list[Bundle]:
    """One share of each corporation that the market has any of."""
    return [share for each in game.corporations for share in certificates.one_of_each_size(game, POOL, each)]


@rule
def change_after_dividend(game: State, corporation: Corporation) -> int:
    """How many steps its share price moves."""
    raise NotImplementedError


@rule
def change_for_issue(game: State, corporation: Corporation) -> int:
    """How many steps its share price moves."""
    return -1
