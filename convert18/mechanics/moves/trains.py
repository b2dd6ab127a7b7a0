"""Actions that buy, sell, lend, move or join trains."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from convert18.kit import Action, BuyTrain, Corporation, Priced, Train, override

__all__ = [
    "Assignment",
    "BorrowTrain",
    "BuyPower",
    "BuyTrainOnTerms",
    "CombinedTrains",
    "DoubleHeadTrains",
    "ReassignTrains",
    "SellTrain",
    "SwapTrain",
    "SwitchTrains",
]


@dataclass
class BuyTrainOnTerms(BuyTrain):
    """A purchase for one part of a system or for some mines' slots, or with a surcharge or warranties."""

    shell: str | None = None
    slots: tuple[int, ...] | None = None
    extra_due: bool | None = None
    warranties: int | None = None


@dataclass
class BuyPower(Action):
    """Add to the power that an operator has in place of trains."""

    power: int


@dataclass
class SellTrain(Priced):
    """Sell a train to the bank."""

    train: Train


@dataclass
class BorrowTrain(Action):
    """Run a train of the depot for one turn."""

    train: Train


@dataclass
class SwapTrain(Action):
    """Move a train to the other part of a system, or exchange it."""

    train: Train


@dataclass
class SwitchTrains(Action):
    """Exchange the trains in two slots."""

    slots: tuple[int, ...] | None = None


class Assignment(NamedTuple):
    """A train, and who is to have it."""

    train: Train
    corporation: Corporation


@dataclass
class ReassignTrains(Action):
    """Share trains out among corporations."""

    assignments: tuple[Assignment, ...]

    @override
    def details(self) -> dict[str, Any]:
        return {"assignments": [{"train": train.id, "corporation": owner.id} for train, owner in self.assignments]}


@dataclass
class DoubleHeadTrains(Action):
    """Run some trains as one, for a turn."""

    trains: tuple[Train, ...]


@dataclass
class CombinedTrains(Action):
    """Make one train of two."""

    base: Train
    additional_train: Train
    additional_train_variant: str
