"""The Saskatchewan Central: its company's owner may start it, in any open city, and that adds a train to the depot."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from convert18.errors import IllegalAction
from convert18.kit import (
    Bundle,
    Company,
    Corporation,
    Entity,
    GameVar,
    Hex,
    HomeTokenStep,
    Operator,
    PlaceToken,
    Rulebook,
    State,
    StockTurnStep,
    Stop,
    Train,
    certificates,
    closing,
    companies,
    depot,
    opening,
    operators,
    override,
    stations,
    stock_turn,
)
from convert18.rules.g_1882.neutral_tokens import national

_SYMBOL = "SC"  # Of both the company and the corporation.
_SPARE_KINDS = ("3", "4", "5", "6")

_SPARE_TRAINS = GameVar[tuple[Train, ...]](())


def add_to(book: Rulebook) -> None:
    book.use_steps(BuySellParShares=StockTurnStep, HomeToken=_HomeTokenStep)
    book.after(opening.prepare, _set_trains_aside)
    book.adjust(operators.can_start, _only_by_its_owner)
    book.adjust(stock_turn.purchase_price, _company_pays_for_one_share)
    book.after(operators.after_par, _convert)
    book.replace(stations.home_choices, _open_hexes)
    book.after(companies.close, _lapse)
    book.after(companies.sell_to_operator, lambda game, company, buyer, price: _lapse(game, company))


def _set_trains_aside(game: State) -> None:
    last_of_kind = {train.symbol: train for train in game.upcoming}
    _SPARE_TRAINS[game] = tuple(last_of_kind[symbol] for symbol in _SPARE_KINDS)
    for train in _SPARE_TRAINS[game]:
        depot.remove(game, train)


def _only_by_its_owner(game: State, corporation: Corporation, founder: Entity, allowed: bool) -> bool:
    return allowed and (corporation.id != _SYMBOL or game.owner[game.rules.companies[_SYMBOL]] is founder)


def _convert(game: State, corporation: Corporation) -> None:
    if corporation.id == _SYMBOL:
        _add_spare_train(game)
        stations.place_home_token(game, corporation)
        companies.close(game, game.rules.companies[_SYMBOL])


def _add_spare_train(game: State) -> None:
    """It goes first, and so is the one that closes the companies. A rebellion waits for the train behind it."""
    following = game.upcoming[0]
    for spare in _SPARE_TRAINS[game]:
        if spare.symbol == following.symbol:
            game.note("One more {} train goes to the depot", spare.symbol)
            depot.add(game, replace(spare, events=following.events), 0)


def _lapse(game: State, company: Company) -> None:
    corporation = game.rules.corporations[_SYMBOL]
    if company.id == _SYMBOL and corporation in game.corporations and corporation not in game.started:
        game.note("{} can no longer be started", corporation)
        closing.withdraw(game, corporation)


def _home_slots(game: State, city: Stop, operator: Operator) -> Iterator[int]:
    """An open slot, and that of a neutral token."""
    if not stations.token_objection(game, city, operator):
        yield stations.open_slots(game, city)[0]
    yield from (slot for slot, token in enumerate(game.slots[city]) if token and token.kind == "neutral")


def _open_hexes(game: State, operator: Operator) -> Sequence[Hex]:
    return list({city.hex: None for city in game.slots for _ in _home_slots(game, city, operator)})


def _company_pays_for_one_share(game: State, buyer: Entity, bundle: Bundle, price: int) -> int:
    is_founding = bundle.corporation.id == _SYMBOL and bundle.corporation not in game.started
    return certificates.unit_price(game, bundle) if is_founding else price


class _HomeTokenStep(HomeTokenStep):
    """The home that is chosen in a stock round may displace a neutral token."""

    @override
    def list_place_token(self, game: State, chooser: Entity) -> Iterator[PlaceToken]:
        if game.round.kind != "stock":
            return super().list_place_token(game, chooser)
        owner = stations.PENDING[game][0].token.owner
        tries = (
            PlaceToken(chooser, city, slot, owner) for city in game.slots for slot in _home_slots(game, city, owner)
        )
        return self.workable(game, tries)

    @override
    def on_place_token(self, game: State, action: PlaceToken) -> None:
        occupant = dict(enumerate(game.slots[action.city])).get(-1 if action.slot is None else action.slot)
        if occupant and game.round.kind == "stock":
            if occupant.kind != "neutral":
                raise IllegalAction(f"only a neutral token can be displaced, and that one is {occupant.owner}'s")
            game.note("The neutral token on {} leaves the game", action.city.hex)
            stations.lift(game, occupant)
            stations.strike_off(game, national(game), occupant)
        super().on_place_token(game, action)
