"""A system keeps its trains in two shells, each with the train limit. Its president may help to fill an empty one."""

from collections.abc import Iterator

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    Action,
    BuyTrain,
    BuyTrainStep,
    Corporation,
    DiscardTrain,
    DiscardTrainStep,
    Entity,
    Offers,
    Operator,
    Pass,
    Rulebook,
    SellShares,
    State,
    Step,
    Train,
    TurnVar,
    as_operator,
    buying,
    depot,
    override,
    refuse_if,
    snapshot,
    standard,
    trains,
)
from convert18.mechanics import moves
from convert18.mechanics.figures import Figures, show_figures
from convert18.mechanics.moves.trains import BuyTrainOnTerms, SwapTrain
from convert18.rules.g_1828.systems import HALVES, SHELL

_IS_ARRANGING = TurnVar(False)  # A shell may be over the limit between two swaps.
_HAS_SOLD_FOR_A_TRAIN = TurnVar(False)  # The president has sold shares, and no train has been bought since.


def trains_in_shells(book: Rulebook) -> None:
    moves.use(book, BuyTrainOnTerms, SwapTrain)
    book.use_steps(BuyTrain=_BuyTrainStep, SwapTrain=_SwapStep, DiscardTrain=_DiscardStep)
    book.adjust(trains.limit, lambda game, operator, usual: usual * (len(HALVES[game, operator]) or 1))
    book.adjust(trains.must_discard, _has_crowded_shell)
    book.adjust(buying.must_buy_train, lambda game, buyer, usual: usual or _lacks_cash_for_empty_shell(game, buyer))
    book.adjust(buying.president_may_pay, lambda game, buyer, usual: usual and _is_poor(game, buyer))
    book.replace(buying.waits_for_trains, lambda game, buyer, usual: usual or [] in _shells(game, buyer).values())
    # A system may still have room in one shell once it has discarded from the other.
    book.replace(buying.has_done_buying, lambda game, buyer, usual: usual and not HALVES[game, buyer])
    book.replace(buying.spend_range, _spend_range)
    show_figures(book, _show_shells)
    book.adjust(snapshot.move_words, _swap_in_words)


def _shells(game: State, operator: Operator) -> dict[Corporation, list[Train]]:
    owned = game.trains[operator]
    return {half: [train for train in owned if SHELL[game, train] is half] for half in HALVES[game, operator]}


def _shell_limit(game: State, system: Operator) -> int:
    return standard(trains.limit)(game, system)


def _crowded_shell(game: State, operator: Operator) -> list[Train]:
    return next((each for each in _shells(game, operator).values() if len(each) > _shell_limit(game, operator)), [])


def _has_crowded_shell(game: State, operator: Operator, usual: bool) -> bool:
    return bool(_crowded_shell(game, operator)) and not _IS_ARRANGING[game] if HALVES[game, operator] else usual


def _is_poor(game: State, buyer: Operator) -> bool:
    return game.cash[buyer] < depot.min_price(game)


def _lacks_cash_for_empty_shell(game: State, buyer: Operator) -> bool:
    """Such a system is in an emergency only by choice."""
    return [] in _shells(game, buyer).values() and _is_poor(game, buyer)


def _spend_range(game: State, buyer: Operator, train: Train, budget: int) -> tuple[int, int]:
    face, last_sale = trains.model(game, train).price, buying.LAST_SALE[game]
    together = budget + game.cash[game.owner[buyer] or BANK]
    if last_sale is not None:
        return together - last_sale + 1, min(face, together)
    return 1, budget if budget > face else min(face, together)


def _show_shells(game: State) -> Figures:
    for system in game.corporations:
        if HALVES[game, system]:
            names = {
                half: " ".join(trains.model(game, each).name for each in shell)
                for half, shell in _shells(game, system).items()
            }
            yield system, "Shells", ", ".join(f"{half}: {shell or 'none'}" for half, shell in names.items())


def _swap_in_words(game: State, action: Action, usual: tuple[str, ...]) -> tuple[str, ...]:
    if not isinstance(action, SwapTrain):
        return usual
    name = trains.model(game, action.train).name
    return "move to the other shell", f"a {name} train of the {SHELL[game, action.train]} shell"


class _BuyTrainStep(BuyTrainStep):
    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        usual = super().offers(game, entity)
        if not isinstance(entity, Operator) or not usual:
            return usual
        is_committed = _HAS_SOLD_FOR_A_TRAIN[game] and buying.president_may_pay(game, entity)
        return (BuyTrain,) if is_committed or standard(buying.must_buy_train)(game, entity) else (BuyTrain, Pass)

    @override
    def list_buy_train(self, game: State, buyer: Operator) -> Iterator[BuyTrain]:
        for purchase in super().list_buy_train(game, buyer):
            if not HALVES[game, buyer]:
                yield purchase
            for half in HALVES[game, buyer]:
                most = purchase.max_price
                if most is not None and _shells(game, buyer)[half]:
                    most = min(most, game.cash[buyer])
                if not self._shell_objection(game, buyer, half, purchase.price):
                    yield BuyTrainOnTerms(
                        buyer, purchase.price, purchase.train, purchase.variant, shell=half.id, max_price=most
                    )

    def _shell_objection(self, game: State, buyer: Operator, half: Corporation, price: int) -> str | None:
        if len(_shells(game, buyer)[half]) >= _shell_limit(game, buyer) and not game.trusting:
            return f"the {half} shell is at the train limit"
        if price > game.cash[buyer] and _shells(game, buyer)[half]:
            return "the president helps only to fill an empty shell"
        return None

    @override
    def buy(self, game: State, buyer: Operator, action: BuyTrain) -> None:
        named = action.shell if isinstance(action, BuyTrainOnTerms) else None
        half = next((each for each in HALVES[game, buyer] if each.id == named), None)
        if half:
            refuse_if(self._shell_objection(game, buyer, half, action.price))
        elif HALVES[game, buyer]:
            raise IllegalAction(f"the train must go to the shell of {' or '.join(map(str, HALVES[game, buyer]))}")
        SHELL[game, action.train] = half
        super().buy(game, buyer, action)
        _HAS_SOLD_FOR_A_TRAIN[game] = False

    @override
    def on_sell_shares(self, game: State, action: SellShares) -> None:
        super().on_sell_shares(game, action)
        _HAS_SOLD_FOR_A_TRAIN[game] = True


class _SwapStep(Step):
    task = "move trains between its shells"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is self.actor(game) and isinstance(entity, Operator) and HALVES[game, entity] and game.trains[entity]:
            return (SwapTrain,) if _crowded_shell(game, entity) else (SwapTrain, Pass)
        return ()

    def list_swap_train(self, game: State, system: Operator) -> list[SwapTrain]:
        shells = _shells(game, system).values()
        return [SwapTrain(system, train) for shell in shells for train in depot.one_of_each(game, shell)]

    def on_swap_train(self, game: State, action: SwapTrain) -> None:
        system, train = as_operator(action.entity), action.train
        if train not in game.trains[system]:
            raise IllegalAction(f"train {train} is not {system}'s")
        SHELL[game, train] = half = next(each for each in HALVES[game, system] if each is not SHELL[game, train])
        game.note("{} moves a {} train to its {} shell", system, trains.model(game, train).name, half)
        _IS_ARRANGING[game] = True

    @override
    def finish(self, game: State) -> None:
        super().finish(game)
        _IS_ARRANGING[game] = False


class _DiscardStep(DiscardTrainStep):
    @override
    def list_discard_train(self, game: State, operator: Operator) -> list[DiscardTrain]:
        spare = _crowded_shell(game, operator) or list(game.trains[operator])
        return [DiscardTrain(operator, train) for train in depot.one_of_each(game, spare)]

    @override
    def on_discard_train(self, game: State, action: DiscardTrain) -> None:
        system = as_operator(action.entity)
        if (half := SHELL[game, action.train]) in HALVES[game, system] and half and not game.trusting:
            if len(_shells(game, system)[half]) <= _shell_limit(game, system):
                raise IllegalAction(f"the {half} shell is not over the train limit")
        super().on_discard_train(game, action)
