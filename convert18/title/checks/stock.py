"""The market, the money and the shares."""

from collections.abc import Iterator

from convert18.errors import did_you_mean
from convert18.title.checks.flaws import ANY_CODE, FATAL, ODD, WRONG, Flaw, Scope, misspelling_of
from convert18.title.checks.names import nothing_for
from convert18.title.entities import Corporation
from convert18.title.market import CELL_TYPES

_CAPITALIZATIONS = ("full", "incremental", "none")


def check(scope: Scope) -> Iterator[Flaw]:
    if scope.knows("market"):
        yield from _market(scope)
    if scope.knows("money"):
        yield from _money(scope)
    for _, corporation in scope.entities("corporations"):
        yield from _shares(corporation)
    for section, company in scope.entities("companies"):
        if company.value < 0 or company.discount > company.value:
            yield Flaw(FATAL, section, company.sym, "value", "it would cost less than nothing", remedy=ANY_CODE)
        elif company.min_price > company.max_price:
            yield Flaw(ODD, section, company.sym, "min_price", "its min_price is above its max_price")
    for section, operator in scope.entities("corporations", "minors"):
        if any(price < 0 for price in operator.tokens):
            yield Flaw(FATAL, section, operator.sym, "tokens", "a token costs less than nothing")


def _market(scope: Scope) -> Iterator[Flaw]:
    market = scope.setup.market
    if scope.setup.corporations and not market.par_cells:
        text = "the market has no par cell, such as '100p', so no corporation can start"
        yield Flaw(FATAL, "market", "", "", text, remedy="par_prices")
    for cell in market.cells():
        where = f"the market cell in row {cell.row + 1}, column {cell.column + 1}"
        if cell.price < 0 or (cell.price == 0 and cell.can_par):
            yield Flaw(FATAL, "market", "", "", f"{where} has a price of {cell.price}", remedy="StockMarket")
        for kind in (kind for kind in cell.types if kind not in CELL_TYPES.values()):
            if meant := misspelling_of(kind, CELL_TYPES.values(), cutoff=0.85):
                yield Flaw(WRONG, "market", "", "", f"{where} has the type {kind!r}. Did you mean {meant!r}?", kind)


def _money(scope: Scope) -> Iterator[Flaw]:
    setup, money = scope.setup, scope.setup.money
    players = f"{setup.players} players"
    limit = money.cert_limits.get(setup.players) if money.cert_limits else money.cert_limit
    if money.cert_limits and (limit in (None, {}) or money.cert_limit is None):
        yield Flaw(FATAL, "money", "", "CERT_LIMIT", nothing_for(scope, "CERT_LIMIT"), remedy="cert_limit")
    elif limit is not None and (limit if isinstance(limit, int) else min(limit.values())) < 1:
        text = f"CERT_LIMIT lets {players} hold no certificate"
        yield Flaw(FATAL, "money", "", "CERT_LIMIT", text, remedy="cert_limit")
    cheapest = [
        each.min_price * each.shares[0] // max(each.price_percent, 1) for each in setup.corporations if each.min_price
    ]
    has_income = any(each.revenue > 0 and each.value <= money.starting_cash for each in setup.companies)
    if money.starting_cash < (1 if has_income else min(cheapest, default=1)):
        text = f"STARTING_CASH gives {players} {money.starting_cash} each, which starts no corporation"
        yield Flaw(FATAL, "money", "", "STARTING_CASH", text, remedy="cash|draft")
    elif "bank" in setup.game_end and money.bank is not None and money.bank < money.starting_cash * setup.players:
        text = f"BANK_CASH is {money.bank}, too little to give {players} their starting cash"
        yield Flaw(FATAL, "money", "", "BANK_CASH", text, remedy="bank")


def _shares(corporation: Corporation) -> Iterator[Flaw]:
    def flaw(field: str, text: str, remedy: str = "") -> Flaw:
        return Flaw(FATAL, "corporations", corporation.sym, field, text, remedy=remedy)

    shares = corporation.shares
    if min(shares) < 1:
        yield flaw("shares", f"it has a share of {min(shares)}%")
    elif sum(shares) != 100:
        yield flaw("shares", f"its shares add up to {sum(shares)}%, not 100%", ANY_CODE)
    elif shares[0] < max(shares):
        yield flaw("shares", "the president's certificate comes first, and must be the largest", "SharePool")
    elif not 0 < corporation.price_percent <= (shares[1] if len(shares) > 1 else 50):
        yield flaw("price_percent", f"price_percent is {corporation.price_percent}, which prices no share")
    if corporation.float_percent > 100 and corporation.floatable:
        yield flaw("float_percent", f"float_percent is {corporation.float_percent}, so it never floats", "float")
    if corporation.max_ownership_percent < shares[0]:
        yield flaw(
            "max_ownership_percent", "max_ownership_percent is less than the president's certificate", "corporation"
        )
    if (kind := corporation.capitalization) not in _CAPITALIZATIONS:
        text = f"no capitalization is called {kind!r}.{did_you_mean(kind, _CAPITALIZATIONS)}"
        yield Flaw(FATAL, "corporations", corporation.sym, "capitalization", text, kind)
