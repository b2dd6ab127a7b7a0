"""A major acquires a minor that it can reach: from its owner for cash or shares, or from a bid box."""

from collections.abc import Collection, Iterator, Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    Choose,
    Corporation,
    Entity,
    Merge,
    Offers,
    Pass,
    Rulebook,
    State,
    Step,
    Stop,
    TurnVar,
    certificates,
    closing,
    companies,
    depot,
    money,
    override,
    reach,
    rule,
    stations,
)
from convert18.mechanics import shut_out
from convert18.rules.families.g_1822 import boxes, exchange_tokens, station_rules
from convert18.rules.families.g_1822.cards import is_major, minor_of, turns_taken

TARGET = TurnVar[Corporation | None](None)  # The minor that is being acquired.
PAYMENT = TurnVar[str | None](None)  # How it is to be paid for.
_SHARES_PAID = {"money": 0, "one_share": 1, "two_shares": 2}


@rule
def is_seasoned(game: State, corporation: Corporation) -> bool:
    """Whether a major has operated often enough to acquire, or a minor to be acquired."""
    return turns_taken(game, corporation) > 1


@rule
def candidates(game: State, major: Corporation) -> Sequence[Corporation]:
    """The minors that a major could acquire, if it could reach them and pay."""
    started = [each for each in game.corporations if each in game.floated and game.charter[each].type == "minor"]
    in_boxes = boxes.minor_lots(game) if "can_acquire_minor_bidbox" in game.phase.status else ()
    return [*(minor for minor in started if is_seasoned(game, minor)), *(minor_of(game, card) for card in in_boxes)]


def _cash_due(game: State, major: Corporation, minor: Corporation, shares: int) -> int:
    """What the major pays on top of the shares. If it is negative, the minor's owner pays."""
    if minor not in game.floated:
        return int(game.rules.constants["MINOR_BIDBOX_PRICE"])
    return 2 * game.price[minor].price - shares * game.price[major].price


def _payments(game: State, major: Corporation, minor: Corporation) -> Iterator[str]:
    owner = game.owner[minor]
    for name, shares in _SHARES_PAID.items():
        if shares and (owner is None or shares > certificates.shares_held(game, major, major)):
            return
        if shares > 1 and owner and game.price[major].counts_for_limit:
            if certificates.certificate_count(game, owner) >= certificates.certificate_limit(game, owner):
                return
        due = _cash_due(game, major, minor, shares)
        if due <= game.cash[major] and (owner is None or -due <= game.cash[owner]):
            yield name


def _has_its_pick_of_cities(game: State, minor: Corporation) -> bool:
    return minor not in game.floated and minor.id == game.rules.constants["MINOR_14_ID"]


def _cities(game: State, minor: Corporation) -> Sequence[Stop]:
    """Its station, or where it would have one."""
    if minor in game.floated:
        return stations.cities_of(game, minor)
    cities = game.laid[game.rules.hexes[game.charter[minor].homes[0]]].cities
    if _has_its_pick_of_cities(game, minor):
        return cities
    return [city for city in cities if stations.reserved_slot(game, city, minor) is not None]


def _reached_cities(game: State, major: Corporation, minor: Corporation) -> list[Stop]:
    return [city for city in _cities(game, minor) if city in reach.of(game, major).stops]


@rule
def reaches(game: State, operator: Corporation, minor: Corporation) -> bool:
    """Whether an operator is connected to a minor, and so could take it over."""
    return bool(_reached_cities(game, operator, minor))


def ferry(book: Rulebook, hex_ids: Collection[str]) -> None:
    """Two operators whose track leads up to the ferry's waters are connected."""

    def has_landing(game: State, operator: Corporation) -> bool:
        return any(hex.id in hex_ids for hex in reach.of(game, operator).edges)

    def by_ferry(game: State, operator: Corporation, minor: Corporation, by_rail: bool) -> bool:
        return by_rail or (has_landing(game, operator) and has_landing(game, minor))

    book.adjust(reaches, by_ferry)


def _token_choices(game: State, major: Corporation, minor: Corporation) -> list[str]:
    if not exchange_tokens.LEFT[game, major]:
        return ["remove"]
    if _has_its_pick_of_cities(game, minor) and not game.trusting:
        cost = _cash_due(game, major, minor, 0) + game.tokens[minor][0].price
        if cost > game.cash[major] or set(_reached_cities(game, major, minor)) <= set(stations.cities_of(game, major)):
            return ["exchange"]
    return ["replace", "exchange"]


@rule
def acquire(game: State, major: Corporation, minor: Corporation, shares: int, token_choice: str) -> None:
    """Pay for a minor and take all that it has. Shares that are paid for it change no president."""
    owner, due = game.owner[minor], _cash_due(game, major, minor, shares)
    closing.announce_merger(game, major, minor)
    if owner is None:
        money.pay(game, major, due)
        game.note("{} pays the bank {:$} for {}", major, due, minor)
        card = next(card for card in boxes.minor_lots(game) if minor_of(game, card) is minor)
        companies.remove_from_game(game, card)
    else:
        payer, payee = (major, owner) if due >= 0 else (owner, major)
        money.pay(game, payer, abs(due), payee)
        certificates.hand_over(game, certificates.held(game, major, major)[:shares], major, owner)
        game.note("{} gets {} shares of {}, and {} pays {:$} to {}", owner, shares, major, payer, abs(due), payee)
        game.note("{} takes the {:$} that {} has", major, game.cash[minor], minor)
        money.surrender_cash(game, minor, major)
        for company in game.privates[minor]:
            companies.give(game, company, major)
        depot.hand_over_all(game, minor, major)
    if token_choice != "remove":
        _use_exchange_token(game, major, minor, on_the_map=token_choice == "replace")
    closing.close(game, minor)


def _use_exchange_token(game: State, major: Corporation, minor: Corporation, *, on_the_map: bool) -> None:
    station, cities = game.tokens[minor][0], _cities(game, minor)
    if on_the_map and _has_its_pick_of_cities(game, minor):
        exchange_tokens.LEFT[game, major] -= 1
        stations.ask_for_city(game, major, stations.add_token(game, major, station.price), [cities[0].hex])
    elif on_the_map and cities[0] not in stations.cities_of(game, major):
        exchange_tokens.LEFT[game, major] -= 1
        stations.lift(game, station)
        stations.delete_reservations(game, minor)
        stations.place(game, stations.add_token(game, major), cities[0])
        shut_out.look_again(game)
        if minor in game.floated:  # The site then sorts the charter, so the cheapest token is the next.
            placed = [token for token in game.tokens[major] if token in game.placed]
            game.tokens[major] = (*placed, *sorted(stations.unplaced(game, major), key=lambda token: token.price))
    else:
        exchange_tokens.release(game, major)
        if station in game.placed:
            station_rules.vacate(game, station)


class AcquisitionStep(Step):
    """A major names a minor, then how it pays, and then what becomes of the minor's station."""

    task = "acquire a minor"
    window = "acquire_minor"

    def affordable(self, game: State, major: Corporation) -> Iterator[Corporation]:
        return (minor for minor in candidates(game, major) if any(_payments(game, major, minor)))

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is not self.actor(game) or not isinstance(entity, Corporation) or not is_major(game, entity):
            return ()
        if TARGET[game]:
            return (Choose,)
        return (Merge, Pass) if is_seasoned(game, entity) and any(self.affordable(game, entity)) else ()

    def list_merge(self, game: State, major: Corporation) -> list[Merge]:
        return [Merge(major, minor) for minor in self.affordable(game, major) if reaches(game, major, minor)]

    def on_merge(self, game: State, action: Merge) -> None:
        major, minor = action.entity, action.corporation
        assert isinstance(major, Corporation)
        if minor is None or minor not in (game.corporations if game.trusting else self.affordable(game, major)):
            raise IllegalAction(f"{major} cannot acquire {minor or 'that'} now, or cannot pay for it")
        if not game.trusting and not reaches(game, major, minor):
            raise IllegalAction(f"{major} has no route to {minor}")
        TARGET[game] = minor
        game.note("{} is to acquire {}", major, minor)

    def answers(self, game: State, major: Corporation) -> list[str]:
        minor = TARGET[game]
        assert minor
        if PAYMENT[game]:
            return _token_choices(game, major, minor)
        return list(_SHARES_PAID if game.trusting else _payments(game, major, minor))

    def list_choose(self, game: State, major: Corporation) -> list[Choose]:
        return [Choose(major, answer) for answer in self.answers(game, major)]

    def on_choose(self, game: State, action: Choose) -> None:
        major, minor, payment = action.entity, TARGET[game], PAYMENT[game]
        assert isinstance(major, Corporation) and minor
        if action.choice not in (answers := self.answers(game, major)):
            raise IllegalAction(f"the choice for {'the station' if payment else 'payment'} is {' or '.join(answers)}")
        if payment is None:
            PAYMENT[game] = action.choice
            return
        TARGET[game] = PAYMENT[game] = None
        self.finish(game)
        acquire(game, major, minor, _SHARES_PAID[payment], action.choice)
