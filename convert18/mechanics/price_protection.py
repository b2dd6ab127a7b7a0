"""Price protection: a sale lowers the price only once the president has declined to buy the shares sold.

The market has a ledge, before its `ignore_one_sale` cells: no dividend takes a price over it, nor a sale's last share.
"""

from collections.abc import Iterator
from typing import NamedTuple

from convert18.errors import IllegalAction
from convert18.kit import (
    POOL,
    Bundle,
    BuyShares,
    Cell,
    Direction,
    Entity,
    GameVar,
    Offers,
    Operator,
    Pass,
    Rulebook,
    State,
    Step,
    certificates,
    events,
    market,
    operators,
    override,
    rule,
    standard,
    stock_turn,
    trading,
    turns,
)

__all__ = [
    "PriceProtectionStep",
    "is_barred",
    "is_protectable",
    "market_ledge",
    "only_the_seller_is_barred",
    "protect_prices",
]


class Sale(NamedTuple):
    """Shares in the market whose sale has not yet moved the price."""

    shares: Bundle
    seller: Entity
    president: Entity  # As it was before the sale.


UNSETTLED_SALES = GameVar[tuple[Sale, ...]](())  # Oldest first.
_BEYOND_LEDGE = "ignore_one_sale"


def protect_prices(book: Rulebook) -> None:
    """The title puts a `PriceProtectionStep` in each round in which shares are sold."""
    book.replace(trading.sell_and_drop_price, _sell)
    book.adjust(certificates.certificate_count, _less_those_about_to_fall)


def market_ledge(book: Rulebook) -> None:
    """A price that would move right over the ledge moves up."""

    def turn(game: State, corporation: Operator, cell: Cell, direction: Direction, usual: Cell) -> Cell:
        blocked = direction == "right" and _crosses_ledge(cell, usual)
        return market.next_cell(game, corporation, cell, "up") if blocked else usual

    book.adjust(market.next_cell, turn)


@rule
def is_protectable(game: State, bundle: Bundle) -> bool:
    """Whether a sale waits for the president. If not, the price falls at once."""
    return True


@rule
def is_barred(game: State, sale: Sale) -> bool:
    """Whether the president's own sales rule protection out: usually, any of that corporation in this round."""
    return sale.shares.corporation in stock_turn.SOLD[game, sale.president]


def only_the_seller_is_barred(book: Rulebook) -> None:
    """A president may protect the price after selling in the round, but not against their own sale."""
    book.replace(is_barred, lambda game, sale: sale.seller is sale.president)


def _sell(game: State, bundle: Bundle) -> None:
    president = game.owner[bundle.corporation]
    if president and is_protectable(game, bundle):
        UNSETTLED_SALES[game] += (Sale(bundle._replace(holder=POOL, share_price=None), bundle.holder, president),)
        trading.sell(game, bundle)
    else:
        standard(trading.sell_and_drop_price)(game, bundle)


def _less_those_about_to_fall(game: State, holder: Entity, count: float) -> float:
    """Certificates that an unsettled sale would take out of the limit are out of it already."""
    for corporation, shares in {sale.shares.corporation: sale.shares for sale in UNSETTLED_SALES[game]}.items():
        fallen = market.cell_after(game, corporation, "down", certificates.share_count(game, shares))
        if game.price[corporation].counts_for_limit and not fallen.counts_for_limit:
            count -= sum([cert.weight for cert in certificates.held(game, holder, corporation)])
    return count


def _crosses_ledge(start: Cell, end: Cell) -> bool:
    return end.type == _BEYOND_LEDGE != start.type


def _can_protect(game: State, sale: Sale) -> bool:
    president, bundle = sale.president, sale.shares
    if game.cash[president] < certificates.price_of(game, bundle) or is_barred(game, sale):
        return False
    count = standard(certificates.certificate_count)(game, president) + certificates.share_count(game, bundle)
    return count <= game.cert_limit or not game.price[bundle.corporation].counts_for_limit


def _let_price_fall(game: State) -> None:
    sale, UNSETTLED_SALES[game] = UNSETTLED_SALES[game][0], UNSETTLED_SALES[game][1:]
    corporation, steps = sale.shares.corporation, certificates.share_count(game, sale.shares)
    if _crosses_ledge(*(market.cell_after(game, corporation, "down", count) for count in (steps - 1, steps))):
        game.note("{} stops at the ledge", corporation)
        steps -= 1
    market.move(game, corporation, "down", steps)
    operators.reorder_remaining_operators(game)


class PriceProtectionStep(Step):
    """After a turn, each sale in it is offered whole to the president, who may go over the limit on holdings."""

    task = "protect the share price"

    @override
    def is_active(self, game: State) -> bool:
        return bool(UNSETTLED_SALES[game])

    @override
    def actor(self, game: State) -> Entity | None:
        return UNSETTLED_SALES[game][0].president

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        sale = UNSETTLED_SALES[game][0]
        return (BuyShares, Pass) if entity is sale.president and _can_protect(game, sale) else ()

    def list_buy_shares(self, game: State, president: Entity) -> Iterator[BuyShares]:
        bundle = UNSETTLED_SALES[game][0].shares
        if set(bundle.certs) <= set(certificates.held(game, POOL, bundle.corporation)):  # A presidency has moved on.
            yield BuyShares(president, bundle)

    def on_buy_shares(self, game: State, action: BuyShares) -> None:
        president, bundle = action.entity, UNSETTLED_SALES[game][0].shares
        if action.shares.holder is not POOL or set(action.shares.certs) != set(bundle.certs):
            raise IllegalAction(f"a price is protected by buying all that was sold: {_named(bundle)}")
        UNSETTLED_SALES[game] = UNSETTLED_SALES[game][1:]
        game.note("{} protects the price of {}", president, bundle.corporation)
        trading.buy(game, president, bundle, certificates.price_of(game, bundle))
        if game.round.kind == "stock":  # Play goes on from the protector's seat.
            turns.withdraw_pass(game, president)
            turns.give_turn_to(game, president)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        game.tell(events.Declined(action.entity, self.task))
        _let_price_fall(game)

    @override
    def skip(self, game: State) -> None:
        while UNSETTLED_SALES[game] and not _can_protect(game, UNSETTLED_SALES[game][0]):
            _let_price_fall(game)


def _named(bundle: Bundle) -> str:
    return ", ".join(cert.id for cert in bundle.certs)
