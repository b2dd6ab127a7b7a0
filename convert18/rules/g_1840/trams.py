"""Trams. A company buys them and gives one to each line. A new model makes the older ones dearer to run."""

from collections.abc import Iterator, Sequence
from itertools import product

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    Action,
    BuyTrainStep,
    Corporation,
    Entity,
    GameVar,
    Offers,
    Operator,
    Pass,
    Rulebook,
    ScrapTrain,
    State,
    Step,
    Train,
    TrainModel,
    buying,
    depot,
    money,
    override,
    progress,
    refuse_if,
    snapshot,
    standard,
    trains,
)
from convert18.mechanics.figures import Figures, show_figures
from convert18.mechanics.moves.trains import Assignment, ReassignTrains
from convert18.rules.g_1840.lines import LINES

_LOAN = 100  # A player borrows in multiples of this.

NEWEST = GameVar[str | None](None)  # The latest model that anyone has bought.


def rules(book: Rulebook) -> None:
    book.replace(trains.counted, lambda game, owner: len(fleet(game, owner)))
    book.replace(buying.must_buy_train, lambda game, owner: not fleet(game, owner) and _any_for_sale(game))
    book.adjust(buying.waits_for_trains, lambda game, owner, usual, waits: waits and _any_for_sale(game))
    book.after(buying.complete_purchase, note_newest)
    book.replace(money.lend_to_player, lend_round_sum)
    show_figures(book, _show_trams)
    book.adjust(snapshot.move_words, assignment_words)


def fleet(game: State, owner: Operator) -> list[Train]:
    """The trams of a company's lines, and its spare ones."""
    return [train for holder in (*LINES[game, owner], owner) for train in game.trains[holder]]


def _sides_for_sale(game: State, train: Train) -> list[TrainModel]:
    """A model gets cheaper with each company round, until it is withdrawn."""
    return [side for side in train.models.values() if side.name in game.rules.constants["TRAIN_ORDER"][game.turn - 1]]


def _any_for_sale(game: State) -> bool:
    return any(_sides_for_sale(game, train) for train in depot.on_offer(game))


def clear_depot(game: State) -> None:
    outdated = game.rules.constants["DEPOT_CLEARING"][game.turn - 1 : game.turn]
    while game.upcoming and game.upcoming[0].symbol in outdated:
        progress.export(game)


def note_newest(game: State, buyer: Operator, train: Train, seller: Entity, price: int) -> None:
    by_age = [None, *game.rules.constants["MAINTENANCE_COST"]]
    NEWEST[game] = max(NEWEST[game], train.symbol, key=by_age.index)


def maintenance(game: State, line: Operator) -> int:
    """What a line's tram takes from a run. The last model adds to it."""
    effects = game.rules.constants["MAINTENANCE_COST"].get(NEWEST[game], {})
    return -sum([effects.get(train.symbol, 0) for train in game.trains[line]])


def _show_trams(game: State) -> Figures:
    sides = (side for train in depot.on_offer(game) for side in _sides_for_sale(game, train))
    prices = ", ".join(f"{side.name} at {money.as_text(game, side.price)}" for side in sides)
    yield BANK, "Trams for sale", prices or "none"
    for line in (line for _, owned in LINES.items(game) for line in owned):
        if cost := maintenance(game, line):
            yield line, "Maintenance", money.as_text(game, cost)


def lend_round_sum(game: State, player: Entity, amount: int) -> None:
    standard(money.lend_to_player)(game, player, -(-amount // _LOAN) * _LOAN)


def scrap(game: State, action: ScrapTrain, own: Sequence[Train]) -> None:
    if action.train not in own:
        raise IllegalAction(f"train {action.train} is not {action.entity}'s")
    game.note("{} scraps a {} tram", action.entity, trains.model(game, action.train).name)
    depot.remove(game, action.train)


class BuyTramStep(BuyTrainStep):
    task = "buy or scrap trams"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        owner = self.operator(game)
        scrapping = (ScrapTrain, Pass) if entity is owner and fleet(game, owner) else ()
        return tuple(dict.fromkeys((*super().offers(game, entity), *scrapping)))

    @override
    def models(self, game: State, buyer: Operator, train: Train) -> Sequence[TrainModel]:
        return _sides_for_sale(game, train)

    def list_scrap_train(self, game: State, owner: Operator) -> Iterator[ScrapTrain]:
        return (ScrapTrain(owner, train) for train in fleet(game, owner))

    def on_scrap_train(self, game: State, action: ScrapTrain) -> None:
        scrap(game, action, fleet(game, self.operator(game)))


class AssignTramsStep(Step):
    task = "assign trams to lines"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        owned = LINES[game, entity]
        if entity is not self.actor(game) or not owned or not isinstance(entity, Operator):
            return ()
        is_settled = len(owned) == 1 and game.trains[owned[0]] and not game.trains[entity]
        return () if is_settled else (ReassignTrains,)

    def list_reassign_trains(self, game: State, owner: Corporation) -> Iterator[ReassignTrains]:
        own = fleet(game, owner)
        for holders in product((*LINES[game, owner], owner), repeat=len(own)):
            if not _spread_objection(game, owner, holders):
                yield ReassignTrains(owner, tuple(map(Assignment, own, holders)))

    def on_reassign_trains(self, game: State, action: ReassignTrains) -> None:
        owner = action.entity
        assert isinstance(owner, Corporation)
        own = fleet(game, owner)
        for train, holder in action.assignments:
            if train not in own or holder not in (owner, *LINES[game, owner]):
                raise IllegalAction(f"{owner} cannot give train {train} to {holder}")
            if game.train_owner[train] is not holder:
                game.note("{} assigns a {} tram to {}", owner, trains.model(game, train).name, holder)
                depot.give(game, train, holder)
        refuse_if(_spread_objection(game, owner, [game.train_owner[train] for train in own]))
        self.finish(game)


def _spread_objection(game: State, owner: Corporation, holders: Sequence[Entity]) -> str | None:
    for line in LINES[game, owner]:
        if holders.count(line) > 1:
            return f"line {line} can have only one tram"
        if owner in holders and line not in holders:
            return f"{owner} cannot keep a spare tram while line {line} has none"
    return None


def assignment_words(game: State, action: Action, words: tuple[str, ...]) -> tuple[str, ...]:
    if not isinstance(action, ReassignTrains):
        return words
    return ("assign trams", ", ".join(f"{train} to {holder}" for train, holder in action.assignments) or "none")
