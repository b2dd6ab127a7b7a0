"""The first 5 train lets one corporation merge into the NdM. If none does, the certificate limit rises."""

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    Assign,
    Bundle,
    Corporation,
    Entity,
    GameVar,
    Merge,
    Offers,
    Pass,
    RoundVar,
    Rulebook,
    State,
    Step,
    Stop,
    Token,
    certificates,
    closing,
    depot,
    money,
    override,
    ownership,
    presidency,
    seats,
    stations,
    trading,
)
from convert18.mechanics import token_merging
from convert18.rules.g_18_mex.national_shares import FOR_MERGER, national, set_buyable

_NEVER_MERGE = ("FCP", "TM")
_EXCHANGE_TOKENS = 2

_CANDIDATES = RoundVar[tuple[Corporation, ...]](())  # In the order in which they are asked.
_CONTESTED_STATIONS = RoundVar[tuple[Token, ...]](())  # Too many to exchange: the NdM takes over one.
_MERGED_SHARE_PRICE = GameVar[int | None](None)


def add_to(book: Rulebook) -> None:
    book.use_steps(Merge=_MergeStep, Assign=_ChooseStationStep)
    book.on_event("ndm_merger", _begin)
    book.adjust(seats.counterparty, seats.imposed(Merge))


def seems_startable(game: State, player: Entity) -> bool:
    """The site leaves the merged corporation among the unstarted ones, at the price of its first certificate."""
    price = _MERGED_SHARE_PRICE[game]
    if price is None or price > game.cash[player]:
        return False
    return certificates.certificate_count(game, player) < certificates.certificate_limit(game, player)


def _begin(game: State) -> None:
    _ask(game, _candidates(game) if national(game) in game.floated else [])


def _candidates(game: State) -> list[Corporation]:
    """Floated corporations, clockwise from after the train's buyer. Then unstarted ones or, failing those, the rest."""
    rivals = [
        corporation
        for corporation in game.corporations
        if game.owner[corporation] is not game.owner[national(game)] and corporation.id not in _NEVER_MERGE
    ]
    buyer, turn_order = ownership.player_behind(game, game.operator), [*game.order, *game.corporations]
    floated = sorted(
        filter(game.floated.__contains__, rivals),
        key=lambda each: (presidency.seats_apart(game, buyer, game.owner[each] or BANK), turn_order.index(each)),
    )
    unfloated = [each for each in rivals if each not in game.floated]
    return floated + ([each for each in unfloated if each not in game.started] or unfloated)


def _ask(game: State, candidates: list[Corporation]) -> None:
    _CANDIDATES[game] = tuple(candidates)
    if not candidates:
        game.note("Nobody merges into {}, so the certificate limit rises by one", national(game))
        set_buyable(game, *FOR_MERGER, True)
        game.cert_limit += 1
    elif len(candidates) == 1 and candidates[0] not in game.floated:
        _merge(game, candidates[0])


def _merge(game: State, corporation: Corporation) -> None:
    survivor = national(game)
    closing.announce_merger(game, survivor, corporation)
    _CANDIDATES[game] = ()
    _compensate_shareholders(game, corporation)
    _exchange_stations(game, corporation)
    money.surrender_cash(game, corporation, survivor)
    for train in game.trains[corporation]:
        depot.give(game, train, survivor)
    first = next(certs[0] for certs in game.certs[corporation].values() if certs)
    _MERGED_SHARE_PRICE[game] = certificates.price_of(game, Bundle.of(corporation, first))
    closing.withdraw(game, corporation)
    game.closed |= {corporation}


def _compensate_shareholders(game: State, corporation: Corporation) -> None:
    """The president's certificate buys a share of the NdM, and each other gets half its price."""
    share = set_buyable(game, *FOR_MERGER, True)
    if president := game.owner[corporation]:
        trading.buy(game, president, share, 0)
        for player in game.players:
            count = sum(not cert.president for cert in certificates.held(game, player, corporation))
            if refund := money.percent_of(count * game.price[corporation].price, 50):
                money.pay(game, BANK, refund, player)
                game.note("{} receives {:$} for shares of {}", player, refund, corporation)


def _exchange_stations(game: State, corporation: Corporation) -> None:
    """The NdM gets two more tokens. They replace the home, built or not, and then the other stations."""
    survivor = national(game)
    price = game.tokens[survivor][-1].price
    spare = [stations.add_token(game, survivor, price) for _ in range(_EXCHANGE_TOKENS)]
    home, *others = game.tokens[corporation]
    home_city = game.placed.get(home) or _printed_home(game, corporation)
    stations.release_reservation(game, home_city, corporation)
    stations.lift(game, home)
    if home_city not in stations.cities_of(game, survivor):
        stations.place(game, spare.pop(0), home_city)
    for token in others:
        if game.placed.get(token) in stations.cities_of(game, survivor):
            stations.lift(game, token)
    standing = tuple(token for token in others if token in game.placed)
    if len(standing) > len(spare):
        _CONTESTED_STATIONS[game] = standing
    else:
        for old, new in zip(standing, spare, strict=False):
            token_merging.exchange(game, old, new)


def _printed_home(game: State, corporation: Corporation) -> Stop:
    return game.laid[game.rules.hexes[game.charter[corporation].homes[0]]].cities[0]


class _MergeStep(Step):
    """A floated corporation decides for itself, and the NdM for one that has not floated."""

    task = "merge or decline"

    @override
    def is_active(self, game: State) -> bool:
        return bool(_CANDIDATES[game])

    @override
    def actor(self, game: State) -> Entity | None:
        candidate = _CANDIDATES[game][0]
        return candidate if candidate in game.floated else national(game)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Merge, Pass) if entity is self.actor(game) or game.trusting else ()

    def list_merge(self, game: State, decider: Entity) -> list[Merge]:
        return [Merge(decider, _CANDIDATES[game][0])]

    def on_merge(self, game: State, action: Merge) -> None:
        if action.corporation is None or action.corporation not in _CANDIDATES[game][: None if game.trusting else 1]:
            raise IllegalAction(f"it is {_CANDIDATES[game][0]} that may merge now")
        _merge(game, action.corporation)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        declined, *others = _CANDIDATES[game]
        game.note("{} will not merge", declined)
        _ask(game, others)


class _ChooseStationStep(Step):
    task = "choose the station to take over"

    @override
    def is_active(self, game: State) -> bool:
        return bool(_CONTESTED_STATIONS[game])

    @override
    def actor(self, game: State) -> Entity | None:
        return national(game)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Assign,) if entity is national(game) else ()

    def list_assign(self, game: State, survivor: Entity) -> list[Assign]:
        return [Assign(survivor, game.placed[token].hex) for token in _CONTESTED_STATIONS[game]]

    def on_assign(self, game: State, action: Assign) -> None:
        if action not in self.list_assign(game, action.entity):
            raise IllegalAction(f"the merged corporation has no station to take over on {action.target}")
        for token in _CONTESTED_STATIONS[game]:
            if game.placed[token].hex is action.target:
                token_merging.exchange(game, token, game.tokens[national(game)][-1])
            else:
                stations.lift(game, token)
        _CONTESTED_STATIONS[game] = ()
