"""Whether a title is balanced: what happens in many games of it, with intervals."""

from convert18.balance.measures import measure
from convert18.balance.tallies import Balance, Comparison

__all__ = ["Balance", "Comparison", "measure"]
