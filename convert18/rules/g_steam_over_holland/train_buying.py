"""A corporation that cannot pay for the train that it needs issues shares, leans on its president, or closes."""

from collections.abc import Iterator
from dataclasses import replace

from convert18.kit import (
    Bundle,
    BuyTrain,
    BuyTrainStep,
    Corporation,
    Entity,
    Offers,
    Operator,
    Pass,
    SellShares,
    State,
    buying,
    certificates,
    closing,
    depot,
    emergency,
    override,
    reach,
    refuse_if,
    trading,
)

_WERKSPOOR_PERCENT = 90


def _lowest_price(game: State, operator: Operator) -> int:
    """The site counts on Werkspoor's discount even while the president holds it, though it is then not given."""
    has_werkspoor = game.owner[game.rules.companies["W"]] in (operator, game.owner[operator])
    return depot.min_price(game) * (_WERKSPOOR_PERCENT if has_werkspoor else 100) // 100


def issuable_for_a_train(game: State, corporation: Corporation) -> list[Bundle]:
    return trading.issuable(game, corporation) if game.cash[corporation] < _lowest_price(game, corporation) else []


def _lacks_train(game: State, operator: Operator) -> bool:
    return not game.trains[operator] and reach.needs_train(game, operator)


class BuyTrainOrCloseStep(BuyTrainStep):
    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        operator = self.operator(game)
        if entity is operator and buying.president_may_pay(game, operator):
            return (BuyTrain, Pass, SellShares)
        return super().offers(game, entity)

    @override
    def sale_objection(self, game: State, seller: Entity, bundle: Bundle) -> str | None:
        if isinstance(seller, Corporation) and not game.trusting:
            if all(bundle.percent != each.percent for each in emergency.emergency_issuable(game, seller)):
                return f"{seller} cannot issue that now"
        return super().sale_objection(game, seller, bundle)

    @override
    def list_sell_shares(self, game: State, seller: Entity) -> Iterator[SellShares]:
        """A president who sells may no longer pass, so only the sales that can lead to a train are listed."""
        for sale in super().list_sell_shares(game, seller):
            if isinstance(seller, Corporation) or self._leads_to_a_train(game.copy(), sale):
                yield sale

    @override
    def list_buy_train(self, game: State, buyer: Operator) -> Iterator[BuyTrain]:
        """After such a sale, only a purchase that empties the treasury ends the step."""
        least = game.cash[buyer] if buying.CORPORATIONS_SOLD[game] else 0
        for purchase in super().list_buy_train(game, buyer):
            if purchase.prices[-1] >= least:
                yield replace(purchase, price=max(purchase.price, least))

    def _leads_to_a_train(self, trial: State, sale: SellShares) -> bool:
        self.on_sell_shares(trial, sale)
        if any(self.list_buy_train(trial, self.operator(trial))):
            return True
        further = super().list_sell_shares(trial, sale.entity)
        best = max(further, key=lambda each: certificates.price_of(trial, each.shares), default=None)
        return best is not None and self._leads_to_a_train(trial, best)

    def pass_objection(self, game: State, operator: Operator) -> str | None:
        if buying.CORPORATIONS_SOLD[game]:
            return "the president has sold shares, so a train must be bought"
        together = game.cash[operator] + game.cash[game.owner[operator] or operator]
        if _lacks_train(game, operator) and together >= _lowest_price(game, operator) and not game.trusting:
            return f"{operator} and its president can afford a train, and must buy one"
        return None

    def list_pass(self, game: State, operator: Operator) -> list[Pass]:
        return [] if self.pass_objection(game, operator) else [Pass(operator)]

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        corporation = self.operator(game)
        assert isinstance(corporation, Corporation)
        refuse_if(self.pass_objection(game, corporation))
        together = game.cash[corporation] + game.cash[game.owner[corporation] or corporation]
        is_short = _lacks_train(game, corporation) and together < _lowest_price(game, corporation)
        if is_short and not trading.issuable(game, corporation):
            closing.close(game, corporation)
        else:
            super().on_pass(game, action)
