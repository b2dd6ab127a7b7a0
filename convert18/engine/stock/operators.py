"""Starting and floating a corporation, and the order in which operators take their turns."""

from __future__ import annotations

from typing import Any

from convert18.engine import events, money
from convert18.engine.amending import keywords_of
from convert18.engine.board import stations
from convert18.engine.entities import BANK, IPO, POOL, Charter, Corporation, Entity, Operator
from convert18.engine.hooks import rule
from convert18.engine.privates import companies
from convert18.engine.state import State
from convert18.engine.stock import certificates, gifts, market
from convert18.engine.variables import GameVar

__all__ = [
    "UNSTARTABLE_TYPES",
    "after_par",
    "amend",
    "amend_unfloated",
    "can_start",
    "check_float",
    "float_corporation",
    "has_sold_enough",
    "operating_order",
    "par_cells",
    "reorder_remaining_operators",
    "return_ipo_to_treasury",
    "separate_ipo",
]

UNSTARTABLE_TYPES = GameVar[frozenset[str]](frozenset())  # The types of corporation that nobody may start now.


@keywords_of(Charter)
def amend(game: State, operator: Operator, **changes: Any) -> None:
    """Change figures on a charter."""
    game.charter[operator] = game.charter[operator]._replace(**changes)
    game.over_train_limit = None
    if isinstance(operator, Corporation) and operator in game.started:
        check_float(game, operator)


def amend_unfloated(game: State, **changes: Any) -> None:
    """Change figures on the charter of each corporation that has yet to float."""
    for corporation in game.corporations:
        if corporation not in game.floated:
            amend(game, corporation, **changes)


def separate_ipo(game: State, corporation: Corporation) -> None:
    """Move a corporation's own certificates to `IPO`, which sells them at par for the bank and collects no dividends.

    Those that come to its treasury later sell at the market price, and their price and dividends are the corporation's.
    """
    certificates.hand_over(game, certificates.held(game, corporation, corporation), corporation, IPO)
    amend(game, corporation, separate_ipo=True)


def return_ipo_to_treasury(game: State, corporation: Corporation) -> None:
    """Undo `separate_ipo`: the treasury takes what is left of the initial offering, and is that from now on."""
    certificates.hand_over(game, certificates.held(game, IPO, corporation), IPO, corporation)
    amend(game, corporation, separate_ipo=False)


@rule
def can_start(game: State, corporation: Corporation, founder: Entity) -> bool:
    """Whether a founder may start a corporation, money and limits aside."""
    if corporation in game.started or corporation not in game.corporations:
        return False
    charter = game.charter[corporation]
    if charter.type in UNSTARTABLE_TYPES[game] or (charter.needs_token_to_par and not game.tokens[corporation]):
        return False
    return not any(ability.kind == "unparrable" for ability in game.abilities[corporation])


@rule
def par_cells(game: State, corporation: Corporation) -> list[market.Cell]:
    """The prices at which a corporation may start."""
    return list(game.rules.market.par_cells)


@rule
def after_par(game: State, corporation: Corporation) -> None:
    """When a par price has been set and the presidency taken."""
    if game.charter[corporation].capitalization == "incremental":
        gifts.pay_for_gift_shares(game, corporation)
    companies.close_on(game, corporation, "par")
    if game.settings.home_token_timing == "par":
        stations.place_home_token(game, corporation)


def check_float(game: State, corporation: Corporation) -> None:
    """Mark a corporation as floated once enough of it is sold. It then stays so."""
    if corporation not in game.floated and has_sold_enough(game, corporation):
        game.floated |= {corporation}


@rule
def has_sold_enough(game: State, corporation: Corporation) -> bool:
    """Whether enough of a corporation is sold for it to float."""
    charter = game.charter[corporation]
    sold = 100 - certificates.percent_held(game, certificates.ipo_holder(game, corporation), corporation)
    if charter.float_excludes_market:
        sold -= certificates.percent_held(game, POOL, corporation)
    if charter.float_includes_reserved:
        sold += sum(cert.percent for cert in certificates.in_ipo(game, corporation) if not cert.buyable)
    return charter.floatable and sold >= charter.float_percent


@rule
def float_corporation(game: State, corporation: Corporation) -> None:
    """Give a corporation that has just floated its capital."""
    charter, par = game.charter[corporation], market.par_cell(game, corporation)
    capital = par.price * charter.total_shares if par and charter.capitalization not in ("incremental", "none") else 0
    game.tell(events.Floated(corporation, capital))
    money.pay(game, BANK, capital, corporation)


@rule
def operating_order(game: State) -> list[Operator]:
    """Who operates in a round, first to last."""
    minors = [minor for minor in game.minors if minor in game.floated]
    return [*minors, *market.by_share_price(game, filter(game.floated.__contains__, game.corporations))]


@rule
def reorder_remaining_operators(game: State) -> None:
    """Share prices have moved in an operating round, so sort those that have yet to operate again."""
    if game.round.kind == "operating":
        rest = game.order[game.position + 1 :]
        game.order = (
            *game.order[: game.position + 1],
            *(each for each in operating_order(game) if each in rest),
        )
