"""The 1817 family: corporations started by bid, loans, short sales, mergers and acquisitions."""

from collections.abc import Sequence

from convert18.kit import Rulebook
from convert18.rules.families.g_1817 import founding, improvements, interest, operating, sequence, stock

__all__ = ["family_rules"]


def family_rules(book: Rulebook, loan_rates: Sequence[int] | None = None) -> None:
    """`loan_rates` gives the rate that each loan of the supply brings, where the title's constants do not."""
    sequence.sequence_rules(book)
    founding.founding_rules(book)
    stock.stock_rules(book)
    operating.operating_rules(book)
    improvements.improvement_rules(book)
    interest.lend_at(book, loan_rates or interest.printed_rates(book))
