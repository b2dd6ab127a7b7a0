"""Private companies that an operator takes from a player for nothing."""

from convert18.errors import IllegalAction
from convert18.kit import Company, Entity, Offers, Operator, Pass, State, Step, as_operator, companies, override, rule
from convert18.mechanics.moves.companies import AcquireCompany

__all__ = ["AcquireCompanyStep", "acquire"]


@rule
def acquire(game: State, company: Company, operator: Operator) -> None:
    """Hand a company over to an operator."""
    game.note("{} acquires {} from {}", operator, company, game.owner[company])
    companies.give(game, company, operator)


class AcquireCompanyStep(Step):
    """The operator takes any of `companies.for_sale`. The rulebook must have the action `AcquireCompany`."""

    task = "acquire private companies"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (AcquireCompany, Pass) if entity is self.actor(game) and companies.for_sale(game, entity) else ()

    def list_acquire_company(self, game: State, operator: Entity) -> list[AcquireCompany]:
        return [AcquireCompany(operator, company) for company in companies.for_sale(game, operator)]

    def on_acquire_company(self, game: State, action: AcquireCompany) -> None:
        operator, company = as_operator(action.entity), action.company
        if company not in companies.for_sale(game, operator) and not (game.trusting and game.owner[company]):
            raise IllegalAction(f"{operator} cannot acquire {company} now")
        acquire(game, company, operator)
