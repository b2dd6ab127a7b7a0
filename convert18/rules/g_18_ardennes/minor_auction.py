"""The opening auction of the minors, each of which lays its home tile at once."""

from collections.abc import Iterator, Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    Bid,
    Bundle,
    Cell,
    Company,
    Corporation,
    Entity,
    LayTile,
    Offers,
    Operator,
    Par,
    Pass,
    RoundVar,
    Rulebook,
    StandingBid,
    State,
    TrackStep,
    certificates,
    company_sales,
    events,
    market,
    money,
    operators,
    override,
    standard,
    stations,
    trading,
    turns,
)
from convert18.mechanics.auctions import ON_THE_BLOCK, OpenAuction
from convert18.mechanics.dividends import is_minor
from convert18.rules.g_18_ardennes import concessions, sites, stock

_WITHOUT_TRACK = RoundVar[Corporation | None](None)


def minors_are_auctioned(book: Rulebook) -> None:
    book.use_steps(HomeHexTile=HomeTileStep, MinorAuction=MinorAuctionStep)
    book.replace(stations.place_home_token, _place_home_token)


def _place_home_token(game: State, operator: Operator) -> None:
    """A public company's first stations are those of its minor."""
    if is_minor(game, operator):
        standard(stations.place_home_token)(game, operator)


def _least_bid(game: State) -> int:
    return int(game.rules.constants["G18Ardennes::Step::MinorAuction::MIN_PRICE"])


def _is_clearance(game: State) -> bool:
    """Once nobody can open an auction, the richest player takes a lot for all their cash."""
    return all(game.cash[player] < _least_bid(game) for player in game.players)


def _par_for(game: State, price: int) -> Cell:
    paid = max(price, _least_bid(game))
    return next(cell for cell in game.rules.market.of_type("par_1") if 2 * cell.price <= paid)


def _unsold(game: State) -> list[Entity]:
    lots = (
        *(company for company in game.companies if not concessions.is_concession(game, company)),
        *(corporation for corporation in game.corporations if is_minor(game, corporation)),
    )
    return [lot for lot in lots if game.owner[lot] is None]


class MinorAuctionStep(OpenAuction):
    """Each player in turn must put a lot up."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is not self.actor(game) or not _unsold(game):
            return ()
        if ON_THE_BLOCK[game]:
            return (Bid, Pass)
        return (Par, Bid) if _is_clearance(game) else (Bid,)

    @override
    def auctionable(self, game: State, player: Entity) -> Sequence[Entity]:
        return [lot for lot in _unsold(game) if isinstance(lot, Company) or not _is_clearance(game)]

    @override
    def opening_bid(self, game: State, lot: Entity) -> int:
        return game.cash[turns.current(game)] if _is_clearance(game) else _least_bid(game)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        self.drop_out(game, action.entity)

    def list_par(self, game: State, player: Entity) -> Iterator[Par]:
        return (Par(player, lot, _par_for(game, 0)) for lot in _unsold(game) if isinstance(lot, Corporation))

    def on_par(self, game: State, action: Par) -> None:
        player, minor = action.entity, action.corporation
        if minor not in _unsold(game):
            raise IllegalAction(f"{minor} is not for sale")
        if action.share_price is not _par_for(game, 0) and not game.trusting:
            raise IllegalAction(f"{minor} starts at {money.as_text(game, _par_for(game, 0).price)}")
        self.award(game, minor, StandingBid(player, minor, game.cash[player]))

    @override
    def award(self, game: State, lot: Entity, winner: StandingBid | None) -> None:
        assert winner
        if isinstance(lot, Company):
            company_sales.sell_to_player(game, lot, winner.bidder, winner.price)
        else:
            assert isinstance(lot, Corporation)
            _start(game, lot, winner.bidder, winner.price)
        stock.LAST_TO_ACT[game] = winner.bidder
        queue = (*turns.later(game), *turns.earlier(game), turns.current(game))
        able = (player for player in queue if game.cash[player] >= _least_bid(game))
        turns.give_turn_to(game, next(able, None) or max(queue, key=game.cash.__getitem__))


def _start(game: State, minor: Corporation, buyer: Entity, price: int) -> None:
    cell = _par_for(game, price)
    game.tell(events.AuctionWon(buyer, minor, price))
    money.pay(game, buyer, price)
    market.set_par(game, minor, cell)
    trading.buy(game, buyer, Bundle.of(minor, *certificates.in_ipo(game, minor)), 0)
    money.pay(game, BANK, 2 * cell.price, minor)
    game.note("{} gets {:$} from the bank", minor, 2 * cell.price)
    operators.after_par(game, minor)
    if stations.cities_of(game, minor)[0].laid.tile.color == "white":
        _WITHOUT_TRACK[game] = minor


class HomeTileStep(TrackStep):
    """A minor whose home has no track lays a tile there, and takes a mine that lies on it."""

    task = "lay its home tile"

    @override
    def is_active(self, game: State) -> bool:
        return _WITHOUT_TRACK[game] is not None

    @override
    def actor(self, game: State) -> Entity | None:
        return _WITHOUT_TRACK[game]

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (LayTile,) if entity is self.actor(game) else ()

    @override
    def on_lay_tile(self, game: State, action: LayTile) -> None:
        self.lay(game, action, action.entity)
        _WITHOUT_TRACK[game] = None
        if sites.WAITING[game, action.hex]:
            sites.WAITING[game, action.hex] -= 1
            sites.claim(game, action.entity, action.hex)
