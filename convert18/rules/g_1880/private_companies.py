"""The Woosong Railway's one payment, the engineer's building permit, and the Rocket of China."""

from collections.abc import Iterable

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    Assign,
    Choose,
    Company,
    CompanyStep,
    Corporation,
    Entity,
    Offers,
    Operator,
    Pass,
    PurchaseTrain,
    RoundVar,
    Rulebook,
    State,
    Step,
    Train,
    abilities,
    as_operator,
    companies,
    company_steps,
    events,
    laying,
    money,
    override,
    trains,
    turns,
)
from convert18.rules.families.g_1880 import building, founding, train_buying

_WOOSONG, _ENGINEER = "P0", "P5"
_ENGINEERS_PERMIT = "D"

_IS_AWARD_DECLINED = RoundVar(False)


def add_to(book: Rulebook) -> None:
    book.round("stock").prepend(LastAwardStep(), AwardStep())
    book.use_steps(Assign=EngineerStep, RocketPurchaseTrain=RocketStep)
    book.adjust(laying.waits_for_track, _waits_for_the_rocket)
    book.replace(train_buying.is_spared, _is_kept_for_the_rocket)


class AwardStep(Step):
    """As a stock round begins, the Woosong Railway may close for a sum that grows with the phase."""

    task = "close for its payment, or wait for a larger one"

    def award(self, game: State) -> int:
        return int(game.rules.constants["P0_AWARD"].get(game.phase.name, 0))

    @override
    def is_active(self, game: State) -> bool:
        return self.actor(game) not in game.closed and not _IS_AWARD_DECLINED[game] and self.award(game) > 0

    @override
    def actor(self, game: State) -> Company:
        return game.rules.companies[_WOOSONG]

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Choose, Pass) if entity is self.actor(game) else ()

    def list_choose(self, game: State, company: Entity) -> list[Choose]:
        return [Choose(company, f"Receive {company} payment of {money.as_text(game, self.award(game))}")]

    def on_choose(self, game: State, action: Choose) -> None:
        """There is one choice, however it is worded."""
        company = self.actor(game)
        owner = game.owner[company] or BANK
        money.pay(game, BANK, self.award(game), owner)
        game.tell(events.CompanyPaid(owner, company, self.award(game)))
        companies.close(game, company)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        game.note("{} waits for a larger payment", action.entity)
        _IS_AWARD_DECLINED[game] = True


class LastAwardStep(AwardStep):
    """The largest sum is taken unasked."""

    task = "close for its payment"
    is_automatic = True

    @override
    def is_active(self, game: State) -> bool:
        return super().is_active(game) and self.award(game) == max(game.rules.constants["P0_AWARD"].values())

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Choose,) if entity is self.actor(game) else ()

    @override
    def list_choose(self, game: State, company: Entity) -> list[Choose]:
        return [Choose(company, "")]


class EngineerStep(Step):
    """The engineer adds his permit to a corporation. Once it is needed, each of his owner's that lacks it is asked."""

    task = "assign the engineer's building permit"
    blocks = False

    def engineer(self, game: State) -> Company:
        return game.rules.companies[_ENGINEER]

    def is_of_use(self, game: State) -> bool:
        """The site refuses it while a corporation with that permit operates, whichever is to get it."""
        operator, engineer = turns.current(game), self.engineer(game)
        if not isinstance(operator, Corporation) or game.owner[operator] is not game.owner[engineer]:
            return False
        return bool(game.abilities[engineer]) and _ENGINEERS_PERMIT not in founding.PERMITS[game, operator]

    @override
    def waits(self, game: State) -> bool:
        return building.permit_needed(game) == _ENGINEERS_PERMIT and self.is_of_use(game)

    @override
    def candidates(self, game: State) -> Iterable[Entity]:
        return (self.engineer(game), turns.current(game))

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is self.engineer(game) and self.is_of_use(game):
            return (Assign, Pass) if self.waits(game) else (Assign,)
        return (Pass,) if entity is self.actor(game) and self.waits(game) else ()

    def list_pass(self, game: State, entity: Entity) -> list[Pass]:
        return [Pass(entity)] if entity is self.actor(game) else []

    def list_assign(self, game: State, engineer: Entity) -> list[Assign]:
        return [Assign(engineer, each) for each in company_steps.assignable_operators(game, engineer)]

    def on_assign(self, game: State, action: Assign) -> None:
        corporation = action.target
        if not isinstance(corporation, Corporation) or corporation not in game.floated:
            raise IllegalAction("the permit goes to a corporation that has floated")
        abilities.use(game, game.abilities[action.entity][0])
        founding.PERMITS[game, corporation] = "".join(sorted({*founding.PERMITS[game, corporation], _ENGINEERS_PERMIT}))
        game.note("{} gets a {} permit from {}", corporation, _ENGINEERS_PERMIT, action.entity)


def _may_take_the_rocket(game: State, operator: Entity) -> bool:
    return isinstance(operator, Corporation) and game.owner[operator] is game.owner[train_buying.train_company(game)]


def _waits_for_the_rocket(game: State, operator: Operator, has_lay: bool, usual: bool) -> bool:
    return usual or (not game.trains[operator] and _may_take_the_rocket(game, operator))


def _is_kept_for_the_rocket(game: State, train: Train) -> bool:
    return train_buying.is_exchange_forced(game) and game.upcoming[1].symbol != train.symbol


class RocketStep(CompanyStep):
    """At any time in the turn of one of its owner's corporations, the Rocket may become the depot's next train."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is not train_buying.train_company(game) or train_buying.is_exchange_forced(game):
            return ()
        operator = as_operator(turns.current(game))
        return (PurchaseTrain,) if _may_take_the_rocket(game, operator) and trains.has_room(game, operator) else ()

    def on_purchase_train(self, game: State, action: PurchaseTrain) -> None:
        corporation = turns.current(game)
        assert isinstance(corporation, Corporation)
        train_buying.exchange_for_train(game, corporation)
