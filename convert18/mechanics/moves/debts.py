"""Actions that settle debts."""

from dataclasses import dataclass

from convert18.kit import Action, Bankrupt

__all__ = ["BankruptWithOption", "PayoffDebt", "PayoffPlayerDebt", "PayoffPlayerDebtPartial"]


class PayoffDebt(Action):
    """A corporation repays what it owes."""


class PayoffPlayerDebt(Action):
    """A player repays as much as they can."""


@dataclass
class PayoffPlayerDebtPartial(Action):
    """A player repays a sum that they choose."""

    amount: int


@dataclass
class BankruptWithOption(Bankrupt):
    """A bankruptcy with a choice of what follows it."""

    option: int | None = None
