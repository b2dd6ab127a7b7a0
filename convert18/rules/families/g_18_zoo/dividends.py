"""Dividends: a run earns nuts, not money. Enough of them raise the share price, and the price says what is paid."""

from math import ceil

from convert18.kit import (
    BANK,
    Cell,
    Corporation,
    Entity,
    Operator,
    Rulebook,
    State,
    certificates,
    events,
    market,
    money,
    payouts,
    routes,
    seats,
)
from convert18.mechanics.figures import Figures, show_figures

_NUTS_PER_COIN = 25  # When they are withheld.


def dividend_rules(book: Rulebook) -> None:
    book.replace(
        payouts.withheld, lambda game, corporation, kind, nuts: ceil(nuts / _NUTS_PER_COIN) * (kind != "payout")
    )
    book.replace(payouts.share_out, _share_out)
    show_figures(book, _show_terms)


def _printed(game: State, table: str, cell: Cell) -> int:
    return int(game.rules.constants[table][cell.row][cell.column])


def _threshold(game: State, corporation: Operator) -> int:
    return _printed(game, "STOCKMARKET_THRESHOLD", game.price[corporation])


def _cell_earned(game: State, corporation: Operator, nuts: int) -> Cell:
    return market.cell_after(game, corporation, "right", int(nuts >= _threshold(game, corporation)))


def _per_share(game: State, corporation: Operator, nuts: int) -> int:
    return _printed(game, "STOCKMARKET_GAIN", _cell_earned(game, corporation, nuts))


def _presidents_bonus(game: State, cell: Cell) -> int:
    bonuses = game.rules.constants["STOCKMARKET_OWNER_GAIN"]
    return int(bonuses[cell.column]) if cell.row == 0 and cell.column < len(bonuses) else 0


def _share_out(game: State, corporation: Operator, kind: str, takings: routes.Takings, kept: int) -> None:
    assert isinstance(corporation, Corporation)
    nuts, pays = takings.revenue, kind == "payout"
    kept += takings.subsidy
    if nuts:
        game.note("{} has gathered {} nuts, and needs {} to rise", corporation, nuts, _threshold(game, corporation))
    dividends = _dividends(game, corporation, nuts, takings.subsidy) if pays else {}
    game.tell(events.DividendDeclared(corporation, kind, sum(dividends.values()), kept))
    for payee, amount in ({corporation: kept} | dividends).items():
        money.pay(game, BANK, amount, payee)
    if not pays:
        market.move(game, corporation, "left")
    elif nuts >= _threshold(game, corporation):
        market.move(game, corporation, "right")


def _dividends(game: State, corporation: Corporation, nuts: int, subsidy: int) -> dict[Entity, int]:
    """Only players are paid. The site adds the subsidy to the nuts for this alone, and not for the price or bonus."""
    if not _per_share(game, corporation, nuts):
        return {}
    each = _per_share(game, corporation, nuts + subsidy)
    paid: dict[Entity, int] = {
        player: each * certificates.shares_held(game, player, corporation) for player in game.players
    }
    paid[seats.decider_for(game, corporation)] += _presidents_bonus(game, _cell_earned(game, corporation, nuts))
    return paid


def _show_terms(game: State) -> Figures:
    for corporation in game.price:
        threshold = _threshold(game, corporation)
        below, above = (money.as_text(game, _per_share(game, corporation, nuts)) for nuts in (0, threshold))
        yield corporation, "Nuts to rise", str(threshold)
        yield corporation, "Dividend", f"{below}, or {above} on a rise"
