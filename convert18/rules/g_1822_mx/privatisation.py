"""The national's end: it runs once more, its shares are paid off, and its stations are auctioned to the majors."""

from typing import NamedTuple

from convert18.errors import IllegalAction
from convert18.kit import (
    Action,
    Bid,
    Bundle,
    BuyTrain,
    Corporation,
    Entity,
    Merge,
    Offers,
    Pass,
    Player,
    RemoveToken,
    Rulebook,
    State,
    Step,
    Stop,
    TurnVar,
    certificates,
    closing,
    events,
    faults,
    money,
    override,
    routes,
    seats,
    stations,
    trading,
    turns,
)
from convert18.mechanics import shut_out
from convert18.rules.families.g_1822 import exchange_tokens
from convert18.rules.g_1822_mx.national import FOR_SALE, is_national, railway, shareholders

_BID_STEP = 10


class Auction(NamedTuple):
    """Of the national's station in a city. The first of the bidders is to speak, and the last has bid `price`."""

    city: Stop
    bidders: tuple[Player, ...]
    price: int = 0

    @property
    def is_won(self) -> bool:
        return len(self.bidders) == 1 and self.price > 0


AUCTION = TurnVar[Auction | None](None)  # The one that is under way.
STATIONS_SOLD = TurnVar(0)  # Each moves the first choice on by one player.
CHOICES_DECLINED = TurnVar(0)  # Since the last sale.


def privatisation_rules(book: Rulebook) -> None:
    book.on_event("close_ndem", _announce)
    book.use_steps(CashOutNdem=CashOutStep, AuctionNdemTokens=StationAuctionStep)
    book.adjust(seats.decider_for, _the_speaker_decides)
    book.adjust(seats.counterparty, lambda game, action, party: None if AUCTION[game] else party)
    book.replace(faults.overtaxes_site, _pays_the_national)


def _pays_the_national(game: State, action: Action) -> bool:
    """The site cannot close it while it has money."""
    return isinstance(action, BuyTrain) and game.train_owner.get(action.train) is railway(game)


def _announce(game: State) -> None:
    """The national operates next."""
    FOR_SALE[game] = True
    if game.round.kind == "operating":
        current, rest = turns.current(game), sorted(turns.later(game), key=lambda each: not is_national(each))
        turns.reorder(game, (*turns.earlier(game), current, *rest), current)


def _is_being_sold(game: State, entity: Entity) -> bool:
    return FOR_SALE[game] and is_national(entity) and entity is turns.current(game)


class CashOutStep(Step):
    """The bank buys all of the national's shares at their price."""

    task = "pay off its shareholders"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Pass,) if _is_being_sold(game, entity) and shareholders(game) else ()

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        for player in shareholders(game):
            trading.sell(game, Bundle.of(player, *certificates.held(game, player, railway(game))))
        self.finish(game)


def _speaker(game: State) -> Player:
    if auction := AUCTION[game]:
        return auction.bidders[0]
    return game.players[(STATIONS_SOLD[game] + CHOICES_DECLINED[game]) % len(game.players)]


def _the_speaker_decides(game: State, entity: Entity, usual: Player) -> Player:
    is_auction = is_national(entity) and isinstance(turns.waiting_step(game), StationAuctionStep)
    return _speaker(game) if is_auction else usual


def _all_have_declined(game: State) -> bool:
    return CHOICES_DECLINED[game] == len(game.players)


def _least_bid(game: State, auction: Auction) -> int:
    """At first, what the city pays a train."""
    if auction.price:
        return auction.price + _BID_STEP
    return max(routes.stop_revenue(game, auction.city, game.upcoming[0].front), _BID_STEP)


def _buyers(game: State, price: int) -> list[Corporation]:
    """The speaker's majors that have an exchange token and the cash."""
    own = (each for each in game.corporations if game.owner[each] is _speaker(game))
    return [major for major in own if exchange_tokens.LEFT[game, major] and game.cash[major] >= price]


def _can_bid(game: State, auction: Auction) -> bool:
    """It takes a buyer with no station on that hex, though the winner may then name any."""
    buyers = _buyers(game, _least_bid(game, auction))
    return any(all(city.hex is not auction.city.hex for city in stations.cities_of(game, each)) for each in buyers)


def _station_in(game: State, city: Stop) -> stations.Token:
    return next(token for token in game.slots[city] if token and is_national(token.owner))


class StationAuctionStep(Step):
    """Players take turns to put a station up. When none will, the national closes, and the rest stay as obstacles."""

    task = "auction its stations"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if not _is_being_sold(game, entity):
            return ()
        auction = AUCTION[game]
        if auction is None:
            return (Pass,) if _all_have_declined(game) else (RemoveToken, Pass)
        return (Merge,) if auction.is_won else (Bid, Pass) if auction.price else (Bid,)

    def list_remove_token(self, game: State, national: Corporation) -> list[RemoveToken]:
        cities = (city for city in stations.cities_of(game, national) if _can_bid(game, Auction(city, ())))
        return [RemoveToken(national, city, game.slots[city].index(_station_in(game, city))) for city in cities]

    def on_remove_token(self, game: State, action: RemoveToken) -> None:
        city, player, national = action.city, _speaker(game), railway(game)
        if city not in stations.cities_of(game, national) or (
            not game.trusting and action.slot != game.slots[city].index(_station_in(game, city))
        ):
            raise IllegalAction(f"that is not a station of {national}")
        if not game.trusting and not _can_bid(game, Auction(city, ())):
            raise IllegalAction(f"{player} has no major that could buy the station on {city.hex.id}")
        AUCTION[game] = Auction(city, turns.clockwise_from(game, player))
        game.note("{} puts the station of {} on {} up for auction", player, national, city.hex)

    def list_bid(self, game: State, national: Corporation) -> list[Bid]:
        auction = AUCTION[game]
        if auction is None or not _can_bid(game, auction):
            return []
        least = _least_bid(game, auction)
        most = max(game.cash[major] for major in _buyers(game, least)) // _BID_STEP * _BID_STEP
        return [Bid(national, least, corporation=national, max_price=most, price_step=_BID_STEP)]

    def on_bid(self, game: State, bid: Bid) -> None:
        auction, player = AUCTION[game], _speaker(game)
        assert auction
        least = _least_bid(game, auction)
        if bid.price < least or bid.price % _BID_STEP:
            raise IllegalAction(f"bids start at {money.as_text(game, least)}, and go up in steps of {_BID_STEP}")
        if not _buyers(game, bid.price) or not (game.trusting or _can_bid(game, auction)):
            raise IllegalAction(f"{player} has no major that could buy the station for that")
        game.note("{} bids {:$} for the station on {}", player, bid.price, auction.city.hex)
        AUCTION[game] = Auction(auction.city, (*auction.bidders[1:], player), bid.price)

    def list_merge(self, game: State, national: Corporation) -> list[Merge]:
        auction = AUCTION[game]
        return [Merge(national, major) for major in _buyers(game, auction.price)] if auction else []

    def on_merge(self, game: State, action: Merge) -> None:
        auction, major = AUCTION[game], action.corporation
        assert auction
        if major is None or major not in _buyers(game, auction.price):
            raise IllegalAction(f"the buyer must be a major of {_speaker(game)} with an exchange token and the cash")
        money.pay(game, major, auction.price)
        game.tell(events.StationBought(major, auction.price))
        exchange_tokens.LEFT[game, major] -= 1
        stations.lift(game, _station_in(game, auction.city))
        stations.place(game, stations.add_token(game, major), auction.city)
        shut_out.look_again(game)
        AUCTION[game], CHOICES_DECLINED[game] = None, 0
        STATIONS_SOLD[game] += 1

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        if auction := AUCTION[game]:
            game.tell(events.Declined(_speaker(game), "bid for the station"))
            AUCTION[game] = auction._replace(bidders=auction.bidders[1:])
        elif not _all_have_declined(game):
            game.tell(events.Declined(_speaker(game), "put a station up for auction"))
            CHOICES_DECLINED[game] += 1
        else:
            self.finish(game)
            _close(game, railway(game))


def _close(game: State, national: Corporation) -> None:
    if game.cash[national]:
        faults.SITE_FAULT[game] = f"it cannot close {national}, which has had money for a train"
    game.tell(events.OperatorClosed(national, game.cash[national]))
    money.surrender_cash(game, national)
    game.unbuyable |= set(game.trains[national])
    closing.withdraw(game, national)
    game.closed |= {national}
