"""The operating turn: track and trains on credit, stations priced by distance, and interest."""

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
    Purpose,
    RouteStep,
    Rulebook,
    State,
    Step,
    Stop,
    Token,
    TokenStep,
    TrackStep,
    buying,
    depot,
    market,
    money,
    operating_round,
    operators,
    override,
    stations,
    tokens,
    turns,
)
from convert18.mechanics import loans, shut_out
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

    book.set_round("operating", _operating_round())
    book.round("operating").on_begin(finance.fix_interest)
    book.replace(operators.operating_order, _minors_first)
    book.replace(operating_round.sits_out, lambda game, operator: operator not in game.floated)
    stubs_must_be_joined(book)
    loans.on_credit(book, "track")
    book.replace(tokens.token_price, price_by_distance)

    book.adjust(buying.must_buy_train, _if_loans_would_cover_it)
    book.replace(buying.president_may_pay, lambda game, operator: False)
    book.adjust(money.budget, _credit_for_a_first_train)
    book.adjust(money.funds, _credit_for_a_first_train)
    book.after(money.raise_cash, _borrow_for_train)
    book.replace(buying.spend_range, lambda game, buyer, train, budget: (1, game.cash[buyer]))
    book.adjust(buying.trade_ins, lambda game, buyer, usual: usual if game.phase is game.rules.phases[-1] else [])
    shut_out.until_someone_builds(book)


def _operating_round() -> OperatingRound:
    """The titles' files have none to edit, since the site builds it from the state of play."""
    return OperatingRound(
        [
            national.TrainlessMajorStep(),
            BuyCompanyStep(),
            IssueStep(),
            TrackStep(),
            TokenStep(),
            RouteStep(),
            DividendStep(),
            BuyCompanyStep(blocks=True),
            InterestStep(),
            DiscardTrainStep(),
            TrainStep(),
            BuyCompanyStep(blocks=True),
        ]
    )


def _minors_first(game: State) -> list[Operator]:
    floated = market.by_share_price(game, filter(game.floated.__contains__, game.corporations))
    return sorted(floated, key=lambda corporation: not is_minor(game, corporation))


def _if_loans_would_cover_it(game: State, operator: Operator, must: bool) -> bool:
    return must and loans.borrowing_power(game, operator) >= depot.min_price(game)


def _credit_for_a_first_train(game: State, buyer: Entity, purpose: Purpose, usual: int) -> int:
    must_borrow = purpose == "train" and isinstance(buyer, Operator) and buying.must_buy_train(game, buyer)
    return loans.borrowing_power(game, buyer) if must_borrow else usual


def _borrow_for_train(game: State, buyer: Entity, amount: int, purpose: Purpose) -> None:
    if purpose == "train":
        loans.borrow_up_to(game, buyer, amount)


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


class TrainStep(BuyTrainStep):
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
    def on_buy_train(self, game: State, action: BuyTrain) -> None:
        super().on_buy_train(game, action)
        national.nationalise_trainless(game)
        if self.is_spent(game, self.operator(game)):
            self.finish(game)

    @override
    def finish(self, game: State) -> None:
        super().finish(game)
        operator = self.operator(game)
        if not game.trains[operator] and isinstance(operator, Corporation):
            national.nationalise(game, operator)
