"""Buying and scrapping trains, machines and switchers. No president ever helps to pay."""

from collections.abc import Iterator
from itertools import combinations, product
from typing import ClassVar

from convert18.errors import IllegalAction
from convert18.kit import (
    DEPOT,
    Action,
    BuyTrain,
    Entity,
    Minor,
    Offers,
    Operator,
    Pass,
    Player,
    Purpose,
    Rulebook,
    ScrapTrain,
    State,
    Step,
    Train,
    TrainModel,
    as_operator,
    depot,
    money,
    override,
    refuse_if,
    snapshot,
    trains,
)
from convert18.mechanics import moves
from convert18.mechanics.moves.trains import BuyTrainOnTerms
from convert18.rules.g_1873 import concessions, equipment, insolvency
from convert18.rules.g_1873.charters import MINES, is_local_railway, is_railway, is_state_railway, mines_of
from convert18.rules.g_1873.equipment import DIESEL, MACHINE, NEXT_SWITCHER, SWITCHER, TRAIN, kind, owned, size


def buy_and_scrap(book: Rulebook) -> None:
    moves.use(book, BuyTrainOnTerms)
    book.use_steps(BuyTrain=EquipStep)
    book.adjust(snapshot.move_words, move_words)


def move_words(game: State, action: Action, usual: tuple[str, ...]) -> tuple[str, ...]:
    if not isinstance(action, BuyTrainOnTerms):
        return usual
    name = action.variant or trains.model(game, action.train).name
    words = ["buy train", f"{name} from {equipment.seller_of(game, action.train)}"]
    if action.slots:
        words.append("for mine " + ", ".join(str(MINES[game, action.entity][slot]) for slot in action.slots))
    if equipment.upkeep(game, action.train):
        words.append(f"the {'seller' if action.extra_due else 'buyer'} pays its maintenance")
    return tuple(words)


def can_be_spared(game: State, railway: Operator, train: Train) -> bool:
    """A railway must keep one train that can run all its concession routes."""
    if kind(game, train) != TRAIN or is_local_railway(game, railway):
        return True
    return any(other is not train and serves_concession(game, railway, other) for other in game.trains[railway])


def serves_concession(game: State, railway: Operator, train: Train) -> bool:
    return kind(game, train) == TRAIN and size(game, train) >= len(concessions.routes_of(game, railway))


def objection(game: State, buyer: Operator, train: Train) -> str | None:
    """Why an operator may not buy a card, whatever the price."""
    holder, sort = game.train_owner.get(train), kind(game, train)
    if concessions.is_pending(game, buyer) and not serves_concession(game, buyer, train):
        return f"{buyer} must first buy a train for its concession"
    if sort == DIESEL and (not is_railway(game, buyer) or owned(game, buyer, DIESEL)):
        return "only a railway may have a diesel, and only one"
    if holder is DEPOT:
        if train is not NEXT_SWITCHER[game] and train not in depot.on_offer(game):
            return f"the depot does not offer {train} now"
        own = mines_of(game, buyer)
        if sort == TRAIN and own and all(equipment.machine_size(game, mine) >= size(game, train) for mine in own):
            return "a new machine must be larger than one that it replaces"
        return None
    if not isinstance(holder, Operator) or sort == MACHINE or is_state_railway(game, holder):
        return f"{train} is not for sale"
    if equipment.seller_of(game, train) is buyer:
        return f"{buyer} cannot buy from itself"
    if sort == TRAIN and not is_railway(game, buyer):
        return "a mine cannot own a train"
    return None if can_be_spared(game, holder, train) else f"{holder} needs that train for its concession"


def cards_in_reach(game: State, buyer: Operator) -> Iterator[Train]:
    """The site counts a new card as affordable if either of its sides is."""
    cash = game.cash[buyer]
    for train in filter(None, (*depot.on_offer(game), NEXT_SWITCHER[game])):
        if any(model.price <= cash for model in train.models.values()) and not objection(game, buyer, train):
            yield train
    for held in game.trains.values() if cash else ():
        yield from (train for train in held if not objection(game, buyer, train))


def model_for(game: State, buyer: Operator, train: Train) -> TrainModel:
    """A mine buys the other side of a train's card."""
    machine = None if is_railway(game, buyer) else equipment.side(train, MACHINE)
    return machine or trains.model(game, train)


def slot_choices(game: State, buyer: Operator, model: TrainModel) -> list[tuple[int, ...]]:
    """Where a public company may put a purchase. One card buys as many machines as its number."""
    own, count = MINES[game, buyer], model.distance
    assert isinstance(count, int)
    if not own or model.name.endswith(SWITCHER):
        return [(slot,) for slot in range(len(own))] or [()]
    outdated = [slot for slot, mine in enumerate(own) if equipment.machine_size(game, mine) < count]
    return list(combinations(outdated, min(count, len(outdated))))


def prices(game: State, buyer: Operator, train: Train, seller_pays: bool) -> range:
    """A used card costs up to twice its price, and one of the two must pay its maintenance on the spot."""
    price, cash = model_for(game, buyer, train).price, game.cash[buyer]
    if game.train_owner[train] is DEPOT:
        return range(price, min(price, cash) + 1)
    due = equipment.upkeep(game, train)
    if seller_pays:
        return range(max(1, due - game.cash[equipment.seller_of(game, train)]), min(2 * price, cash) + 1)
    return range(1, min(2 * price, cash - due) + 1)


def switchers(game: State, operator: Operator) -> list[Train]:
    return [each for holder in mines_of(game, operator) or (operator,) for each in owned(game, holder, SWITCHER)]


class EquipStep(Step):
    """A new railway that ends this step without a train is insolvent."""

    task = "buy or scrap trains"
    purpose: ClassVar[Purpose] = "train"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is self.actor(game) and isinstance(game.owner[entity], Player):
            operator = as_operator(entity)
            if any(cards_in_reach(game, operator)):
                yield BuyTrain
                if not self.must_buy(game, operator):
                    yield Pass
            if self.might_scrap(game, operator):
                yield from (ScrapTrain, Pass)

    def must_buy(self, game: State, operator: Operator) -> bool:
        return concessions.is_pending(game, operator) and any(
            serves_concession(game, operator, train) and train.front.price <= game.cash[operator]
            for train in depot.on_offer(game)
        )

    def might_scrap(self, game: State, operator: Operator) -> bool:
        if is_local_railway(game, operator):
            return bool(game.trains[operator])
        return bool(switchers(game, operator)) or len(owned(game, operator, TRAIN)) > 1

    def list_buy_train(self, game: State, buyer: Operator) -> Iterator[BuyTrainOnTerms]:
        for train in cards_in_reach(game, buyer):
            model = model_for(game, buyer, train)
            terms = (None, True) if equipment.upkeep(game, train) else (None,)
            for seller_pays, slots in product(terms, slot_choices(game, buyer, model)):
                if amounts := prices(game, buyer, train, bool(seller_pays)):
                    yield BuyTrainOnTerms(
                        buyer,
                        amounts[0],
                        train,
                        model.name,
                        slots=slots or None,
                        extra_due=seller_pays,
                        max_price=amounts[-1],
                    )

    def on_buy_train(self, game: State, action: BuyTrainOnTerms) -> None:
        buyer, train, slots = as_operator(action.entity), action.train, action.slots or ()
        refuse_if(objection(game, buyer, train))
        model, seller = model_for(game, buyer, train), equipment.seller_of(game, train)
        if (action.variant or trains.model(game, train).name) != model.name or action.exchange:
            raise IllegalAction(f"{buyer} can buy {train} only as a {model.name}, for cash")
        if action.price not in prices(game, buyer, train, bool(action.extra_due)):
            raise IllegalAction(f"{buyer} cannot buy that {model.name} for {money.as_text(game, action.price)}")
        choices = slot_choices(game, buyer, model)
        if MINES[game, buyer] and tuple(sorted(slots)) not in choices:
            raise IllegalAction(
                f"the slots for a {model.name} must be {' or '.join(str(list(each)) for each in choices)}"
            )

        concessions.fulfil(game, buyer)
        for old in owned(game, buyer, model.name[-1]) if isinstance(buyer, Minor) else ():
            equipment.scrap(game, old)
        equipment.buy(game, buyer, train, model, action.price)
        if not any(self.offers(game, buyer)):  # The site asks before a company's mines have their equipment.
            self.finish(game)
        if due := equipment.upkeep(game, train):
            payer = seller if action.extra_due else buyer
            money.pay(game, payer, due)
            game.note("{} pays {:$} for maintenance", payer, due)
        if own := MINES[game, buyer]:
            equipment.install(game, train, [own[slot] for slot in slots])

    def list_scrap_train(self, game: State, operator: Operator) -> list[ScrapTrain]:
        spare = [train for train in owned(game, operator, TRAIN) if can_be_spared(game, operator, train)]
        cards = (*(spare if len(game.trains[operator]) > 1 else ()), *switchers(game, operator))
        return [ScrapTrain(operator, train) for train in cards]

    def on_scrap_train(self, game: State, action: ScrapTrain) -> None:
        if action not in self.list_scrap_train(game, as_operator(action.entity)):
            raise IllegalAction(f"{action.entity} can scrap only its switchers, and trains that it can do without")
        equipment.scrap(game, action.train)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        super().on_pass(game, action)
        self.close_books(game, as_operator(action.entity))

    @override
    def skip(self, game: State) -> None:
        self.finish(game)
        self.close_books(game, as_operator(self.actor(game)))

    def close_books(self, game: State, operator: Operator) -> None:
        if is_state_railway(game, operator):
            equipment.renew_state_train(game, operator)
        elif concessions.is_pending(game, operator):
            game.note("{} has no train for its concession", operator)
            insolvency.reorganise(game, operator)
