"""After each stock round the corporations have one of their own, to issue, sell and buy shares. Then prices move."""

from collections.abc import Iterator, Sequence

from convert18.kit import (
    BANK,
    IPO,
    POOL,
    Bundle,
    Corporation,
    Entity,
    Rulebook,
    SellShares,
    State,
    StockTurnStep,
    TurnRound,
    TurnVar,
    certificates,
    events,
    issues,
    market,
    money,
    operators,
    override,
    ownership,
    refuse_if,
    stock_turn,
    trading,
    turns,
)

_HAS_ISSUED = TurnVar[frozenset[Entity]](frozenset())


def add_to(book: Rulebook) -> None:
    corporate = CorporateRound([CorporateTurnStep()])
    book.add_round("corporate", corporate, after="stock", when=lambda game: bool(game.started))
    book.round("corporate").on_end(_move_prices)


class CorporateRound(TurnRound):
    """Each corporation that has started has one turn, dearest first."""

    kind = "stock"
    title = "Corporate round"
    label = "CR"

    @override
    def participants(self, game: State) -> Sequence[Entity]:
        return market.by_share_price(game, filter(game.started.__contains__, game.corporations))

    @override
    def abandon_turn(self, game: State) -> None:
        turns.end_turn(game)
        self.move_on(game)


class CorporateTurnStep(StockTurnStep):
    """A stock turn, in which the corporation may also issue from its offering, but not buy from it."""

    task = "issue, sell or buy shares"

    @override
    def waits(self, game: State) -> bool:
        return not ownership.in_receivership(game, turns.current(game)) and super().waits(game)

    @override
    def can_start_any(self, game: State, player: Entity) -> bool:
        return False

    @override
    def can_buy_any(self, game: State, buyer: Entity) -> bool:
        """The site also waits for a corporation that could pay for a share of its own offering."""
        assert isinstance(buyer, Corporation)
        own = certificates.one_of_each_size(game, IPO, buyer)
        return super().can_buy_any(game, buyer) or any(
            not StockTurnStep.purchase_objection(self, game, buyer, bundle) for bundle in own
        )

    @override
    def purchase_objection(self, game: State, buyer: Entity, bundle: Bundle) -> str | None:
        if isinstance(bundle.holder, Corporation) or (bundle.holder is IPO and bundle.corporation is buyer):
            return "a corporation buys only from the market, or from the offering of another"
        return super().purchase_objection(game, buyer, bundle)

    def issuable(self, game: State, corporation: Entity) -> list[Bundle]:
        """The market may not be left with more than players and corporations hold."""
        assert isinstance(corporation, Corporation)
        stakes = game.percent[corporation]
        room = 100 - stakes.get(IPO, 0) - 2 * stakes.get(POOL, 0)
        bundles = [] if self.has_bought(game) else certificates.bundles(game, IPO, corporation)
        return [bundle for bundle in bundles if bundle.percent <= room]

    @override
    def list_sell_shares(self, game: State, seller: Entity) -> Iterator[SellShares]:
        yield from (SellShares(seller, bundle) for bundle in self.issuable(game, seller))
        yield from super().list_sell_shares(game, seller)

    @override
    def on_sell_shares(self, game: State, action: SellShares) -> None:
        if action.shares.holder is IPO:
            refuse_if(None if action.shares.corporation is action.entity else "a corporation issues its own shares")
            _issue(game, issues.one_of(game, action.shares, self.issuable(game, action.entity)))
            stock_turn.TRADES[game] += (action,)
        else:
            super().on_sell_shares(game, action)
            _sort_the_rest(game)


def _issue(game: State, bundle: Bundle) -> None:
    corporation, price = bundle.corporation, certificates.price_of(game, bundle)
    was_floated = corporation in game.floated
    game.tell(events.SharesIssued(corporation, bundle.percent, price))
    money.pay(game, BANK, price, corporation)
    trading.transfer(game, bundle, POOL)
    if was_floated and corporation not in _HAS_ISSUED[game]:
        market.move(game, corporation, "down")
    elif not was_floated and corporation in game.floated:
        operators.float_corporation(game, corporation)
    _HAS_ISSUED[game] |= {corporation}
    stock_turn.SOLD[game, corporation] |= {corporation}


def _sort_the_rest(game: State) -> None:
    """The site sorts the seller too. If it has become cheaper, the next takes over its turn, and it has another."""
    seller, waiting = turns.current(game), game.order[game.position :]
    rest = market.by_share_price(game, [each for each in game.corporations if each in waiting])
    turns.reorder(game, [*turns.earlier(game), *rest], rest[0])
    if rest[0] is not seller:
        stock_turn.TRADES[game] = ()


def _move_prices(game: State) -> None:
    for corporation in market.by_share_price(game, filter(game.floated.__contains__, game.corporations)):
        in_market = certificates.held(game, POOL, corporation)
        if not in_market and not certificates.in_ipo(game, corporation):
            market.move(game, corporation, "up")
        elif in_market and corporation in game.last_run:
            market.move(game, corporation, "down")
