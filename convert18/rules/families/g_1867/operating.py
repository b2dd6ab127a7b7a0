"""The operating turn: track and trains on credit, stations priced by distance, and interest."""

from collections.abc import Sequence

from convert18.kit import (
    Ability,
    BuyCompanyStep,
    BuyTrain,
    BuyTrainStep,
    Corporation,
    DiscardTrainStep,
    DividendStep,
    Entity,
    IssueStep,
    Offers,
    OperatingRound,
    Operator,
    Pass,
    RouteStep,
    Rulebook,
    State,
    Step,
    Stop,
    Token,
    TokenStep,
    TrackStep,
    Train,
    buying,
    depot,
    market,
    operating_round,
    operators,
    override,
    stations,
    tokens,
    turns,
)
from convert18.mechanics import loans
from convert18.mechanics.dividends import is_minor
from convert18.mechanics.stubs import stubs_must_be_joined
from convert18.rules.families.g_1867 import finance, national


def operating_rules(book: Rulebook) -> None:
    places = {hex.id: (hex.x, hex.y) for hex in book.setup.hexes}

    def distance(first: Stop, second: Stop) -> int:
        across, down = (abs(a - b) for a, b in zip(places[first.hex.id], places[second.hex.id], strict=True))
        return across + max(0, (down - across) // 2)

    def price_by_distance(game: State, spare: Token, city: Stop, ability: Ability | None) -> int:
        return spare.price * min((distance(city, own) for own in stations.cities_of(game, spare.owner)), default=0)

    book.replace(tokens.token_price, price_by_distance)
    book.replace(operators.operating_order, _minors_first)
    book.replace(operating_round.sits_out, lambda game, operator: operator not in game.floated)
    book.adjust(buying.must_buy_train, _if_loans_would_cover_it)
    stubs_must_be_joined(book)


def _minors_first(game: State) -> list[Operator]:
    floated = market.by_share_price(game, filter(game.floated.__contains__, game.corporations))
    return sorted(floated, key=lambda corporation: not is_minor(game, corporation))


def _if_loans_would_cover_it(game: State, operator: Operator, must: bool) -> bool:
    return must and loans.borrowing_power(game, operator) >= depot.min_price(game)


class TrackOnCreditStep(loans.Borrowing, TrackStep):
    pass


class InterestStep(Step):
    """It needs no decision: interest is paid, and then as many loans as the treasury allows."""

    @override
    def skip(self, game: State) -> None:
        self.finish(game)
        corporation = turns.current(game)
        assert isinstance(corporation, Corporation)
        if owed := loans.pay_interest(game, corporation):
            game.note("{} cannot pay {:$} in interest", corporation, owed)
            national.nationalise(game, corporation)
        else:
            loans.repay_all_affordable(game, corporation)


class TrainOnCreditStep(BuyTrainStep):
    """A trainless corporation must borrow for a new train if it can. One that ends with none is nationalised."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        operator = self.operator(game)
        if entity is not operator:
            return ()
        if buying.must_buy_train(game, operator):
            return (BuyTrain,)
        return (BuyTrain, Pass) if self.can_buy(game, operator) else ()

    @override
    def president_may_pay(self, game: State, operator: Operator) -> bool:
        return False

    @override
    def buying_power(self, game: State, entity: Entity) -> int:
        assert isinstance(entity, Operator)
        return loans.borrowing_power(game, entity) if buying.must_buy_train(game, entity) else game.cash[entity]

    @override
    def funds(self, game: State, entity: Entity) -> int:
        return self.buying_power(game, entity)

    @override
    def raise_cash(self, game: State, entity: Entity, amount: int) -> None:
        loans.borrow_up_to(game, entity, amount)

    @override
    def spend_range(self, game: State, buyer: Operator, train: Train) -> tuple[int, int]:
        return 1, game.cash[buyer]

    @override
    def trade_ins(self, game: State, buyer: Operator) -> list[BuyTrain]:
        return super().trade_ins(game, buyer) if game.phase is game.rules.phases[-1] else []

    @override
    def buy(self, game: State, buyer: Operator, action: BuyTrain) -> None:
        super().buy(game, buyer, action)
        if self.is_spent(game, buyer):
            self.finish(game)
        national.nationalise_trainless(game)

    @override
    def finish(self, game: State) -> None:
        super().finish(game)
        operator = self.operator(game)
        if not game.trains[operator] and isinstance(operator, Corporation):
            national.nationalise(game, operator)


class CreditRound(OperatingRound):
    @override
    def begin(self, game: State) -> None:
        finance.fix_interest(game)
        super().begin(game)


def operating_steps(
    buy_company: type[Step] = BuyCompanyStep,
    track: type[Step] = TrackOnCreditStep,
    station: type[Step] = TokenStep,
    buy_train: type[Step] = TrainOnCreditStep,
) -> Sequence[Step]:
    return [
        national.TrainlessMajorStep(),
        buy_company(),
        IssueStep(),
        track(),
        station(),
        RouteStep(),
        DividendStep(),
        buy_company(blocks=True),
        InterestStep(),
        DiscardTrainStep(),
        buy_train(),
        buy_company(blocks=True),
    ]
