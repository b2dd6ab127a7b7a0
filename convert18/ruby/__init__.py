"""A small interpreter for Ruby that has no side effects: it can reach no file, process or network.

Whatever it does not know raises a fault with a file and a line. It never guesses.
"""

from convert18.ruby.errors import DependsOnChance, Fault, FrozenError, Location, Raised, Refused, Unevaluable
from convert18.ruby.plain import to_plain
from convert18.ruby.program import evaluate, read_program

__all__ = [
    "DependsOnChance",
    "Fault",
    "FrozenError",
    "Location",
    "Raised",
    "Refused",
    "Unevaluable",
    "evaluate",
    "read_program",
    "to_plain",
]
