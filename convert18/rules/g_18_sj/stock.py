"""Capital, redeeming shares, and how dividends move the price."""

from dataclasses import replace

from convert18.kit import (
    POOL,
    Bundle,
    Corporation,
    Entity,
    Operator,
    Rulebook,
    State,
    certificates,
    operators,
    payouts,
    stock_turn,
    trading,
)
from convert18.mechanics import dividends
from convert18.mechanics.dividends import Moves

# By the type of its market cell, the percentage of the price at which a corporation redeems, and how many shares.
_REDEMPTIONS = {"multiple_buy": (0, None), "unlimited": (50, None), "no_cert_limit": (50, 1)}
_USUAL_REDEMPTION = (100, 1)


def add_to(book: Rulebook) -> None:
    book.replace(payouts.price_moves, _price_moves)
    book.on_event("full_cap", _capitalize_the_rest_fully)
    if book.has_option("oscarian_era"):
        full = (replace(card, capitalization="full") for card in book.setup.corporations)
        book.setup = replace(book.setup, corporations=tuple(full))
    else:
        book.replace(trading.redeemable, _redeemable)
        book.replace(stock_turn.sale_objection, _only_once_floated)


def _capitalize_the_rest_fully(game: State) -> None:
    for corporation in game.corporations:
        is_unsold = certificates.percent_held(game, corporation, corporation) == 100
        if is_unsold and game.charter[corporation].capitalization != "full":
            game.note("{} will be capitalised in full", corporation)
            operators.separate_ipo(game, corporation)
            operators.amend(game, corporation, capitalization="full")


def _only_once_floated(game: State, seller: Entity, bundle: Bundle) -> str | None:
    return None if bundle.corporation in game.floated else "shares cannot be sold until their corporation has floated"


def _redeemable(game: State, corporation: Corporation) -> list[Bundle]:
    cell = game.price[corporation]
    percent, most = _REDEMPTIONS.get(cell.type or "", _USUAL_REDEMPTION)
    blocks = certificates.bundles(game, POOL, corporation)[:most]
    priced = (bundle._replace(share_price=cell.price * percent // 100) for bundle in blocks)
    return [bundle for bundle in priced if certificates.price_of(game, bundle) <= game.cash[corporation]]


def _price_moves(game: State, operator: Operator, paid_out: int) -> Moves:
    """Twice the price moves it twice, but only from above the marked cells."""
    price = game.price[operator].price
    most = 2 if price > game.rules.market.of_type("max_price")[0].price else 1
    steps = dividends.multiples_of_price(most)(paid_out, price)
    return [("right" if steps > 0 else "left", abs(steps))]
