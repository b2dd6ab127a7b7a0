"""Trains: the Hunslet's early purchase, a last train that always gets one run, and emergencies under the Union Bank."""

from collections.abc import Iterable, Iterator

from convert18.kit import (
    DEPOT,
    Bundle,
    Company,
    CompanyStep,
    Corporation,
    EmergencySelling,
    Entity,
    GameVar,
    Offers,
    Operator,
    Player,
    PurchaseTrain,
    Rulebook,
    SellShares,
    State,
    Train,
    abilities,
    as_operator,
    bankruptcy,
    buying,
    certificates,
    companies,
    depot,
    emergency,
    faults,
    override,
    payouts,
    progress,
    seats,
    standard,
    trains,
)
from convert18.mechanics import sliding_prices
from convert18.rules.g_1871 import union_bank

_GUARANTEED = "4+"  # It does not rust before it has had a turn to run.
_HAVE_HAD_A_TURN = GameVar[frozenset[Train]](frozenset())


def train_rules(book: Rulebook) -> None:
    book.use_steps(BuyTrain=_BuyTrainStep, HunsletPurchaseTrain=_HunsletStep)
    book.before(payouts.settle, _note_turn)
    book.adjust(progress.rusts, lambda game, train, newcomer, usual: usual and not _is_owed_a_turn(game, train))
    book.replace(progress.turns_obsolete, lambda game, train, newcomer: _is_owed_a_turn(game, train))

    book.replace(emergency.emergency_issuable, _whole_treasury)
    sliding_prices.only_new_trains_after_an_issue(book)
    book.before(buying.take_from_president, _owner_backs_the_bank)
    book.adjust(bankruptcy.emergency_funds, _with_the_banks_owner)
    book.replace(bankruptcy.wind_up, _wind_up)
    book.replace(bankruptcy.declare_bankrupt, _declare_bankrupt)


def _note_turn(game: State, operator: Operator, kind: str) -> None:
    _HAVE_HAD_A_TURN[game] |= {train for train in game.trains[operator] if train.symbol == _GUARANTEED}


def _is_owed_a_turn(game: State, train: Train) -> bool:
    return train.symbol == _GUARANTEED and train not in _HAVE_HAD_A_TURN[game]


def _treasury(game: State, corporation: Corporation) -> list[Bundle]:
    certs = [cert for cert in certificates.in_ipo(game, corporation) if cert.buyable]
    is_needed = not game.trains[corporation] and game.cash[corporation] < depot.min_price(game)
    return [Bundle.of(corporation, *certs)] if certs and is_needed else []


def _whole_treasury(game: State, corporation: Corporation) -> list[Bundle]:
    """All at once, unless its president has sold its shares first."""
    return [] if corporation in buying.CORPORATIONS_SOLD[game] else _treasury(game, corporation)


def _is_run_by_the_bank(game: State, operator: Operator) -> bool:
    return game.owner[operator] is union_bank.investor(game)


def _owner_backs_the_bank(game: State, buyer: Operator, amount: int) -> None:
    if _is_run_by_the_bank(game, buyer):
        if not game.cash[bank := union_bank.investor(game)]:
            faults.SITE_FAULT[game] = f"it refuses a train for which {bank} has nothing to contribute"
        union_bank.top_up(game, amount)


def _with_the_banks_owner(game: State, president: Entity, operator: Operator, usual: int) -> int:
    backer = union_bank.backer_of(game, president)
    return usual if backer is president else usual + bankruptcy.liquidity(game, backer)


def _wind_up(game: State, president: Entity, operator: Operator) -> None:
    assert isinstance(operator, Corporation)
    treasury = sum([certificates.price_of(game, bundle) for bundle in _treasury(game, operator)])
    on_the_site = bankruptcy.emergency_funds(game, president, operator)
    on_the_site += treasury * (not _whole_treasury(game, operator))
    on_the_site += (game.cash[operator] + treasury) * _is_run_by_the_bank(game, operator)
    if on_the_site >= depot.min_price(game):
        faults.SITE_FAULT[game] = f"it counts money that {operator} cannot raise, and refuses the bankruptcy"
    standard(bankruptcy.wind_up)(game, union_bank.backer_of(game, president), operator)


def _declare_bankrupt(game: State, player: Entity) -> None:
    standard(bankruptcy.declare_bankrupt)(game, union_bank.backer_of(game, player))


class _BuyTrainStep(sliding_prices.IssuingBuyTrainStep):
    """The bank's owner sells shares and pays as its president would, once the bank can do no more."""

    @override
    def candidates(self, game: State) -> Iterable[Entity]:
        return dict.fromkeys((*super().candidates(game), seats.decider_for(game, self.operator(game))))

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        operator = self.operator(game)
        if entity is union_bank.owner(game) and _is_run_by_the_bank(game, operator):
            entity = union_bank.investor(game)
        return super().offers(game, entity)

    @override
    def sale_objection(self, game: State, seller: Entity, bundle: Bundle) -> str | None:
        if bundle.corporation in buying.CORPORATIONS_SOLD[game]:
            return "a turn's sales of one corporation must be made at once"
        if bundle.percent > (game.settings.turn_sell_limit or 100):
            return f"no more than {game.settings.turn_sell_limit}% may be sold in a turn"
        return EmergencySelling.sale_objection(self, game, seller, bundle)

    @override
    def list_sell_shares(self, game: State, seller: Entity) -> Iterator[SellShares]:
        operator, bank = self.operator(game), union_bank.investor(game)
        if isinstance(seller, Player) and seller is not game.owner[operator]:
            if game.cash[operator] + game.cash[seller] + bankruptcy.liquidity(game, bank) >= depot.min_price(game):
                return iter(())
        return super().list_sell_shares(game, seller)

    @override
    def on_sell_shares(self, game: State, action: SellShares) -> None:
        super().on_sell_shares(game, action)
        buying.HAS_ISSUED[game] |= action.shares.corporation is self.operator(game)

    @override
    def may_borrow(self, game: State, president: Entity) -> bool:
        backer = union_bank.backer_of(game, president)
        together = game.cash[self.operator(game)] + game.cash[president] + game.cash[backer]
        return (
            backer is not president
            and together >= depot.min_price(game)
            and not any(self.list_sell_shares(game, president))
        )


class _HunsletStep(CompanyStep):
    """At any time in its turn, the owner may close the company to buy the depot's next train."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        buyer = game.operator
        if buyer and game.owner.get(entity) is buyer and abilities.has(game, entity, "purchase_train"):
            has_room = len(game.trains[buyer]) < trains.limit(game, buyer)
            if has_room and game.upcoming[0].front.price <= game.cash[buyer]:
                return (PurchaseTrain,)
        return ()

    def on_purchase_train(self, game: State, action: PurchaseTrain) -> None:
        assert isinstance(action.entity, Company)
        buyer, train = as_operator(game.operator), game.upcoming[0]
        companies.close(game, action.entity)
        buying.complete_purchase(game, buyer, train, DEPOT, train.front.price)
