"""Presidencies that may be sold to the market, and shares that are worth less for want of a train."""

from collections.abc import Callable, Sequence

from convert18.kit import (
    POOL,
    Bundle,
    BuyShares,
    Corporation,
    Entity,
    Operator,
    Player,
    Rulebook,
    SellShares,
    State,
    StockTurnStep,
    certificates,
    ending,
    money,
    override,
    ownership,
    payouts,
    presidency,
    refuse_if,
    snapshot,
    stock_turn,
)

__all__ = [
    "ReceivershipStockStep",
    "can_dump_to_market",
    "has_president",
    "is_vacant_presidency",
    "presidencies_go_to_market",
    "receivers_withhold",
    "show_status",
    "trainless_shares_at_half",
]


def presidencies_go_to_market(book: Rulebook) -> None:
    """A corporation with no president withholds. The stock round needs a `ReceivershipStockStep`."""
    book.replace(presidency.can_dump, can_dump_to_market)
    book.forbid(BuyShares, _takeover_objection)
    receivers_withhold(book)
    show_status(book, "in receivership", ownership.in_receivership)


def receivers_withhold(book: Rulebook) -> None:
    """A corporation with no president pays no dividend."""

    def kinds(game: State, operator: Operator, usual: Sequence[str]) -> Sequence[str]:
        return usual if has_president(game, operator) else ("withhold",)

    book.adjust(payouts.dividend_kinds, kinds)


def has_president(game: State, entity: Entity) -> bool:
    """Whether an operator is not in receivership."""
    return not ownership.in_receivership(game, entity)


def is_vacant_presidency(bundle: Bundle) -> bool:
    """Whether a bundle is a president's certificate that lies in the market."""
    return bundle.holder is POOL and bundle.presidents_cert is not None


def show_status(book: Rulebook, status: str, applies: Callable[[State, Corporation], bool]) -> None:
    """Tell players which corporations a word such as "insolvent" applies to."""

    def figures(game: State, others: dict[Entity, dict[str, str]]) -> dict[Entity, dict[str, str]]:
        shown = dict(others)
        for corporation in game.corporations:
            if applies(game, corporation):
                own = shown.get(corporation, {})
                shown[corporation] = own | {"Status": ", ".join(filter(None, (own.get("Status"), status)))}
        return shown

    book.adjust(snapshot.figures, figures)


def can_dump_to_market(game: State, bundle: Bundle) -> bool:
    """For `presidency.can_dump`. To sell half of the certificate needs a rival or the market to give change."""
    corporation, office = bundle.corporation, bundle.presidents_cert
    return (
        office is None
        or bundle.percent >= office.percent
        or bool(certificates.held(game, POOL, corporation))
        or certificates.largest_rival_stake(game, bundle.holder, corporation) >= office.percent
    )


def _takeover_objection(game: State, action: BuyShares) -> str | None:
    if is_vacant_presidency(action.shares) and not certificates.held(game, action.entity, action.shares.corporation):
        return "only a shareholder can take the presidency out of receivership"
    return None


class ReceivershipStockStep(StockTurnStep):
    """A shareholder who could afford a vacant presidency gets it for one share and the price of another."""

    @override
    def on_buy_shares(self, game: State, action: BuyShares) -> None:
        if is_vacant_presidency(action.shares):  # Game files give it either percentage.
            action = BuyShares(action.entity, Bundle.of(POOL, *action.shares.certs))
        super().on_buy_shares(game, action)

    @override
    def on_sell_shares(self, game: State, action: SellShares) -> None:
        """A sale that states no price is made at the one on offer, which may be half."""
        bundle = action.shares
        if bundle.share_price is None and not game.trusting:
            for offered in certificates.bundles(game, bundle.holder, bundle.corporation)[:1]:
                action.shares = bundle._replace(share_price=offered.share_price)
        super().on_sell_shares(game, action)

    @override
    def buy(self, game: State, buyer: Entity, bundle: Bundle) -> None:
        if is_vacant_presidency(bundle):
            refuse_if(self.purchase_objection(game, buyer, bundle))
            half = bundle._replace(percent=game.charter[bundle.corporation].share_percent)
            stock_turn.take_shares(game, buyer, half, certificates.price_of(game, half))
        else:
            super().buy(game, buyer, bundle)


def trainless_shares_at_half(book: Rulebook, *, once_operated: bool = False) -> None:
    """The shares of a corporation with no train sell for half of their price, and score as much."""

    def is_halved(game: State, holder: Entity, corporation: Corporation) -> bool:
        is_spared = game.trains[corporation] or (once_operated and corporation not in game.last_run)
        return isinstance(holder, Player) and corporation in game.price and not is_spared

    def priced(game: State, holder: Entity, corporation: Corporation, usual: list[Bundle]) -> list[Bundle]:
        if not is_halved(game, holder, corporation):
            return usual
        return [bundle._replace(share_price=game.price[corporation].price // 2) for bundle in usual]

    def objection(game: State, bundle: Bundle, usual: str | None) -> str | None:
        if not is_halved(game, bundle.holder, bundle.corporation):
            return usual
        half = game.price[bundle.corporation].price // 2
        if certificates.unit_price(game, bundle) == half:
            return None
        return f"{bundle.corporation} has no train, so a share sells for {money.as_text(game, half)}"

    def worth(game: State, player: Player, usual: int) -> int:
        values = (
            certificates.price_of(game, Bundle.of(player, cert))
            for corporation in game.corporations
            if is_halved(game, player, corporation)
            for cert in certificates.held(game, player, corporation)
        )
        return usual - sum(value - value // 2 for value in values)

    book.adjust(certificates.bundles, priced)
    book.adjust(stock_turn.price_objection, objection)
    book.adjust(ending.worth, worth)
