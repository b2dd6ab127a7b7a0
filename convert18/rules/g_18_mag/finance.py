"""A minor splits what it earns with its owner. A corporation pays dividends out of the fees in its treasury."""

from bisect import bisect_left

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    Corporation,
    Dividend,
    DividendStep,
    Entity,
    Offers,
    Operator,
    Rulebook,
    State,
    as_operator,
    money,
    override,
    ownership,
    payouts,
    routes,
)
from convert18.mechanics import dividends
from convert18.mechanics.figures import Figures, show_figures

_UNIT = 10  # Of a corporation's dividend.
# The share price goes a step forward for each of these that a dividend passes.
_STEPS_ABOVE = (20, 50, 100, 200)
_STEPS_ABOVE_FOR_TWO = (10, 40, 80, 120)


def add_to(book: Rulebook) -> None:
    scale = _STEPS_ABOVE_FOR_TWO if book.players == 2 else _STEPS_ABOVE
    book.use_steps(Dividend=PayingStep)
    dividends.minors_split_revenue(book)
    dividends.price_follows_dividend(book, lambda paid_out, price: bisect_left(scale, paid_out) if paid_out else -1)
    book.replace(payouts.treasury_stake, lambda game, corporation: 0)
    show_figures(book, _show_trades)


def earn(game: State, symbol: str, amount: int, reason: str) -> None:
    """The bank hands a corporation its part of a payment."""
    if amount:
        money.pay(game, BANK, amount, corporation := game.rules.corporations[symbol])
        game.note("{} earns {:$} for {}", corporation, amount, reason)


def _show_trades(game: State) -> Figures:
    trades = game.rules.constants["CORPORATE_POWERS_2P" if len(game.players) == 2 else "CORPORATE_POWERS"]
    return ((each, "Business", trades[each.id]) for each in game.corporations)


def _most(game: State, corporation: Entity) -> int:
    return game.cash[corporation] // _UNIT * _UNIT


class PayingStep(DividendStep):
    """With no president, a corporation pays out all that it can."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        has_choice = isinstance(entity, Corporation) and not ownership.in_receivership(game, entity)
        return (Dividend,) if entity is self.actor(game) and has_choice and _most(game, entity) else ()

    @override
    def list_dividend(self, game: State, operator: Operator) -> list[Dividend]:
        if "standard_divs" in game.rules.setup.optional_rules:
            return super().list_dividend(game, operator)
        return [Dividend(operator, "variable", amount) for amount in range(0, _most(game, operator) + 1, _UNIT)]

    @override
    def on_dividend(self, game: State, action: Dividend) -> None:
        operator = as_operator(action.entity)
        most = _most(game, operator)
        amount = {"payout": most, "withhold": 0, "variable": action.amount or 0}.get(action.kind)
        is_all_or_nothing = "standard_divs" in game.rules.setup.optional_rules
        if amount not in range(0, most + 1, most if is_all_or_nothing else _UNIT):
            part = "" if is_all_or_nothing else f", or a 'variable' multiple of {_UNIT} up to {most}"
            raise IllegalAction(f"a dividend is 'payout' or 'withhold'{part}")
        self._pay(game, operator, amount or 0)

    @override
    def skip(self, game: State) -> None:
        operator = as_operator(self.actor(game))
        if isinstance(operator, Corporation):
            self._pay(game, operator, _most(game, operator))
        else:
            super().skip(game)

    def _pay(self, game: State, corporation: Operator, amount: int) -> None:
        if amount:
            money.pay(game, corporation, amount)
            game.note("{} takes {:$} from its treasury for a dividend", corporation, amount)
        routes.TAKINGS[game] = routes.Takings(extra_revenue=amount)
        payouts.settle(game, corporation, "payout" if amount else "withhold")
        self.finish(game)
