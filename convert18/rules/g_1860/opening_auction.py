"""The opening: players bid for the right to choose one of four companies or the first two presidencies."""

from collections.abc import Iterator

from convert18.errors import IllegalAction
from convert18.kit import (
    Action,
    Bid,
    Bundle,
    Company,
    Corporation,
    Entity,
    Offers,
    Par,
    Pass,
    RoundVar,
    Rulebook,
    State,
    Step,
    abilities,
    certificates,
    company_sales,
    events,
    market,
    money,
    operators,
    override,
    schedule,
    snapshot,
    standard,
    trading,
    turns,
)
from convert18.rules.g_1860.stock import layer

_RAISE = 5

_BIDDERS = RoundVar[tuple[Entity, ...]](())  # Those who are still in, the next to speak first.
_HIGH_BID = RoundVar(0)


def add_to(book: Rulebook) -> None:
    book.use_steps(BuyCert=_ChoosingStep)
    book.replace(schedule.reorder_players, _reorder)
    book.adjust(snapshot.move_words, _bid_in_words)


def _reorder(game: State) -> None:
    """The richest has priority. If two are, it goes to the owner of the least in companies."""
    if game.round.name != "initial":
        standard(schedule.reorder_players)(game)
        return
    first, second, *_ = sorted(game.players, key=lambda player: -game.cash[player])
    if game.cash[first] == game.cash[second]:
        owners = (player for player in game.players if game.privates[player])
        first = min(owners, key=lambda player: sum(game.terms[each].value for each in game.privates[player]))
    game.players = turns.clockwise_from(game, first)
    game.tell(events.PriorityTaken(first))


def _bid_in_words(game: State, action: Action, usual: tuple[str, ...]) -> tuple[str, ...]:
    return ("bid for the next choice",) if isinstance(action, Bid) and _BIDDERS[game] else usual


def _lots(game: State) -> dict[Company | Corporation, int]:
    """What is left, with the least that it costs."""
    unsold = (each for each in game.companies if not game.owner[each] and abilities.has(game, each, "exchange"))
    unstarted = (each for each in game.corporations if each not in game.started and layer(game, each) == 1)
    return {
        **{company: game.terms[company].value for company in unsold},
        **{each: 2 * min(cell.price for cell in operators.par_cells(game, each)) for each in unstarted},
    }


class _ChoosingStep(Step):
    """The winner must choose. One who can afford nothing has the cheapest lot for all their cash."""

    task = "bid or choose"

    @override
    def begin_round(self, game: State) -> None:
        self.open_bidding(game)

    def open_bidding(self, game: State) -> None:
        _BIDDERS[game], _HIGH_BID[game] = turns.all_from_current(game), 0

    @override
    def actor(self, game: State) -> Entity | None:
        return _BIDDERS[game][0] if _BIDDERS[game] else super().actor(game)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is not self.actor(game) or not _lots(game):
            return ()
        if not _BIDDERS[game]:
            return (Bid, Par)
        return (Bid, Pass) if self.bids(game, entity) else (Pass,)

    def bids(self, game: State, player: Entity) -> range:
        return range(_HIGH_BID[game] + _RAISE, game.cash[player] - min(_lots(game).values()) + 1)

    def list_bid(self, game: State, player: Entity) -> Iterator[Bid]:
        if _BIDDERS[game]:
            yield Bid(player, self.bids(game, player)[0], max_price=self.bids(game, player)[-1])
            return
        lots = _lots(game)
        for lot, price in lots.items():
            if isinstance(lot, Company) and price <= max(game.cash[player], min(lots.values())):
                yield Bid(player, price, lot)

    def on_bid(self, game: State, bid: Bid) -> None:
        player = bid.entity
        if not _BIDDERS[game]:
            if bid.company is None or bid not in self.list_bid(game, player):
                raise IllegalAction(f"{player} is to choose a company that they can afford, at its value")
            company_sales.sell_to_player(game, bid.company, player, min(bid.price, game.cash[player]))
            self.next_lot(game)
            return
        if bid.price not in (bids := self.bids(game, player)):
            raise IllegalAction(f"a bid is from {money.as_text(game, bids[0])} to {money.as_text(game, bids[-1])}")
        game.note("{} bids {:$} for the next choice", player, bid.price)
        _BIDDERS[game], _HIGH_BID[game] = (*_BIDDERS[game][1:], player), bid.price
        self.settle(game)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        game.tell(events.Passed(action.entity))
        _BIDDERS[game] = _BIDDERS[game][1:]
        self.settle(game)

    def settle(self, game: State) -> None:
        """If nobody bids, the choice falls to the player who spoke first."""
        if not _BIDDERS[game]:
            game.note("{} has the next choice for nothing", turns.current(game))
        elif len(_BIDDERS[game]) == 1 and _HIGH_BID[game]:
            (winner,), _BIDDERS[game] = _BIDDERS[game], ()
            money.pay(game, winner, _HIGH_BID[game])
            game.note("{} pays {:$} for the next choice", winner, _HIGH_BID[game])
            turns.give_turn_to(game, winner)

    def list_par(self, game: State, player: Entity) -> Iterator[Par]:
        lots = _lots(game)
        means = max(game.cash[player], min(lots.values()))
        for lot in lots:
            if isinstance(lot, Corporation):
                yield from (
                    Par(player, lot, cell) for cell in operators.par_cells(game, lot) if 2 * cell.price <= means
                )

    def on_par(self, game: State, action: Par) -> None:
        player, corporation = action.entity, action.corporation
        if action not in self.list_par(game, player):
            raise IllegalAction(f"{player} cannot start {corporation} at that price")
        market.set_par(game, corporation, action.share_price)
        office = Bundle.of(corporation, certificates.in_ipo(game, corporation)[0])
        trading.buy(game, player, office, min(certificates.price_of(game, office), game.cash[player]))
        self.next_lot(game)

    def next_lot(self, game: State) -> None:
        turns.advance(game)
        self.open_bidding(game)
