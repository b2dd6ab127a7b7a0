"""Loans, dividends and takeovers on a market with twice as many cells, and scrapping a Pullman during them."""

from convert18.kit import (
    POOL,
    Corporation,
    Entity,
    Offers,
    Pass,
    RoundVar,
    Rulebook,
    ScrapTrain,
    State,
    TakeLoan,
    TurnVar,
    certificates,
    market,
    override,
    standard,
    stock_round,
    trains,
)
from convert18.mechanics import loans
from convert18.rules.families.g_1817 import acquisitions, interest, mergers, operating
from convert18.rules.families.g_1817.charters import owns
from convert18.rules.g_18_usa import privates
from convert18.rules.g_18_usa.trains import Scrapping, pullmans

_LAND_GRANT_RATE = 5
_FIRST_LOANS_OF_A_LARGE_GAME = 4
_HAS_BORROWED = TurnVar(False)  # A corporation that has chosen to borrow repays nothing in the same turn.
_KEPT_PULLMAN_BUYING = RoundVar[Corporation | None](None)


def loan_rates(book: Rulebook) -> list[int]:
    constants = book.setup.constants
    if book.players < privates.LARGE_GAME:
        return interest.printed_rates(book)
    first, *rest = range(
        constants["MIN_LOAN"], constants["EXTENDED_MAX_LOAN"] + 1, constants["LOAN_INTEREST_INCREMENTS"]
    )
    return [first] * _FIRST_LOANS_OF_A_LARGE_GAME + sorted(rest * constants["EXTENDED_LOANS_PER_INCREMENT"])


def finance_rules(book: Rulebook) -> None:
    book.replace(interest.price_steps_per_loan, lambda game: 2)
    book.adjust(loans.limit, lambda game, corporation, limit: limit + owns(game, corporation, privates.LAND_GRANT))
    book.adjust(loans.interest_due, _one_cheap_loan)
    book.after_taking(TakeLoan, _note_borrowing)
    book.adjust(interest.can_repay, lambda game, corporation, usual: usual and not _HAS_BORROWED[game])
    book.adjust(acquisitions.means, _with_land_grant)
    book.replace(acquisitions.close_if_financed, _wait_for_scrapping)
    book.replace(
        operating.steps_for_dividend, lambda game, paid, price: sum(paid >= price * n // 2 for n in range(1, 5))
    )
    book.after(stock_round.move_price_after_stock_round, _drop_again)


def _one_cheap_loan(game: State, borrower: Entity, due: int) -> int:
    return due + _LAND_GRANT_RATE - interest.RATE[game] if due and owns(game, borrower, privates.LAND_GRANT) else due


def _note_borrowing(game: State, action: TakeLoan) -> None:
    _HAS_BORROWED[game] = True


def _with_land_grant(game: State, buyer: Corporation, corporation: Corporation, means: int) -> int:
    return means + interest.LOAN_VALUE * owns(game, corporation, privates.LAND_GRANT)


def _drop_again(game: State, corporation: Corporation) -> None:
    market.move(game, corporation, "down", certificates.shares_held(game, POOL, corporation))


class LoanStep(interest.LoanStep, Scrapping):
    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        yield from super().offers(game, entity)
        if entity is self.actor(game):
            yield from self.scrapping(game, entity)


class _ScrappingWhileWaiting(Scrapping):
    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        kinds = tuple(super().offers(game, entity))
        return (*kinds, *self.scrapping(game, entity)) if kinds else ()


class ConversionStep(_ScrappingWhileWaiting, mergers.ConversionStep):
    pass


class NewLoansStep(_ScrappingWhileWaiting, mergers.NewLoansStep):
    pass


def _buyer_may_scrap(game: State, buyer: Entity) -> bool:
    return bool(pullmans(game, buyer)) and _KEPT_PULLMAN_BUYING[game] is not acquisitions.current_sale(game).corporation


def _wait_for_scrapping(game: State, buyer: Corporation) -> None:
    """The deal waits for a buyer that could scrap a Pullman, unless it is over its train limit."""
    if not _buyer_may_scrap(game, buyer) or trains.counted(game, buyer) > trains.limit(game, buyer):
        standard(acquisitions.close_if_financed)(game, buyer)


class FinancingStep(acquisitions.FinancingStep, Scrapping):
    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        kinds = tuple(super().offers(game, entity))
        return (*kinds, ScrapTrain) if kinds and _buyer_may_scrap(game, entity) else kinds

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        _KEPT_PULLMAN_BUYING[game] = acquisitions.current_sale(game).corporation
        super().on_pass(game, action)

    @override
    def on_scrap_train(self, game: State, action: ScrapTrain) -> None:
        super().on_scrap_train(game, action)
        assert isinstance(action.entity, Corporation)
        acquisitions.close_if_financed(game, action.entity)
