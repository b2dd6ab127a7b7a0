"""Every train is on sale from the start, none rusts, and the first of each new size brings on the next phase."""

from convert18.errors import IllegalAction
from convert18.kit import (
    DEPOT,
    DiscardTrain,
    Entity,
    GameVar,
    Minor,
    Offers,
    Operator,
    Pass,
    RoundVar,
    Rulebook,
    State,
    Step,
    Train,
    as_operator,
    buying,
    depot,
    events,
    faults,
    override,
    phases,
    progress,
    schedule,
    trains,
)
from convert18.rules.g_18_mag import finance

_NEW_TRAIN_BOUGHT = RoundVar(False)
_IDLE_ROUNDS = GameVar(0)  # Operating rounds in a row in which the depot has sold nothing.

_FIRST_WORKS, _SECOND_WORKS = "LdStEG", "MAVAG"  # With two players, the first makes all trains.


def add_to(book: Rulebook) -> None:
    book.use_steps(DiscardTrain=ScrappingStep)
    book.round("stock").remove("DiscardTrain")
    book.keep_standard("BuyTrain")
    book.set(must_buy_train="never", ebuy_can_sell_shares=False)
    book.replace(buying.buys_trains, lambda game, operator: isinstance(operator, Minor))
    book.replace(depot.on_offer, lambda game: tuple(depot.one_of_each(game, list(game.upcoming))))
    book.before(depot.remove, _keep_numbers_apart)
    book.after(buying.complete_purchase, _pay_the_works)

    book.replace(progress.train_enters_play, _announce)
    for size in ("three", "four", "six"):
        book.on_event(f"first_{size}", _next_phase)
    book.after(schedule.after_operating_round, _count_idle_round)


def _pay_the_works(game: State, buyer: Operator, train: Train, seller: Entity, price: int) -> None:
    if seller is not DEPOT:
        return
    _NEW_TRAIN_BOUGHT[game] = True
    if _SECOND_WORKS not in game.rules.corporations:
        finance.earn(game, _FIRST_WORKS, price // 4, "a train")
    else:
        is_first = trains.model(game, train).name in game.rules.constants["G18Mag::Game#buy_train"][0]
        finance.earn(game, _FIRST_WORKS if is_first else _SECOND_WORKS, train.front.price // 2, "a train")


def _announce(game: State, train: Train, buyer: Operator | None) -> None:
    if train.symbol not in phases.SEEN_TRAINS[game]:
        phases.SEEN_TRAINS[game] |= {train.symbol}
        for event in train.events:
            game.rules.events[event](game)


def _next_phase(game: State) -> None:
    """A new phase cuts the set of operating rounds short."""
    for phase in game.rules.phases[game.phase.index + 1 :][:1]:
        phases.begin(game, phase)
        game.set_length = game.round_number


def _count_idle_round(game: State) -> None:
    _IDLE_ROUNDS[game] = 0 if _NEW_TRAIN_BOUGHT[game] else _IDLE_ROUNDS[game] + 1
    if _IDLE_ROUNDS[game] == game.rules.constants["MAX_ORS_NO_TRAIN"] and game.phase is not game.rules.phases[-1]:
        game.note("No new train has been bought in {} operating rounds", _IDLE_ROUNDS[game])
        _IDLE_ROUNDS[game] = 0
        _next_phase(game)


class ScrappingStep(Step):
    """Before its run, a minor may return trains to the top of the depot."""

    task = "scrap a train"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (DiscardTrain, Pass) if entity is self.actor(game) and game.trains[as_operator(entity)] else ()

    def list_discard_train(self, game: State, minor: Operator) -> list[DiscardTrain]:
        return [DiscardTrain(minor, train) for train in depot.one_of_each(game, list(game.trains[minor]))]

    def on_discard_train(self, game: State, action: DiscardTrain) -> None:
        minor, train = as_operator(action.entity), action.train
        if train not in game.trains[minor]:
            raise IllegalAction(f"train {train} is not {minor}'s")
        game.tell(events.TrainDiscarded(minor, trains.model(game, train).name))
        depot.remove(game, train)
        depot.add(game, train, 0)


def _keep_numbers_apart(game: State, train: Train) -> None:
    """A scrapped train that is sold again brings no new one into the game. The site may make a second of one number."""
    if game.train_owner.get(train) is not DEPOT or train.successor not in game.train_owner:
        return
    place = game.upcoming.index(train) + 1
    others = [each for each in game.upcoming[place:] if each.symbol == train.symbol]
    if others[0] is not game.upcoming[place]:
        if train.successor is not others[0]:
            faults.SITE_FAULT[game] = f"it makes a second train {train.successor}, when {train} is sold again"
        rest = [each for each in game.upcoming[place:] if each is not others[0]]
        game.upcoming = (*game.upcoming[:place], others[0], *rest)
