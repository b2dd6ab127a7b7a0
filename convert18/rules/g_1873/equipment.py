"""Trains, machines and switchers, and their upkeep.

A train runs as many routes as its number, and a diesel any number. Game files give each route a card of its own, here
called a section, so the sections are numbered as the site numbers them.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from convert18.kit import (
    BANK,
    DEPOT,
    Entity,
    GameTable,
    GameVar,
    Minor,
    Operator,
    Rulebook,
    State,
    Train,
    TrainModel,
    depot,
    events,
    money,
    opening,
    phases,
    progress,
    stations,
    trains,
)
from convert18.rules.g_1873.charters import is_railway, is_state_railway, mines_of, state_railway

TRAIN, MACHINE, SWITCHER, DIESEL = "TMSD"  # The last letter of a name.

SECTIONS = GameTable[Train, tuple[Train, ...]](())
SPARE_SECTIONS = GameVar[tuple[Train, ...]](())  # For diesels.
CARDS_MADE = GameTable[str, int](0)  # By symbol; switchers of all sizes share one count.
NEXT_SWITCHER = GameVar[Train | None](None)


def trains_machines_and_switchers(book: Rulebook) -> None:
    book.after(opening.set_up, set_up)
    book.after(phases.begin, lambda game, phase: offer_switcher(game))
    book.replace(trains.runnable, runnable)


def set_up(game: State) -> None:
    depot.give(game, game.upcoming[0], state_railway(game))
    restock_spares(game)


def kind(game: State, train: Train) -> str:
    return trains.model(game, train).name[-1]


def size(game: State, train: Train) -> int:
    distance = trains.model(game, train).distance
    assert isinstance(distance, int)
    return distance


def side(train: Train, wanted: str) -> TrainModel | None:
    return next((model for name, model in train.models.items() if name.endswith(wanted)), None)


def owned(game: State, operator: Operator, wanted: str) -> list[Train]:
    return [train for train in game.trains[operator] if kind(game, train) == wanted]


def fitted(game: State, operator: Operator, wanted: str) -> Train | None:
    return next(iter(owned(game, operator, wanted)), None)


def machine_size(game: State, mine: Minor) -> int:
    """Every mine begins with a machine of size 1, which has no card."""
    return size(game, machine) if (machine := fitted(game, mine, MACHINE)) else 1


def _upkeep_table(game: State) -> Mapping[str, int]:
    tables: Mapping[str, Mapping[str, int]] = game.rules.constants["MAINTENANCE_BY_PHASE"]
    return tables[game.phase.name.removesuffix("a")]


def upkeep(game: State, train: Train) -> int:
    return _upkeep_table(game).get(trains.model(game, train).name, 0)


def machine_upkeep(game: State, mine: Minor) -> int:
    return _upkeep_table(game).get(f"{machine_size(game, mine)}{MACHINE}", 0)


def maintenance(game: State, operator: Operator) -> int:
    if is_railway(game, operator):
        return sum(upkeep(game, train) for train in game.trains[operator])
    own = mines_of(game, operator)
    switchers = (switcher for mine in own for switcher in owned(game, mine, SWITCHER))
    return sum(machine_upkeep(game, mine) for mine in own) + sum(upkeep(game, each) for each in switchers)


def scrap(game: State, train: Train) -> None:
    game.note("{} scraps a {}", game.train_owner[train], trains.model(game, train).name)
    depot.remove(game, train)
    for section in SECTIONS[game, train]:
        del game.train_owner[section]
    SECTIONS[game, train] = ()


def buy(game: State, buyer: Operator, train: Train, model: TrainModel, price: int) -> None:
    """Buy from the depot, or from another operator. A public company is paid for what its mines sell."""
    seller, is_new = seller_of(game, train), game.train_owner[train] is DEPOT
    if model is not trains.model(game, train):
        game.train_models[train] = model
    money.pay(game, buyer, price, seller)
    game.tell(events.TrainBought(buyer, model.name, seller, price))
    if train is NEXT_SWITCHER[game]:
        game.train_owner[train], NEXT_SWITCHER[game] = buyer, None
        game.trains[buyer] += (train,)
        CARDS_MADE[game, SWITCHER] += 1
        offer_switcher(game)
        return
    depot.give(game, train, buyer)
    if is_new:
        make_sections(game, train)
        progress.train_enters_play(game, train, buyer)


def seller_of(game: State, train: Train) -> Entity:
    holder = game.train_owner[train]
    return company if isinstance(company := game.owner.get(holder), Operator) else holder


def install(game: State, train: Train, mines: Sequence[Minor]) -> None:
    """Put a switcher in a mine, or a machine in each of several, in the place of what was there."""
    model = trains.model(game, train)
    for card, mine in zip((train, *_copies(game, train, len(mines) - 1)), mines, strict=True):
        for old in owned(game, mine, model.name[-1]):
            scrap(game, old)
        if card is not train:
            del game.train_owner[card]
        depot.give(game, card, mine)
        game.note("Mine {} gets a {}", mine, model.name)


def offer_switcher(game: State) -> None:
    """Switchers never run out, and their size is that of the phase."""
    if old := NEXT_SWITCHER[game]:
        del game.train_owner[old]
    prices = {int(level): price for level, price in game.rules.constants["SWITCHER_PRICES"].items()}
    if (level := min(game.phase.index + 1, max(prices))) in prices:
        model = TrainModel(f"{level}{SWITCHER}", prices[level], level)
        switcher = NEXT_SWITCHER[game] = Train(model.name, CARDS_MADE[game, SWITCHER], {model.name: model})
        game.train_owner[switcher] = DEPOT


def _copies(game: State, train: Train, count: int) -> tuple[Train, ...]:
    """More cards like a train's, for the bank to hold. Machines have a count of their own, as no file names them."""
    if not count:
        return ()
    symbol = trains.model(game, train).name
    first = CARDS_MADE[game, symbol] + sum(each.symbol == symbol for each in game.rules.trains.values())
    CARDS_MADE[game, symbol] += count
    made = tuple(replace(train, symbol=symbol, number=first + more, events=()) for more in range(count))
    game.train_owner |= dict.fromkeys(made, BANK)
    return made


def make_sections(game: State, train: Train) -> None:
    if kind(game, train) == TRAIN:
        SECTIONS[game, train] = _copies(game, train, size(game, train))
    elif kind(game, train) == DIESEL:
        allot(game, train, SPARE_SECTIONS[game][:1])


def allot(game: State, diesel: Train, sections: Iterable[Train]) -> None:
    """Give a diesel more sections. The site lets it take even those that another has used."""
    for section in sections:
        if section.symbol == diesel.symbol and game.train_owner.get(section) is BANK:
            for other, held in SECTIONS.items(game):
                if section in held and other is not diesel and len(held) > 1:
                    SECTIONS[game, other] = tuple(each for each in held if each is not section)
            if section not in SECTIONS[game, diesel]:
                SECTIONS[game, diesel] += (section,)
            SPARE_SECTIONS[game] = tuple(each for each in SPARE_SECTIONS[game] if each is not section)
            restock_spares(game)


def restock_spares(game: State) -> None:
    spares, constants = SPARE_SECTIONS[game], game.rules.constants
    if len(spares) < constants["DIESEL_POOL_LOWWATER"]:
        diesel = next(train for train in game.rules.trains.values() if train.symbol == DIESEL)
        spares += _copies(game, diesel, constants["DIESEL_POOL_HIGHWATER"] - len(spares))
        SPARE_SECTIONS[game] = tuple(sorted(spares, key=str))


def runnable(game: State, operator: Operator) -> list[Train]:
    """The sections of a railway's trains, with enough spare ones for a diesel to link all its stations."""
    if not is_railway(game, operator):
        return []
    found: list[Train] = []
    for train in game.trains[operator]:
        if train not in game.has_run:
            found += SECTIONS[game, train]
            if kind(game, train) == DIESEL:
                wanted = len(stations.cities_of(game, operator)) - len(SECTIONS[game, train])
                found += SPARE_SECTIONS[game][: max(wanted, 1)]
    return found


def has_fixed_price(game: State, operator: Operator) -> bool:
    """The state railway's price stops moving once it has the largest train."""
    if not is_state_railway(game, operator):
        return False
    largest = next(each for each in reversed(game.rules.setup.trains) if each.name.endswith(TRAIN))
    return game.trains[operator][0].symbol == largest.name


def renew_state_train(game: State, railway: Operator) -> None:
    """At the end of each set, the state railway takes the depot's next train for nothing."""
    if game.round_number == game.set_length and not has_fixed_price(game, railway):
        scrap(game, game.trains[railway][0])
        train = game.upcoming[0]
        game.note("{} takes a {} from the depot", railway, train.symbol)
        depot.give(game, train, railway)
        progress.train_enters_play(game, train, railway)
