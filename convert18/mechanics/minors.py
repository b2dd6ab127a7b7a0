"""How minors operate differently from majors, whether they are `Minor`s or corporations of that type."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from convert18.kit import Entity, Operator, Rulebook, State, TileLay, construction, operators
from convert18.mechanics.dividends import is_minor

__all__ = ["minors_lay", "minors_operate_first", "read_lays"]


def minors_operate_first(book: Rulebook) -> None:
    """Each group keeps its order."""

    def order(game: State, usual: list[Operator]) -> list[Operator]:
        return sorted(usual, key=lambda operator: not is_minor(game, operator))

    book.adjust(operators.operating_order, order)


def read_lays(constant: Iterable[Mapping[str, Any]]) -> tuple[TileLay, ...]:
    """A turn's tile lays, from a title's constant in the form of `TILE_LAYS`."""
    return tuple(TileLay(**lay) for lay in constant)


def minors_lay(book: Rulebook, lays: Sequence[TileLay]) -> None:
    """A minor has these tile lays in place of the usual ones."""

    def own_lays(game: State, entity: Entity, usual: Sequence[TileLay]) -> Sequence[TileLay]:
        return lays if isinstance(entity, Operator) and is_minor(game, entity) else usual

    book.adjust(construction.tile_lays, own_lays)
