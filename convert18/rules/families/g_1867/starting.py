"""The stock round: minors are started by auction, and majors at a par price."""

from collections.abc import Iterable, Iterator, Sequence

from convert18.kit import (
    Bid,
    Cell,
    Corporation,
    Entity,
    Hex,
    HomeTokenStep,
    Leg,
    Operator,
    Par,
    Rulebook,
    StandingBid,
    State,
    StockRound,
    Stop,
    operators,
    override,
    reach,
    refuse_if,
    rule,
    stations,
    turns,
)
from convert18.mechanics import minors, places
from convert18.mechanics.auctions import StockTurnWithBids
from convert18.mechanics.dividends import is_minor

_OPENING_BID = 100


def stock_rules(book: Rulebook) -> None:
    book.use_rounds(Stock=StockRound)
    book.use_steps(HomeToken=HomeTokenStep, BuySellParShares=StartingStep)
    book.replace(operators.par_cells, _par_cells)


def _par_cells(game: State, corporation: Corporation) -> list[Cell]:
    return game.rules.market.of_type("par", "par_1" if is_minor(game, corporation) else "par_2")


def par_at_most(game: State, corporation: Corporation, price: int) -> Cell:
    return next(cell for cell in operators.par_cells(game, corporation) if cell.price <= price)


def vacant_hexes(game: State, operator: Operator) -> list[Hex]:
    """Those with a city that has no station yet, and room for this operator's."""
    cities = (city for city, slots in game.slots.items() if not any(slots))
    return places.hexes_with_room(game, operator, cities)


def unconnected(game: State, hexes: Iterable[Hex]) -> list[Hex]:
    """The hexes from whose cities no track leads to a stop."""

    def leads_to_stop(leg: Leg, used: int) -> bool:
        onward = (each for each in reach.legs_after(game, leg, None) if not each.mask & used)
        return isinstance(leg.node, Stop) or any(leads_to_stop(each, used | each.mask) for each in onward)

    return [
        hex
        for hex in hexes
        if not any(leads_to_stop(leg, leg.mask) for city in game.laid[hex].cities for leg in city.legs)
    ]


def _has_home(game: State, corporation: Corporation) -> bool:
    return bool(game.charter[corporation].homes or stations.home_choices(game, corporation))


@rule
def auctionable_minors(game: State) -> Sequence[Corporation]:
    """The minors that a player may put up for auction."""
    unstarted = minors.unstarted(game)
    return unstarted if unstarted and _has_home(game, unstarted[0]) else ()


class StartingStep(StockTurnWithBids):
    @override
    def can_bid_any(self, game: State, player: Entity) -> bool:
        # The site waits for the player even if no city is left for a home.
        return game.cash[player] >= _OPENING_BID and any(
            self.max_bid(game, player, minor) for minor in minors.unstarted(game)[:1]
        )

    @override
    def auctionable(self, game: State, player: Entity) -> Sequence[Entity]:
        return auctionable_minors(game)

    @override
    def opening_bid(self, game: State, lot: Entity) -> int:
        return _OPENING_BID

    @override
    def open_with(self, game: State, bid: Bid) -> None:
        assert bid.corporation
        stations.place_home_token(game, bid.corporation)
        super().open_with(game, bid)

    @override
    def award(self, game: State, lot: Entity, winner: StandingBid | None) -> None:
        assert winner
        minors.start_with_bid(game, self, winner, bank_lends=True)
        turns.give_turn_to(game, winner.bidder)
        self.finish(game)

    @override
    def startable(self, game: State, player: Entity) -> Iterator[Corporation]:
        for corporation in game.corporations:
            if corporation not in game.started and not is_minor(game, corporation):
                if operators.can_start(game, corporation, player):
                    if not self.purchase_objection(game, player, self.founding_bundle(game, corporation)):
                        yield corporation

    @override
    def list_par(self, game: State, player: Entity) -> Iterator[Par]:
        major = next(self.startable(game, player), None)
        if major and _has_home(game, major):
            yield from super().list_par(game, player)

    @override
    def on_par(self, game: State, action: Par) -> None:
        refuse_if(minors.par_objection(game, action.corporation, _has_home(game, action.corporation)))
        super().on_par(game, action)
