"""Exchanging a minor for a share: to start a corporation, or before one has operated."""

from collections.abc import Iterable, Iterator, Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    POOL,
    Action,
    Bundle,
    BuyShares,
    Corporation,
    Entity,
    Hex,
    HomeTokenStep,
    Minor,
    Offers,
    Operator,
    Par,
    Pass,
    PlaceToken,
    RoundVar,
    Rulebook,
    State,
    Step,
    StockTurnStep,
    Stop,
    certificates,
    closing,
    depot,
    money,
    operators,
    override,
    snapshot,
    standard,
    stations,
    stock_turn,
    trading,
    turns,
)
from convert18.mechanics import merging, places, treasury_shares
from convert18.rules.g_18_eu.operating import lift_twin_stations
from convert18.rules.g_18_eu.pullmans import discard_if_stranded

_AWAITING_TOKEN = RoundVar[tuple[Minor, Corporation] | None](None)


def exchange_rules(book: Rulebook) -> None:
    book.use_steps(
        HomeToken=FoundingExchangeStep, ReplaceToken=ReplaceStationStep, BuySellParShares=TradeOrExchangeStep
    )
    book.adjust(operators.can_start, _founder_needs_a_minor)
    book.replace(operators.after_par, _buy_tokens)
    book.after(operators.float_corporation, _sell_rest_to_market)
    book.replace(stations.place_home_token, _only_the_first_station)
    book.replace(stations.home_choices, _home_choices)
    book.replace(snapshot.move_words, _word_exchange)


def minors_of(game: State, player: Entity | None) -> list[Minor]:
    return [minor for minor in game.minors if game.owner[minor] is player]


def _home(game: State, minor: Minor) -> Stop:
    return stations.cities_of(game, minor)[0]


def connected_corporations(game: State, minor: Minor) -> list[Corporation]:
    others = merging.connected_operators(game, minor, or_same_hex=True)
    return [other for other in others if isinstance(other, Corporation)]


def share_of(game: State, corporation: Corporation) -> Bundle | None:
    """From the treasury if it has any, and otherwise from the market."""
    for holder in (corporation, POOL):
        for cert in certificates.held(game, holder, corporation)[:1]:
            return Bundle.of(holder, cert)
    return None


def _word_exchange(game: State, action: Action) -> tuple[str, ...]:
    if isinstance(action, BuyShares) and isinstance(action.entity, Minor):
        source = "the market" if action.shares.holder is POOL else "its treasury"
        return f"exchange minor {action.entity}", f"a share of {action.shares.corporation} from {source}"
    return ()


def discard_minor(game: State, minor: Minor) -> None:
    """Its trains are for sale again, and its cash goes to the bank."""
    for train in game.trains[minor]:
        depot.discard(game, train)
    closing.close(game, minor)


def _exchange(game: State, minor: Minor, share: Bundle) -> None:
    """The corporation gets the minor's assets only for a share of its treasury."""
    owner, corporation = game.owner[minor], share.corporation
    assert owner
    game.note("{} exchanges minor {} for a share of {}", owner, minor, corporation)
    trading.buy(game, owner, share, 0)
    if share.holder is POOL:
        discard_minor(game, minor)
        return
    closing.announce_merger(game, corporation, minor)
    has_trains = bool(game.trains[minor])
    merging.hand_over_assets(game, minor, corporation)
    if has_trains:
        discard_if_stranded(game, corporation)
    if stations.cities_of(game, corporation):
        _AWAITING_TOKEN[game] = minor, corporation
    else:
        merging.retire(game, minor)


# Starting a corporation


def _is_late(game: State) -> bool:
    return "normal_formation" in game.phase.status


def _founder_needs_a_minor(game: State, corporation: Corporation, founder: Entity, usual: bool) -> bool:
    return usual and (_is_late(game) or bool(minors_of(game, founder)))


def _buy_tokens(game: State, corporation: Corporation) -> None:
    fee = game.rules.constants["TOKENS_FEE"]
    money.pay(game, corporation, fee)
    game.note("{} pays {:$} for its tokens", corporation, fee)


def _sell_rest_to_market(game: State, corporation: Corporation) -> None:
    if _is_late(game):
        treasury_shares.capitalize_fully(game, corporation, certificates.shares_held(game, corporation, corporation))


def _only_the_first_station(game: State, operator: Operator) -> None:
    if not stations.cities_of(game, operator):
        standard(stations.place_home_token)(game, operator)


def _home_choices(game: State, corporation: Operator) -> Sequence[Hex]:
    if game.minors:
        return list({_home(game, minor).hex: None for minor in minors_of(game, game.owner[corporation])})
    return places.hexes_with_room(game, corporation)


class FoundingExchangeStep(HomeTokenStep):
    """A corporation's home is the city of one of its founder's minors, which is exchanged for a share."""

    def minor_in(self, game: State, corporation: Entity, city: Stop) -> Minor | None:
        return next((minor for minor in minors_of(game, game.owner[corporation]) if _home(game, minor) is city), None)

    @override
    def list_place_token(self, game: State, chooser: Entity) -> Iterator[PlaceToken]:
        homes = super().list_place_token(game, chooser)
        return (home for home in homes if not game.minors or self.minor_in(game, chooser, home.city))

    @override
    def on_place_token(self, game: State, action: PlaceToken) -> None:
        corporation = action.entity
        assert isinstance(corporation, Corporation)
        if (minor := self.minor_in(game, corporation, action.city)) and (share := share_of(game, corporation)):
            _exchange(game, minor, share)
        super().on_place_token(game, action)


# Later exchanges


class ReplaceStationStep(Step):
    task = "replace the minor's station"

    @override
    def is_active(self, game: State) -> bool:
        return _AWAITING_TOKEN[game] is not None

    def parties(self, game: State) -> tuple[Minor, Corporation]:
        parties = _AWAITING_TOKEN[game]
        assert parties
        return parties

    @override
    def actor(self, game: State) -> Entity | None:
        return self.parties(game)[1]

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (PlaceToken, Pass) if entity is self.actor(game) else ()

    def list_place_token(self, game: State, corporation: Operator) -> list[PlaceToken]:
        minor, _ = self.parties(game)
        city = _home(game, minor)
        can_replace = stations.unplaced(game, corporation) and city not in stations.cities_of(game, corporation)
        return (
            [PlaceToken(corporation, city, game.slots[city].index(game.tokens[minor][0]), corporation)]
            if can_replace
            else []
        )

    def on_place_token(self, game: State, action: PlaceToken) -> None:
        minor, corporation = self.parties(game)
        home, token = _home(game, minor), stations.next_token(game, corporation)
        if action.city.hex is not home.hex or (action.city is not home and not game.trusting):
            raise IllegalAction(f"the station of {minor} is not in that city on {action.city.hex.id}")
        if token is None:
            raise IllegalAction(f"{corporation} has no token left")
        self.close_minor(game)
        stations.place(game, token, action.city)
        lift_twin_stations(game, home.hex)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        game.note("{} does not replace the station of {}", action.entity, self.parties(game)[0])
        self.close_minor(game)

    def close_minor(self, game: State) -> None:
        merging.retire(game, self.parties(game)[0])
        _AWAITING_TOKEN[game] = None


def exchanges_for(game: State, minor: Minor, corporations: Iterable[Corporation]) -> Iterator[BuyShares]:
    return (BuyShares(minor, share) for each in corporations if (share := share_of(game, each)))


def take_exchange(game: State, action: BuyShares, is_open: bool) -> None:
    """Whichever certificate it names, the minor gets the first."""
    minor, corporation = action.entity, action.shares.corporation
    assert isinstance(minor, Minor)
    share = share_of(game, corporation)
    if not is_open or corporation not in game.started or share is None or share.holder is not action.shares.holder:
        raise IllegalAction(f"{minor} cannot be exchanged for that share of {corporation}")
    if not game.trusting and corporation not in connected_corporations(game, minor):
        raise IllegalAction(f"{minor} is not connected to {corporation}")
    _exchange(game, minor, share)


class TradeOrExchangeStep(StockTurnStep):
    """In place of a purchase, a minor may be exchanged for a share of a corporation that has yet to operate."""

    @override
    def candidates(self, game: State) -> Iterable[Entity]:
        return (turns.current(game), *minors_of(game, turns.current(game)))

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        player = turns.current(game)
        exchangeable = [] if self.has_bought(game) else minors_of(game, player)
        yield from super().offers(game, entity)
        if entity in exchangeable:
            yield BuyShares
        elif entity is player and exchangeable:
            yield Pass

    @override
    def list_buy_shares(self, game: State, buyer: Entity) -> Iterator[BuyShares]:
        if not isinstance(buyer, Minor):
            return super().list_buy_shares(game, buyer)
        return exchanges_for(
            game, buyer, (each for each in connected_corporations(game, buyer) if each not in game.last_run)
        )

    @override
    def on_buy_shares(self, game: State, action: BuyShares) -> None:
        if isinstance(action.entity, Minor):
            take_exchange(game, action, action.shares.corporation not in game.last_run)
            stock_turn.TRADES[game] += (action,)
        else:
            super().on_buy_shares(game, action)

    @override
    def list_par(self, game: State, player: Entity) -> Iterator[Par]:
        """The founder needs room for the share that the minor brings too."""
        room = certificates.certificate_limit(game, player) - certificates.certificate_count(game, player)
        return super().list_par(game, player) if room > 1 or not game.minors else iter(())
