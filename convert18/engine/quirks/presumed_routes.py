"""Routes that 18xx.games still counts on, though they are gone."""

from __future__ import annotations

from convert18.engine.entities import Operator
from convert18.engine.variables import GameVar

__all__ = ["PRESUMED_ROUTE"]

# The site never forgets that an operator had a route, even one that lasted only until its token chose another city.
# The operators that the site takes to have a route, whether or not they do.
PRESUMED_ROUTE = GameVar[frozenset[Operator]](frozenset())
