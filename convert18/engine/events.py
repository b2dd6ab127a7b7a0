"""What can happen in a game. `game.tell(event)` records one, and the log is written from them.

A field of type `Entity` is given to users as a party, such as "player:3"; any other entity by its id.
"""

import re
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from convert18.engine.entities import Company, Corporation, Entity, Operator, Player

__all__ = [
    "Acted",
    "AuctionWon",
    "BankBroke",
    "BidPlaced",
    "CompanyBought",
    "CompanyClosed",
    "CompanyPaid",
    "Declined",
    "DividendDeclared",
    "DroppedOut",
    "EndTriggered",
    "EnteredReceivership",
    "Floated",
    "GameEnded",
    "InterestPaid",
    "LoanRepaid",
    "LoanTaken",
    "Merged",
    "OperatorClosed",
    "Passed",
    "Payment",
    "PhaseBegan",
    "PresidentChanged",
    "PresidentContributed",
    "PriceCut",
    "PriceMoved",
    "PriorityTaken",
    "RoundBegan",
    "RoundResumed",
    "Said",
    "Scored",
    "ShareholdersPaid",
    "SharesBought",
    "SharesIssued",
    "SharesSold",
    "SoldShort",
    "Started",
    "StationBought",
    "StationPlaced",
    "TileLaid",
    "TitleEvent",
    "TrainBought",
    "TrainDiscarded",
    "TrainExported",
    "TrainObsolete",
    "TrainRan",
    "TrainRusted",
    "TrainTradedIn",
    "TurnBegan",
    "WentBankrupt",
    "event",
]

Class = TypeVar("Class", bound=type[tuple[Any, ...]])


class Kind(NamedTuple):
    name: str
    wording: str
    paid: str | None
    itemised: bool


KINDS: dict[type, Kind] = {}


def event(wording: str, *, paid: str | None = None, itemised: bool = False) -> Callable[[Class], Class]:
    """Make a `NamedTuple` a kind of event, named after the class.

    In the `wording`, `{price:$}` is money, and a part in [brackets] is left out if a field in it is empty or 0.
    `paid` names the field whose amount changes hands. An `itemised` event lists the payments that follow it.
    """

    def register(cls: Class) -> Class:
        KINDS[cls] = Kind(re.sub(r"(?<=.)([A-Z])", r"_\1", cls.__name__).lower(), wording, paid, itemised)
        return cls

    return register


class Note(NamedTuple):
    """What `game.note` records: a line of the log that is no event of a kind."""

    wording: str
    values: tuple[object, ...]


# The course of the game


@event("-- {name} --")
class RoundBegan(NamedTuple):
    name: str


@event("-- {name} goes on --")
class RoundResumed(NamedTuple):
    name: str


@event("Phase {phase} begins")
class PhaseBegan(NamedTuple):
    phase: str


@event("Event: {name}")
class TitleEvent(NamedTuple):
    name: str


@event("{player} has priority")
class PriorityTaken(NamedTuple):
    player: Player


@event("{operator} operates[, run by {president}]")
class TurnBegan(NamedTuple):
    operator: Operator
    president: Entity | None


@event("{who} passes")
class Passed(NamedTuple):
    who: Entity


@event("{who} declines to {task}")
class Declined(NamedTuple):
    who: Entity
    task: str


@event("{who} {deed}")
class Acted(NamedTuple):
    who: Entity
    deed: str


@event("{who}: {message}")
class Said(NamedTuple):
    who: Entity
    message: str


@event("The bank has broken")
class BankBroke(NamedTuple):
    pass


@event("The end of the game is triggered: {reason}")
class EndTriggered(NamedTuple):
    reason: str


@event("-- The game is over ({reason}) --")
class GameEnded(NamedTuple):
    reason: str


@event("{player} ends with {score:$}")
class Scored(NamedTuple):
    player: Player
    score: int


# Money


@event("{payer} pays {amount:$} to {payee}", paid="amount")
class Payment(NamedTuple):
    payer: Entity
    amount: int
    payee: Entity


@event("{borrower} borrows {amount:$}[ and now owes {owed:$}]", paid="amount")
class LoanTaken(NamedTuple):
    borrower: Entity
    amount: int
    owed: int = 0


@event("{borrower} repays a loan of {amount:$}", paid="amount")
class LoanRepaid(NamedTuple):
    borrower: Entity
    amount: int


@event("{borrower} pays {amount:$} in interest", paid="amount")
class InterestPaid(NamedTuple):
    borrower: Entity
    amount: int


@event("{president} contributes {amount:$} to {operator}", paid="amount")
class PresidentContributed(NamedTuple):
    president: Entity
    operator: Operator
    amount: int


@event("{player} is bankrupt")
class WentBankrupt(NamedTuple):
    player: Entity


# Auctions and private companies


@event("{bidder} bids {price:$} for {lot}")
class BidPlaced(NamedTuple):
    bidder: Entity
    lot: Entity
    price: int


@event("{bidder} drops out of the bidding on {lot}")
class DroppedOut(NamedTuple):
    bidder: Entity
    lot: Entity


@event("{bidder} wins {lot} with a bid of {price:$}", paid="price")
class AuctionWon(NamedTuple):
    bidder: Entity
    lot: Entity
    price: int


@event("The price of {company} falls to {price:$}")
class PriceCut(NamedTuple):
    company: Company
    price: int


@event("{buyer} buys {company} from {seller} for {price:$}", paid="price")
class CompanyBought(NamedTuple):
    buyer: Entity
    company: Company
    seller: Entity
    price: int


@event("{owner} collects {amount:$} from {company}", paid="amount")
class CompanyPaid(NamedTuple):
    owner: Entity
    company: Company
    amount: int


@event("{company} closes")
class CompanyClosed(NamedTuple):
    company: Company


# Stock


@event("{founder} starts {corporation} at {price:$}")
class Started(NamedTuple):
    founder: Entity
    corporation: Corporation
    price: int


@event("{buyer} takes {percent}% of {corporation} from {seller} for {price:$}", paid="price")
class SharesBought(NamedTuple):
    buyer: Entity
    corporation: Corporation
    percent: int
    seller: Entity
    price: int


@event("{seller} sells {percent}% of {corporation} for {price:$}", paid="price")
class SharesSold(NamedTuple):
    seller: Entity
    corporation: Corporation
    percent: int
    price: int


@event("{corporation} issues {percent}% for {price:$}", paid="price")
class SharesIssued(NamedTuple):
    corporation: Corporation
    percent: int
    price: int


@event("{seller} sells a share of {corporation} short for {price:$}", paid="price")
class SoldShort(NamedTuple):
    seller: Entity
    corporation: Corporation
    price: int


@event("{corporation} floats[ and receives {capital:$}]", paid="capital")
class Floated(NamedTuple):
    corporation: Operator
    capital: int = 0


@event("{president} becomes the president of {corporation}")
class PresidentChanged(NamedTuple):
    president: Entity
    corporation: Corporation


@event("{corporation} has no president and enters receivership")
class EnteredReceivership(NamedTuple):
    corporation: Corporation


@event("{corporation}'s share price moves from {before:$} to {price:$}")
class PriceMoved(NamedTuple):
    corporation: Operator
    before: int
    price: int


@event(
    "{survivor} takes over {absorbed}"
    "[; cash: {cash:$}][; trains: {trains}][; stations: {stations}][; companies: {companies}]",
    paid="cash",
)
class Merged(NamedTuple):
    survivor: Operator
    absorbed: Operator
    trains: tuple[str, ...]
    stations: tuple[str, ...]
    companies: tuple[Company, ...]
    cash: int = 0


@event("The shareholders of {corporation} are paid {per_share:$} a share", itemised=True)
class ShareholdersPaid(NamedTuple):
    corporation: Corporation
    per_share: int


@event("{operator} closes[, and its {cash:$} goes to the bank]", paid="cash")
class OperatorClosed(NamedTuple):
    operator: Operator
    cash: int = 0


# Operating


@event("{builder} lays tile {tile} on {hex} with rotation {rotation}[ for {cost:$}]", paid="cost")
class TileLaid(NamedTuple):
    builder: Entity
    payer: Entity
    tile: str
    hex: str
    rotation: int
    cost: int


@event("{owner} gets a station on {hex}")
class StationPlaced(NamedTuple):
    owner: Entity
    hex: str


@event("{operator} pays {price:$} for a station", paid="price")
class StationBought(NamedTuple):
    operator: Operator
    price: int


@event("{operator} runs a {train} train for {revenue:$}[: {stops}]")
class TrainRan(NamedTuple):
    operator: Operator
    train: str
    revenue: int
    stops: tuple[str, ...]


@event("{operator} pays out {paid_out:$} and keeps {kept:$}", itemised=True)
class DividendDeclared(NamedTuple):
    operator: Operator
    choice: str
    paid_out: int
    kept: int


@event("{buyer} buys a {train} train from {seller} for {price:$}", paid="price")
class TrainBought(NamedTuple):
    buyer: Operator
    train: str
    seller: Entity
    price: int


@event("{operator} trades in a {train} train")
class TrainTradedIn(NamedTuple):
    operator: Operator
    train: str


@event("{operator} discards a {train} train")
class TrainDiscarded(NamedTuple):
    operator: Operator
    train: str


@event("{operator}'s {train} train is obsolete")
class TrainObsolete(NamedTuple):
    operator: Operator
    train: str


@event("{operator}'s {train} train rusts")
class TrainRusted(NamedTuple):
    operator: Operator
    train: str


@event("A {train} train is exported")
class TrainExported(NamedTuple):
    train: str
