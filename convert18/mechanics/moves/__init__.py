"""The kinds of action that only some titles have, by subject. A title names those that it uses:

    moves.use(book, SellCompany, MoveBid)

A class that extends a standard kind takes its place, so that steps get the extra fields. The steps are the title's.
"""

from convert18.kit import Action, Rulebook
from convert18.mechanics.moves.readers import READERS

__all__ = ["use"]


def use(book: Rulebook, *kinds: type[Action]) -> None:
    """Add kinds of action to a rulebook, with the readers of their fields."""
    fields = {name for kind in kinds for name in kind.written_fields()}
    book.add_actions(*kinds, **{name: reader for name, reader in READERS.items() if name in fields})
