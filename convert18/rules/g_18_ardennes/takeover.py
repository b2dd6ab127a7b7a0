"""What becomes of a minor that is exchanged: the public company takes its assets, or declines some of them."""

from convert18.errors import IllegalAction
from convert18.kit import (
    POOL,
    Bundle,
    Cell,
    Choose,
    Corporation,
    DiscardTrain,
    Entity,
    Offers,
    Pass,
    RemoveToken,
    RoundVar,
    State,
    Step,
    Token,
    Train,
    closing,
    depot,
    events,
    markers,
    money,
    override,
    stations,
    trading,
    trains,
)
from convert18.mechanics import merging, token_merging
from convert18.rules.g_18_ardennes import sites

_PARTIES = RoundVar[tuple[Corporation, ...]](())  # The public company and the minor of the latest exchange.
_STATIONS_OPEN = RoundVar(False)
_TRAINS = RoundVar[tuple[Train, ...]](())  # Those that may yet be declined.
_FORTS = RoundVar[tuple[str, ...]](())


def surcharge(game: State, minor: Corporation, share_price: Cell) -> int:
    """A minor counts as twice its price, and its owner gets no change."""
    return max(0, share_price.price - 2 * game.price[minor].price)


def exchange(game: State, minor: Corporation, share: Bundle, *, may_decline: bool) -> None:
    major, owner = share.corporation, game.owner[minor]
    assert owner
    game.note("{} exchanges minor {} for a share of {}", owner, minor, major)
    trading.buy(game, owner, share, surcharge(game, minor, game.price[major]))
    if share.holder is POOL:
        _wind_up(game, minor)
        return
    closing.announce_merger(game, major, minor)
    forts = sites.forts(game, minor)
    if may_decline:
        _PARTIES[game], _TRAINS[game], _FORTS[game] = (major, minor), game.trains[minor], tuple(forts)
    money.surrender_cash(game, minor, major)
    depot.hand_over_all(game, minor, major)
    for fort in forts:
        markers.unmark(game, minor, fort)
        markers.mark(game, major, fort)
    for token in _stations(game, minor):
        if game.placed[token] in stations.cities_of(game, major) or not stations.unplaced(game, major):
            _give_up(game, token)
    if may_decline and _stations(game, minor):
        _STATIONS_OPEN[game] = True
    else:
        _take_stations(game, major, minor)


def _stations(game: State, operator: Corporation) -> list[Token]:
    return token_merging.placed_tokens(game, [operator])


def _wind_up(game: State, minor: Corporation) -> None:
    """For a share from the market, nothing passes on. The site discards one train, and loses any second."""
    game.tell(events.OperatorClosed(minor, game.cash[minor]))
    money.surrender_cash(game, minor)
    for place, train in enumerate(game.trains[minor]):
        (depot.remove if place % 2 else depot.discard)(game, train)
    for token in _stations(game, minor):
        _give_up(game, token)
    game.markers.pop(minor, None)
    merging.retire(game, minor)


def _give_up(game: State, token: Token) -> None:
    """A mine or port that came with the station goes back into its slot."""
    city = game.placed[token]
    stations.lift(game, token)
    game.note("The station of minor {} on {} is removed", token.owner, city.hex)
    if markers.is_marked(game, token.owner, marker := sites.marker(game, city.hex)):
        markers.unmark(game, token.owner, marker)
        sites.put_token(game, city)


def _take_stations(game: State, major: Corporation, minor: Corporation) -> None:
    merging.hand_over_stations(game, minor, major)
    merging.hand_over_assets(game, minor, major)
    merging.retire(game, minor)
    _STATIONS_OPEN[game] = False


class _Declining(Step):
    @override
    def actor(self, game: State) -> Entity | None:
        return _PARTIES[game][0]


class DeclineStationsStep(_Declining):
    task = "keep or remove the minor's stations"

    @override
    def is_active(self, game: State) -> bool:
        return _STATIONS_OPEN[game]

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        major, minor = _PARTIES[game]
        if entity is not major:
            return ()
        return (
            (RemoveToken,) if len(_stations(game, minor)) > len(stations.unplaced(game, major)) else (RemoveToken, Pass)
        )

    def list_remove_token(self, game: State, major: Entity) -> list[RemoveToken]:
        places = ((game.placed[token], token) for token in _stations(game, _PARTIES[game][1]))
        return [RemoveToken(major, city, game.slots[city].index(token)) for city, token in places]

    def on_remove_token(self, game: State, action: RemoveToken) -> None:
        major, minor = _PARTIES[game]
        token = dict(enumerate(game.slots[action.city])).get(action.slot)
        if token is None or token.owner is not minor:
            raise IllegalAction(f"slot {action.slot} on {action.city.hex.id} holds no station of minor {minor}")
        _give_up(game, token)
        if not _stations(game, minor):
            _take_stations(game, major, minor)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        _take_stations(game, *_PARTIES[game])


class DeclineTrainsStep(_Declining):
    task = "keep or discard the minor's trains"

    @override
    def is_active(self, game: State) -> bool:
        return bool(_TRAINS[game])

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (DiscardTrain, Pass) if entity is self.actor(game) else ()

    def list_discard_train(self, game: State, major: Entity) -> list[DiscardTrain]:
        return [DiscardTrain(major, train) for train in depot.one_of_each(game, list(_TRAINS[game]))]

    def on_discard_train(self, game: State, action: DiscardTrain) -> None:
        major, minor = _PARTIES[game]
        if action.train not in _TRAINS[game]:
            raise IllegalAction(f"train {action.train} did not come from minor {minor}")
        _TRAINS[game] = tuple(other for other in _TRAINS[game] if other is not action.train)
        game.tell(events.TrainDiscarded(major, trains.model(game, action.train).name))
        depot.discard(game, action.train)

    @override
    def finish(self, game: State) -> None:
        _TRAINS[game] = ()


class DeclineFortsStep(_Declining):
    task = "choose how many of the minor's forts to keep"

    @override
    def is_active(self, game: State) -> bool:
        return bool(_FORTS[game])

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Choose,) if entity is self.actor(game) else ()

    def list_choose(self, game: State, major: Entity) -> list[Choose]:
        return [Choose(major, count) for count in range(len(_FORTS[game]) + 1)]

    def on_choose(self, game: State, action: Choose) -> None:
        forts = _FORTS[game]
        if action not in self.list_choose(game, action.entity):
            raise IllegalAction(f"from 0 to {len(forts)} forts may be kept")
        for fort in forts[: len(forts) - int(action.choice)]:
            markers.unmark(game, action.entity, fort)
        game.note("{} keeps {} of the minor's forts", action.entity, action.choice)
        _FORTS[game] = ()
