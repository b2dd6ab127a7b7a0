"""Blocks of shares in which each fetches a row less than the last, and corporations that issue on those terms."""

from collections.abc import Sequence

from convert18.kit import (
    DEPOT,
    Bundle,
    BuyShares,
    BuyTrain,
    Corporation,
    Direction,
    Entity,
    IssueStep,
    Offers,
    Operator,
    Rulebook,
    SellShares,
    State,
    Train,
    buying,
    certificates,
    depot,
    emergency,
    issues,
    market,
    operators,
    override,
    trading,
)
from convert18.mechanics import issuing, treasury_shares

__all__ = [
    "IssuingBuyTrainStep",
    "average_price",
    "issue_and_redeem",
    "one_of",
    "only_new_trains_after_an_issue",
    "priced",
]


def average_price(game: State, bundle: Bundle) -> float:
    """What a share of a block fetches, as the price falls a row with each."""
    shares = certificates.share_count(game, bundle)
    return sum([market.cell_after(game, bundle.corporation, "down", drops).price for drops in range(shares)]) / shares


def priced(game: State, bundle: Bundle) -> Bundle:
    """A block at its average price, rounded down."""
    return bundle._replace(share_price=int(average_price(game, bundle)))


def one_of(game: State, bundle: Bundle, allowed: Sequence[Bundle]) -> Bundle:
    """As `issues.one_of`. The site's server rounds an average down and its pages do not, so files may have either."""
    is_averaged = issues.one_of(game, bundle._replace(share_price=None), allowed).share_price is not None
    is_exact = is_averaged and bundle.percent > 0 and bundle.share_price == average_price(game, bundle)
    return bundle if is_exact else issues.one_of(game, bundle, allowed)


def issue_and_redeem(book: Rulebook) -> None:
    """A corporation redeems once at the share price, and in another step issues as often as it likes.

    One share alone moves the price only if the president or the treasury sells it.
    """
    book.use_steps(RedeemShares=_RedeemStep, IssueShares=_IssueStep)
    book.replace(trading.issuable, _issuable)
    book.replace(trading.redeemable, treasury_shares.affordable_in_market)
    book.replace(trading.price_drop, _price_drop)
    book.replace(emergency.emergency_issuable, _enough_for_a_train)
    only_new_trains_after_an_issue(book)


def only_new_trains_after_an_issue(book: Rulebook) -> None:
    """A corporation that has issued shares for a train must buy it from the depot."""

    def allowed(game: State, buyer: Operator, train: Train, usual: bool) -> bool:
        return usual and (game.train_owner[train] is DEPOT or not buying.HAS_ISSUED[game])

    book.adjust(buying.may_buy, allowed)


def _issuable(game: State, corporation: Corporation) -> list[Bundle]:
    return [priced(game, bundle) for bundle in treasury_shares.fitting_in_market(game, corporation)]


def _price_drop(game: State, bundle: Bundle, by_president: bool) -> tuple[Direction, int]:
    shares = certificates.share_count(game, bundle)
    return "down", shares if shares > 1 or by_president or bundle.holder is bundle.corporation else 0


def _enough_for_a_train(game: State, corporation: Corporation) -> list[Bundle]:
    lacking = depot.min_price(game) - game.cash[corporation]
    return treasury_shares.no_more_than_needed(game, trading.issuable(game, corporation), lacking)


class _RedeemStep(IssueStep):
    task = "redeem shares"
    kinds = (BuyShares,)


class _IssueStep(IssueStep):
    task = "issue shares"
    kinds = (SellShares,)

    @override
    def on_sell_shares(self, game: State, action: SellShares) -> None:
        assert isinstance(action.entity, Corporation)
        trading.sell_and_drop_price(game, one_of(game, action.shares, trading.issuable(game, action.entity)))


class IssuingBuyTrainStep(issuing.EmergencyIssueStep):
    """A corporation that must buy a train may issue its `emergency_issuable` shares."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is self.operator(game) and isinstance(entity, Corporation) and self.may_issue(game, entity):
            return (SellShares, BuyTrain)
        return super().offers(game, entity)

    def may_issue(self, game: State, corporation: Corporation) -> bool:
        return buying.must_buy_train(game, corporation)

    @override
    def issue(self, game: State, bundle: Bundle, allowed: Sequence[Bundle]) -> None:
        trading.sell_and_drop_price(game, one_of(game, bundle, allowed))
        operators.reorder_remaining_operators(game)
        buying.HAS_ISSUED[game] = True
