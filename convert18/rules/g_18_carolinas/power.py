"""Power is bought by the unit. Sales bring on the next phase, which costs every corporation a third of what it has."""

from collections.abc import Iterable, Iterator

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    Bankrupt,
    BankruptStep,
    Bundle,
    Corporation,
    EmergencySelling,
    Entity,
    GameTable,
    GameVar,
    Offers,
    Operator,
    Pass,
    Phase,
    Rulebook,
    SellShares,
    State,
    TurnVar,
    as_operator,
    bankruptcy,
    certificates,
    closing,
    companies,
    events,
    faults,
    money,
    override,
    ownership,
    phases,
    refuse_if,
    stations,
    turns,
)
from convert18.mechanics import company_resale, moves
from convert18.mechanics.figures import Figures, show_figures
from convert18.mechanics.moves.companies import SellCompany
from convert18.mechanics.moves.trains import BuyPower
from convert18.rules.g_18_carolinas import stock

POWER = GameTable[Entity, int](0)
_SOLD_IN_PHASE = GameVar(0)  # Emergency purchases and those of receivers do not count.
_FELL_SHORT = TurnVar(False)  # The corporation has had its chance to buy enough at the usual price.


def add_to(book: Rulebook) -> None:
    moves.use(book, BuyPower)
    book.use_steps(BuyPower=PowerStep, Bankrupt=FailureStep)
    show_figures(book, _show_power)


def least_train(game: State) -> int:
    return int(game.rules.constants["MIN_TRAIN"][game.phase.name])


def _unit_price(game: State, phase: Phase | None = None) -> int:
    return int(game.rules.constants["POWER_COST"][(phase or game.phase).name])


def _next_phase(game: State) -> Phase:
    return game.rules.phases[min(game.phase.index + 1, len(game.rules.phases) - 1)]


def _ends_phase(game: State, units: int) -> bool:
    return bool(_SOLD_IN_PHASE[game] + units > game.rules.constants["MAX_PROGRESS"])


def _price(game: State, units: int) -> int:
    """A purchase that ends the phase is all at the next one's price."""
    return units * _unit_price(game, _next_phase(game) if _ends_phase(game, units) else None)


def _room(game: State, operator: Entity) -> int:
    return int(game.rules.constants["MAX_TRAIN"] - POWER[game, operator])


def _affordable(game: State, operator: Entity) -> list[int]:
    return [units for units in range(1, _room(game, operator) + 1) if _price(game, units) <= game.cash[operator]]


def _is_short(game: State, operator: Entity) -> bool:
    return POWER[game, operator] < least_train(game)


def _in_emergency(game: State, operator: Entity) -> bool:
    return _FELL_SHORT[game] or (_is_short(game, operator) and game.cash[operator] < _unit_price(game))


def _emergency_units(game: State, operator: Entity) -> int:
    return max(0, int(game.rules.constants["MIN_EBUY_POWER"][game.phase.name]) - POWER[game, operator])


def _emergency_price(game: State, operator: Entity) -> int:
    """Half as much again."""
    return _emergency_units(game, operator) * _unit_price(game) * 3 // 2


def _buy(game: State, buyer: Entity, units: int, price: int) -> None:
    money.pay(game, buyer, price)
    POWER[game, buyer] += units
    game.note("{} buys {} power for {:$}, and has {}", buyer, units, price, POWER[game, buyer])


def _count_sale(game: State, units: int) -> None:
    if _ends_phase(game, units) and _next_phase(game) is not game.phase:
        for corporation in game.corporations:
            if loss := POWER[game, corporation] // 3:
                POWER[game, corporation] -= loss
                game.note("{} loses {} power", corporation, loss)
        phases.begin(game, _next_phase(game))
    _SOLD_IN_PHASE[game] = (_SOLD_IN_PHASE[game] + units - 1) % game.rules.constants["MAX_PROGRESS"] + 1


def _show_power(game: State) -> Figures:
    for corporation in filter(game.floated.__contains__, game.corporations):
        yield corporation, "Power", str(POWER[game, corporation])
    yield BANK, "Price of power", money.as_text(game, _unit_price(game))
    yield BANK, "Power sold in this phase", f"{_SOLD_IN_PHASE[game]}/{game.rules.constants['MAX_PROGRESS']}"
    yield BANK, "Smallest train", str(least_train(game))


class PowerStep(EmergencySelling):
    """One purchase. If that leaves too little for a train, the president helps to buy more at a premium."""

    task = "buy power"

    def operator(self, game: State) -> Operator:
        return as_operator(turns.current(game))

    @override
    def candidates(self, game: State) -> Iterable[Entity]:
        return filter(None, (self.operator(game), game.owner[self.operator(game)]))

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        operator = self.operator(game)
        if ownership.in_receivership(game, operator):
            return ()
        if entity is game.owner[operator]:
            return (SellShares, SellCompany) if game.trusting or _in_emergency(game, operator) else ()
        if entity is not operator:
            return ()
        if _in_emergency(game, operator):
            return (BuyPower,)
        return (BuyPower, Pass) if _affordable(game, operator) else ()

    @override
    def skip(self, game: State) -> None:
        """A receiver spends all that it can."""
        operator, each = self.operator(game), _unit_price(game)
        if ownership.in_receivership(game, operator) and game.cash[operator] > each and _room(game, operator):
            units = min(game.cash[operator] // each, _room(game, operator))
            _buy(game, operator, units, units * each)
        self.finish(game)

    def list_buy_power(self, game: State, buyer: Entity) -> list[BuyPower]:
        if not _in_emergency(game, buyer):
            return [BuyPower(buyer, units) for units in _affordable(game, buyer)]
        return (
            []
            if self.shortfall(game, game.owner[buyer] or BANK) > 0
            else [BuyPower(buyer, _emergency_units(game, buyer))]
        )

    def on_buy_power(self, game: State, action: BuyPower) -> None:
        buyer, units = self.operator(game), action.power
        if action not in (listed := self.list_buy_power(game, buyer)):
            amounts = " to ".join(dict.fromkeys(str(each.power) for each in (*listed[:1], *listed[-1:])))
            raise IllegalAction(f"{buyer} can buy {amounts} power" if listed else "the president must first raise cash")
        if _in_emergency(game, buyer):
            price, president = _emergency_price(game, buyer), game.owner[buyer]
            if president and (lacking := price - game.cash[buyer]) > 0:
                money.pay(game, president, lacking, buyer)
                game.tell(events.PresidentContributed(president, buyer, lacking))
        else:
            price = _price(game, units)
            _count_sale(game, units)
        _buy(game, buyer, units, price)
        self.finish_unless_short(game)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        game.tell(events.Declined(action.entity, self.task))
        self.finish_unless_short(game)

    def finish_unless_short(self, game: State) -> None:
        if _is_short(game, self.operator(game)):
            game.note("{} has too little power for a train, and must buy more at a premium", self.operator(game))
            _FELL_SHORT[game] = True
        else:
            self.finish(game)

    @override
    def shortfall(self, game: State, seller: Entity) -> int:
        operator = self.operator(game)
        return _emergency_price(game, operator) - game.cash[operator] - game.cash[seller]

    @override
    def bundle_objection(self, game: State, bundle: Bundle) -> str | None:
        corporation = bundle.corporation
        left = certificates.percent_held(game, bundle.holder, corporation) - bundle.percent
        if corporation is self.operator(game) and left < game.charter[corporation].president_percent:
            return "the president must keep this corporation"
        return super().bundle_objection(game, bundle)

    def list_sell_company(self, game: State, player: Entity) -> list[SellCompany]:
        return company_resale.sales_to_bank(game, player) if self.shortfall(game, player) > 0 else []

    def on_sell_company(self, game: State, action: SellCompany) -> None:
        company_resale.sell_to_bank(game, action)


class FailureStep(BankruptStep):
    """The president leaves the game. The corporation keeps only its cash, and may be started again."""

    @override
    def objection(self, game: State, operator: Operator) -> str | None:
        president = game.owner[operator]
        is_buying = isinstance(turns.waiting_step(game), PowerStep) and _in_emergency(game, operator)
        if president not in game.players or not (is_buying or game.trusting):
            return "only power that must be bought can cause bankruptcy"
        funds = game.cash[operator] + game.cash[president] + sum(self.proceeds(game, president, operator))
        # The site's test is twice the usual price, although it charges less.
        if funds >= 2 * _emergency_units(game, operator) * _unit_price(game):
            return f"{money.as_text(game, funds)} can be raised, which is enough"
        return None

    def proceeds(self, game: State, president: Entity, operator: Operator) -> Iterator[int]:
        yield from (sale.price for sale in company_resale.sales_to_bank(game, president))
        for corporation in game.corporations:
            whole = certificates.bundles(game, president, corporation)[-1:]
            sales = [bankruptcy.largest_sale(game, president, corporation)] if corporation is operator else whole
            yield from (certificates.price_of(game, bundle) for bundle in sales if bundle)

    @override
    def on_bankrupt(self, game: State, action: Bankrupt) -> None:
        failed, president = action.entity, game.owner[action.entity]
        assert president and isinstance(failed, Corporation)
        refuse_if(self.objection(game, failed))
        if president in game.bankrupt:
            faults.SITE_FAULT[game] = "it does not let a bankrupt who is still a president go bankrupt again"
        bankruptcy.sell_largest_blocks(game, president, game.corporations)
        _return_to_offering(game, failed)
        for company in game.privates[president]:
            companies.give(game, company, BANK)
        game.note("{} gives up {:$} and any private companies", president, game.cash[president])
        money.surrender_cash(game, president)
        bankruptcy.declare_bankrupt(game, president)
        turns.end_turn(game)


def _return_to_offering(game: State, failed: Corporation) -> None:
    game.note("{} is bankrupt, and its shares are worth nothing", failed)
    in_play = game.corporations
    closing.withdraw(game, failed)
    game.corporations = in_play
    certificates.set_held(game, failed, failed, certificates.in_ipo(game.rules.printed, failed))
    for token in game.tokens[failed]:
        stations.lift(game, token)
    POWER[game, failed] = 0
    stock.FAILED[game] |= {failed}
