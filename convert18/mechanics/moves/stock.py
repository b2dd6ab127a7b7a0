"""Actions that trade shares on other terms, or buy, split and merge corporations."""

from dataclasses import dataclass

from convert18.kit import Action, BuyShares, Company, Corporation, Entity, Minor, Par, Priced

__all__ = ["BuyCorporation", "BuySharesOnTerms", "FailedMerge", "ParOnTerms", "Split", "ViewMergeOptions"]


@dataclass
class BuySharesOnTerms(BuyShares):
    """A purchase for someone else, with borrowed money, at an agreed price or with a company's discount."""

    typed_fields = ("purchase_for", "borrow_from")

    purchase_for: Entity | None = None
    borrow_from: Entity | None = None
    total_price: int | None = None
    discounter: Company | None = None


@dataclass
class ParOnTerms(Par):
    """A par in one slot of the par chart, for someone else or with borrowed money."""

    typed_fields = ("purchase_for", "borrow_from")

    slot: int | None = None
    purchase_for: Entity | None = None
    borrow_from: Entity | None = None


@dataclass
class BuyCorporation(Priced):
    """Buy an operator whole."""

    corporation: Corporation | None = None
    minor: Minor | None = None


@dataclass
class Split(Action):
    """Divide a corporation in two."""

    corporation: Corporation


@dataclass
class FailedMerge(Action):
    """Record that corporations tried to merge and could not."""

    corporations: tuple[Corporation, ...]


class ViewMergeOptions(Action):
    """Ask to be shown the possible mergers."""
