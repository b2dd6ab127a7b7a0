"""Corporations that sell their own shares to the market and buy them back, at a step off the share price."""

from collections.abc import Iterator, Sequence

from convert18.kit import (
    POOL,
    Bankrupt,
    BankruptStep,
    Bundle,
    BuyTrainStep,
    Corporation,
    Entity,
    IssueStep,
    Operator,
    Rulebook,
    SellShares,
    State,
    TurnVar,
    buying,
    certificates,
    depot,
    emergency,
    issues,
    market,
    money,
    override,
    trading,
    turns,
)

__all__ = [
    "WINDOW_SHUT",
    "AnyTimeIssueStep",
    "EmergencyIssueStep",
    "LastIssueBankruptStep",
    "emergency_blocks",
    "emergency_issues",
    "issue_in_emergency",
    "off_market_price",
]

WINDOW_SHUT = TurnVar(False)  # The operator has issued or redeemed in this turn, or it is too late to.


class AnyTimeIssueStep(IssueStep):
    """Once in a turn, at any time until the title sets `WINDOW_SHUT`. Play never waits for it."""

    blocks = False

    @override
    def is_active(self, game: State) -> bool:
        return not WINDOW_SHUT[game]

    @override
    def finish(self, game: State) -> None:
        WINDOW_SHUT[game] = True


class EmergencyIssueStep(BuyTrainStep):
    """A corporation's own sales are of its `emergency_issuable` shares. A subclass says when they are offered."""

    @override
    def list_sell_shares(self, game: State, seller: Entity) -> Iterator[SellShares]:
        if isinstance(seller, Corporation):
            return (SellShares(seller, bundle) for bundle in emergency.emergency_issuable(game, seller))
        return super().list_sell_shares(game, seller)

    @override
    def on_sell_shares(self, game: State, action: SellShares) -> None:
        if isinstance(action.entity, Corporation):
            self.issue(game, action.shares, emergency.emergency_issuable(game, action.entity))
        else:
            super().on_sell_shares(game, action)

    def issue(self, game: State, bundle: Bundle, allowed: Sequence[Bundle]) -> None:
        """Check a block against those that are allowed, and sell it."""
        issues.issue(game, issues.one_of(game, bundle, allowed))


class LastIssueBankruptStep(BankruptStep):
    """Before its president goes bankrupt, a corporation issues all that it may, as by `issue_in_emergency`."""

    @override
    def list_bankrupt(self, game: State, operator: Operator) -> list[Bankrupt]:
        if isinstance(turns.waiting_step(game), BuyTrainStep) and buying.must_buy_train(game, operator):
            return list(self.workable(game, [Bankrupt(operator)]))
        return []

    @override
    def on_bankrupt(self, game: State, action: Bankrupt) -> None:
        if isinstance(issuer := action.entity, Corporation) and (blocks := emergency.emergency_issuable(game, issuer)):
            issue_in_emergency(game, max(blocks, key=lambda block: block.percent))
        super().on_bankrupt(game, action)


def off_market_price(book: Rulebook, *, as_buying_power: bool = True) -> None:
    """Shares are issued a step below the share price and redeemed a step above it. Neither moves the price.

    The market may not be left with more than the players hold. What an issue would raise may count as buying power.
    """
    book.replace(trading.issuable, _issuable)
    book.replace(trading.redeemable, _redeemable)
    if as_buying_power:
        book.replace(money.buying_power, _cash_and_issue)


def emergency_issues(book: Rulebook) -> None:
    """A corporation with no train may issue once more, at a price that is a further step lower for each share."""
    book.replace(emergency.emergency_issuable, _emergency_issuable)


def issue_in_emergency(game: State, bundle: Bundle) -> None:
    """Issue shares to pay for a train. The price moves left once for each."""
    trading.sell(game, bundle)
    market.move(game, bundle.corporation, "left", certificates.share_count(game, bundle))
    buying.HAS_ISSUED[game] = True


def emergency_blocks(game: State, corporation: Corporation) -> list[Bundle]:
    """All that a corporation could issue in an emergency, smallest first, each at its price."""
    return [
        bundle._replace(share_price=price)
        for bundle in _blocks(game, corporation)
        if (price := market.cell_after(game, corporation, "left", 1 + certificates.share_count(game, bundle)).price)
    ]


def _most_to_issue(game: State, corporation: Corporation) -> int:
    """As a percentage."""
    stakes = game.percent[corporation]
    with_players = sum([stakes.get(player, 0) for player in game.players])
    return max(0, min(stakes.get(corporation, 0), with_players - stakes.get(POOL, 0)))


def _blocks(game: State, corporation: Corporation) -> list[Bundle]:
    most = _most_to_issue(game, corporation)
    return [bundle for bundle in certificates.bundles(game, corporation, corporation) if bundle.percent <= most]


def _issuable(game: State, corporation: Corporation) -> list[Bundle]:
    price = market.cell_after(game, corporation, "left").price
    return [bundle._replace(share_price=price) for bundle in _blocks(game, corporation)]


def _redeemable(game: State, corporation: Corporation) -> list[Bundle]:
    price = market.cell_after(game, corporation, "right").price
    bundles = (bundle._replace(share_price=price) for bundle in certificates.bundles(game, POOL, corporation))
    return [bundle for bundle in bundles if certificates.price_of(game, bundle) <= game.cash[corporation]]


def _cash_and_issue(game: State, entity: Entity) -> int:
    cash = game.cash[entity]
    if isinstance(entity, Corporation) and not WINDOW_SHUT[game] and (percent := _most_to_issue(game, entity)):
        cash += certificates.as_shares(game, entity, percent) * market.cell_after(game, entity, "left").price
    return cash


def _emergency_issuable(game: State, corporation: Corporation) -> list[Bundle]:
    """Enough for some side of the cheapest train, and no more than its dearest needs. Failing that, all it can."""
    if game.trains[corporation] or buying.HAS_ISSUED[game] or (train := depot.cheapest(game)) is None:
        return []
    lacking = [model.price - game.cash[corporation] for model in depot.sides(game, train)]
    if max(lacking) <= 0:
        return []
    bundles = emergency_blocks(game, corporation)
    enough = []
    for bundle in sorted(bundles, key=lambda bundle: certificates.price_of(game, bundle)):
        raised = certificates.price_of(game, bundle)
        if raised >= min(lacking):
            enough.append(bundle)
        if raised >= max(lacking):
            break
    return enough or bundles[-1:]
