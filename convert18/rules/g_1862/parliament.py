"""The parliament round, in which charters are auctioned. Two open the game, and one comes before each stock round."""

from collections.abc import Iterator, Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    IPO,
    Bid,
    Bundle,
    BuyShares,
    Corporation,
    Entity,
    Offers,
    Par,
    Pass,
    Round,
    RoundVar,
    Rulebook,
    StandingBid,
    State,
    StockRound,
    TurnVar,
    certificates,
    companies,
    events,
    money,
    operators,
    override,
    schedule,
    standard,
    turns,
)
from convert18.mechanics.auctions import ON_THE_BLOCK, StockTurnWithBids
from convert18.rules.g_1862 import charters

_WINNERS = RoundVar[frozenset[Entity]](frozenset())  # Each may still bid, but opens no more auctions.
_CHARTER = TurnVar[Corporation | None](None)  # The one that has just been won.


def add_to(book: Rulebook) -> None:
    book.set(must_bid_increment_multiple=True)
    for name in ("initial", "parliament"):
        book.set_round(name, ParliamentRound([CharterStep()]))
    book.replace(schedule.begin_usual_round, _begin_usual_round)
    book.replace(schedule.wrap_up, _wrap_up)


class ParliamentRound(StockRound):
    title = "Parliament round"


def _wrap_up(game: State) -> None:
    if not isinstance(game.round, ParliamentRound):
        standard(schedule.wrap_up)(game)


def _begin_usual_round(game: State, last: Round) -> None:
    if isinstance(last, ParliamentRound):
        schedule.begin_round(game, "parliament" if last.name == "initial" else "stock", 1)
    elif last.kind == "operating" and game.round_number == game.set_length:
        game.turn += 1
        if charters.LNER_DUE[game]:
            charters.form_lner(game)
        schedule.begin_round(game, "stock" if charters.LNER_FORMED[game] else "parliament", 1)
    else:
        standard(schedule.begin_usual_round)(game, last)


class CharterStep(StockTurnWithBids):
    """The winner of a charter starts the corporation at once, and may buy up to half of it."""

    task = "bid for a charter, or take up its shares"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is not self.actor(game):
            return ()
        if corporation := _CHARTER[game]:
            return (BuyShares, Pass) if corporation in game.started else (Par,)
        return (Bid, Pass) if ON_THE_BLOCK[game] or self.can_bid_any(game, entity) else ()

    @override
    def auctionable(self, game: State, player: Entity) -> Sequence[Entity]:
        if player in _WINNERS[game]:
            return ()
        return [each for each in self.startable(game, player) if not charters.start_objection(game, each)]

    @override
    def opening_bid(self, game: State, lot: Entity) -> int:
        return 0

    @override
    def max_bid(self, game: State, bidder: Entity, lot: Entity) -> int:
        """A bidder keeps enough for the president's certificate at the lowest par."""
        assert isinstance(lot, Corporation)
        return super().max_bid(game, bidder, lot) - certificates.price_of(game, self.founding_bundle(game, lot))

    @override
    def award(self, game: State, lot: Entity, winner: StandingBid | None) -> None:
        assert winner and isinstance(lot, Corporation)
        game.tell(events.AuctionWon(winner.bidder, lot, winner.price))
        money.pay(game, winner.bidder, winner.price)
        companies.give(game, game.rules.companies[lot.id], winner.bidder)
        game.note("{} is obliged to float {} by the end of the next stock round", winner.bidder, lot)
        operators.separate_ipo(game, lot)
        _WINNERS[game] |= {winner.bidder}
        _CHARTER[game] = lot
        turns.give_turn_to(game, winner.bidder)

    @override
    def list_par(self, game: State, player: Entity) -> Iterator[Par]:
        return (par for par in super().list_par(game, player) if par.corporation is _CHARTER[game])

    @override
    def on_par(self, game: State, action: Par) -> None:
        if action.corporation is not _CHARTER[game]:
            raise IllegalAction(f"the charter is that of {_CHARTER[game]}")
        super().on_par(game, action)
        self._finish_if_spent(game, action.entity, action.corporation)

    @override
    def buyable_corporations(self, game: State) -> Sequence[Corporation]:
        return game.corporations

    @override
    def may_buy_again(self, game: State, bundle: Bundle) -> bool:
        return bundle.corporation is _CHARTER[game] and bundle.holder is IPO and len(bundle.certs) == 1

    @override
    def on_buy_shares(self, game: State, action: BuyShares) -> None:
        super().on_buy_shares(game, action)
        self._finish_if_spent(game, action.entity, action.shares.corporation)

    def _finish_if_spent(self, game: State, player: Entity, corporation: Corporation) -> None:
        if corporation in game.floated or game.cash[player] < game.par[corporation].price:
            self.finish(game)

    @override
    def sale_objection(self, game: State, seller: Entity, bundle: Bundle) -> str | None:
        return "no shares are sold in a parliament round"
