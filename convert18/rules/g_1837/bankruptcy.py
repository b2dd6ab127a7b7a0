"""A bankrupt's railways play on without a president, and the bank advances the price of a train."""

from convert18.kit import (
    BANK,
    POOL,
    Bundle,
    Dividend,
    Entity,
    Operator,
    Purpose,
    RoundVar,
    Rulebook,
    State,
    Train,
    TurnVar,
    as_operator,
    bankruptcy,
    buying,
    certificates,
    companies,
    depot,
    faults,
    market,
    money,
    presidency,
    standard,
    trading,
)
from convert18.rules.families.g_1837 import mergers
from convert18.rules.families.g_1837.railways import is_minor

_RUINOUS = RoundVar[frozenset[Operator]](frozenset())  # The railways that have bankrupted a president in this round.
_ADVANCE = TurnVar(0)  # What the bank has put up for the train that is being bought.


def receivership(book: Rulebook) -> None:
    book.keep_standard("Bankrupt")
    book.replace(bankruptcy.wind_up, _wind_up)
    book.round("operating").only_if("Track", lambda game, entity: game.owner[entity] is not POOL)
    book.adjust(money.funds, _with_advance)
    book.replace(buying.take_from_president, _advance_or_contribution)
    book.after(buying.complete_purchase, _charge_advance)
    book.forbid(Dividend, _debt_comes_first)


def bank_finances(game: State, operator: Operator) -> bool:
    """Whether the bank makes up what a railway lacks for a train, leaving it with less than no cash."""
    if game.trains[operator] or (game.owner[operator] is not POOL and operator not in _RUINOUS[game]):
        return False
    return _dearest(game) > game.cash[operator]


def _dearest(game: State) -> int:
    return max(train.front.price for train in depot.on_offer(game))


def _wind_up(game: State, president: Entity, operator: Operator) -> None:
    """What cannot be sold goes to the market for nothing, and the cash to the railway that needed it."""
    for company in game.privates[president]:
        companies.close(game, company)
    bankruptcy.sell_largest_blocks(game, president, game.corporations)
    for corporation in market.by_share_price(game, game.corporations):
        if certs := certificates.held(game, president, corporation):
            trading.transfer(game, Bundle.of(president, *certs), POOL)
        if game.owner[corporation] is president:
            presidency.appoint(game, corporation, POOL)
            if is_minor(game, corporation):
                mergers.merge(game, corporation)
    game.note("{} leaves {:$} to {}", president, game.cash[president], operator)
    money.surrender_cash(game, president, operator)
    _RUINOUS[game] |= {operator}


def _with_advance(game: State, entity: Entity, purpose: Purpose, funds: int) -> int:
    return _dearest(game) if purpose == "train" and bank_finances(game, as_operator(entity)) else funds


def _advance_or_contribution(game: State, buyer: Operator, amount: int) -> None:
    if not bank_finances(game, buyer):
        standard(buying.take_from_president)(game, buyer, amount)
        return
    faults.SITE_FAULT[game] = f"it refuses to let the bank finance a train for {buyer}"
    game.note("The bank advances {:$} to {}", amount, buyer)
    money.pay(game, BANK, amount, buyer)
    _ADVANCE[game] = amount


def _charge_advance(game: State, buyer: Operator, train: Train, seller: Entity, price: int) -> None:
    if advance := _ADVANCE[game]:
        game.note("{} owes the bank {:$}", buyer, advance)
        money.force_payment(game, buyer, advance)
        _ADVANCE[game] = 0


def _debt_comes_first(game: State, action: Dividend) -> str | None:
    in_debt = game.cash[action.entity] < 0 and action.kind != "withhold"
    return f"{action.entity} must withhold until it has repaid the bank" if in_debt else None
