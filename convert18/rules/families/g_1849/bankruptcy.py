"""A bankruptcy closes the corporation. A president who is left with no shares borrows, or leaves the game."""

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    Bankrupt,
    BankruptStep,
    Choose,
    Entity,
    GameVar,
    Offers,
    Operator,
    Rulebook,
    State,
    Step,
    bankruptcy,
    certificates,
    closing,
    depot,
    events,
    market,
    money,
    override,
    trading,
)
from convert18.rules.families.g_1849 import prices

_RUINED = GameVar[Entity | None](None)  # The player who must choose.
_LOAN, _PENALTY = 500, 750  # The loan is never repaid; the penalty comes off the score.
_LEAVE = "Leave game"


def add_to(book: Rulebook) -> None:
    book.use_steps(Bankrupt=ClosureStep, LoanChoice=FreshStartStep)


class ClosureStep(BankruptStep):
    """For a train that cannot be paid for, or for the interest on a bond."""

    @override
    def objection(self, game: State, operator: Operator) -> str | None:
        president = game.owner[operator]
        if president is None or game.cash[operator] >= 0:
            return super().objection(game, operator)
        # The site offers it once the president's cash falls short. Its test is that of a train, whatever the debt.
        has_cash = game.cash[president] + game.cash[operator] >= 0 and not game.trusting
        if has_cash or bankruptcy.emergency_funds(game, president, operator) >= depot.min_price(game):
            return f"{president} can raise what {operator} owes"
        return None

    @override
    def list_bankrupt(self, game: State, operator: Operator) -> list[Bankrupt]:
        """For interest, it is listed only if selling shares would not do."""
        president = game.owner[operator]
        if president and game.cash[operator] < 0 <= bankruptcy.emergency_funds(game, president, operator):
            return []
        return super().list_bankrupt(game, operator)

    @override
    def on_bankrupt(self, game: State, action: Bankrupt) -> None:
        operator, president = self.parties(game, action)
        game.note("{} is bankrupt, and {} sells all that can be sold", operator, president)
        for corporation in market.by_share_price(game, game.corporations):
            if bundle := bankruptcy.largest_sale(game, president, corporation):
                before = game.price[corporation]
                trading.sell_and_drop_price(game, bundle)
                if game.price[corporation] is not before:
                    prices.SOLD_DOWN[game] |= {corporation}
        game.tell(events.PresidentContributed(president, operator, game.cash[president]))
        money.surrender_cash(game, president, operator)
        if game.cash[operator] < 0:
            game.note("The bank writes off the {:$} that {} still owes", -game.cash[operator], operator)
        prices.note_order(game)
        closing.close(game, operator)
        prices.restack(game)
        if not any(certificates.held(game, president, corporation) for corporation in game.corporations):
            _RUINED[game] = president


class FreshStartStep(Step):
    task = "take a loan, or leave the game"

    @override
    def is_active(self, game: State) -> bool:
        return _RUINED[game] is not None

    @override
    def actor(self, game: State) -> Entity | None:
        return _RUINED[game]

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Choose,) if entity is self.actor(game) else ()

    def list_choose(self, game: State, player: Entity) -> list[Choose]:
        return [Choose(player, f"Take {money.as_text(game, _LOAN)} loan"), Choose(player, _LEAVE)]

    def on_choose(self, game: State, action: Choose) -> None:
        player = action.entity
        if action not in (listed := self.list_choose(game, player)):
            raise IllegalAction(f"the choice is {' or '.join(each.choice for each in listed)}")
        _RUINED[game] = None
        if action.choice == _LEAVE:
            bankruptcy.declare_bankrupt(game, player)
        else:
            money.pay(game, BANK, _LOAN, player)
            money.PENALTY[game, player] += _PENALTY
            game.note("{} borrows {:$}, and will score {:$} less", player, _LOAN, _PENALTY)
