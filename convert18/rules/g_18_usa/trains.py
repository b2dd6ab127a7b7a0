"""Pullmans, the timetable of exports, and the companies that save a train or buy one early."""

from collections.abc import Iterable

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    BuyTrain,
    BuyTrainStep,
    Choose,
    Company,
    CompanyBuyTrainStep,
    DiscardTrain,
    DiscardTrainStep,
    Entity,
    GameVar,
    Offers,
    Operator,
    Pass,
    RoundVar,
    Rulebook,
    ScrapTrain,
    State,
    Step,
    Train,
    as_operator,
    buying,
    companies,
    depot,
    flow,
    money,
    operating_round,
    override,
    phases,
    progress,
    standard,
    trains,
    turns,
)
from convert18.rules.families.g_1817 import operating
from convert18.rules.g_18_usa import privates, tiles

PULLMAN = "P"
_SCRAP_VALUE = 50
_ONE_FEWER = ("2+", "4", "5", "6")  # In a small game.
_EXPORTED_AFTER = {(1, 1): "2", (1, 2): "2+", (2, 1): "", (2, 2): "3"}  # All of a kind, after these rounds.
_EXPORTED = RoundVar(False)
_RUSTING_FOR = GameVar[Train | None](None)  # Its effect on older trains waits for the boneyard.


def train_rules(book: Rulebook) -> None:
    book.adjust(trains.runnable, lambda game, operator, usual: [each for each in usual if each.symbol != PULLMAN])
    book.replace(operating.has_train, lambda game, operator: len(game.trains[operator]) > len(pullmans(game, operator)))
    book.replace(progress.age_trains, _age_unless_one_may_be_saved)
    book.adjust(buying.may_buy, _one_pullman_each)
    book.replace(buying.has_done_buying, lambda game, buyer, usual: usual and _RUSTING_FOR[game] is None)
    book.replace(operating.export_trains, lambda game: None)
    book.after(operating_round.begin_turns, _export_after_last_turn)
    book.after(flow.after_action, lambda game, action: _export_after_last_turn(game))


def thin_roster(game: State) -> None:
    for symbol in _ONE_FEWER:
        depot.remove(game, [each for each in game.upcoming if each.symbol == symbol][-1])


def pullmans(game: State, operator: Entity) -> list[Train]:
    return [each for each in game.trains[as_operator(operator)] if each.symbol == PULLMAN]


def _crowded(game: State) -> tuple[Operator, ...]:
    """Those over the train limit, then those with two Pullmans."""
    crowded = trains.crowded(game)
    if not tiles.is_late(game):
        return crowded
    owners = (each for each, owned in game.trains.items() if len(owned) > 1 and each not in crowded)
    return (*crowded, *(each for each in owners if len(pullmans(game, each)) > 1))


class Scrapping(Step):
    """Mixed into the steps in which a corporation may scrap a Pullman."""

    def scrapping(self, game: State, entity: Entity) -> Offers:
        return (ScrapTrain,) if pullmans(game, entity) else ()

    def list_scrap_train(self, game: State, corporation: Entity) -> list[ScrapTrain]:
        return [ScrapTrain(corporation, pullman) for pullman in pullmans(game, corporation)[:1]]

    def on_scrap_train(self, game: State, action: ScrapTrain) -> None:
        if action.train not in pullmans(game, action.entity):
            raise IllegalAction(f"train {action.train} is not a Pullman of {action.entity}")
        money.pay(game, BANK, _SCRAP_VALUE, action.entity)
        depot.discard(game, action.train)
        game.note("{} scraps a Pullman for {:$}", action.entity, _SCRAP_VALUE)


class DiscardStep(DiscardTrainStep, Scrapping):
    @override
    def is_active(self, game: State) -> bool:
        return bool(_crowded(game))

    @override
    def actor(self, game: State) -> Entity | None:
        return _crowded(game)[0]

    @override
    def candidates(self, game: State) -> Iterable[Entity]:
        return _crowded(game)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        crowded = _crowded(game)
        if entity in crowded:
            yield DiscardTrain
        if entity in game.trains and game.owner[entity] is game.owner[crowded[0]]:
            yield from self.scrapping(game, entity)

    @override
    def list_discard_train(self, game: State, operator: Operator) -> list[DiscardTrain]:
        spare = pullmans(game, operator)[1:]
        return [DiscardTrain(operator, spare[0])] if spare else super().list_discard_train(game, operator)


def _one_pullman_each(game: State, buyer: Operator, train: Train, usual: bool) -> bool:
    return usual and (train.symbol != PULLMAN or not pullmans(game, buyer))


class PullmanStep(BuyTrainStep):
    """A Pullman may be bought from the depot just before the run."""

    task = "buy a Pullman"

    @override
    def can_buy(self, game: State, buyer: Operator) -> bool:
        return tiles.is_late(game) and not pullmans(game, buyer) and super().can_buy(game, buyer)

    @override
    def depot_trains(self, game: State, buyer: Operator) -> list[Train]:
        return [each for each in super().depot_trains(game, buyer) if each.symbol == PULLMAN]

    @override
    def other_trains(self, game: State, buyer: Operator) -> list[Train]:
        return []


class EarlyTrainStep(CompanyBuyTrainStep):
    """The locomotive works sell a train at any point of the turn, but close unless it is a time to buy trains."""

    @override
    def on_buy_train(self, game: State, action: BuyTrain) -> None:
        is_early = not isinstance(turns.waiting_step(game), BuyTrainStep)
        turns.reconsider(game)
        super().on_buy_train(game, action)
        if is_early and isinstance(action.entity, Company):
            companies.close(game, action.entity)


def _boneyard_owner(game: State) -> Entity | None:
    return game.owner[game.rules.companies[privates.BONEYARD]]


def _doomed(game: State, newcomer: Train) -> list[Train]:
    """The trains of the boneyard's owner that a newcomer would rust."""
    owner = _boneyard_owner(game)
    owned = game.trains[owner] if isinstance(owner, Operator) else ()
    return [each for each in owned if progress.rusts(game, each, newcomer)]


def _age_unless_one_may_be_saved(game: State, newcomer: Train, buyer: Operator | None) -> None:
    if _RUSTING_FOR[game] is None and _doomed(game, newcomer):
        _RUSTING_FOR[game] = newcomer
    else:
        standard(progress.age_trains)(game, newcomer, buyer)


class BoneyardStep(Step):
    """The boneyard may close to give one rusting train a last run."""

    task = "save a train from rusting"

    @override
    def is_active(self, game: State) -> bool:
        return _RUSTING_FOR[game] is not None

    @override
    def actor(self, game: State) -> Entity | None:
        return _boneyard_owner(game)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Choose, Pass) if entity is self.actor(game) else ()

    def newcomer(self, game: State) -> Train:
        newcomer = _RUSTING_FOR[game]
        assert newcomer
        return newcomer

    def list_choose(self, game: State, owner: Entity) -> list[Choose]:
        return [Choose(owner, f"{each.symbol} Train") for each in _doomed(game, self.newcomer(game))[:1]]

    def on_choose(self, game: State, action: Choose) -> None:
        if action not in self.list_choose(game, action.entity):
            raise IllegalAction(f"{action.entity} has no such train to save")
        newcomer = self.newcomer(game)
        trains.amend(game, _doomed(game, newcomer)[0], rusts_on=(), obsolete_on=(newcomer.symbol,))
        privates.close(game, privates.BONEYARD)
        self.finish(game)

    @override
    def finish(self, game: State) -> None:
        standard(progress.age_trains)(game, self.newcomer(game), None)
        _RUSTING_FOR[game] = None


def _export_after_last_turn(game: State) -> None:
    """Trains are exported before the round closes, so that what follows from it is settled within the round."""
    if game.round.kind == "operating" and not _EXPORTED[game] and game.round.is_over(game):
        _EXPORTED[game] = True
        turns.dismiss_operator(game)
        _export(game)
        turns.reconsider(game)


def _export(game: State) -> None:
    moment = (game.turn, game.round_number)
    if "seventeen_trains" in game.rules.setup.optional_rules:
        standard(operating.export_trains)(game)
    elif moment not in _EXPORTED_AFTER:
        progress.export(game)
    else:
        operating.export_all(game, _EXPORTED_AFTER[moment])
        if moment == (1, 2) and "green" not in game.phase.tiles:
            phases.begin(game, game.rules.phases[game.phase.index + 1])
