"""Companies that close for cash or for building permits, the Danube port, and the tender."""

from collections.abc import Sequence
from dataclasses import replace

from convert18.kit import (
    BANK,
    Ability,
    Allowance,
    AssignStep,
    Bonus,
    Entity,
    Hex,
    Minor,
    Offers,
    Operator,
    Rulebook,
    State,
    Train,
    TrainModel,
    companies,
    company_steps,
    events,
    laying,
    markers,
    money,
    override,
    routes,
    trains,
)
from convert18.mechanics import attached_trains, special_steps
from convert18.rules.families.g_1880 import building, founding, revenue, stock

_BANATER, _PORT, _TENDER, _MALAXA = "P1", "P4", "P5", "P6"
_FOR_THE_OWNER = "player"
_CASH_FOR_OWNER, _CASH_FOR_CORPORATION = 20, 40
_PORT_BONUS = 10
_PERMITS_OF_PRESIDENCY = 30  # Malaxa's are those that come with a presidency of this size.


def add_to(book: Rulebook) -> None:
    book.use_steps(
        SpecialChoose=special_steps.SpecialChooseStep, Assign=MarkerStep, Route=attached_trains.AttachingRouteStep
    )
    book.round("stock").prepend(special_steps.SpecialChooseStep())
    book.replace(special_steps.ability_choices, _choices)
    book.replace(special_steps.make_choice, _close_for_choice)
    book.adjust(laying.waits_for_track, _waits_for_permits)

    book.replace(routes.route_bonuses, _port_bonus)

    book.replace(company_steps.assignable_operators, _owners_corporations)
    attached_trains.offer(book, attached_trains.Attachment("tender", _tender_hosts, _with_one_more_town))
    book.after(stock.communists_take_over, lambda game: companies.close(game, game.rules.companies[_TENDER]))


def _owners_corporations(game: State, company: Entity) -> list[Operator]:
    return [each for each in game.corporations if each in game.floated and game.owner[each] is game.owner[company]]


def _serves(game: State, company: str, operator: Operator) -> bool:
    return game.owner[operator] is game.owner[game.rules.companies[company]]


def _choices(game: State, ability: Ability) -> list[str]:
    own = [each.id for each in _owners_corporations(game, ability.holder)]
    if ability.holder.id == _BANATER:
        return [_FOR_THE_OWNER, *own]
    return [
        f"{each}|{permits}" for each in own for permits in founding.permits_by_percent(game)[_PERMITS_OF_PRESIDENCY]
    ]


def _close_for_choice(game: State, ability: Ability, choice: str) -> None:
    company = game.rules.companies[ability.holder.id]
    name, _, permits = choice.partition("|")
    taker = (game.owner[company] or BANK) if name == _FOR_THE_OWNER else game.rules.corporations[name]
    if permits:
        founding.PERMITS[game, taker] = "".join(sorted({*founding.PERMITS[game, taker], *permits}))
        game.note("{} gets the building permits {} from {}", taker, permits, company)
    else:
        amount = _CASH_FOR_OWNER if name == _FOR_THE_OWNER else _CASH_FOR_CORPORATION
        money.pay(game, BANK, amount, taker)
        game.tell(events.CompanyPaid(taker, company, amount))
    companies.close(game, company)


def _waits_for_permits(game: State, operator: Operator, has_lay: bool, usual: bool) -> bool:
    return usual or (_serves(game, _MALAXA, operator) and not building.may_build(game, operator))


class MarkerStep(AssignStep):
    """The tender is not assigned in an investor's turn."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return () if entity.id == _TENDER and isinstance(game.operator, Minor) else super().offers(game, entity)


def _port_bonus(game: State, operator: Operator, train: Train) -> list[Bonus]:
    ports = [hex for hex, held in game.markers.items() if _PORT in held and isinstance(hex, Hex)]
    return [Bonus(_PORT_BONUS, ports)] if ports and _serves(game, _PORT, operator) else []


def _tender_hosts(game: State, operator: Operator) -> Sequence[Train]:
    return trains.runnable(game, operator) if markers.is_marked(game, operator, _TENDER) else ()


def _with_one_more_town(model: TrainModel) -> TrainModel:
    """On the site it does nothing for an express."""
    if revenue.express_stops(model):
        return model
    distance = model.distance
    rows = (Allowance(("city", "offboard", "town"), distance, distance),) if isinstance(distance, int) else distance
    towns = 1 + sum(row.pay for row in rows if row.kinds == ("town",))
    others = [row for row in rows if row.kinds != ("town",)]
    return replace(model, name=f"{others[0].pay}+{towns}", distance=(Allowance(("town",), towns, towns), *others))
