"""The stock round: all shares start in the market, and the right to start a corporation is auctioned."""

from collections.abc import Iterable, Iterator, Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    POOL,
    Bid,
    Bundle,
    BuyShares,
    Cell,
    Corporation,
    Direction,
    Entity,
    GameTable,
    GameVar,
    Offers,
    Par,
    Pass,
    StandingBid,
    State,
    TurnVar,
    certificates,
    chance,
    events,
    money,
    override,
    phases,
    trading,
    turns,
)
from convert18.mechanics.auctions import ON_THE_BLOCK, OPENER, StockTurnWithBids

_STARTING_PHASES = ("2",) * 5 + ("3",) * 4 + ("6",) * 3
_FOUNDERS_LIMIT = 50

SL_HAS_FORMED = GameVar(False)
_STARTS_IN = GameTable[Entity, str]("")
_WON = TurnVar[Corporation | None](None)  # Its winner sets the price, and may then go on buying.


def deal_corporations(game: State) -> None:
    for corporation, phase in zip(chance.shuffled(game, game.corporations), _STARTING_PHASES, strict=True):
        _STARTS_IN[game, corporation] = phase
        certificates.hand_over(game, certificates.held(game, corporation, corporation), corporation, POOL)
        game.note("{} can be started from phase {}", corporation, phase)


def price_drop(game: State, bundle: Bundle, by_president: bool) -> tuple[Direction, int]:
    return "left", 0 if SL_HAS_FORMED[game] else (certificates.share_count(game, bundle) + 1) // 2


def presidency_is_not_for_sale(game: State, buyer: Entity, bundle: Bundle) -> str | None:
    if bundle.presidents_cert and bundle.corporation in game.started and not game.trusting:
        return "the president's certificate is not for sale"
    return None


class StockTurn(StockTurnWithBids):
    """Like the site's engine, it lets an auction's winner start any corporation and then buy into any."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if (won := _WON[game]) and entity is self.actor(game):
            return (BuyShares, Pass) if won in game.started else (Par,)
        return super().offers(game, entity)

    @override
    def open_kinds(self, game: State, player: Entity) -> Offers:
        yield from super().open_kinds(game, player)
        if not self.has_bought(game) and self._seems_to_have_a_purchase(game, player):
            yield Pass

    def _seems_to_have_a_purchase(self, game: State, player: Entity) -> bool:
        """The site counts the shares of unstarted corporations as for sale when it decides whether to wait."""
        return any(
            not self.purchase_objection(game, player, Bundle.of(POOL, certificates.held(game, POOL, each)[-1]))
            for each in game.corporations
            if each not in game.started
        )

    @override
    def auctionable(self, game: State, player: Entity) -> Sequence[Entity]:
        unstarted = super().auctionable(game, player)
        return [each for each in unstarted if phases.has_reached(game, _STARTS_IN[game, each])]

    @override
    def can_bid_any(self, game: State, player: Entity) -> bool:
        return self._spare_cash(game, player) >= 0 and bool(self.auctionable(game, player))

    def _spare_cash(self, game: State, player: Entity) -> int:
        """What is left after the cheapest presidency."""
        return game.cash[player] - 2 * game.rules.market.par_cells[-1].price

    @override
    def opening_bid(self, game: State, lot: Entity) -> int:
        return 0

    def _has_room_for(self, game: State, player: Entity, lot: Entity) -> bool:
        assert isinstance(lot, Corporation)
        return not trading.gain_objection(game, player, self.founding_bundle(game, lot), False)

    @override
    def max_bid(self, game: State, bidder: Entity, lot: Entity) -> int:
        return self._spare_cash(game, bidder) if self._has_room_for(game, bidder, lot) else 0

    @override
    def list_bid(self, game: State, bidder: Entity) -> Iterator[Bid]:
        """A player at the certificate limit may open an auction at nothing, so long as someone else then wins it."""
        for bid in super().list_bid(game, bidder):
            rivals = (self.max_bid(game, other, bid.lot) for other in game.order)
            if self._has_room_for(game, bidder, bid.lot) or max(rivals) >= game.settings.min_bid_increment:
                yield bid

    def list_pass(self, game: State, player: Entity) -> Iterable[Pass]:
        return self.workable(game, [Pass(player)]) if ON_THE_BLOCK[game] else [Pass(player)]

    @override
    def award(self, game: State, lot: Entity, winner: StandingBid | None) -> None:
        assert winner and isinstance(lot, Corporation)
        if not self._has_room_for(game, winner.bidder, lot):
            raise IllegalAction(f"{winner.bidder} would win {lot}, but is at the certificate limit")
        game.tell(events.AuctionWon(winner.bidder, lot, winner.price))
        money.pay(game, winner.bidder, winner.price)
        _WON[game] = lot
        turns.give_turn_to(game, winner.bidder)

    @override
    def founding_bundle(self, game: State, corporation: Corporation, cell: Cell | None = None) -> Bundle:
        bundle = Bundle.of(POOL, certificates.held(game, POOL, corporation)[0])
        return bundle._replace(share_price=cell.price if cell else None)

    @override
    def startable(self, game: State, player: Entity) -> Iterator[Corporation]:
        return (each for each in game.corporations if _WON[game] and each not in game.started)

    @override
    def on_par(self, game: State, action: Par) -> None:
        _WON[game] = action.corporation
        super().on_par(game, action)
        self._finish_unless_more_to_buy(game, action.entity, action.corporation)

    @override
    def buyable_corporations(self, game: State) -> Sequence[Corporation]:
        return game.corporations if _WON[game] else super().buyable_corporations(game)

    @override
    def may_buy_again(self, game: State, bundle: Bundle) -> bool:
        stake = certificates.percent_held(game, turns.current(game), bundle.corporation)
        return _WON[game] is not None and len(bundle.certs) == 1 and stake < _FOUNDERS_LIMIT

    @override
    def on_buy_shares(self, game: State, action: BuyShares) -> None:
        super().on_buy_shares(game, action)
        self._finish_unless_more_to_buy(game, action.entity, action.shares.corporation)

    def _finish_unless_more_to_buy(self, game: State, player: Entity, corporation: Corporation) -> None:
        stake = certificates.percent_held(game, player, corporation)
        if stake >= _FOUNDERS_LIMIT or game.cash[player] < game.price[corporation].price:
            self.finish(game)

    @override
    def finish(self, game: State) -> None:
        """Play goes on from the player who opened the auction."""
        if _WON[game]:
            _WON[game] = None
            turns.give_turn_to(game, OPENER[game])
        super().finish(game)
