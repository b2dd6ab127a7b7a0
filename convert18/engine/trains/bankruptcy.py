"""A president who cannot pay for a train that their corporation must buy goes bankrupt."""

from __future__ import annotations

from collections.abc import Iterable

from typing_extensions import override

from convert18.engine import events, money, turns
from convert18.engine.actions import Bankrupt
from convert18.engine.entities import Corporation, Entity, Operator, Player
from convert18.engine.hooks import rule
from convert18.engine.state import State
from convert18.engine.step import Offers, Step, as_operator, refuse_if
from convert18.engine.stock import certificates, market, operators, trading
from convert18.engine.stock.certificates import Bundle
from convert18.engine.stock.emergency import emergency_issuable
from convert18.engine.trains import depot
from convert18.engine.trains.buying import BuyTrainStep, must_buy_train, note_emergency

__all__ = [
    "BankruptStep",
    "declare_bankrupt",
    "emergency_funds",
    "largest_sale",
    "liquidity",
    "sell_largest_blocks",
    "wind_up",
]


@rule
def largest_sale(game: State, seller: Entity, corporation: Corporation) -> Bundle | None:
    """The most valuable bundle that the waiting step would let a player sell."""
    step = turns.waiting_step(game)
    allowed = [
        each
        for each in certificates.bundles(game, seller, corporation)
        if step and not step.sale_objection(game, seller, each)
    ]
    return max(allowed, key=lambda bundle: certificates.price_of(game, bundle), default=None)


@rule
def liquidity(game: State, player: Entity) -> int:
    """A player's cash, and what selling could add to it."""
    sales = (largest_sale(game, player, corporation) for corporation in game.corporations)
    return game.cash[player] + sum(certificates.price_of(game, bundle) for bundle in sales if bundle)


@rule
def emergency_funds(game: State, president: Entity, operator: Operator) -> int:
    """All that an operator and its president could raise together."""
    issues = emergency_issuable(game, operator) if isinstance(operator, Corporation) else []
    issue = certificates.price_of(game, max(issues, key=lambda bundle: bundle.percent)) if issues else 0
    return liquidity(game, president) + game.cash[operator] + issue


def sell_largest_blocks(game: State, seller: Entity, corporations: Iterable[Corporation]) -> None:
    """Make the `largest_sale` of each corporation, dearest first. Unlike `wind_up`, it makes no second."""
    for corporation in market.by_share_price(game, corporations):
        if bundle := largest_sale(game, seller, corporation):
            trading.sell_and_drop_price(game, bundle)


@rule
def wind_up(game: State, president: Entity, operator: Operator) -> None:
    """What becomes of a bankrupt's holdings: all that may be sold is, and the cash goes to the bank."""
    for corporation in market.by_share_price(game, game.corporations):
        while bundle := largest_sale(game, president, corporation):
            trading.sell_and_drop_price(game, bundle)
    operators.reorder_remaining_operators(game)
    money.surrender_cash(game, president)


@rule
def declare_bankrupt(game: State, player: Entity) -> None:
    """Put a player out of the game."""
    game.tell(events.WentBankrupt(player))
    game.bankrupt |= {player}
    if game.settings.cert_limit_change_on_bankruptcy:
        certificates.update_certificate_limit(game)


class BankruptStep(Step):
    """A president who cannot pay for a train goes bankrupt."""

    blocks = False

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Bankrupt,) if entity is self.actor(game) else ()

    def objection(self, game: State, operator: Operator) -> str | None:
        president = game.owner[operator]
        if not game.settings.bankruptcy_allowed or not isinstance(president, Player) or president in game.bankrupt:
            return "bankruptcy is not possible"
        if not game.trusting and not (
            isinstance(turns.waiting_step(game), BuyTrainStep) and must_buy_train(game, operator)
        ):
            return "only a train that must be bought can cause bankruptcy"
        funds, price = emergency_funds(game, president, operator), depot.min_price(game)
        if funds >= price:
            return f"{money.as_text(game, funds)} can be raised, and a train costs {money.as_text(game, price)}"
        return None

    def list_bankrupt(self, game: State, operator: Operator) -> list[Bankrupt]:
        return [] if self.objection(game, operator) else [Bankrupt(operator)]

    def parties(self, game: State, action: Bankrupt) -> tuple[Operator, Entity]:
        """The operator that fails, and its president. The action is refused if there is an `objection`."""
        operator = as_operator(action.entity)
        refuse_if(self.objection(game, operator))
        president = game.owner[operator]
        assert president
        return operator, president

    def on_bankrupt(self, game: State, action: Bankrupt) -> None:
        operator, president = self.parties(game, action)
        note_emergency(game, operator)
        wind_up(game, president, operator)
        declare_bankrupt(game, president)
