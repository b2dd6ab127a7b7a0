"""Debts: a president who has borrowed for a train buys no share until that is repaid."""

from convert18.errors import IllegalAction
from convert18.kit import (
    Bundle,
    Entity,
    Offers,
    Pass,
    Rulebook,
    SpecialBuy,
    State,
    StockTurnStep,
    events,
    money,
    override,
    stock_turn,
)

_REPAYMENT = "Payoff all debt"  # As game files name it.


def debt_rules(book: Rulebook) -> None:
    book.use_steps(BuySellParShares=_TurnStep)
    book.replace(stock_turn.purchase_objection, _in_debt)


def _in_debt(game: State, buyer: Entity, bundle: Bundle) -> str | None:
    return f"{buyer} must first repay a debt" if money.DEBT[game, buyer] else None


class _TurnStep(StockTurnStep):
    """A debtor may repay all that they can, which is not acting. The site lets even a player over a limit pass."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        for kind in super().offers(game, entity):
            yield from (kind, Pass)
        if entity is self.actor(game) and money.DEBT[game, entity]:
            yield from (SpecialBuy, Pass)

    def list_special_buy(self, game: State, player: Entity) -> list[SpecialBuy]:
        return [SpecialBuy(player, _REPAYMENT, money.DEBT[game, player])] if game.cash[player] else []

    def on_special_buy(self, game: State, action: SpecialBuy) -> None:
        player = action.entity
        if not (amount := min(game.cash[player], money.DEBT[game, player])):
            raise IllegalAction(f"{player} has no cash")
        if action.cost != money.DEBT[game, player] and not game.trusting:
            raise IllegalAction(f"{player} owes {money.as_text(game, money.DEBT[game, player])}")
        money.pay(game, player, amount)
        money.DEBT[game, player] -= amount
        game.tell(events.LoanRepaid(player, amount))
