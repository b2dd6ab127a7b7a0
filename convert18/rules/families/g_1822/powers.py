"""Powers of private companies that are used by choosing one of some options."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

from convert18.errors import IllegalAction, did_you_mean
from convert18.kit import (
    Choose,
    ChooseAbility,
    Company,
    Entity,
    Offers,
    Rulebook,
    State,
    Step,
    StockTurnStep,
    override,
    rule,
    tokens,
    turns,
)

ON_ACQUISITION = "on_acquisition"  # As a window: the new owner must choose before it lays track.
STOCK_TURN = "stock_turn"


class Power(NamedTuple):
    """`windows` names the steps in which it can be used. `holds` says whether one of them waits for it alone."""

    windows: Collection[str]
    options: Callable[[State, Company], Sequence[str]]
    use: Callable[[State, Company, str], None]
    holds: Callable[[State, Entity, str], bool] = lambda game, owner, window: False


def power_rules(book: Rulebook) -> None:
    for name in ("stock", "operating"):
        book.round(name).prepend(PowerStep())
    book.adjust(tokens.waits_for_station, lambda game, operator, _, waits: waits or holds_open(game, operator, "token"))


def grant(book: Rulebook, company_id: str, power: Power) -> None:
    book.adjust(power_of, lambda game, company, other: power if company.id == company_id else other)


@rule
def power_of(game: State, company: Entity) -> Power | None:
    """What a company can be chosen to do."""
    return None


def holds_open(game: State, owner: Entity, window: str) -> bool:
    held = (power_of(game, company) for company in game.privates[owner])
    return any(power and power.holds(game, owner, window) for power in held)


def _options(game: State, company: Company, window: str | None) -> Sequence[str]:
    power = power_of(game, company)
    return power.options(game, company) if power and window in power.windows else ()


def _use(game: State, company: Company, choice: object) -> None:
    power = power_of(game, company)
    assert power
    if choice not in (options := power.options(game, company)):
        raise IllegalAction(f"{company} has no choice {choice!r:.60} now.{did_you_mean(str(choice), options)}")
    power.use(game, company, str(choice))


class PowerStep(Step):
    """A company of whoever's turn it is uses its power."""

    blocks = False

    @override
    def candidates(self, game: State) -> Iterable[Entity]:
        return game.privates[turns.current(game)]

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if not isinstance(entity, Company) or not game.owner[entity]:
            return ()
        is_its_turn = game.trusting or game.owner[entity] is turns.current(game)
        return (ChooseAbility,) if is_its_turn and self.list_choose_ability(game, entity) else ()

    def list_choose_ability(self, game: State, company: Company) -> list[ChooseAbility]:
        step = turns.waiting_step(game)
        window = STOCK_TURN if isinstance(step, StockTurnStep) else step.window if step else None
        return [ChooseAbility(company, option) for option in _options(game, company, window)]

    def on_choose_ability(self, game: State, action: ChooseAbility) -> None:
        assert isinstance(action.entity, Company)
        _use(game, action.entity, action.choice)


class SettleChoiceStep(Step):
    """The operator settles what a company that it has just acquired is to be."""

    task = "choose how to use its new company"

    def undecided(self, game: State, operator: Entity) -> Company | None:
        return next((each for each in game.privates[operator] if _options(game, each, ON_ACQUISITION)), None)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Choose,) if entity is self.actor(game) and self.undecided(game, entity) else ()

    def list_choose(self, game: State, operator: Entity) -> list[Choose]:
        company = self.undecided(game, operator)
        return [Choose(operator, option) for option in _options(game, company, ON_ACQUISITION)] if company else []

    def on_choose(self, game: State, action: Choose) -> None:
        company = self.undecided(game, action.entity)
        assert company
        _use(game, company, action.choice)
