"""Dividends: a minor always pays half, and a major may treat its permanent train's revenue apart from the rest."""

from convert18.errors import IllegalAction
from convert18.kit import (
    Choose,
    DividendStep,
    Entity,
    Offers,
    Operator,
    Rulebook,
    State,
    TurnVar,
    as_operator,
    override,
    payouts,
    routes,
)
from convert18.mechanics import dividends
from convert18.rules.families.g_1822.fleet import permanent_trains

PERMANENT_TRAIN_DIVIDEND = TurnVar[str | None](None)  # What is done with its revenue, if that has been chosen apart.


def dividend_rules(book: Rulebook) -> None:
    dividends.half_pay(book)
    dividends.minors_split_revenue(book)
    dividends.price_follows_dividend(book, dividends.multiples_of_price(2))
    book.adjust(payouts.price_moves, _one_step_for_a_minor)
    book.adjust(payouts.withheld, _in_two_parts)


def _one_step_for_a_minor(game: State, operator: Operator, paid_out: int, usual: dividends.Moves) -> dividends.Moves:
    return [("right", 1)] if paid_out > 0 and dividends.is_minor(game, operator) else usual


def _permanent_part(game: State, operator: Operator) -> int:
    """What the permanent train has earned, unless that is all."""
    takings, permanent = routes.TAKINGS[game], permanent_trains(game, operator)[:1]
    revenue = sum([route.revenue for route in takings.routes if route.train in permanent])
    return revenue if revenue < takings.revenue else 0


def _in_two_parts(game: State, operator: Operator, kind: str, revenue: int, usual: int) -> int:
    apart = PERMANENT_TRAIN_DIVIDEND[game]
    if apart is None or revenue < routes.TAKINGS[game].revenue:
        return usual
    part = _permanent_part(game, operator)
    return payouts.withheld(game, operator, apart, part) + payouts.withheld(game, operator, kind, revenue - part)


class SplitDividendStep(DividendStep):
    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        kinds = tuple(super().offers(game, entity))
        may_split = kinds and not PERMANENT_TRAIN_DIVIDEND[game] and _permanent_part(game, as_operator(entity))
        return (*kinds, Choose) if may_split else kinds

    def list_choose(self, game: State, operator: Operator) -> list[Choose]:
        return [Choose(operator, kind) for kind in payouts.dividend_kinds(game, operator)]

    def on_choose(self, game: State, action: Choose) -> None:
        if action.choice not in (kinds := payouts.dividend_kinds(game, as_operator(action.entity))):
            raise IllegalAction(f"the dividend of a permanent train is one of {', '.join(kinds)}")
        PERMANENT_TRAIN_DIVIDEND[game] = action.choice
        game.note("{} chooses {} for the revenue of its permanent train", action.entity, action.choice)
