"""What is left after maintenance, and who gets it."""

from collections.abc import Sequence

from convert18.kit import (
    BANK,
    DividendStep,
    Entity,
    Minor,
    Operator,
    Rulebook,
    State,
    as_operator,
    money,
    override,
    payouts,
    routes,
    snapshot,
    standard,
)
from convert18.mechanics.dividends import Moves, multiples_of_price, price_follows_dividend
from convert18.rules.g_1873 import concessions, equipment, insolvency, mines, station_tokens
from convert18.rules.g_1873.charters import (
    CLOSED,
    CONNECTED,
    MINES,
    in_receivership,
    is_local_railway,
    is_state_railway,
    mines_of,
)

Figures = dict[Entity, dict[str, str]]


def pay_after_maintenance(book: Rulebook) -> None:
    book.use_steps(Dividend=IncomeStep)
    book.replace(payouts.dividend_kinds, dividend_kinds)
    book.replace(payouts.withheld, withheld)
    book.replace(payouts.treasury_stake, lambda game, corporation: 0)
    book.replace(payouts.share_out, share_out)
    price_follows_dividend(book, multiples_of_price(3))
    book.adjust(payouts.price_moves, unless_fixed)
    book.adjust(snapshot.figures, figures)


def dividend_kinds(game: State, operator: Operator) -> Sequence[str]:
    if isinstance(operator, Minor):
        return ("half",)
    if is_state_railway(game, operator):
        return ("payout",)
    return ("withhold",) if in_receivership(game, operator) else ("payout", "half", "withhold")


def withheld(game: State, operator: Operator, kind: str, revenue: int) -> int:
    return {"payout": 0, "half": revenue // 2, "withhold": revenue}[kind]


def unless_fixed(game: State, operator: Operator, paid_out: int, usual: Moves) -> Moves:
    return () if in_receivership(game, operator) or equipment.has_fixed_price(game, operator) else usual


def share_out(game: State, operator: Operator, kind: str, takings: routes.Takings, kept: int) -> None:
    """A loss comes out of the treasury. A mine that cannot bear it closes, and a corporation is insolvent."""
    loss, cash = -takings.revenue, game.cash[operator]
    if loss > 0:
        money.pay(game, operator, min(loss, cash), BANK)
        game.note("{} pays {:$} from its treasury for a loss of {:$}", operator, min(loss, cash), loss)
        takings, kept = routes.Takings(), 0
    if loss <= cash:
        standard(payouts.share_out)(game, operator, kind, takings, kept)
        if is_local_railway(game, operator):
            concessions.fulfil(game, operator)
    elif isinstance(operator, Minor):
        mines.close(game, operator)
    else:
        insolvency.reorganise(game, operator)


class IncomeStep(DividendStep):
    """There is a choice only if there is a profit."""

    @override
    def waits(self, game: State) -> bool:
        return routes.TAKINGS[game].revenue > 0 and super().waits(game)


def figures(game: State, usual: Figures) -> Figures:
    shown = dict(usual)
    for operator in (*game.minors, *game.corporations):
        own: dict[str, str] = {}
        if operator in CLOSED[game]:
            own["Status"] = "closed"
        elif not game.owner[operator]:
            continue
        elif in_receivership(game, operator):
            own["Status"] = "in receivership"
        elif concessions.is_pending(game, operator):
            own["Status"] = "concession pending"
        if isinstance(operator, Minor):
            own["Connected"] = "yes" if operator in CONNECTED[game] else "no"
        if held := MINES[game, operator]:
            own["Mines"] = ", ".join(map(str, held))
        if game.owner[operator] and mines_of(game, operator):
            own["Output"] = money.as_text(game, mines.output(game, operator))
        if game.owner[operator] and (due := equipment.maintenance(game, as_operator(operator))):
            own["Maintenance"] = money.as_text(game, due)
        if idle := station_tokens.IDLE[game, operator]:
            own["Idle stations"] = ", ".join(sorted(idle))
        if own:
            shown[operator] = {**shown.get(operator, {}), **own}
    return shown
