"""Actions that bid for, trade or close private companies."""

from dataclasses import dataclass
from typing import Any

from convert18.kit import Action, Company, Corporation, Priced, override

__all__ = [
    "AcquireCompany",
    "BlindBid",
    "CorporateBuyCompany",
    "CorporateSellCompany",
    "ManualCloseCompany",
    "MoveBid",
    "Offer",
    "OfferAtAuction",
    "Respond",
    "SelectMultipleCompanies",
    "SellCompany",
]


@dataclass
class MoveBid(Priced):
    """Take a standing bid off one company, and bid on another lot."""

    from_company: Company
    from_price: int
    company: Company | None = None
    corporation: Corporation | None = None


@dataclass
class BlindBid(Action):
    """A sealed bid for each lot, in the lots' order."""

    bids: tuple[int, ...]


@dataclass
class SelectMultipleCompanies(Action):
    """Keep some companies of a hand."""

    companies: tuple[Company, ...]


@dataclass
class AcquireCompany(Action):
    """A corporation takes a company for nothing."""

    company: Company


@dataclass
class SellCompany(Priced):
    """Sell a company, usually to the bank."""

    company: Company


@dataclass
class CorporateBuyCompany(Priced):
    """A corporation buys a company in the step in which it trades shares."""

    company: Company


@dataclass
class CorporateSellCompany(Priced):
    """A corporation sells a company in the step in which it trades shares."""

    company: Company


class ManualCloseCompany(Action):
    """A company's owner chooses to close it."""


@dataclass
class Offer(Priced):
    """Propose that a corporation buy a company. `Respond` answers it."""

    corporation: Corporation
    company: Company


@dataclass
class OfferAtAuction(Action, named="offer"):
    """Put a lot up for auction, with no bid. Game files call it an offer too, so a title has only one of the two."""

    company: Company | None = None
    corporation: Corporation | None = None


@dataclass
class Respond(Action):
    """Accept or decline an `Offer`."""

    corporation: Corporation
    company: Company
    accept: bool

    @override
    def details(self) -> dict[str, Any]:
        return super().details() | {"accept": str(self.accept).lower()}  # The site takes only the text "true" for yes.
