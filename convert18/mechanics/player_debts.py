"""What players owe after borrowing for a train: it grows until they repay it in a stock turn."""

from convert18.errors import IllegalAction
from convert18.kit import (
    Action,
    Entity,
    Offers,
    Pass,
    Rulebook,
    State,
    Step,
    StockTurnStep,
    events,
    money,
    override,
    stock_turn,
    turns,
)
from convert18.mechanics import moves
from convert18.mechanics.moves.debts import PayoffPlayerDebt, PayoffPlayerDebtPartial

__all__ = ["add_interest", "repaid_in_stock_turns", "repay", "repayable"]

_LISTED_STEP = 10  # Any sum may be repaid, but a list of them all would bury the other moves.


def repaid_in_stock_turns(book: Rulebook, *, before_forced_sales: bool = False) -> None:
    """A player may repay all or part of a debt in their turn, which counts as acting.

    One who must sell shares does that first, unless `before_forced_sales`.
    """
    moves.use(book, PayoffPlayerDebt, PayoffPlayerDebtPartial)
    book.round("stock").insert_before(StockTurnStep, RepayStep(before_forced_sales=before_forced_sales))
    book.adjust(stock_turn.holds_turn_open, lambda game, player, usual: usual or repayable(game, player) > 0)


def add_interest(game: State) -> None:
    """Each debt grows by the title's rate."""
    for player, debt in money.DEBT.items(game):
        money.DEBT[game, player] += money.percent_of(debt, game.settings.player_loan_interest_rate)
        game.note("With interest, {} now owes {:$}", player, money.DEBT[game, player])


def repay(game: State, action: Action, amount: int) -> None:
    """Repay some of a debt, as a move of the stock turn."""
    money.pay(game, action.entity, amount)
    money.DEBT[game, action.entity] -= amount
    game.tell(events.LoanRepaid(action.entity, amount))
    stock_turn.TRADES[game] += (action,)


def repayable(game: State, player: Entity) -> int:
    """The most that a player could repay now."""
    return min(money.DEBT[game, player], game.cash[player])


class RepayStep(Step):
    """The player whose turn it is repays the bank."""

    blocks = False

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is not self.actor(game) or repayable(game, entity) <= 0:
            return ()
        turn = turns.waiting_step(game)
        if self.options["before_forced_sales"] and isinstance(turn, StockTurnStep):
            return PayoffPlayerDebt, PayoffPlayerDebtPartial
        return (PayoffPlayerDebt, PayoffPlayerDebtPartial) if turn and Pass in turn.offers(game, entity) else ()

    def list_payoff_player_debt_partial(self, game: State, player: Entity) -> list[PayoffPlayerDebtPartial]:
        most = repayable(game, player)
        return [PayoffPlayerDebtPartial(player, each) for each in range(_LISTED_STEP, most, _LISTED_STEP) or [most]]

    def on_payoff_player_debt(self, game: State, action: PayoffPlayerDebt) -> None:
        repay(game, action, repayable(game, action.entity))

    def on_payoff_player_debt_partial(self, game: State, action: PayoffPlayerDebtPartial) -> None:
        if action.amount < 1:
            raise IllegalAction(f"a repayment is at least {money.as_text(game, 1)}")
        repay(game, action, min(action.amount, repayable(game, action.entity)))
