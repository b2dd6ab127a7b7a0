"""Each base holds two trains and buys one in a turn. Before its run, a corporation may move one to the other base."""

from collections.abc import Iterator, Sequence

from convert18.kit import (
    Action,
    Bundle,
    BuyTrain,
    Choose,
    Entity,
    Offers,
    Operator,
    RouteStep,
    Rulebook,
    SellShares,
    State,
    Train,
    TurnVar,
    as_operator,
    buying,
    issues,
    override,
    ownership,
    refuse_if,
    snapshot,
    trading,
    trains,
    turns,
)
from convert18.mechanics import issuing, moves
from convert18.mechanics.figures import Figures, show_figures
from convert18.mechanics.moves.trains import BuyTrainOnTerms
from convert18.rules.g_21_moon import bases, insolvency
from convert18.rules.g_21_moon.bases import BASE

_SUPPLIED = TurnVar[tuple[str, ...]](())  # The bases that have had a train in this turn.
_HAS_MOVED = TurnVar(False)


def add_to(book: Rulebook) -> None:
    moves.use(book, BuyTrainOnTerms)
    book.use_steps(Route=MoveOrRunStep, BuyTrain=BuyForABaseStep)
    book.replace(trains.limit, lambda game, operator: sum(_limit(game, base) for base in bases.BOTH))
    book.replace(trains.has_room, lambda game, operator: bool(_bases_that_may_buy(game, operator)))
    book.adjust(snapshot.move_words, _word_the_base)
    show_figures(book, _show_bases)


def _limit(game: State, base: str) -> int:
    limits = game.phase.train_limit
    return limits if isinstance(limits, int) else limits[base]


def _has_room(game: State, operator: Operator, base: str) -> bool:
    return len(bases.trains_at(game, operator, base)) < _limit(game, base)


def _bases_that_may_buy(game: State, operator: Operator) -> list[str]:
    return [base for base in bases.BOTH if base not in _SUPPLIED[game] and _has_room(game, operator, base)]


def _destination(action: BuyTrain) -> str | None:
    slots = action.slots if isinstance(action, BuyTrainOnTerms) else None
    return bases.BOTH[bool(slots[0])] if slots else None


class MoveOrRunStep(RouteStep):
    """The choice is the train's place among those of the corporation."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        run = tuple(super().offers(game, entity))
        return (*run, Choose) if run and self.movable(game, as_operator(entity)) else run

    def movable(self, game: State, operator: Operator) -> dict[str, Train]:
        if _HAS_MOVED[game] or ownership.in_receivership(game, operator):
            return {}
        fleet = enumerate(game.trains[operator])
        return {str(at): train for at, train in fleet if _has_room(game, operator, bases.other(BASE[game, train]))}

    def list_choose(self, game: State, operator: Operator) -> list[Choose]:
        places = {(each.symbol, BASE[game, each]): at for at, each in reversed(self.movable(game, operator).items())}
        return [Choose(operator, place) for place in sorted(places.values())]

    def on_choose(self, game: State, action: Choose) -> None:
        train = self.movable(game, as_operator(action.entity)).get(str(action.choice))
        refuse_if(None if train else "that is no train for which the other base has room")
        assert train
        BASE[game, train] = base = bases.other(BASE[game, train])
        game.note("{} moves a {} train to {}", action.entity, train.symbol, bases.NAMES[base])
        _HAS_MOVED[game] = True


class BuyForABaseStep(issuing.EmergencyIssueStep):
    """A corporation that lacks the money sells the shares that it holds, before its president helps."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if ownership.in_receivership(game, self.operator(game)):
            return ()
        if buying.must_issue_first(game, self.operator(game)):
            return (BuyTrain, SellShares) if entity is self.operator(game) else ()
        return super().offers(game, entity)

    @override
    def skip(self, game: State) -> None:
        operator = self.operator(game)
        super().skip(game)
        if ownership.in_receivership(game, operator) and not game.trains[operator]:
            insolvency.buy_train_or_close(game, operator)

    @override
    def other_trains(self, game: State, buyer: Operator) -> list[Train]:
        return [] if buying.HAS_ISSUED[game] or buying.LAST_SALE[game] else super().other_trains(game, buyer)

    @override
    def list_buy_train(self, game: State, buyer: Operator) -> Iterator[BuyTrain]:
        for each in super().list_buy_train(game, buyer):
            for base in _bases_that_may_buy(game, buyer):
                slots = (bases.BOTH.index(base),)
                yield BuyTrainOnTerms(
                    buyer, each.price, each.train, each.variant, slots=slots, max_price=each.max_price
                )

    @override
    def buy(self, game: State, buyer: Operator, action: BuyTrain) -> None:
        base = _destination(action)
        refuse_if(None if base in _bases_that_may_buy(game, buyer) else "its slots must name a base that has room")
        assert base
        super().buy(game, buyer, action)
        BASE[game, action.train] = base
        _SUPPLIED[game] += (base,)
        game.note("The train goes to {}", bases.NAMES[base])

    @override
    def issue(self, game: State, bundle: Bundle, allowed: Sequence[Bundle]) -> None:
        trading.sell_and_drop_price(game, issues.one_of(game, bundle, allowed))
        buying.HAS_ISSUED[game] = True


def _word_the_base(game: State, action: Action, usual: tuple[str, ...]) -> tuple[str, ...]:
    if isinstance(action, Choose) and isinstance(turns.waiting_step(game), MoveOrRunStep):
        train = game.trains[as_operator(action.entity)][int(str(action.choice))]
        return "move a train", f"{train.symbol} to {bases.NAMES[bases.other(BASE[game, train])]}"
    if isinstance(action, BuyTrain) and (base := _destination(action)):
        return "buy train", f"{action.train.symbol} from {game.train_owner[action.train]}", f"for {bases.NAMES[base]}"
    return usual


def _show_bases(game: State) -> Figures:
    for corporation in game.corporations:
        for base in bases.BOTH:
            if fleet := bases.trains_at(game, corporation, base):
                yield corporation, f"{base} trains", ", ".join(train.symbol for train in fleet)
