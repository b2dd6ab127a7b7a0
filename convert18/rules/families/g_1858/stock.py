"""The stock turn: railways are auctioned in it, and a president may convert a corporation to ten shares."""

from collections.abc import Iterable, Iterator, Sequence

from convert18.kit import (
    Bid,
    BuyCompany,
    Company,
    Convert,
    Corporation,
    Entity,
    Minor,
    Offers,
    Operator,
    Pass,
    Round,
    Rulebook,
    StandingBid,
    State,
    certificates,
    chance,
    closing,
    depot,
    events,
    money,
    operators,
    override,
    schedule,
    stock_turn,
    turns,
)
from convert18.mechanics import auctions, conversion, reopening
from convert18.rules.families.g_1858 import exchanges, railways

_SMALL, _LARGE = "5-share", "10-share"
_QUICK_STARTS = {"quick_start_a": "QUICK_START_PACKETS_A", "quick_start_b": "QUICK_START_PACKETS_B"}


def add_to(book: Rulebook) -> None:
    book.use_steps(BuySellParShares=StockTurn)
    book.adjust(operators.can_start, lambda game, corporation, founder, usual: usual and _may_start_for_cash(game))
    book.replace(stock_turn.may_keep_excess, lambda game, player: True)
    book.on_event("corporations_convert", _convert_all)
    reopening.closed_corporations_reopen(book)
    book.before(closing.close, _scrap_trains)
    book.after(closing.close, reopening.reopen_in_stock_round)
    book.after(reopening.reopen, _reopen_at_size_of_phase)
    for option, table in _QUICK_STARTS.items():
        if book.has_option(option):
            _quick_start(book, table)


def _quick_start(book: Rulebook, table: str) -> None:
    """The first railways are dealt in packets, in place of the first stock round."""

    def deal(game: State) -> None:
        packets = chance.shuffled(game, game.rules.constants[table][str(book.players)])
        for player, packet in zip(game.players, packets, strict=True):
            money.pay(game, player, packet["cost"])
            game.note("{} pays {:$} for {}", player, packet["cost"], ", ".join(packet["companies"]))
            for name in packet["companies"]:
                railways.give_to_player(game, game.rules.companies[name], player)
        schedule.begin_round(game, "operating", 1)

    book.set_round("initial", Round(()))
    book.replace(schedule.first_round, deal)


def _may_start_for_cash(game: State) -> bool:
    return "public_companies" in game.phase.status


def _convert(game: State, corporation: Corporation) -> None:
    conversion.grow(game, corporation, 10)
    operators.amend(game, corporation, type=_LARGE, float_percent=game.charter[corporation].president_percent)


def _convert_all(game: State) -> None:
    for corporation in game.corporations:
        if game.charter[corporation].type == _SMALL:
            _convert(game, corporation)


def _scrap_trains(game: State, operator: Operator) -> None:
    for train in game.trains[operator]:
        depot.remove(game, train)


def _reopen_at_size_of_phase(game: State, corporation: Corporation) -> None:
    if _may_start_for_cash(game):
        _convert(game, corporation)


class StockTurn(auctions.StockTurnWithBids):
    """To convert is free, and does not count as acting. To exchange a railway for a share is no purchase."""

    @override
    def candidates(self, game: State) -> Iterable[Entity]:
        player = self.actor(game)
        return (player, *self.convertible(game, player)) if player else ()

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if isinstance(entity, Corporation):
            return (Convert, Pass) if entity in self.convertible(game, turns.current(game)) else ()
        return super().offers(game, entity)

    @override
    def open_kinds(self, game: State, player: Entity) -> Offers:
        yield from super().open_kinds(game, player)
        if not self.has_bought(game) and (self.convertible(game, player) or exchanges.seems_possible(game, player)):
            yield Pass

    @override
    def has_bought(self, game: State) -> bool:
        own_trades = (trade for trade in stock_turn.TRADES[game] if not isinstance(trade.entity, Minor))
        return any(isinstance(trade, self.purchases) for trade in own_trades)

    def list_pass(self, game: State, entity: Entity) -> list[Pass]:
        """A corporation's pass is only another way to write its president's."""
        return [] if isinstance(entity, Corporation) else [Pass(entity)]

    def convertible(self, game: State, player: Entity) -> list[Corporation]:
        if auctions.ON_THE_BLOCK[game] or self.has_bought(game):
            return []
        return [each for each in game.corporations if game.owner[each] is player and game.charter[each].type == _SMALL]

    def on_convert(self, game: State, action: Convert) -> None:
        assert isinstance(action.entity, Corporation)
        _convert(game, action.entity)

    @override
    def companies_on_offer(self, game: State, buyer: Entity) -> Iterator[BuyCompany]:
        return iter(())

    @override
    def auctionable(self, game: State, player: Entity) -> Sequence[Entity]:
        return railways.for_auction(game)

    @override
    def can_bid_any(self, game: State, player: Entity) -> bool:
        """The turn waits even for a player whom the certificate limit keeps from bidding."""
        return any(self.min_bid(game, lot) <= game.cash[player] for lot in railways.for_auction(game))

    @override
    def max_bid(self, game: State, bidder: Entity, lot: Entity) -> int:
        has_room = certificates.certificate_count(game, bidder) < certificates.certificate_limit(game, bidder)
        return game.cash[bidder] if has_room else 0

    @override
    def place_bid(self, game: State, bid: Bid) -> None:
        super().place_bid(game, bid)
        turns.withdraw_pass(game, bid.entity)

    @override
    def award(self, game: State, lot: Entity, winner: StandingBid | None) -> None:
        assert winner and isinstance(lot, Company)
        money.pay(game, winner.bidder, winner.price)
        game.tell(events.AuctionWon(*winner))
        railways.give_to_player(game, lot, winner.bidder)
        turns.advance(game)
        turns.begin_turn(game)
