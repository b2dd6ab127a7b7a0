"""The stock round: a minor starts by auction, and a major from one or two minors or, later, at a par price."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from convert18.errors import IllegalAction
from convert18.kit import (
    Action,
    Bundle,
    BuyCompany,
    BuyShares,
    Choose,
    Corporation,
    Entity,
    Offers,
    Operator,
    Par,
    Pass,
    PlaceToken,
    Rulebook,
    StandingBid,
    State,
    Stop,
    Token,
    TurnVar,
    certificates,
    closing,
    market,
    override,
    refuse_if,
    snapshot,
    stations,
    stock_turn,
    tokens,
    trading,
    turns,
)
from convert18.mechanics import merging, minors, places
from convert18.mechanics.auctions import ON_THE_BLOCK, StockTurnWithBids
from convert18.mechanics.dividends import is_minor

_MIN_BID = "GSystem18::Step::BuySellParBidMerge::MIN_BID"

_FORMED = TurnVar[Corporation | None](None)
_MERGING = TurnVar[tuple[Corporation, ...]](())  # The minors, until the major has chosen between their cities.
_THEIR_CITIES = TurnVar[tuple[Stop, ...]](())


def rules(book: Rulebook) -> None:
    book.use_steps(BuySellParBidMerge=FoundingStep)
    book.replace(stations.home_choices, places.hexes_with_room)
    book.forbid(PlaceToken, _elsewhere_than_the_minors)
    book.after(tokens.after_placing, _finish_merger)
    book.adjust(snapshot.move_words, _formation_words)


def _own_minors(game: State, player: Entity) -> list[Corporation]:
    return [each for each in game.corporations if game.owner[each] is player and is_minor(game, each)]


def _formations(game: State, player: Entity) -> dict[str, tuple[Corporation, Sequence[Corporation]]]:
    """Each major that a player could form, with its minors, under the name that game files give the choice."""
    own = _own_minors(game, player)
    pairs = [pair for pair in combinations(own, 2) if pair[1] in merging.connected_operators(game, pair[0])]
    return {
        f"{major.id}:{'+'.join(minor.id for minor in group)}": (major, group)
        for major in game.corporations
        if game.charter[major].type == "major" and major not in game.started
        for group in (*combinations(own, 1), *pairs)
    }


def _formation_words(game: State, action: Action, usual: tuple[str, ...]) -> tuple[str, ...]:
    if not isinstance(action, Choose):
        return usual
    major, _, group = str(action.choice).partition(":")
    return "form a major", major, f"from {group.replace('+', ' and ')}"


class FoundingStep(StockTurnWithBids):
    purchases = (BuyShares, Par, BuyCompany, Choose)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        """The site lets even a player who is over a limit pass. It waits for any minor's owner, major or no major."""
        usual = tuple(super().offers(game, entity))
        if ON_THE_BLOCK[game] or entity is not self.actor(game):
            return usual
        if "can_merge" in game.phase.status and not self.has_bought(game) and _own_minors(game, entity):
            usual += (Choose,)
        return tuple(dict.fromkeys((*usual, Pass))) if usual else ()

    @override
    def auctionable(self, game: State, player: Entity) -> Sequence[Entity]:
        return minors.unstarted(game)

    @override
    def opening_bid(self, game: State, lot: Entity) -> int:
        return int(game.rules.constants[_MIN_BID])

    @override
    def award(self, game: State, lot: Entity, winner: StandingBid | None) -> None:
        assert winner
        minors.start_with_bid(game, self, winner)
        turns.give_turn_to(game, winner.bidder)
        self.finish(game)

    @override
    def startable(self, game: State, player: Entity) -> Iterator[Corporation]:
        if "can_start_major" in game.phase.status:
            yield from (each for each in super().startable(game, player) if not is_minor(game, each))

    @override
    def list_par(self, game: State, player: Entity) -> Iterator[Par]:
        major = next(self.startable(game, player), None)
        return super().list_par(game, player) if major and places.hexes_with_room(game, major) else iter(())

    @override
    def on_par(self, game: State, action: Par) -> None:
        refuse_if(
            minors.par_objection(game, action.corporation, bool(places.hexes_with_room(game, action.corporation)))
        )
        super().on_par(game, action)

    def list_choose(self, game: State, player: Entity) -> list[Choose]:
        return [Choose(player, name) for name in _formations(game, player)]

    def on_choose(self, game: State, action: Choose) -> None:
        formation = _formations(game, action.entity).get(str(action.choice))
        if formation is None:
            raise IllegalAction(f"{action.choice!r} is not a new major with one of your minors, or two connected ones")
        _form(game, action.entity, *formation)
        stock_turn.TRADES[game] += (action,)

    @override
    def buyable_corporations(self, game: State) -> Sequence[Corporation]:
        return [major] if (major := _FORMED[game]) else super().buyable_corporations(game)

    @override
    def may_buy_again(self, game: State, bundle: Bundle) -> bool:
        """The founder may add one share of a major that has just formed."""
        is_first = not any(isinstance(trade, BuyShares) for trade in stock_turn.TRADES[game])
        return is_first and bundle.corporation is _FORMED[game] and len(bundle.certs) == 1


def _form(game: State, founder: Entity, major: Corporation, group: Sequence[Corporation]) -> None:
    """The major's price is the sum of its minors', and it has one station for each of their hexes."""
    _FORMED[game] = major
    market.set_par(game, major, game.rules.market.at_most(sum(game.price[minor].price for minor in group)))
    trading.buy(game, founder, Bundle.of(major, certificates.in_ipo(game, major)[0]), 0)
    for minor in group:
        closing.announce_merger(game, major, minor)
    cities = tuple(dict.fromkeys(city for minor in group for city in stations.cities_of(game, minor)))
    if len(cities) > 1 and cities[0].hex is cities[1].hex:
        _MERGING[game], _THEIR_CITIES[game] = tuple(group), cities
        for minor in group:
            stations.lift(game, game.tokens[minor][0])
        stations.ask_for_city(game, major, game.tokens[major][0], [cities[0].hex])
        return
    for minor in group[: len(cities)]:
        merging.hand_over_stations(game, minor, major)
    _absorb(game, major, group)


def _elsewhere_than_the_minors(game: State, action: PlaceToken) -> str | None:
    is_astray = _MERGING[game] and action.city not in _THEIR_CITIES[game]
    return "the station goes in a city where one of the minors had its own" if is_astray else None


def _finish_merger(game: State, operator: Operator, token: Token, city: Stop) -> None:
    group, _MERGING[game] = _MERGING[game], ()
    _absorb(game, operator, group)


def _absorb(game: State, major: Operator, group: Sequence[Corporation]) -> None:
    for minor in group:
        merging.hand_over_assets(game, minor, major)
        merging.retire(game, minor)
