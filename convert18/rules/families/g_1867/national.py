"""The national railway, which takes over the corporations that cannot go on."""

from collections.abc import Iterable

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    Choose,
    Corporation,
    Entity,
    GameVar,
    Hex,
    Offers,
    Operator,
    Pass,
    Rulebook,
    State,
    Step,
    Stop,
    Tile,
    Token,
    board,
    certificates,
    closing,
    companies,
    depot,
    events,
    market,
    money,
    opening,
    override,
    rule,
    stations,
    turns,
)
from convert18.mechanics import loans
from convert18.mechanics.dividends import is_minor

_CAPITAL_LABEL = "M"
_NATIONALISE = "nationalize"

AWAITED_HEXES = GameVar[tuple[str, ...]](())  # The railway keeps a token back for each.
_TRAINLESS_DUE = GameVar(False)
_UNDECIDED = GameVar[tuple[Corporation, ...]](())  # Trainless majors that may choose to be nationalised.


def nationalisation_rules(book: Rulebook) -> None:
    def await_hexes(game: State) -> None:
        AWAITED_HEXES[game] = tuple(game.rules.constants["NATIONAL_RESERVATIONS"])

    def note_trainless_due(game: State) -> None:
        _TRAINLESS_DUE[game] = True

    book.after(opening.set_up, await_hexes)
    book.after(board.lay, _enter_gray_capital)
    book.use_steps(MajorTrainless=TrainlessMajorStep)
    book.on_event("trainless_nationalization", note_trainless_due)
    book.on_event("minors_nationalized", _nationalise_minors)
    book.on_event("nationalize_companies", _nationalise_companies)


def railway(game: State) -> Corporation:
    return next(each for each in reversed(game.rules.corporations.values()) if is_railway(game, each))


def is_railway(game: State, entity: Entity) -> bool:
    return isinstance(entity, Corporation) and game.charter[entity].type == "national"


@rule
def steps_for_each_loan(game: State) -> int:
    """How far an unpaid loan lowers the price at which shareholders are bought out."""
    return 1


@rule
def take_assets(game: State, corporation: Corporation) -> None:
    """What becomes of a nationalised corporation's cash, companies and trains."""
    if game.cash[corporation]:
        game.note("The {:$} that {} has left goes to the bank", game.cash[corporation], corporation)
    money.surrender_cash(game, corporation)


def nationalise(game: State, corporation: Corporation) -> None:
    """Buy the shareholders out and take over the stations. A major can then be started again."""
    if corporation not in game.floated:
        return
    closing.announce_merger(game, railway(game), corporation)
    game.floated -= {corporation}
    loans.repay_all_affordable(game, corporation)
    market.move(game, corporation, "left", 1 + steps_for_each_loan(game) * loans.HELD[game, corporation])
    take_assets(game, corporation)
    for player in game.players:
        if amount := certificates.shares_held(game, player, corporation) * game.price[corporation].price:
            money.pay(game, BANK, amount, player)
            game.note("{} receives {:$} for shares of {}", player, amount, corporation)
    _take_stations(game, corporation)
    if is_minor(game, corporation):
        closing.close(game, corporation)
    else:
        _reset_major(game, corporation)
    loans.write_off(game, corporation)


def _take_stations(game: State, corporation: Corporation) -> None:
    """The richest cities come first, since the railway may run out of tokens."""

    def rank(token: Token) -> tuple[int, str]:
        city = game.placed[token]
        return city.revenue if isinstance(city.revenue, int) else max(city.revenue.values()), city.hex.id

    national = railway(game)
    for token in sorted(filter(game.placed.__contains__, game.tokens[corporation]), key=rank, reverse=True):
        city = game.placed[token]
        stations.lift(game, token)
        if city.hex.id in AWAITED_HEXES[game] or len(stations.unplaced(game, national)) != len(AWAITED_HEXES[game]):
            place_station(game, city)


def place_station(game: State, city: Stop) -> None:
    """Give the railway a station, unless it has one on that hex or no token left."""
    national = railway(game)
    token = stations.next_token(game, national)
    if token and all(own.hex is not city.hex for own in stations.cities_of(game, national)):
        for each in city.laid.cities:
            stations.release_reservation(game, each, national)
        AWAITED_HEXES[game] = tuple(name for name in AWAITED_HEXES[game] if name != city.hex.id)
        stations.place(game, token, city, squeeze=True)


def _enter_gray_capital(game: State, hex: Hex, tile: Tile, copy: int) -> None:
    if tile.color == "gray" and tile.label == _CAPITAL_LABEL and AWAITED_HEXES[game]:
        place_station(game, game.laid[hex].cities[0])


def _reset_major(game: State, major: Corporation) -> None:
    is_acting = turns.acting_afresh(game) is major
    if game.trains[major]:
        _leave_trains_on_sale(game, major)
    closing.reset(game, major)
    if is_acting:
        game.round.abandon_turn(game)
    elif major is game.operator:
        turns.end_turn(game)


def _leave_trains_on_sale(game: State, major: Corporation) -> None:
    """The site lets others go on buying these trains, and the money leaves the game."""
    estate = Operator(major.id)
    game.owner[estate], game.cash[estate], game.trains[estate] = game.owner[major], 0, ()
    game.charter[estate] = game.charter[major]
    for train in game.trains[major]:
        depot.give(game, train, estate)


def _nationalise_minors(game: State) -> None:
    for minor in market.by_share_price(game, [each for each in game.corporations if is_minor(game, each)]):
        nationalise(game, minor)


def _nationalise_companies(game: State) -> None:
    national = railway(game)
    for company in game.companies:
        if (owner := game.owner[company]) and owner is not national:
            money.pay(game, BANK, game.terms[company].value, owner)
            game.tell(events.CompanyBought(national, company, owner, game.terms[company].value))
            companies.give(game, company, national)


def nationalise_trainless(game: State) -> None:
    """Follow up a new train that has rusted others: trainless minors go, and trainless majors may."""
    if _TRAINLESS_DUE[game]:
        _TRAINLESS_DUE[game], _UNDECIDED[game] = False, ()
        trainless = [each for each in game.corporations if each in game.last_run and not game.trains[each]]
        for corporation in market.by_share_price(game, trainless):
            if is_minor(game, corporation):
                nationalise(game, corporation)
            else:
                _UNDECIDED[game] += (corporation,)


class TrainlessMajorStep(Step):
    task = "decide whether to be nationalised"

    @override
    def is_active(self, game: State) -> bool:
        return bool(_UNDECIDED[game])

    @override
    def actor(self, game: State) -> Entity | None:
        return _UNDECIDED[game][0]

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Choose, Pass) if entity in _UNDECIDED[game] else ()

    def list_choose(self, game: State, major: Entity) -> Iterable[Choose]:
        # The site hangs if the corporation that is about to operate goes while others have yet to decide.
        return () if major is game.operator and len(_UNDECIDED[game]) > 1 else (Choose(major, _NATIONALISE),)

    def on_choose(self, game: State, action: Choose) -> None:
        if action.choice != _NATIONALISE:
            raise IllegalAction(f"the only choice is {_NATIONALISE!r}")
        assert isinstance(action.entity, Corporation)
        self._decide(game, action.entity)
        nationalise(game, action.entity)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        game.note("{} carries on without a train", action.entity)
        self._decide(game, action.entity)

    def _decide(self, game: State, major: Entity) -> None:
        _UNDECIDED[game] = tuple(other for other in _UNDECIDED[game] if other is not major)
